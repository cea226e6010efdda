// A matrix in machine words, with tables that say at once which options fit.
//
// A position is a row of bits. Each leading column has one, in their order. Each other column has a
// field within one byte, which counts how often it is met, or just says that it is if that is all
// that matters. A coloured column's field is 0, or one more than the colour that it has been given.
// So taking an option is an addition and an OR.
//
// The options that begin at one leading column go in groups of 64. A group has a table for each
// byte that its options touch: for each value of that byte, a word with a bit for each option that
// the value allows. The AND of those few words is the options that fit, and none is ever tried in
// vain. For pentominoes six cells wide, that is four bytes of cells and two of pieces.
#pragma once

#include "engine/search/matrix.hpp"

namespace gridtally::cover::backtrack {

struct Tables {
  static constexpr Index kMostWords = 8, kByteValues = 256, kMostDistances = 4;
  using Words = std::array<u64, kMostWords>;

  // Nothing if a position takes too many words, or the tables too many bytes.
  static std::optional<Tables> of(const Matrix& matrix, double most_bytes);

  double bytes() const { return 1.0 * sizeof(u64) * (allowed.size() + steps.size()); }

  Index words = 0;          // of a position: 1, 2, 4 or 8
  Index leading_words = 0;  // that hold the leading columns: as many, or 1 of 2
  std::vector<u64> steps;   // by option: the words to add, and then the words to OR

  // Group c is the first of leading column c. The others come after all those.
  struct Group {
    u32 first_option = 0;
    u32 next = kNone;
  };
  std::vector<Group> groups;
  Index looks = 0;          // tables to a group; a group that needs fewer repeats one
  std::vector<u8> byte_of;  // by group and look
  Buffer<u64> allowed;      // by group, look and value of the byte

  // By first bare column, and one past the last: a mask, and the bits that must show through it.
  // Those are the fields that no later option can bring up to their only right value.
  std::vector<u64> dues;

  struct Field {
    u32 bit = 0;
    u32 width = 1;
    bool is_flag = false;  // it says only whether the column is met
    bool is_colour = false;
    Index least = 0, most = 1;

    // Whether an option that meets the column so often, or gives it this colour, fits this value.
    bool admits(Index value, i32 times, u32 colour) const {
      if (!is_colour) return value + times <= most;
      return value == 0 || (colour != kNoColour && value == colour + 1);
    }
    u32 value_in(u32 byte) const { return byte >> bit % 8 & ((1 << width) - 1); }
  };
  std::vector<Field> loose;  // those with a least value and larger ones, seen to at the end

  // A bare column is hopeless if every one of its options has one of its partners, and none of
  // those is bare. Partners are kept by their distance in bits, so that a few shifts test all at
  // once.
  struct Partners {
    int distance = 0;
    Words lower{};  // of each pair
  };
  std::vector<Partners> partners;
  Words needs_partner{};
};

}  // namespace gridtally::cover::backtrack
