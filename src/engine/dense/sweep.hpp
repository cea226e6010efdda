// The transfer-matrix method without keys, for a frontier whose halves hardly constrain each other.
//
// A state is cut in two, and the counts are a matrix. Its rows are the words that one half can be,
// and its columns those of the other. A pass takes the steps that touch only the rows' half, so a
// transition adds one row to another, in vectors. At the turn that ends it the matrix is
// transposed, and the few bits that the next pass needs too are handed over to the other half.
// These are binary squares with no two 1s together, in the middle of a row:
//
//     the board           the rows are ab               after the turn, the rows are bcd
//
//     . . c d             cd = 00  01  10               a = 0   1
//     a b                 ab = 00   .   .   .           bcd = 000   .   .     and so on
//                              01   .   .   .                 001   .   .
//                              10   .   .   .                 010   .   .
//
// Where only some words of one half go with some of the other, the matrix falls into blocks
// (blocks.cpp). The words are found by running the automaton on halves (compiler.hpp), which gives
// each block a straight program (tables.cpp) that is run on one strip of columns after another
// (counts.cpp). turns.cpp chooses the passes.
//
// A count takes 4 bytes in each of two layers, and a step about one addition in a vector for every
// other count. Exact counts go prime by prime. Iwashita, Nakazawa, Kawahara, Uno and Minato
// (TCS-TR-A-13-64, 2013) rank halves in this way for paths.
#pragma once

#include "engine/dense/bound.hpp"
#include "engine/dense/compiler.hpp"
#include "run/unit.hpp"

#include <memory>
#include <optional>

namespace gridtally::dense {

inline constexpr int kPrimeBits = 31;

// What the passes that are compiled so far will take.
struct Sizes {
  // By step: the work of compiling it, and the counts of the larger of its pass's layers.
  std::vector<double> compiling, counts;
  double additions = 0;  // of one count to another
  double moved = 0;      // counts that are read or written
  Index terms = 1;       // of a count at the end of them
  Index largest = 0;     // layer, in numbers
};

class Sweep {
 public:
  // Both must outlive this. The automaton must have footprints.
  Sweep(const Automaton& automaton, Modulus mod, Context& context);

  // Compiles one more pass ahead of the count, and throws as the compiler does.
  void look_ahead(double most_work = HUGE_VAL);
  bool has_seen_all() const { return scout_.has_ended(); }
  const Sizes& sizes() const { return sizes_; }
  // Without a modulus: a bound on the counts after those passes.
  double count_bits() const { return bound_.bits(); }

  // By tally, and it may need reducing. `most_bits` is a bound on it that is known otherwise. A
  // checkpoint serves it, and ranks share out the primes.
  Tally count(double most_bits);

 private:
  class Cursor;

  template <class Number>
  std::vector<u64> terms_modulo(u64 modulus) const;

  const Automaton& automaton_;
  Modulus mod_;
  Context& context_;
  Compiler scout_;
  Sizes sizes_;
  Bound bound_;
  // The first passes are kept for every prime. If there is no room for all, `rest_` follows them.
  std::vector<std::shared_ptr<const Pass>> kept_;
  double kept_bytes_ = 0;
  std::optional<Compiler> rest_;
};

}  // namespace gridtally::dense
