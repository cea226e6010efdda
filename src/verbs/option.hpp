// What an option is: a row with a type, and the one way from what a user gives to its value.
// The rows themselves are in options.hpp.
#pragma once

#include "base/base.hpp"

#include <gmpxx.h>

#include <map>
#include <optional>
#include <string_view>
#include <variant>

namespace gridtally::verbs {

// The types of options. Each names the value that a verb gets, and holds what bounds it.

struct Flag {
  static constexpr std::string_view kName = "flag";
  using Value = std::monostate;
};

struct Whole {
  static constexpr std::string_view kName = "whole";
  using Value = i64;
  i64 lowest = 0;
  i64 highest = INT64_MAX;
};

struct Real {
  static constexpr std::string_view kName = "real";
  using Value = double;
  double lowest = 0;
  double highest = 1;
  std::string_view unit = {};  // may follow the number
};

// Such as `90` or `5m`.
struct Seconds {
  static constexpr std::string_view kName = "seconds";
  using Value = double;
  static constexpr double kHighest = 1e9;  // it still fits a clock that counts nanoseconds
};

// `A..B`, or one number for both ends.
struct Range {
  static constexpr std::string_view kName = "range";
  using Value = std::pair<i64, i64>;
  Whole ends;
};

// Any 64 bits.
struct Seed {
  static constexpr std::string_view kName = "seed";
  using Value = u64;
};

// Such as `4G`.
struct Bytes {
  static constexpr std::string_view kName = "bytes";
  using Value = u64;
};

struct Choice {
  static constexpr std::string_view kName = "choice";
  struct Value {
    std::size_t place = 0;
    std::string_view name;
  };
  // With spaces between. In `grey|gray` the second spelling is taken, but not offered.
  std::string_view names;
};

// Any of the names, with commas between. The value has a bit for the place of each.
struct Choices {
  static constexpr std::string_view kName = "choices";
  using Value = u64;
  Choice each;
};

// Text that the library judges.
struct Text {
  static constexpr std::string_view kName = "text";
  using Value = std::string;
  std::string_view offers = {};  // with spaces between
};

// Any number of texts, each on a line of its own.
struct Lines {
  static constexpr std::string_view kName = "lines";
  using Value = std::string;
};

// The name of a file or a folder.
struct Path {
  static constexpr std::string_view kName = "path";
  using Value = std::string;
};

// Such as `L3,monomino:0..1,@mine.txt`.
struct PieceList {
  static constexpr std::string_view kName = "pieces";
  struct File {
    std::string name;
    std::optional<std::string> supply = {};
  };
  struct Value {
    std::string text;
    std::vector<File> files;
  };
};

// Such as `2`, `0.5` or `1/3`, and not negative.
struct Weight {
  static constexpr std::string_view kName = "weight";
  using Value = mpq_class;
};

// Such as `domino=2,L3=1/3`.
struct NamedWeights {
  static constexpr std::string_view kName = "named weights";
  using Value = std::map<std::string, mpq_class>;
  std::string_view wanted = "a piece and its weight, as in domino=2, L3=0.5 or T4=1/3";
};

using Type = std::variant<Flag, Whole, Real, Seconds, Range, Seed, Bytes, Choice, Choices, Text,
                          Lines, Path, PieceList, Weight, NamedWeights>;
using Value = std::variant<std::monostate, i64, double, Range::Value, u64, Choice::Value,
                           std::string, PieceList::Value, mpq_class, NamedWeights::Value>;

// The front ends, as bits of a set.
enum Front { kShell = 1, kPython = 2, kPage = 4 };

struct Details {
  // Without the choices, the range and the default, which help_of adds.
  std::string_view help;
  // The default, as one would type it.
  std::string_view otherwise = {};
  // What the library's messages call it. A front end adds its own word: see wording.hpp.
  std::string_view phrase = {};
  // A second name, of one letter.
  std::string_view letter = {};
  int fronts = kShell | kPython | kPage;
};

struct Option : Details {
  std::string_view name;
  std::string_view placeholder;  // empty for a flag
  Type type;

  bool is_flag() const { return std::holds_alternative<Flag>(type); }
  // Whether its value is a list with commas.
  bool has_commas() const {
    return std::holds_alternative<Choices>(type) || std::holds_alternative<NamedWeights>(type);
  }
  // Whether it may be given again, for more items of its list.
  bool is_repeatable() const { return has_commas() || std::holds_alternative<Lines>(type); }
  std::string_view type_name() const;
};

// A row that keeps its type at compile time, so that a verb cannot take a number for a name.
template <class Of>
struct Typed : Option {
  constexpr Typed(std::string_view name, std::string_view placeholder, Of type, Details details)
      : Option{details, name, placeholder, type} {}

  // The same option, as another verb or front end takes it.
  constexpr Typed with(Of other) const { return {name, placeholder, other, *this}; }
  constexpr Typed with_help(std::string_view text, std::string_view default_text = {}) const {
    Typed changed = *this;
    changed.help = text;
    changed.otherwise = default_text;
    return changed;
  }
  constexpr Typed only_in(int some_fronts) const {
    Typed changed = *this;
    changed.fronts = some_fronts;
    return changed;
  }
};

// What a user gave: text, or from a program a number, the two ends of a range, or numbers by name.
using Given =
    std::variant<std::string, mpq_class, std::pair<mpq_class, mpq_class>, NamedWeights::Value>;

// Throws BadInput, which calls the option `what`.
Value value_of(const Option& option, const Given& given, std::string_view what);

// The words to offer as its value; none if it is not a choice among words.
std::vector<std::string_view> choices_of(const Option& option);
// Its help, with the choices, the range and the default.
std::string help_of(const Option& option);

}  // namespace gridtally::verbs
