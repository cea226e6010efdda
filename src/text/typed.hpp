// Values as people type them. Each function that is given `what` throws BadInput naming it.
#pragma once

#include "base/base.hpp"

#include <gmpxx.h>

#include <optional>
#include <string_view>

namespace gridtally {

// Of the letters A to Z alone.
std::string in_lower_case(std::string_view text);

// 12, -3, +3, 1_000, 2.5, 1e18, exactly. A Unicode minus is a minus.
std::optional<mpq_class> parse_decimal(std::string_view text);
// With a point for a decimal comma.
std::string with_decimal_point(std::string_view text);
// A decimal, or two with a slash between.
std::optional<mpq_class> parse_fraction(std::string_view text);
// Decimals and powers, added or subtracted: 1e9+7, 2^61-1, 119*2^23+1.
mpz_class parse_whole(std::string_view text, std::string_view what);
i64 parse_integer(std::string_view text, std::string_view what, i64 lowest,
                  i64 highest = INT64_MAX);
double parse_real(std::string_view text, std::string_view what, double lowest, double highest);
// A..B, or one number for both.
std::pair<i64, i64> parse_range(std::string_view text, std::string_view what, i64 lowest,
                                i64 highest);
// 4G, 512MiB, 1.5g, or plain bytes. Units are powers of 1024.
u64 parse_bytes(std::string_view text, std::string_view what);
// 90, 10s, 5m, 2h, 1.5d, 200ms or 1h30m. Without a unit it is seconds.
double parse_seconds(std::string_view text, std::string_view what, double highest);

// The two sides of `AxB`, unparsed.
std::optional<std::pair<std::string_view, std::string_view>> split_sides(std::string_view text);

// The parts of `hexagon:2,3,4` or `3x4x5`, unparsed.
struct ShapeWords {
  std::string_view kind;  // empty for a box
  std::vector<std::string_view> sides;
};
std::optional<ShapeWords> split_shape(std::string_view text);
// False if the text does not look like a shape, and so may name a file.
bool is_shape(std::string_view text);

}  // namespace gridtally
