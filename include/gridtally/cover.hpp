// General exact cover, with secondary items, colours and multiplicities. docs/cover.md has the
// format of its files, and the methods.
#pragma once

#include <gridtally/count.hpp>
#include <gridtally/error.hpp>
#include <gridtally/logarithm.hpp>
#include <gridtally/read.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace gridtally::cover {

struct Item {
  std::string name;
  /// How many options of a solution have it.
  Index least = 1;
  Index most = 1;
  /// At most once, whatever `least` and `most` say, or in any number of options that give it the
  /// same colour. An option with only such items is never taken.
  bool is_secondary = false;
};

/// A solution is a set of options that has each item as often as it may.
struct Instance {
  std::vector<Item> items;
  /// Each has the places of its items, none twice.
  std::vector<std::vector<std::uint32_t>> options;
  /// Empty, or a list for each option: empty too, or the colour that it gives to each of its items,
  /// with "" for none. Only a secondary item takes a colour.
  std::vector<std::vector<std::string>> colours = {};

  /// The colour of `options[option][place]`, or "".
  std::string_view colour(std::size_t option, std::size_t place) const {
    if (colours.empty() || colours[option].empty()) return {};
    return colours[option][place];
  }
  /// That item as a file has it: "x", or "x:red".
  std::string spelling(std::size_t option, std::size_t place) const {
    std::string word = items[options[option][place]].name;
    if (!colour(option, place).empty()) word.append(":").append(colour(option, place));
    return word;
  }
};

/// Knuth's DLX format.
Instance read(const Input& input, const Run& run = {});

struct Options {
  /// For counts.
  Modulus mod = {};
  /// "sweep" or "search". Empty picks one.
  std::string method = {};
  /// For `find`: other seeds give other solutions.
  std::optional<std::uint64_t> seed = {};
  /// For counts, `sample` and `prob`: what each option weighs, which is positive. A solution weighs
  /// the product.
  mpq_class weight = 1;
};

struct Selection {
  /// The places of a solution's options, ascending.
  std::vector<std::uint32_t> options;
  Route route;
};

Count count(const Instance& instance, const Options& options = {}, const Run& run = {});
Logarithm log_count(const Instance& instance, const Options& options = {}, const Run& run = {});
/// The counts by the number of options in a solution.
Distribution count_by_options(const Instance& instance, const Options& options = {},
                              const Run& run = {});
/// Every solution. `wanted` says how many will be taken, for the method and the estimate.
Stream<Selection> list(const Instance& instance, const Options& options = {}, const Run& run = {},
                       std::optional<Index> wanted = {});
/// One solution. This, `sample` and `prob` throw NoSolution if there is none.
Selection find(const Instance& instance, const Options& options = {}, const Run& run = {});
/// Independent random solutions without end: uniform, or in proportion to their weight.
Stream<Selection> sample(const Instance& instance, std::uint64_t seed, const Options& options = {},
                         const Run& run = {}, Index wanted = 1);

struct Probabilities {
  /// For each option, the share of the solutions that have it.
  std::vector<double> values;
  /// The same exactly, if that was asked for.
  std::vector<mpq_class> fractions;
  Route route;
};
Probabilities prob(const Instance& instance, const Options& options = {}, const Run& run = {});
Probabilities prob_exact(const Instance& instance, const Options& options = {},
                         const Run& run = {});

/// An option as a file has it: the names of its items, with their colours.
using Words = std::vector<std::string>;
/// The options of a solution as `gridtally cover find` prints it, in text or JSON.
std::vector<Words> read_solution(const Input& input, const Instance& instance, const Run& run = {});

struct Fault {
  /// The name of an item, or the words of an option.
  std::string subject;
  std::string rule;
};
/// Why these options are not a solution. Empty if they are one.
std::vector<Fault> check(const Instance& instance, const std::vector<Words>& given,
                         const Run& run = {});

/// The best found. Its `value`, the number of its options, equals `bound` unless time ran out.
struct Optimum {
  Selection selection;
  Index value = 0;
  Index bound = 0;
  /// The bound is from CBC's floating point alone, and so is no proof.
  bool rests_on_rounding = false;
};
/// A solution of the fewest options, or of the most. They throw NoSolution if there is none. Their
/// methods are "portfolio", "sweep", "search" and "cbc".
Optimum min(const Instance& instance, const Options& options = {}, const Run& run = {});
Optimum max(const Instance& instance, const Options& options = {}, const Run& run = {});

}  // namespace gridtally::cover
