#include "verbs/option.hpp"

#include "family/tile/pieces/piece_list.hpp"
#include "text/checked.hpp"
#include "text/suggest.hpp"
#include "text/tokens.hpp"
#include "text/typed.hpp"

#include <fmt/ranges.h>

namespace gridtally::verbs {
namespace {

// Has an overload for each type of option.
class ValueReader {
 public:
  ValueReader(const Option& option, const Given& given, std::string_view what)
      : option_(option), given_(given), number_(std::get_if<mpq_class>(&given)), what_(what) {}

  Value operator()(const Flag& /*type*/) const { return std::monostate(); }

  Value operator()(const Whole& type) const {
    if (number_ != nullptr) return whole(*number_, type);
    return parse_integer(text(), what_, type.lowest, type.highest);
  }

  Value operator()(const Real& type) const {
    if (number_ != nullptr)
      return checked_real(*number_, number_->get_str(), what_, type.lowest, type.highest);
    std::string digits = text();
    if (digits.ends_with(type.unit)) digits.resize(digits.size() - type.unit.size());
    if (!type.unit.empty() && !digits.empty() && std::isalpha(static_cast<u8>(digits.back())) != 0)
      fail<BadInput>("{}: {} is not in {}", what_, in_quotes(text()), type.unit);
    return parse_real(digits, what_, type.lowest, type.highest);
  }

  Value operator()(const Seconds& /*type*/) const {
    if (number_ != nullptr) return (*this)(Real{0, Seconds::kHighest});
    return parse_seconds(text(), what_, Seconds::kHighest);
  }

  Value operator()(const Range& type) const {
    const auto* ends = std::get_if<std::pair<mpq_class, mpq_class>>(&given_);
    if (ends == nullptr) return parse_range(text(), what_, type.ends.lowest, type.ends.highest);
    const i64 from = whole(ends->first, type.ends);
    const i64 to = whole(ends->second, type.ends);
    if (from > to) fail<BadInput>("{}: the range from {} to {} is empty", what_, from, to);
    return Range::Value(from, to);
  }

  Value operator()(const Seed& /*type*/) const {
    const mpq_class seed = number_ != nullptr ? *number_ : mpq_class(parse_whole(text(), what_));
    if (seed.get_den() != 1 || !seed.get_num().fits_ulong_p())
      fail<BadInput>("{} must be a whole number from 0 to 2^64-1", what_);
    return u64{seed.get_num().get_ui()};
  }

  Value operator()(const Bytes& /*type*/) const {
    if (number_ == nullptr) return parse_bytes(text(), what_);
    const mpz_class rounded_down(*number_);
    return static_cast<u64>(whole(rounded_down, {.lowest = 1}));
  }

  Value operator()(const Choice& type) const { return choice_of(text(), type); }

  Value operator()(const Choices& type) const {
    const std::string list = text();
    u64 places = 0;
    for (const std::string_view word : parts_of(list, ','))
      places |= u64{1} << choice_of(trimmed(word), type.each).place;
    return places;
  }

  Value operator()(const Text& /*type*/) const { return text(); }
  Value operator()(const Lines& /*type*/) const { return text(); }
  Value operator()(const Path& /*type*/) const { return text(); }

  Value operator()(const PieceList& /*type*/) const {
    PieceList::Value pieces{text(), {}};
    for (const tile::ListedPiece& item : tile::parse_piece_list(pieces.text))
      if (item.is_file()) pieces.files.push_back({item.name.substr(1), item.supply});
    return pieces;
  }

  Value operator()(const Weight& /*type*/) const {
    const std::string digits = text();
    const std::optional<mpq_class> weight =
        number_ != nullptr ? *number_ : parse_fraction(trimmed(digits));
    if (!weight || *weight < 0)
      fail<BadInput>("{}: {} is not a weight, such as 2, 0.5 or 1/3", what_, in_quotes(digits));
    return *weight;
  }

