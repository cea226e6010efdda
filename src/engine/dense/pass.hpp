// A pass of the dense sweep, as a program that knows no states. engine/dense/sweep.hpp has the
// idea.
#pragma once

#include "base/base.hpp"

#include <vector>

namespace gridtally::dense {

inline constexpr int kRegisterBits = 18, kFactorBits = 10;
// A register holds a row's counts in so many columns of 32 bits, which is a line of the cache.
inline constexpr Index kStripColumns = 16;

// to = kept + factor * added. Register 0 is always zero, and factor 0 is one.
struct Instruction {
  u64 to : kRegisterBits, kept : kRegisterBits, added : kRegisterBits, factor : kFactorBits;
};

// A weight of the automaton, times x to the power of a tally.
struct Factor {
  u32 weight = 0, tally = 0;
  friend bool operator==(const Factor&, const Factor&) = default;
};

// Where some of a block's results go. Its columns become rows of a block of the next layer, from
// `first_row` on, and each of `registers` becomes a column there.
struct Outlet {
  Index block = 0, first_row = 0;
  std::vector<u32> registers;  // filled up with 0 to a multiple of kStripColumns
};

// What is done to each strip of a block. Row i starts in register i + 1.
struct Program {
  Index registers = 0;
  std::vector<Factor> factors;
  std::vector<Instruction> instructions;
  std::vector<Outlet> outlets;
};

struct BlockSize {
  Index rows = 0, columns = 0;
};

struct Pass {
  Index begin = 0, end = 0;  // its steps
  std::vector<BlockSize> before, after;
  std::vector<Program> programs;  // by block before it
  Index terms = 1;                // of a count after it: one more than the highest tally
  u64 checksum = 0;               // of the words that the rows and columns after it stand for
  std::vector<double> work;       // by step: the words and transitions that it took to compile
};

}  // namespace gridtally::dense
