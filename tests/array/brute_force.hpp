// Random rules, each with a meaning that owes nothing to the library, and every array that obeys
// them.
#pragma once

#include <gridtally/array.hpp>

#include "lattice/motion.hpp"
#include "support.hpp"

#include <set>

namespace gridtally::test {

using Values = std::span<const i64>;

struct KnownRule {
  array::Rule rule;
  std::vector<Cell> offsets;
  bool is_reach;
  std::function<i64(Values)> meaning;  // of the letters, or of the cell and then those reached
};

inline std::vector<Cell> offsets_in(std::string_view drawing) {
  std::vector<Cell> offsets;
  Cell at, centre;
  for (const char mark : drawing) {
    if (mark == '*') centre = at;
    if (mark == '#' || std::isalpha(mark) != 0) offsets.push_back(at);
    at = mark == '/' ? Cell{at.row + 1, 0} : Cell{at.row, at.column + 1};
  }
  if (drawing.find('*') == drawing.npos) centre = offsets[0];
  for (Cell& offset : offsets) offset = offset - centre;
  return offsets;
}

inline i64 sum_of(Values values) { return std::accumulate(values.begin(), values.end(), i64{0}); }
inline i64 equals_of_first(Values values) { return std::ranges::count(values, values[0]) - 1; }

// A rule that is `blind` sees only which values are equal.
inline KnownRule any_rule(bool is_score, bool is_blind) {
  using Form = std::pair<std::string, std::function<i64(Values)>>;
  const bool is_reach = any_in(0, 2) == 0;
  const std::string window =
      is_reach ? one_of({".#./#*#/.#.", "###/#*#/###", "#.#/.*./#.#", "*#/#.", "#*.#"})
               : one_of({"ab", "a/b", "ab/cd", "abc", "a/b/c", ".a/b.", "a.b", "a./bc", ".a/bc"});
  const i64 k = any_in(0, 2);
  const std::vector<Form> of_reaches{
      {fmt::format("count(x) != {}", k), [k](Values v) { return equals_of_first(v) != k; }},
      {"2*count(x) <= size", [](Values v) { return 2 * equals_of_first(v) < std::ssize(v); }},
      {"x * sum == 0", [](Values v) { return v[0] * sum_of(v.subspan(1)) == 0; }},
      {fmt::format("(x + sum) % 3 - {}", k), [k](Values v) { return sum_of(v) % 3 - k; }}};
  const std::vector<Form> of_letters{
      {"a != b", [](Values v) { return v[0] != v[1]; }},
      {"a == b ? 3 : -1", [](Values v) { return v[0] == v[1] ? 3 : -1; }},
      {fmt::format("abs(a - b) <= {} || !b", k),
       [k](Values v) { return std::abs(v[0] - v[1]) <= k || v[1] == 0; }},
      {"max(a, b) - a * b", [](Values v) { return std::max(v[0], v[1]) - v[0] * v[1]; }}};
  if (is_blind || any_in(0, 1) == 0) {
    const Form& form = (is_reach ? of_reaches : of_letters)[any_in(0, is_blind ? 1 : 3)];
    return {{window + ": " + form.first}, offsets_in(window), is_reach, form.second};
  }
  const auto table = [seed = any_seed(), is_score](Values v) -> i64 {
    u64 hash = seed;
    for (const i64 value : v) hash = scramble(hash + value + 7);
    return is_score ? static_cast<i64>(hash % 5) - 2 : hash % 6 != 0;
  };
  return {{window, table}, offsets_in(window), is_reach, table};
}

struct ArrayCase {
  array::Sheet sheet;
  array::Options options;
  std::vector<KnownRule> where = {}, score = {};

  // The rule's value wherever it lies.
  std::vector<i64> values_of(const KnownRule& known, const Numbers& cells) const {
    std::vector<i64> all;
    for (const Cell cell : open_cells(sheet.board)) {
      std::vector<Cell> seen;
      for (const Cell offset : known.offsets) {
        Cell at = cell + offset;
        if (sheet.wrap != Wrap::kNone)
          at.column = (at.column + 4 * cells.columns()) % cells.columns();
        if (sheet.wrap == Wrap::kTorus) at.row = (at.row + 4 * cells.rows()) % cells.rows();
        const bool is_repeated = at == cell || std::ranges::count(seen, at) != 0;
        if (sheet.board.open(at.row, at.column) && !(known.is_reach && is_repeated))
          seen.push_back(at);
      }
      std::vector<i64> arguments;
      arguments.reserve(seen.size() + 1);
      for (const Cell at : seen) arguments.push_back(cells(at.row, at.column));
      if (known.is_reach) {
        std::ranges::sort(arguments);
        arguments.insert(arguments.begin(), cells(cell.row, cell.column));
      }
      if (known.is_reach || seen.size() == known.offsets.size())
        all.push_back(known.meaning(arguments));
    }
    return all;
  }

  // Nothing if it is not one of the arrays.
  std::optional<i64> score_of(const Numbers& cells) const {
    for (const auto& [cell, value] : sheet.fixed)
      if (cells(cell.row, cell.column) != value) return {};
    const Cell first = open_cells(sheet.board)[0];
    if (options.first && cells(first.row, first.column) != *options.first) return {};
    for (const KnownRule& known : where)
      if (std::ranges::count(values_of(known, cells), 0) != 0) return {};
    i64 sum = 0;
    for (const KnownRule& known : score) sum += sum_of(values_of(known, cells));
    return sum == options.score_is.value_or(sum) ? std::optional(sum) : std::nullopt;
  }

  // Its digits in the base of the number of values are the cells'.
  Numbers filling(u64 number) const {
    Numbers cells(sheet.board.rows(), sheet.board.columns(), kWall);
    for (const Cell cell : open_cells(sheet.board)) {
      cells(cell.row, cell.column) = options.values[number % options.values.size()];
      number /= options.values.size();
    }
    return cells;
  }
  double fillings() const {
    return std::pow(options.values.size(), open_cells(sheet.board).size());
  }

  // Each array, with its score.
  std::map<std::vector<i64>, i64> answers() const {
    std::map<std::vector<i64>, i64> all;
    for (u64 number = 0; number < fillings(); ++number) {
      Numbers cells = filling(number);
      if (const std::optional<i64> sum = score_of(cells))
        all[{cells.values().begin(), cells.values().end()}] = *sum;
    }
    return all;
  }
};

}  // namespace gridtally::test
