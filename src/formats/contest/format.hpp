// How a contest's tests are laid out, and within what limits.
#pragma once

#include <gridtally/board.hpp>

#include "formats/lines/text.hpp"

namespace gridtally::contest {

enum class Layout {
  kBoard,  // `H W`, and H rows of . and #
  kSides,  // `H W` alone
  kField,  // a line with the base, one with the number of sprayers, and the rows of yields
};

struct Format {
  Layout layout;
  // The most rows or columns. A field is never smaller than kLeastField, so there a lower limit is
  // on the corner in which the sprayers stand.
  Index longest;
  // If a file begins with its number of cases: the most that it may have.
  std::optional<Index> cases = {};

  static constexpr Index kLeastField = 8;
  static constexpr i64 kLowestBase = 30, kHighestBase = 40;

  Index field_side() const { return std::max(longest, kLeastField); }
  Index most_sprayers() const { return field_side() * field_side() - 1; }
};

struct Case {
  Board board;  // of a field, only its size
  Numbers field = {};
  i64 base = 0;
  Index sprayers = 0;

  // How much there is to follow by hand.
  double bulk() const { return sprayers > 0 ? sprayers : 1.0 * board.rows() * board.columns(); }
};

// One input file.
using Test = std::vector<Case>;

Case case_of_plan(const Numbers& plan, i64 base);
std::string text_of(const Test& test, const Format& format);

// As people save it, and past the limits too.
Test read_test(const Input& input, const Format& format, Context& context);
// Throws BadInput at the first byte that departs from the format or its limits.
Test read_test_strictly(const Input& input, const Format& format);

}  // namespace gridtally::contest
