// The best choice of generators for two states, by the Walsh-Hadamard transform.
//
// Score a choice by +1 for each cell that it leaves unpressed and -1 for each pressed one. A cell
// adds its sign at the start times (-1)^|mask & choice|. So if each cell's sign is added to a table
// at its mask, the transform of that table is the score of every choice.
//
// The whole table would not fit, so a choice's bits are split in three:
//
//     | block | vector in the block | lane |
//
// For one block, the high bits only flip some cells' signs. The lane bits are transformed as the
// block is filled, by adding a ready row of signs for each cell. That leaves the middle bits, whose
// butterflies are between whole vectors, and stay in the cache.
//
// Time: 2^bits times the middle bits, over the lanes, and a pass over the cells for each block.
// Memory: a block for each thread.
#include "base/thread_room.hpp"
#include "base/tuning.hpp"
#include "base/vectors.hpp"
#include "family/lightsout/fewest.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "family/lightsout/walsh.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gridtally::lightsout::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr Index kMostLanes = 32;          // scores of 16 bits in the widest vector
constexpr Index kLargestBlock = 1 << 16;  // that the tuning allows

// So many stages of butterflies, the first between entries `stride` apart.
template <int kStages, class Tag, class Score>
HWY_INLINE void butterflies(Tag d, Score* scores, Index size, Index stride) {
  constexpr int kWays = 1 << kStages;
  for (Index group = 0; group < size; group += kWays * stride)
    for (Index i = group; i < group + stride; i += hn::Lanes(d)) {
      hn::Vec<Tag> v[kWays];
      for (int k = 0; k < kWays; ++k) v[k] = hn::Load(d, scores + i + k * stride);
      for (int step = 1; step < kWays; step *= 2)
        for (int k = 0; k < kWays; ++k)
          if ((k & step) == 0) {
            const auto low = v[k];
            v[k] = hn::Add(low, v[k + step]);
            v[k + step] = hn::Sub(low, v[k + step]);
          }
      for (int k = 0; k < kWays; ++k) hn::Store(v[k], d, scores + i + k * stride);
    }
}

// The best score and its first choice, over blocks of 2^bits choices.
template <class Score>
HWY_INLINE std::pair<i64, u64> best_in(std::span<const Parity> cells, int bits, u64 first_block,
                                       u64 blocks) {
  const hn::CappedTag<Score, kMostLanes> d;
  const Index lanes = hn::Lanes(d);
  const Index size = Index{1} << bits;
  Score* const scores = thread_room<Score, kLargestBlock>().data();
  // By whether the cell starts pressed, the lane bits of its mask, and the lane.
  alignas(64) Score signs[2][kMostLanes][kMostLanes];
  for (Index mask = 0; mask < lanes; ++mask)
    for (Index lane = 0; lane < lanes; ++lane) {
      signs[0][mask][lane] = 1 - 2 * (hwy::PopCount(mask & lane) & 1);
      signs[1][mask][lane] = -signs[0][mask][lane];
    }
  std::pair<i64, u64> best{INT64_MIN, 0};
  for (u64 block = first_block; block < first_block + blocks; ++block) {
    std::fill_n(scores, size, 0);
    for (const Parity& cell : cells) {
      Score* const at = scores + (cell.mask & (size - lanes));
      const u64 flipped = hwy::PopCount(cell.mask & block << bits) & 1;
      const Score* const sign = signs[flipped ^ (cell.pressed ? 1 : 0)][cell.mask & (lanes - 1)];
      hn::Store(hn::Add(hn::Load(d, at), hn::Load(d, sign)), d, at);
    }
    // Three stages to a pass, since their eight vectors fit the registers.
    Index stride = lanes;
    for (; 8 * stride <= size; stride *= 8) butterflies<3>(d, scores, size, stride);
    if (4 * stride == size) butterflies<2>(d, scores, size, stride);
    if (2 * stride == size) butterflies<1>(d, scores, size, stride);
    // Few blocks beat the best so far, and only those are searched for the place.
    auto most = hn::Load(d, scores);
    for (Index i = lanes; i < size; i += lanes) most = hn::Max(most, hn::Load(d, scores + i));
    if (best.first != INT64_MIN && hn::AllFalse(d, hn::Gt(most, hn::Set(d, best.first)))) continue;
    const Score* const top = std::max_element(scores, scores + size);
    best = {*top, block << bits | (top - scores)};
  }
  return best;
}

std::pair<i64, u64> best_in_blocks(std::span<const Parity> cells, int bits, u64 first_block,
                                   u64 blocks) {
  return std::ssize(cells) <= tuning().lightsout.narrow_score_cells
             ? best_in<std::int16_t>(cells, bits, first_block, blocks)
             : best_in<i32>(cells, bits, first_block, blocks);
}

}  // namespace gridtally::lightsout::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridtally::lightsout {

Choice best_choice(std::span<const Parity> cells, int bits, Context& context) {
  const Tuning::LightsOut& sizes = tuning().lightsout;
  const int most_bits =
      sizes.walsh_block_bits + (std::ssize(cells) < sizes.large_block_cells ? 0 : 2);
  constexpr int kLeastBlockBits = 5;  // the widest vector
  const int block_bits = std::clamp(bits, kLeastBlockBits, most_bits);
  const u64 blocks = u64{1} << std::max(bits - block_bits, 0);
  const u64 each =
      std::min<u64>(blocks, std::ssize(cells) < sizes.single_block_cells ? sizes.task_blocks : 1);
  std::pair<i64, i64> best{INT64_MIN, 0};  // the choice is negated, so that ties go to the first
  std::mutex mutex;
  bool complete = true;
  context.expect(blocks);
  try {
    context.for_each_in_order(blocks / each, [&](Index task) {
      const auto [score, choice] = GRIDTALLY_KERNEL(context.vector_bits(), best_in_blocks)(
          cells, block_bits, task * each, each);
      {
        const std::lock_guard lock(mutex);
        best = std::max(best, {score, -static_cast<i64>(choice)});
      }
      context.advance(each);
    });
  } catch (const OverLimit&) {
    complete = false;  // the deadline has passed
  }
  return {static_cast<u64>(-best.second), complete};
}

}  // namespace gridtally::lightsout
#endif
