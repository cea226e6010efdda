#include "text/typed.hpp"

#include "text/checked.hpp"
#include "text/tokens.hpp"

namespace gridtally {
namespace {

constexpr long kLargestExponent = 4000;
constexpr std::string_view kUnicodeMinus = "\xE2\x88\x92";

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// -1, 1, or 0 if there is no sign.
int take_sign(std::string_view& text) {
  return take(text, "-") || take(text, kUnicodeMinus) ? -1 : take(text, "+") ? 1 : 0;
}

std::string take_digits(std::string_view& text) {
  std::string digits;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (is_digit(text[0]))
      digits += text[0];
    else if (text[0] != '_' || digits.empty() || text.size() < 2 || !is_digit(text[1]))
      break;
  }
  return digits;
}

std::optional<mpq_class> raised(const mpq_class& base, const std::string& exponent, int sign) {
  if (exponent.empty() || mpz_class(exponent, 10) > kLargestExponent) return {};
  mpq_class power;
  mpz_pow_ui(power.get_num_mpz_t(), base.get_num_mpz_t(), std::stoul(exponent));
  mpz_pow_ui(power.get_den_mpz_t(), base.get_den_mpz_t(), std::stoul(exponent));
  return sign < 0 ? mpq_class(1 / power) : power;
}

std::optional<mpq_class> take_decimal(std::string_view& text) {
  const std::string whole = take_digits(text), part = take(text, ".") ? take_digits(text) : "";
  const auto scale = raised(10, std::to_string(part.size()), -1);
  if ((whole + part).empty() || !scale) return {};
  const mpq_class value = mpz_class(whole + part, 10) * *scale;
  if (!take(text, "e") && !take(text, "E")) return value;
  const int sign = take_sign(text);
  const auto power = raised(10, take_digits(text), sign);
  if (!power) return {};
  return value * *power;
}

std::optional<mpq_class> take_product(std::string_view& text) {
  mpq_class product = 1;
  do {
    auto factor = take_decimal(text);
    if (factor && (take(text, "^") || take(text, "**")))
      factor = raised(*factor, take_digits(text), 1);
    if (!factor) return {};
    product *= *factor;
  } while (take(text, "*"));
  return product;
}

mpq_class parse_sum(std::string_view text, std::string_view what) {
  constexpr std::size_t kLongestNumber = 200;
  std::string_view rest = trimmed(text);
  mpq_class sum = 0;
  for (bool first = true; first || !rest.empty(); first = false) {
    const int sign = take_sign(rest);
    const auto term = text.size() <= kLongestNumber ? take_product(rest) : std::nullopt;
    if (!term || (sign == 0 && !first))
      fail<BadInput>("{}: {} is not a number that fits; write it like 1000000007, 1e9+7 or 2^61-1",
                     what, in_quotes(text));
    sum += (sign < 0 ? -1 : 1) * *term;
  }
  return sum;
}

// The seconds in the unit at the front of the text.
std::optional<mpq_class> take_time_unit(std::string_view& text) {
  static const std::pair<std::string_view, mpq_class> kUnits[] = {
      {"ms", {1, 1000}}, {"sec", 1}, {"s", 1}, {"min", 60}, {"m", 60}, {"h", 3600}, {"d", 86400}};
  text = trimmed(text);
  for (const auto& [name, seconds] : kUnits)
    if (take(text, name)) return seconds;
  return {};
}

bool looks_numeric(std::string_view text) {
  return std::ranges::any_of(text, is_digit) &&
         text.find_first_not_of("0123456789_eE^+-*. ") == std::string_view::npos;
}

}  // namespace

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<u8>(c)));
  return lower;
}

std::optional<mpq_class> parse_decimal(std::string_view text) {
  const int sign = take_sign(text);
  const auto value = take_decimal(text);
  if (!value || !text.empty()) return {};
  return (sign < 0 ? -1 : 1) * *value;
}

std::string with_decimal_point(std::string_view text) {
  std::string spelled(text);
  std::ranges::replace(spelled, ',', '.');
  return spelled;
}

std::optional<mpq_class> parse_fraction(std::string_view text) {
  const Tokens parts = parts_of(text, '/');
  const auto top = parse_decimal(parts[0]);
  const auto bottom = parts.size() == 2 ? parse_decimal(parts[1]) : mpq_class(1);
  if (parts.size() > 2 || !top || !bottom || *bottom == 0) return {};
  return *top / *bottom;
}

mpz_class parse_whole(std::string_view text, std::string_view what) {
  const mpq_class value = parse_sum(text, what);
  if (value.get_den() != 1) fail<BadInput>("{}: {} is not a whole number", what, in_quotes(text));
  return value.get_num();
}

