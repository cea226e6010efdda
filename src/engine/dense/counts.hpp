// The counts of a dense sweep modulo one number, and a pass over them.
#pragma once

#include "engine/dense/kernel.hpp"
#include "run/context.hpp"
#include "run/snapshot/archive.hpp"

#include <gmpxx.h>

namespace gridtally::dense {

// Where a layer's counts lie. Plain counts go in strips, each a line of columns wide, and row by
// row within a strip. Where a count has several terms, a strip is one column.
struct Layout {
  Layout(std::span<const BlockSize> blocks, Index terms, Index line);

  Index strips(Index block) const { return ceil_div(sizes[block].columns, strip_columns); }
  Index place(Index block, Index row, Index column) const {
    const Index strip = column / strip_columns;
    return starts[block] +
           ((strip * sizes[block].rows + row) * strip_columns + column % strip_columns) * terms;
  }
  Index size() const { return starts.back(); }

  std::vector<BlockSize> sizes;
  Index terms, strip_columns;
  std::vector<Index> starts{0};
};

template <class Number>
class Counts {
 public:
  // The first layer. `most` is the size of the largest, or 0 if that is not known.
  Counts(Number modulus, std::span<const mpz_class> weights, Index most, Context& context);

  // Throws OverLimit if the two layers do not fit, beside so many bytes.
  void take(const Pass& pass, double other_bytes);
  // After the last pass. Each is 0, or from 1 to the modulus.
  std::vector<u64> terms() const;

  void save(Writer& out) const;
  // Those after this pass.
  void restore(const Pass& pass, Reader& saved);

 private:
  // An array that starts at a line of the cache.
  class Room {
   public:
    // What it held may be lost.
    void reserve(Index size, Index likely_most);
    Number* data() const { return data_; }

   private:
    Buffer<Number> buffer_;
    Number* data_ = nullptr;
  };
  class Work;

  Number modulus_;
  std::span<const mpz_class> weights_;
  Index most_;
  Context& context_;
  Layout layout_;
  Room layer_, spare_;
  std::vector<Room> registers_;  // by thread
};

}  // namespace gridtally::dense
