#include "engine/sweep/forgetting.hpp"

#include <numeric>

namespace gridtally::sweep {

void sort_candidates(std::span<Packed> run) {
  constexpr int kWidestDigit = 10;  // its tally stays in the first-level cache
  if (std::ssize(run) < tuning().sweep.radix_keys) return std::sort(run.begin(), run.end());
  u64 varying = 0;
  for (const Packed candidate : run) varying |= candidate.bits ^ run[0].bits;
  varying = varying >> kSourceBits << kSourceBits;

  Packed* from = run.data();
  Packed* to = scratch<Packed>(kMerged, std::ssize(run));
  std::array<u32, 1 << kWidestDigit> places;
  while (varying != 0) {
    // Digits of equal width, since a narrow one is sorted sooner than a wide one.
    const int shift = std::countr_zero(varying);
    const int bits_left = std::bit_width(varying) - shift;
    const u64 mask = (u64{1} << ceil_div(bits_left, ceil_div(bits_left, kWidestDigit))) - 1;
    std::fill_n(places.begin(), mask + 1, 0);
    for (const Packed candidate : std::span(from, run.size()))
      ++places[candidate.bits >> shift & mask];
    std::exclusive_scan(places.begin(), places.begin() + mask + 1, places.begin(), u32{0});
    for (const Packed candidate : std::span(from, run.size()))
      to[places[candidate.bits >> shift & mask]++] = candidate;
    std::swap(from, to);
    varying &= ~(mask << shift);
  }
  if (from != run.data()) std::copy_n(from, run.size(), run.data());
}

}  // namespace gridtally::sweep
