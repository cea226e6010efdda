#include "run/library.hpp"

#include "run/base.hpp"

#include <dlfcn.h>

namespace gridtally {

bool load_library(const char* symbol, const char* file) {
  if (dlsym(RTLD_DEFAULT, symbol) == nullptr && dlopen(file, RTLD_LAZY | RTLD_GLOBAL) == nullptr)
    fail<Error>("cannot load a library: {}", dlerror());
  return true;
}

void load_flint() {
  [[maybe_unused]] static const bool loaded = load_library("flint_malloc", GRIDTALLY_FLINT_SONAME);
}

void load_m4ri() {
  [[maybe_unused]] static const bool loaded = load_library("mzd_init", GRIDTALLY_M4RI_SONAME);
}

}  // namespace gridtally
