// GMP does not expect an allocator to throw. Nearly all of it survives that, but a product does
//
//     free the result's limbs;  record their new number;  allocate them
//
// so a failure leaves a result whose destructor frees the old limbs again. Therefore a block is
// held back until the thread's next call here, and is not freed if that call fails. A result that
// never had limbs points to a constant in GMP instead, which must not be freed at all.
#include "system/allocators.hpp"

#include <dlfcn.h>
#include <gmp.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <mutex>
#include <new>
#include <utility>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <flint/flint.h>

namespace gridtally {
namespace {

struct Allocators {
  void* (*allocate)(std::size_t) = nullptr;
  void* (*allocate_zeroed)(std::size_t, std::size_t) = nullptr;
  void* (*resize)(void*, std::size_t) = nullptr;
  void (*release)(void*) = nullptr;
};

// These are set at the start of the program, or when FLINT is first used.
void (*end_program)() = nullptr;
bool throws = false;
void* (*gmp_own_allocate)(std::size_t) = nullptr;
void* (*gmp_own_resize)(void*, std::size_t, std::size_t) = nullptr;
std::array<const void*, 2> constant_limbs{};
Allocators flint_before;

thread_local int own_depth = 0;
thread_local void* held_back = nullptr;

// Returns only if the failure is not gridtally's to handle.
void report_failure() {
  if (end_program != nullptr) end_program();
  if (own_depth == 0) return;
  held_back = nullptr;
  throw std::bad_alloc();
}

void free_held_back() { std::free(std::exchange(held_back, nullptr)); }

void* gmp_allocate(std::size_t bytes) {
  void* const block = std::malloc(bytes);
  if (block == nullptr) {
    report_failure();
    return gmp_own_allocate(bytes);
  }
  if (throws) free_held_back();
  return block;
}

void* gmp_resize(void* block, std::size_t old_bytes, std::size_t bytes) {
  if (throws) free_held_back();
  if (void* const resized = std::realloc(block, bytes)) return resized;
  report_failure();
  return gmp_own_resize(block, old_bytes, bytes);
}

void gmp_release(void* block, std::size_t /*bytes*/) {
  if (std::ranges::count(constant_limbs, block) != 0) return;
  std::free(own_depth > 0 ? std::exchange(held_back, block) : block);
}

void* checked(void* block, std::size_t bytes) {
  if (block == nullptr && bytes != 0) report_failure();
  return block;
}

void find_constant_limbs() {
  mpz_t integer;
  mpq_t fraction;
  mpz_init(integer);
  mpq_init(fraction);
  // Before version 6.2, a new number has limbs of its own.
  if (integer->_mp_alloc == 0) constant_limbs[0] = integer->_mp_d;
  if (mpq_numref(fraction)->_mp_alloc == 0) constant_limbs[1] = mpq_numref(fraction)->_mp_d;
  mpz_clear(integer);
  mpq_clear(fraction);
}

// FLINT's allocators return null when they fail, so whichever it has can be wrapped.
void guard_flint_allocators() {
  if (end_program == nullptr && !throws) return;
  Allocators& before = flint_before;
  __flint_get_memory_functions(&before.allocate, &before.allocate_zeroed, &before.resize,
                               &before.release);
  __flint_set_memory_functions(
      [](std::size_t bytes) { return checked(flint_before.allocate(bytes), bytes); },
      [](std::size_t count, std::size_t each) {
        return checked(flint_before.allocate_zeroed(count, each), count * each);
      },
      [](void* block, std::size_t bytes) {
        return checked(flint_before.resize(block, bytes), bytes);
      },
      before.release);
}

// FLINT keeps numbers and primes for each thread, some 230 KB, and does not free them by itself.
struct FlintCaches {
  FlintCaches() = default;
  FlintCaches(const FlintCaches&) = delete;
  ~FlintCaches() { flint_cleanup(); }
};

}  // namespace

void end_when_memory_runs_out(void (*end)()) {
  end_program = end;
  mp_set_memory_functions(gmp_allocate, gmp_resize, nullptr);
}

void throw_when_memory_runs_out() {
  throws = true;
  void* (*allocate)(std::size_t) = nullptr;
  void* (*resize)(void*, std::size_t, std::size_t) = nullptr;
  mp_get_memory_functions(&allocate, &resize, nullptr);
  // GMP's own allocator is malloc too, so the numbers that exist already stay valid.
  // No header declares it.
  if (reinterpret_cast<void*>(allocate) != dlsym(RTLD_DEFAULT, "__gmp_default_allocate")) return;
  gmp_own_allocate = allocate;
  gmp_own_resize = resize;
  find_constant_limbs();
  mp_set_memory_functions(gmp_allocate, gmp_resize, gmp_release);
}

void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 8 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  mallopt(M_TOP_PAD, 2 << 20);
#endif
}

void return_freed_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

OwnWork::OwnWork() {
  if (throws) ++own_depth;
}

OwnWork::~OwnWork() {
  if (own_depth > 0 && --own_depth == 0) free_held_back();
}

void use_flint() {
  static std::once_flag guarded;
  std::call_once(guarded, guard_flint_allocators);
  thread_local const FlintCaches freed_with_the_thread;
}

}  // namespace gridtally
