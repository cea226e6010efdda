// Columns that have the same bands make a block with no gaps. That finds whatever ties the halves
// together: the arcs that cross the cut, say, or the area modulo a piece's size. But each block
// takes a program of its own, and whole strips, so a narrow one joins another where the gaps cost
// less than that.
#include "engine/dense/blocks.hpp"

#include "base/tuning.hpp"
#include "engine/dense/pass.hpp"

#include <algorithm>

namespace gridtally::dense {
namespace {

// The columns, in classes with the same bands, by partition refinement. The widest come first.
std::vector<std::vector<u32>> classes_of(const Adjacency& columns_of, Index columns) {
  struct Child {
    Index band = -1;
    u32 name = 0;
  };
  std::vector<u32> class_of(columns, 0);
  std::vector<Child> children(1);  // by class: its part that has the band in hand
  for (Index band = 0; band < columns_of.size(); ++band)
    for (const u32 column : columns_of[band]) {
      u32& own = class_of[column];
      if (children[own].band != band) {
        children[own] = {band, static_cast<u32>(children.size())};
        children.emplace_back();
      }
      own = children[own].name;
    }
  std::vector<std::vector<u32>> classes(children.size());
  for (u32 column = 0; column < columns; ++column)
    if (class_of[column] != 0) classes[class_of[column]].push_back(column);
  std::erase_if(classes, [](const std::vector<u32>& each) { return each.empty(); });
  std::ranges::stable_sort(classes, std::greater(), &std::vector<u32>::size);
  return classes;
}

}  // namespace

std::vector<Block> blocks_of(const Adjacency& columns_of, std::span<const Index> heights,
                             Index columns, const std::function<void(double)>& spend) {
  const Index overhead = tuning().dense.columns_like_a_program;
  const auto cost = [&](Index rows, std::size_t width) {
    return rows * (overhead + round_up(width, kStripColumns));
  };
  const Adjacency bands_of = columns_of.reversed(columns);
  struct Draft {
    std::vector<bool> has_band;
    Index rows = 0;
  };
  std::vector<Block> blocks;
  std::vector<Draft> drafts;
  for (const std::vector<u32>& alike : classes_of(columns_of, columns)) {
    const std::span<const u32> bands = bands_of[alike[0]];
    spend(1.0 * blocks.size() * (4 + bands.size()));
    Index rows = 0;
    for (const u32 band : bands) rows += heights[band];
    Index least = overhead < 0 ? INT64_MIN : cost(rows, alike.size());
    std::size_t best = blocks.size();
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      Index joined = drafts[i].rows;
      for (const u32 band : bands) joined += drafts[i].has_band[band] ? 0 : heights[band];
      const std::size_t width = blocks[i].columns.size();
      const Index more = cost(joined, width + alike.size()) - cost(drafts[i].rows, width);
      if (more >= least) continue;
      least = more;
      best = i;
    }
    if (best == blocks.size()) {
      blocks.emplace_back();
      drafts.push_back({std::vector<bool>(heights.size())});
    }
    blocks[best].columns.insert(blocks[best].columns.end(), alike.begin(), alike.end());
    for (const u32 band : bands) {
      if (drafts[best].has_band[band]) continue;
      drafts[best].has_band[band] = true;
      drafts[best].rows += heights[band];
      blocks[best].bands.push_back(band);
    }
  }
  return blocks;
}

}  // namespace gridtally::dense
