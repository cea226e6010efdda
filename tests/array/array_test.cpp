// Every verb of arrays, against brute force.
#include "array/brute_force.hpp"
#include "family/array/clauses.hpp"
#include "family/array/verbs.hpp"

namespace gridtally::test {
namespace {

ArrayCase with_any_rules(array::Sheet sheet, std::vector<i64> values, bool is_blind = false) {
  ArrayCase asked{std::move(sheet), {.values = std::move(values)}};
  for (Index more = any_in(0, 2); more > 0; --more)
    asked.options.where.push_back(asked.where.emplace_back(any_rule(false, is_blind)).rule);
  for (Index more = any_in(1, 2); more > 0; --more)
    asked.options.score.push_back(asked.score.emplace_back(any_rule(true, is_blind)).rule);
  return asked;
}

std::vector<i64> any_values() {
  return one_of<std::vector<i64>>({{0, 1}, {0, 1}, {1, -1}, {0, 1, 2}, {2, 0, 1, 3}, {1}});
}

// With few enough fillings for brute force, and no fixed cell.
ArrayCase any_free_case(bool is_blind = false) {
  const std::vector<i64> values = any_values();
  const Index rows = any_in(1, values.size() > 2 ? 3 : 4);
  const Index columns = any_in(1, std::min<Index>(4, (values.size() > 2 ? 6 : 10) / rows));
  const Board board =
      with_random_walls(Board::rectangle(rows, columns), one_of({0.0, 0.0, 0.2}), any_seed(), {});
  RC_PRE(!open_cells(board).empty());
  const Wrap wrap = one_of({Wrap::kNone, Wrap::kNone, Wrap::kCylinder, Wrap::kTorus});
  return with_any_rules({.board = board, .wrap = wrap}, values, is_blind);
}

ArrayCase any_case() {
  ArrayCase asked = any_free_case();
  const std::vector<i64>& values = asked.options.values;
  const std::vector<Cell> cells = open_cells(asked.sheet.board);
  for (Index more = any_in(-2, 2); more > 0; --more)
    asked.sheet.fixed[cells[any_in(0, std::ssize(cells) - 1)]] =
        values[any_in(0, std::ssize(values) - 1)];
  if (asked.sheet.fixed.empty() && any_in(0, 3) == 0) asked.options.first = values.back();
  if (any_in(0, 3) == 0) asked.options.score_is = any_in(-1, 3);
  return asked;
}

std::vector<i64> cells_in(Numbers cells) { return {cells.values().begin(), cells.values().end()}; }

mpq_class power_of(const mpq_class& weight, i64 score) {
  mpq_class power = 1;
  for (i64 i = 0; i < std::abs(score); ++i) power *= weight;
  return score < 0 ? mpq_class(1 / power) : power;
}

std::string any_counting_method() { return one_of({"", "sweep", "dense"}); }

}  // namespace

RC_GTEST_PROP(Arrays, AreCountedSplitAndWeighed, ()) {
  const ScopedTuning tuned(any_tuning());
  ArrayCase asked = any_case();
  const auto answers = asked.answers();
  array::Options& options = asked.options;
  options.method = any_counting_method();
  options.mod = any_modulus_or_none();
  Run run = any_run();
  run.verify = any_in(0, 3) == 0;
  Tally by_score;
  for (const auto& [cells, score] : answers) ++by_score[score];
  RC_ASSERT(array::count(asked.sheet, options, run).value == reduced(answers.size(), options.mod));
  RC_ASSERT(array::count_by_score(asked.sheet, options, run).counts ==
            reduced(by_score, options.mod));

  options.mod.reset();
  options.weight = mpq_class(any_in(1, 3)) / any_in(1, 2);
  mpq_class total = 0;
  for (const auto& [cells, score] : answers) total += power_of(options.weight, score);
  const Count weighed = array::count(asked.sheet, options, run);
  RC_ASSERT(mpq_class(weighed.value, weighed.denominator) == total);
}

RC_GTEST_PROP(Arrays, AreListedFoundSampledAndSharedOut, ()) {
  const ScopedTuning tuned(any_tuning());
  ArrayCase asked = any_case();
  const auto answers = asked.answers();
  const array::Sheet& sheet = asked.sheet;
  array::Options& options = asked.options;
  std::map<std::vector<i64>, i64> listed;
  for (const auto next = array::list(sheet, options); const auto found = next();)
    RC_ASSERT(listed.emplace(cells_in(found->cells), found->value).second);
  RC_ASSERT(listed == answers);
  if (answers.empty()) {
    RC_ASSERT_THROWS_AS(array::sample(sheet, 1, options), NoSolution);
    RC_ASSERT_THROWS_AS(array::find(sheet, options), NoSolution);
    return;
  }
  RC_ASSERT(answers.contains(cells_in(array::find(sheet, options).cells)));

  options.weight = mpq_class(any_in(1, 3)) / any_in(1, 2);
  const array::Found drawn = array::sample(sheet, any_seed(), options)().value_or(array::Found());
  RC_ASSERT(answers.contains(cells_in(drawn.cells)));
  for (const auto& [value, found] : array::prob(sheet, options, {.verify = true})) {
    std::vector<mpq_class> chances(drawn.cells.size());
    mpq_class total = 0;
    for (const auto& [cells, score] : answers) {
      total += power_of(options.weight, score);
      for (std::size_t i = 0; i < cells.size(); ++i)
        if (cells[i] == value) chances[i] += power_of(options.weight, score);
    }
    for (mpq_class& chance : chances) chance /= total;
    RC_ASSERT(found.fractions == chances);
  }
}

RC_GTEST_PROP(Arrays, AreFoundByClausesJustWhereThereIsOne, ()) {
  ArrayCase asked = any_case();
  asked.options.score_is.reset();
  const auto answers = asked.answers();
  Context context({});
  const array::Problem problem(asked.sheet, asked.options, context);
  if (answers.empty()) {
    RC_ASSERT_THROWS_AS(array::by_clauses(problem, any_seed(), context), NoSolution);
    return;
  }
  const cover::Solution found = array::by_clauses(problem, any_seed(), context);
  RC_ASSERT(answers.contains(cells_in(problem.array_of(found))));
}

RC_GTEST_PROP(Arrays, HaveTheirLeastAndMostScores, ()) {
  const ScopedTuning tuned(any_tuning());
  ArrayCase asked = any_case();
  asked.options.score_is.reset();
  std::set<i64> scores;
  for (const auto& [cells, score] : asked.answers()) scores.insert(score);
  RC_PRE(!scores.empty());
  const Run run{.verify = any_in(0, 2) == 0};
  RC_ASSERT(array::min(asked.sheet, asked.options, run).value == *scores.begin());
  RC_ASSERT(array::max(asked.sheet, asked.options, run).value == *scores.rbegin());
}

RC_GTEST_PROP(Arrays, AreChecked, ()) {
  const ArrayCase asked = any_case();
  const Numbers given = asked.filling(any_seed());
  RC_ASSERT(array::check(asked.sheet, given, asked.options).empty() ==
            asked.score_of(given).has_value());
}

RC_GTEST_PROP(Arrays, AreCountedAndListedUpToRenaming, ()) {
  const ScopedTuning tuned(any_tuning());
  ArrayCase asked = any_free_case(/*is_blind=*/true);
  std::map<std::vector<i64>, i64> classes, listed;
  for (const auto& [cells, score] : asked.answers()) {
    std::map<i64, i64> names;
    std::vector<i64> renamed = cells;
    for (i64& value : renamed)
      if (value != kWall)
        value = asked.options.values[names.try_emplace(value, names.size()).first->second];
    classes[renamed] = score;
  }
  asked.options.up_to_renaming = true;
  for (const auto next = array::list(asked.sheet, asked.options); const auto found = next();)
    RC_ASSERT(listed.emplace(cells_in(found->cells), found->value).second);
  RC_ASSERT(listed == classes);
  asked.options.method = any_counting_method();
  RC_ASSERT(array::count(asked.sheet, asked.options).value == classes.size());
}

// A symmetry that is taken must keep the set of arrays.
RC_GTEST_PROP(Arrays, AreCountedAndListedUpToSymmetry, ()) {
  const ScopedTuning tuned(any_tuning());
  ArrayCase asked = any_case();
  asked.sheet.wrap = Wrap::kNone;
  asked.options.distinct = one_of({Group::kAll, Group::kRotations});
  Context context({});
  const array::Problem problem(asked.sheet, asked.options, context);
  const auto answers = asked.answers();
  std::set<std::vector<i64>> classes;
  for (const auto& [cells, score] : answers) {
    std::vector<i64> least = cells, moved = cells;
    for (const std::vector<u32>& images : problem.symmetries) {
      for (Index i = 0; i < problem.size(); ++i)
        moved[problem.place_of(problem.cells[images[i]])] =
            cells[problem.place_of(problem.cells[i])];
      RC_ASSERT(answers.contains(moved) && answers.at(moved) == score);
      least = std::min(least, moved);
    }
    classes.insert(least);
  }
  std::size_t listed = 0;
  for (const auto next = array::list(asked.sheet, asked.options); next();) ++listed;
  RC_ASSERT(listed == classes.size());
  asked.options.method = any_counting_method();
  RC_ASSERT(array::count(asked.sheet, asked.options).value == classes.size());
}

RC_GTEST_PROP(Arrays, AreCountedAlikeByBothSweepsOnLargerBoards, ()) {
  Tuning low = any_tuning();
  low.check_invariants = false;  // it takes too long on so many states
  low.sweep = {};
  const ScopedTuning tuned(low);
  const Board board = with_random_walls(Board::rectangle(any_in(4, 7), any_in(3, 5)),
                                        one_of({0.0, 0.1}), any_seed(), {});
  ArrayCase asked = with_any_rules({board}, {0, 1});
  asked.options.mod = any_modulus_or_none();
  asked.options.method = "sweep";
  const mpz_class wanted = array::count(asked.sheet, asked.options).value;
  asked.options.method = "dense";
  RC_ASSERT(array::count(asked.sheet, asked.options, any_run()).value == wanted);
}

RC_GTEST_PROP(Arrays, OfAStripAreReadOffAndObeyTheirRecurrence, ()) {
  const std::string text = one_of({"2xn", "nx2", "nx3", "2x2n"});
  const BoardPattern pattern(text, Lattice::kSquare);
  ArrayCase asked = with_any_rules({pattern.at(2)}, {0, 1});
  array::Options& options = asked.options;
  if (text[0] == 'n') asked.sheet.wrap = one_of({Wrap::kNone, Wrap::kCylinder});
  if (any_in(0, 2) == 0) options.first = 0;
  if (!asked.where.empty() && any_in(0, 1) == 0) options.score.clear();
  if (!options.score.empty()) {
    options.where.clear();  // so that the least score is 0 at every length
    options.score = {{one_of({"ab: a != b", "neighbours: count(1 - x)", "ab/cd: a * d + b"})}};
  }
  if (!options.score.empty() && any_in(0, 2) == 0) options.weight = 2;
  if (!options.score.empty() && any_in(0, 1) == 0) options.score_is = any_in(0, 2);
  const Counter counter = array::counter_of(asked.sheet, options);
  const Index n = any_in(24, 28);
  const auto term = terms_of(pattern, counter, n, n, {}, {})().value_or(tile::Term());
  RC_ASSERT(term.count.value == counter.count(pattern.at(n), {}).value);
  RC_ASSERT(!function_of(pattern, counter, {.verify = true}).route.verified_by.empty());
  asked.sheet.board = pattern.at(n);
  options.mod = any_modulus();
  options.method = "recurrence";
  RC_ASSERT(array::count(asked.sheet, options).value == reduced(term.count.value, options.mod));
}

// Each of the 17 arrays should come about 400 times, with a deviation of 19.
TEST(Arrays, AreSampledEvenly) {
  const auto next =
      array::sample({Board::rectangle(2, 3)}, 1, {.where = {{"neighbours: x * sum == 0"}}});
  std::map<std::vector<i64>, int> times;
  for (int i = 0; i < 6800; ++i) ++times[cells_in(next().value_or(array::Found()).cells)];
  EXPECT_EQ(times.size(), 17U);
  for (const auto& [cells, seen] : times) EXPECT_NEAR(seen, 400, 90);
}

}  // namespace gridtally::test
