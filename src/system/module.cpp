#include "system/module.hpp"

#include "base/base.hpp"

#include <dlfcn.h>

namespace gridtally {
namespace {

// The loader gives its reason only in words.
[[noreturn]] void fail_to_load(const std::string& advice = "") {
  const std::string reason = dlerror();
  for (const char* words : {"failed to map", "cannot map", "allocate", "out of memory"})
    if (reason.find(words) != std::string::npos)
      fail<OverLimit>("there is too little memory to load a library: {}", reason);
  fail<Error>("cannot load a library: {}{}", reason, advice);
}

// The file that this address was loaded from.
std::filesystem::path file_with(const void* address) {
  Dl_info found{};
  if (dladdr(address, &found) == 0) fail<Error>("cannot tell where gridtally is installed");
  return std::filesystem::canonical(found.dli_fname);
}

std::filesystem::path own_program() {
#ifdef __linux__
  // For the program itself, glibc gives the name that was typed.
  return std::filesystem::read_symlink("/proc/self/exe");
#else
  return file_with(reinterpret_cast<const void*>(&own_program));
#endif
}

}  // namespace

Library::Library(const char* name, int version, const char* purpose) {
#ifdef __APPLE__
  const std::string file = fmt::format("lib{}.{}.dylib", name, version);
#else
  const std::string file = fmt::format("lib{}.so.{}", name, version);
#endif
  handle_ = dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (handle_ == nullptr) fail_to_load(fmt::format("; it is needed {}", purpose));
}

void* Library::find(const char* symbol) const {
  void* const address = dlsym(handle_, symbol);
  if (address == nullptr) fail_to_load();
  return address;
}

std::filesystem::path folder_of_library(const void* function) {
  return file_with(function).parent_path();
}

void* load_from_module(const char* file, std::initializer_list<const char*> folders,
                       const char* symbol) {
  const std::filesystem::path home = own_program().parent_path();
  for (const char* folder : folders) {
    const std::filesystem::path path = home / folder / file;
    if (!std::filesystem::exists(path)) continue;
    void* const module = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    void* const address = module == nullptr ? nullptr : dlsym(module, symbol);
    if (address == nullptr) fail_to_load();
    return address;
  }
  fail<Error>("{} is missing; install gridtally again, or copy that file into {}", file,
              home.string());
}

}  // namespace gridtally
