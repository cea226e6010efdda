#include "family/akari/generate.hpp"

#include "family/akari/deduce.hpp"
#include "support.hpp"

namespace gridtally::test {

RC_GTEST_PROP(AkariGenerate, KeepsItsPromises, ()) {
  const ScopedTuning tuned(any_tuning());
  const akari::GenerateOptions options{any_in(20, 40) / 100.0,
                                       static_cast<akari::Symmetry>(any_in(0, 3)),
                                       static_cast<akari::Difficulty>(any_in(0, 2))};
  akari::Puzzle puzzle = akari::generate(10, 10, any_seed(), options);
  const Cells cells = akari::open_cells(puzzle);
  RC_ASSERT(std::abs(100 - count_open(cells) - 100 * options.wall_share.value()) < 2.001);
  RC_ASSERT(akari::count(puzzle, {.method = "sweep"}).value == 1);
  if (options.symmetry == akari::Symmetry::kRotate2 ||
      options.symmetry == akari::Symmetry::kRotate4)
    RC_ASSERT(half_turned(cells) == cells);
  RC_ASSERT(akari::grade(puzzle).level == options.difficulty);
  const Segments segments(cells);
  for (const auto level :
       {akari::Difficulty::kEasy, akari::Difficulty::kMedium, akari::Difficulty::kHard}) {
    akari::Deduction deduction(puzzle, segments);
    RC_ASSERT(deduction.run(level) &&
              (deduction.undecided() == 0) == (level >= options.difficulty));
  }
}

// The step that a grade names must agree with the solution, which the solver finds apart from it.
RC_GTEST_PROP(AkariGrade, NamesATrueStep, ()) {
  const ScopedTuning tuned(any_tuning());
  const auto level = one_of({akari::Difficulty::kMedium, akari::Difficulty::kHard});
  const akari::Puzzle puzzle = akari::generate(7, 7, any_seed(), {.difficulty = level});
  const akari::Grade grade = akari::grade(puzzle);
  const Cell cell = grade.cell.value();
  RC_ASSERT(puzzle(cell.row, cell.column) == akari::kOpen);
  const bool holds_lamp = std::ranges::count(akari::solve(puzzle).lamps, cell) == 1;
  RC_ASSERT(holds_lamp == (grade.deduction.find("with no lamp") != std::string::npos));
}

TEST(AkariGenerate, SkipsRepeatsAndKeepsTheRest) {
  const auto different = akari::different_puzzles(4, 4, 7, {}, {}, 30);
  std::vector<akari::Puzzle> seen;
  Random seeds(7);
  Index repeats = 0;
  while (seen.size() < 30) {
    const akari::Puzzle puzzle = akari::generate(4, 4, seeds.next());
    if (std::ranges::count(seen, puzzle) != 0) {
      ++repeats;
      continue;
    }
    seen.push_back(puzzle);
    EXPECT_TRUE(different() == puzzle);
  }
  EXPECT_GT(repeats, 0);
}

}  // namespace gridtally::test