i64 checked_integer(const mpq_class& value, std::string_view shown, std::string_view what,
                    i64 lowest, i64 highest) {
  if (value.get_den() != 1) fail<BadInput>("{}: {} is not a whole number", what, in_quotes(shown));
  if (value < lowest || value > highest)
    fail<BadInput>("{}: {} is not from {} to {}", what, in_quotes(shown), lowest,
                   highest == INT64_MAX ? "2^63-1" : std::to_string(highest));
  return value.get_num().get_si();
}

double checked_real(const mpq_class& value, std::string_view shown, std::string_view what,
                    double lowest, double highest) {
  if (value < lowest || value > highest)
    fail<BadInput>("{}: {} is not from {} to {}", what, in_quotes(shown), lowest, highest);
  // get_d rounds towards 0, and the nearest double is wanted.
  const double below = value.get_d(),
               above = std::nextafter(below, value < 0 ? -HUGE_VAL : HUGE_VAL);
  return abs(value - below) <= abs(value - above) ? below : above;
}

i64 parse_integer(std::string_view text, std::string_view what, i64 lowest, i64 highest) {
  return checked_integer(parse_sum(text, what), text, what, lowest, highest);
}

double parse_real(std::string_view text, std::string_view what, double lowest, double highest) {
  const auto fraction = parse_fraction(text);
  return checked_real(fraction ? *fraction : parse_sum(text, what), text, what, lowest, highest);
}

std::pair<i64, i64> parse_range(std::string_view text, std::string_view what, i64 lowest,
                                i64 highest) {
  const std::size_t dots = text.find("..");
  const i64 from = parse_integer(text.substr(0, dots), what, lowest, highest);
  if (dots == std::string_view::npos) return {from, from};
  if (text.substr(dots).starts_with("..."))
    fail<BadInput>("{}: write a range with two dots, like 0..3", what);
  const i64 to = parse_integer(text.substr(dots + 2), what, lowest, highest);
  if (from > to) fail<BadInput>("{}: the range {} is empty", what, in_quotes(text));
  return {from, to};
}

u64 parse_bytes(std::string_view text, std::string_view what) {
  std::string number = in_lower_case(text);
  if (number.ends_with('b')) number.resize(number.size() - (number.ends_with("ib") ? 2 : 1));
  const std::size_t unit = number.empty() ? 0 : std::string_view("kmgt").find(number.back()) + 1;
  if (unit != 0) number.pop_back();
  const auto value = parse_decimal(trimmed(number));
  const mpz_class bytes = value ? mpz_class(*value << (10 * unit)) : 0;
  if (bytes < 1 || !bytes.fits_slong_p())
    fail<BadInput>("{}: {} is not a size like 512M or 4G", what, in_quotes(text));
  return bytes.get_ui();
}

double parse_seconds(std::string_view text, std::string_view what, double highest) {
  if (text.find_first_not_of("0123456789_eE^+-*/. ") == std::string_view::npos)
    return parse_real(text, what, 0, highest);
  mpq_class seconds = 0;
  for (std::string_view rest = trimmed(text); !rest.empty(); rest = trimmed(rest)) {
    const auto number = take_decimal(rest);
    const auto unit = take_time_unit(rest);
    if (!number || !unit)
      fail<BadInput>("{}: {} is not a time like 90, 10s, 5m or 2h", what, in_quotes(text));
    seconds += *number * *unit;
  }
  return checked_real(seconds, text, what, 0, highest);
}

std::optional<ShapeWords> split_shape(std::string_view text) {
  for (const std::string_view kind : {"aztec", "triangle", "hexagon"})
    if (text.starts_with(kind) && text.substr(kind.size()).starts_with(':'))
      return ShapeWords{kind, parts_of(text.substr(kind.size() + 1), ',')};
  ShapeWords box;
  for (auto sides = split_sides(text); sides; sides = split_sides(text)) {
    box.sides.push_back(sides->first);
    text = sides->second;
  }
  box.sides.push_back(text);
  return box.sides.size() == 2 || box.sides.size() == 3 ? std::optional(box) : std::nullopt;
}

std::optional<std::pair<std::string_view, std::string_view>> split_sides(std::string_view text) {
  std::size_t at = std::string_view::npos, length = 0;
  for (const std::string_view times : {"x", "X", "\xC3\x97"})
    if (text.find(times) < at) {
      at = text.find(times);
      length = times.size();
    }
  if (length == 0) return {};
  return std::pair(text.substr(0, at), text.substr(at + length));
}

bool is_shape(std::string_view text) {
  const std::optional<ShapeWords> words = split_shape(text);
  return words && (!words->kind.empty() || std::ranges::all_of(words->sides, looks_numeric));
}

}  // namespace gridtally
