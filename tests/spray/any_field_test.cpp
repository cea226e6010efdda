#include "spray/brute_force.hpp"

namespace gridtally::test {

RC_GTEST_PROP(SprayAnyField, MatchesBruteForce, ()) {
  const ScopedTuning tuned(any_tuning());
  const Board board = any_in(0, 3) == 0 ? any_board(1, 7) : any_board(3, 3);
  spray::Options options{.base = 5, .lowest = any_in(-1, 1), .method = "eliminate"};
  options.highest = options.lowest + any_in(0, 2);
  Numbers field = planted_field(board, options, any_in(0, 4), any_seed());
  if (i64& reading = field[any_in(0, field.size() - 1)];
      spray::is_number(reading) && any_in(0, 3) == 0)
    reading += any_in(-2, 2);
  if (any_in(0, 2) == 0) options.sources = any_in(0, 6);
  const std::vector<Numbers> plans = every_plan(board, field, options);
  RC_ASSERT(spray::count(field, options, any_run()).value == plans.size());
  Context context({});
  Numbers nothing_known = field;
  for (i64& value : nothing_known.values()) value = value == kWall ? kWall : kUnknown;
  for (const auto solve : {spray::solve_by_program, spray::solve_by_polytope}) {
    if (open_cells(board).empty()) continue;
    const spray::Verdict verdict = solve(field, options, nothing_known, context);
    RC_ASSERT(verdict.decided != verdict.has_none_by_rounding);
    RC_ASSERT((verdict.plan ? std::ranges::count(plans, *verdict.plan) == 1 : plans.empty()));
  }
  if (plans.empty()) {
    RC_ASSERT_THROWS_AS(spray::solve(field, options), NoSolution);
    return;
  }
  const spray::Solution solution = spray::solve(field, options);
  RC_ASSERT(std::ranges::count(plans, solution.plan) == 1);
  // A solver that takes over from the search finds one plan, and says nothing of others.
  if (solution.unique || tuning().spray.patience == 1)
    RC_ASSERT(solution.unique == (plans.size() == 1));
  options.forced = true;
  RC_ASSERT(spray::solve(field, options).plan == shared_strengths(plans));
}

RC_GTEST_PROP(SprayAnyField, CountsAlikeWhenTransposed, ()) {
  const ScopedTuning tuned(any_tuning());
  const Board board = any_board(16, 16);
  RC_PRE(std::min(board.rows(), board.columns()) > 5);
  const i64 reach = one_of({1, 1, 2});
  const spray::Options options{.lowest = -reach, .highest = reach};
  RC_ASSERT(spray::count(planted_field(board, options, any_in(0, 3), any_seed()), options,
                         {.verify = true})
                .value > 0);
}

// Floating point says "infeasible" on many of these.
RC_GTEST_PROP(SprayAnyField, FindsAPlantedPlanInAnyRange, (bool counts_sources)) {
  const ScopedTuning tuned(any_tuning());
  const Board board = any_board(4, 4);
  const i64 reach = one_of<i64>({40, 10'000'000, 1'000'000'000, 1'000'000'000'000'000});
  spray::Options options{.lowest = -reach * any_in(0, 1), .highest = reach};
  Random random(any_seed());
  Numbers plan(board.rows(), board.columns(), kWall);
  for (const Cell cell : open_cells(board))
    plan(cell.row, cell.column) =
        random.below(2) == 0 ? 0 : random.between(options.lowest, options.highest);
  Numbers field = spray::apply(plan), nothing_known = plan;
  for (Index i = 0; i < field.size(); ++i) {
    if (field[i] == kWall) continue;
    nothing_known[i] = kUnknown;
    if (random.below(4) == 0) field[i] = kUnknown;
  }
  if (counts_sources) options.sources = spray::count_sources(plan);
  Context context({});
  const spray::Verdict verdict = spray::solve_by_polytope(field, options, nothing_known, context);
  RC_ASSERT(verdict.plan && spray::fits(*verdict.plan, field, options, context));
  if (any_in(0, 19) == 0)
    RC_ASSERT(spray::fits(spray::solve(field, options).plan, field, options, context));
}

TEST(SprayAnyField, NeverRulesOutAPlanByRounding) {
  Numbers field(1, 3, kUnknown), known = field;
  field[1] = known[1] = kWall;
  field[2] = 5;
  Context context({});
  const spray::Verdict verdict = spray::solve_by_program(
      field, {.lowest = 0, .highest = 10'000'000, .sources = 2}, known, context);
  EXPECT_EQ(verdict.decided, verdict.plan.has_value());
}

// Both readings are the sum of the two strengths, which is at most 2.
TEST(SprayAnyField, ConfirmsALackOfPlansInWholeNumbers) {
  Context context({});
  const spray::Verdict verdict =
      spray::solve_by_program(Numbers(1, 2, 3), {.base = 0}, Numbers(1, 2, kUnknown), context);
  EXPECT_TRUE(verdict.decided && !verdict.plan);
}

TEST(SprayAnyField, SolvesLargeFieldsWithGaps) {
  for (const auto& [side, walls, gaps] : {std::tuple(40, 0.2, 10), {100, 0.0, 20}, {120, 0.05, 0}})
    EXPECT_TRUE(spray::solve(planted_field(Board::random(side, side, walls, 1), {}, gaps, 1))
                    .unique.has_value());
}

TEST(SprayAnyField, NamesAContradiction) {
  Numbers field(1, 5, 1);
  field[3] = kWall;
  field[1] = 2;
  EXPECT_NE(message_of<NoSolution>([&] { spray::solve(field); }).find("2 at row 1, column 2"),
            std::string::npos);
}

}  // namespace gridtally::test