  Value operator()(const NamedWeights& type) const {
    if (const auto* held = std::get_if<NamedWeights::Value>(&given_)) return *held;
    const std::string list = text();
    NamedWeights::Value weights;
    for (const std::string_view item : parts_of(list, ',')) {
      const std::size_t sign = item.rfind('=');
      const std::string_view name = trimmed(item.substr(0, sign));
      const auto weight = parse_fraction(trimmed(item.substr(sign + 1)));
      if (sign == std::string_view::npos || name.empty() || !weight || *weight < 0)
        fail<BadInput>("{}: {} is not {}", what_, in_quotes(item), type.wanted);
      if (!weights.emplace(name, *weight).second)
        fail<BadInput>("{}: {} has two weights; leave one out", what_, in_quotes(name));
    }
    return weights;
  }

 private:
  Choice::Value choice_of(std::string_view word, const Choice& type) const {
    const Tokens names = parts_of(type.names, ' ');
    for (std::size_t place = 0; place < names.size(); ++place) {
      const Tokens spellings = parts_of(names[place], '|');
      if (std::ranges::count(spellings, word) > 0) return {place, spellings[0]};
    }
    fail<BadInput>("{}: {} is not one of {}", what_, in_quotes(word),
                   fmt::join(choices_of(option_), ", "));
  }

  i64 whole(const mpq_class& number, const Whole& type) const {
    return checked_integer(number, number.get_str(), what_, type.lowest, type.highest);
  }

  // Where a word is wanted, a number stands for its digits.
  std::string text() const {
    if (number_ != nullptr) return number_->get_str();
    if (const auto* words = std::get_if<std::string>(&given_)) return *words;
    fail<BadInput>("{} cannot be a pair", what_);
  }

  const Option& option_;
  const Given& given_;
  const mpq_class* number_;
  std::string_view what_;
};

// "a (default), b or c".
std::string choices_in_words(const Option& option) {
  std::vector<std::string> marked;
  for (const std::string_view name : choices_of(option))
    marked.push_back(fmt::format("{}{}", name, name == option.otherwise ? " (default)" : ""));
  return one_of({marked.begin(), marked.end()});
}

// As short as one could type it.
std::string bound_in_words(double bound) {
  if (bound == static_cast<double>(INT64_MAX)) return "2^63-1";
  std::string words = fmt::format("{}", bound);
  std::erase(words, '+');
  return words;
}

// Nothing for a range from 0 to more than anyone would ask for.
std::string bounds_in_words(const Type& type) {
  constexpr double kBeyondAnyNeed = 1e9;
  const auto between = [](double lowest, double highest) -> std::string {
    if (lowest == 0 && highest >= kBeyondAnyNeed) return "";
    return fmt::format("from {} to {}", bound_in_words(lowest), bound_in_words(highest));
  };
  if (const auto* whole = std::get_if<Whole>(&type)) return between(whole->lowest, whole->highest);
  if (const auto* real = std::get_if<Real>(&type)) return between(real->lowest, real->highest);
  if (const auto* range = std::get_if<Range>(&type)) return bounds_in_words(range->ends);
  return "";
}

}  // namespace

std::string_view Option::type_name() const {
  return std::visit([]<class Of>(const Of& /*type*/) { return Of::kName; }, type);
}

Value value_of(const Option& option, const Given& given, std::string_view what) {
  return std::visit(ValueReader(option, given, what), option.type);
}

std::vector<std::string_view> choices_of(const Option& option) {
  std::string_view words;
  if (const auto* choice = std::get_if<Choice>(&option.type)) words = choice->names;
  if (const auto* list = std::get_if<Choices>(&option.type)) words = list->each.names;
  if (const auto* text = std::get_if<Text>(&option.type)) words = text->offers;
  if (words.empty()) return {};
  Tokens names = parts_of(words, ' ');
  for (std::string_view& name : names) name = name.substr(0, name.find('|'));
  return names;
}

std::string help_of(const Option& option) {
  if (choices_of(option).size() > 1)
    return fmt::format("{}: {}", option.help, choices_in_words(option));
  std::string remarks = bounds_in_words(option.type);
  if (!option.otherwise.empty())
    remarks += fmt::format("{}default {}", remarks.empty() ? "" : "; ", option.otherwise);
  return remarks.empty() ? std::string(option.help) : fmt::format("{} ({})", option.help, remarks);
}

}  // namespace gridtally::verbs
