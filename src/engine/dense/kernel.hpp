// The inner loops of the dense sweep.
//
// A count is 0 if there is no way to its state, and otherwise a residue from 1 to the modulus. So
// a tally that occurs can be told from one that does not, whatever the modulus. The modulus leaves
// the top bit of a Number free.
#pragma once

#include "engine/dense/pass.hpp"

#include <span>

namespace gridtally::dense {

// The numbers in a line of the cache, to which all that the kernels touch is aligned.
template <class Number>
inline constexpr Index kLine = kStripColumns * sizeof(u32) / sizeof(Number);

// A Factor, for Shoup's multiplication.
template <class Number>
struct Multiplier {
  Number weight;
  Number quotient;  // of the weight over the modulus, as a binary fraction
  Index tally;
};

// Each register is `width` numbers: a line of columns, or the terms of one column. Before each, up
// to `stride`, come at least as many zeros as a tally may shift in.
template <class Number>
struct Registers {
  Number* first;
  Index width, stride;

  Number* operator[](Index name) const { return first + name * stride; }
};

template <class Number>
struct Kernels {
  void (*run)(std::span<const Instruction> instructions, const Multiplier<Number>* multipliers,
              Number modulus, Registers<Number> registers);
  // Takes a line's worth of the named registers at a time, and writes the first `rows` lines of
  // their transpose. Those of the next go `stride` further. With `streams`, they pass the caches
  // by.
  void (*transpose)(const Number* registers, std::span<const u32> names, Index rows, Number* to,
                    Index stride, bool streams);
};

template <class Number>
Kernels<Number> kernels_for(unsigned vector_bits);

}  // namespace gridtally::dense
