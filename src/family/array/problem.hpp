// A question about arrays, checked, with its rules laid on its board.
#pragma once

#include "family/array/factors.hpp"
#include "model/cover.hpp"

namespace gridtally::array {

// Parses them. Throws BadInput unless the options make sense, whatever the board's size.
std::vector<Placed> rules_of(const Sheet& sheet, const Options& options);

// A solution has a choice for each cell: its place in `cells` times the number of values, plus the
// place of its value.
struct Problem {
  // Throws BadInput, and OverLimit for a huge board.
  Problem(Sheet given, Options wanted, Context& context);

  Index size() const { return std::ssize(cells); }
  Index values() const { return std::ssize(options.values); }
  u32 place_of(Cell cell) const { return cell.row * sheet.board.columns() + cell.column; }
  // With `variable_of` by place in `cells`. The scores are left out unless they are wanted.
  Factors factors(std::span<const u32> variable_of, bool has_scores, Split split,
                  Diagrams& diagrams) const;

  Numbers array_of(const cover::Solution& solution) const;
  // These two go by the definition. Every answer goes through them.
  i64 score_of(const Numbers& array) const;
  std::vector<Fault> faults_in(const Numbers& array) const;

  Sheet sheet;
  Options options;
  std::vector<Placed> rules;  // the scores come last
  std::vector<Cell> cells;    // the open ones, in reading order
  std::vector<u32> fixed;     // by cell: the place of its value, or cover::kNone
  // For each symmetry that tells arrays apart, the identity first: where each cell goes.
  std::vector<std::vector<u32>> symmetries;

 private:
  void fix(Cell cell, i64 value);
  std::vector<u32> by_grid(std::span<const u32> by_cell) const;
  bool rules_are_kept(std::span<const u32> images, std::span<const i64> renamed,
                      Context& context) const;
  void find_symmetries(Context& context);
  void require_renaming(Context& context) const;
};

}  // namespace gridtally::array
