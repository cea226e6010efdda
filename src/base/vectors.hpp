// Picks among the copies of a kernel that Highway compiles, one for each instruction set.
// Include it before <hwy/foreach_target.h>.
#pragma once

// Highway is used as headers alone, and its assertions would need its library.
#define HWY_IS_DEBUG_BUILD 0

#if defined(__x86_64__)
// GRIDTALLY_KERNEL never picks these.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL)
#else
// Other processors get one copy, for the instructions that the compiler is told to assume. That is
// never SVE, whose vectors have no fixed size, and so cannot be kept in arrays as the kernels do.
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#endif

#include <hwy/detect_targets.h>

#define GRIDTALLY_EXTRA_TARGETS (HWY_SSE4 | HWY_AVX2 | HWY_AVX3)

#if defined(__x86_64__) && (HWY_TARGETS & GRIDTALLY_EXTRA_TARGETS) == GRIDTALLY_EXTRA_TARGETS
#define GRIDTALLY_KERNEL(bits, name) \
  ((bits) >= 512   ? &N_AVX3::name   \
   : (bits) >= 256 ? &N_AVX2::name   \
   : (bits) >= 128 ? &N_SSE4::name   \
                   : &HWY_STATIC_DISPATCH(name))
#else
// A comma alone would not settle the type of a template's address.
#define GRIDTALLY_KERNEL(bits, name) \
  (static_cast<void>(bits),          \
   static_cast<decltype(&HWY_STATIC_DISPATCH(name))>(&HWY_STATIC_DISPATCH(name)))
#endif
