// The worked examples of docs/architecture.md: a rule and a method.
#include "family/tile/count/count.hpp"
#include "family/tile/lower.hpp"
#include "solve/count.hpp"
#include "tile/brute_force.hpp"

namespace gridtally::test {
namespace {

// Every line between two rows cuts a piece.
cover::Cover without_flat_faults(const tile::Problem& problem, Context& context) {
  const tile::Lowered plain = tile::lower(problem, {}, context);
  cover::Cover cover{
      .items = plain.cover.items, .supplies = plain.cover.supplies, .orders = plain.cover.orders};
  const Index below_first_row = cover.size();
  cover.items.resize(cover.size() + problem.board.rows() - 1, {.least = 1, .most = cover::kMany});
  for (u32 option = 0; option < plain.placements.size(); ++option) {
    const tile::Placement& piece = plain.placements[option];
    std::vector<u32> met(plain.cover.options[option].begin(), plain.cover.options[option].end());
    for (Index line = 0; line < problem.shapes[piece.shape].cells.back().row; ++line)
      met.push_back(below_first_row + piece.row + line);
    cover.add_option(met, plain.cover.charges[option]);
  }
  return cover;
}

// Two rows of dominoes have a Fibonacci number of tilings.
std::optional<Offer<Tally>> offer_fibonacci(const tile::Problem& problem, Context& /*context*/) {
  if (problem.board.rows() != 2) return {};
  return Offer<Tally>{{.seconds = 0}, [&problem] {
                        return Tally{{0, mpz_class::fibonacci(problem.board.columns() + 1)}};
                      }};
}

}  // namespace

TEST(Example, ARuleIsMoreItems) {
  Context context({});
  const tile::Problem problem(Board::rectangle(5, 4), {.pieces = "domino,L3"});
  Index expected = 0;
  for (const auto& entry : BruteForce(problem.board, {.pieces = "domino,L3"}).tilings) {
    std::set<Index> cut;
    for (const tile::Placement& piece : entry.first)
      if (problem.shapes[piece.shape].cells.back().row == 1) cut.insert(piece.row);
    expected += cut.size() == 4 ? 1 : 0;
  }
  ASSERT_GT(expected, 0);
  const cover::Cover cover = without_flat_faults(problem, context);
  EXPECT_EQ(cover::tally_by_sweep(cover::Rule(cover, cover.orders[0]), {}, context)[0], expected);
  EXPECT_EQ(cover::tally_by_search(cover, cover.orders[1], INT64_MAX, context)[0], expected);
}

TEST(Example, AMethodIsARow) {
  Ladder<tile::Problem, Tally> ladder = tile::count_ladder();
  ladder.methods.push_back(
      {{"fibonacci", {tile::kRectangle, kExact}, {"fibonacci"}}, offer_fibonacci});
  Context context({.verify = true});
  const auto [tally, route] =
      Climb(ladder, tile::Problem(Board::rectangle(2, 10), {}), "fibonacci", context).run();
  EXPECT_EQ(tally.at(0), 89);
  EXPECT_NE(route.verified_by, "");
  const tile::Problem wrapped(Board::rectangle(2, 10), {.wrap = Wrap::kCylinder});
  EXPECT_THROW(Climb(ladder, wrapped, "fibonacci", context), BadInput);
}

}  // namespace gridtally::test
