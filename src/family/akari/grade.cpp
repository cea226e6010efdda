// A puzzle's level is that of the first rules that finish it, as in the generator. Each level goes
// on from where the one below it stuck, and the step that gets past that point is the one reported.
#include "family/akari/deduce.hpp"

namespace gridtally::akari {
namespace {

// A solver's estimate does not cover the suppositions, whose rounds nothing predicts.
constexpr double kBytesPerGradedCell = 600;

void require_one_solution(const Puzzle& puzzle, Run run) {
  run.on_estimate = {};
  run.verify = false;  // a second solver would say nothing of the level
  if (solve(puzzle, run).unique) return;
  const auto solutions = list(puzzle, run);
  const std::vector<Cell> first = solutions().value_or(std::vector<Cell>());
  const std::vector<Cell> second = solutions().value_or(std::vector<Cell>());
  std::vector<Cell> differences;
  std::ranges::set_symmetric_difference(first, second, std::back_inserter(differences));
  fail<NoSolution>(
      "the puzzle has several solutions, and so no level: one has a lamp at {}, and another has "
      "none; a clue near there would help",
      describe(differences.at(0)));
}

std::string in_words(const Deduction::Refutation& step, Difficulty level, const Puzzle& puzzle) {
  const Cell broken = step.contradiction;
  const bool is_clue = puzzle(broken.row, broken.column) >= 0;
  if (level == Difficulty::kMedium)
    return fmt::format("a lamp at {} is ruled out: its own light would leave the {} at {} {}",
                       describe(step.cell), is_clue ? "clue" : "cell", describe(broken),
                       is_clue ? "short of cells" : "with no source");
  return fmt::format("look ahead: with {} lamp at {}, the easy rules {} at {}",
                     step.supposes_lamp ? "a" : "no", describe(step.cell),
                     is_clue ? "break the clue" : "leave no source for the cell", describe(broken));
}

}  // namespace

Grade grade(const Puzzle& puzzle, const Run& run) {
  Context context(run);
  context.admit("deduction", {kUnknownTime, kBytesPerGradedCell * puzzle.size()});
  require_one_solution(puzzle, run);
  const Segments segments(open_cells(puzzle));
  Deduction deduction(puzzle, segments);
  deduction.run_clues_alone();
  if (deduction.undecided() == 0)
    return {Difficulty::kEasy, "a clue has all its lamps, or just enough cells left for them"};
  deduction.run(Difficulty::kEasy);
  if (deduction.undecided() == 0) return {Difficulty::kEasy, "a dark cell has one source left"};
  for (const Difficulty level : {Difficulty::kMedium, Difficulty::kHard}) {
    const auto step = deduction.next_refutation(level);
    if (!step) continue;
    deduction.run(level, [&] { context.check(); });
    if (deduction.undecided() == 0) return {level, in_words(*step, level, puzzle), step->cell};
  }
  u32 place = 0;
  while (!deduction.is_undecided(place)) ++place;
  const Cell first = cell_at(puzzle, place);
  return {std::nullopt,
          fmt::format("a search: looking ahead leaves {} cells undecided, the first at {}",
                      deduction.undecided(), describe(first)),
          first};
}

}  // namespace gridtally::akari
