// Sorts the columns of a layer into blocks.
#pragma once

#include "base/adjacency.hpp"

#include <functional>
#include <span>

namespace gridtally::dense {

// Every count of a block is stored, whether its state is reached or not.
struct Block {
  std::vector<u32> bands, columns;
};

// A band is some rows that have the same columns. `columns_of` has those by band, and `heights` the
// numbers of rows. Each column that a band has goes into one block, which has all its bands. The
// choice is part of the checkpoint format. `spend` hears of the bands that are looked at.
std::vector<Block> blocks_of(const Adjacency& columns_of, std::span<const Index> heights,
                             Index columns, const std::function<void(double)>& spend);

}  // namespace gridtally::dense
