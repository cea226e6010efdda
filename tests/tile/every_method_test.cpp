// Every row of every ladder for tilings is given every feature. It must refuse, or be right.
#include "family/tile/count/count.hpp"
#include "family/tile/prob.hpp"
#include "family/tile/symmetry.hpp"
#include "family/tile/tilings.hpp"
#include "tile/brute_force.hpp"

namespace gridtally::test {
namespace {

struct Case {
  Board board;
  tile::Options options;

  tile::Problem problem() const { return {board, options}; }
};

// Each board, with each wrap, and each set of pieces or of weights.
std::vector<Case> every_case() {
  const tile::Weights positive{{{2, 3}}, {{1}, {5}}}, with_zero{{{2, 0, 1}}, {{1}, {3}}};
  const std::vector<tile::Options> pieces{
      {},
      {.weights = positive},
      {.weights = with_zero},
      {.pieces = "monomino,domino"},
      {.pieces = "L3"},
      {.pieces = "I5"},
      {.pieces = "domino:1..3,O4"},
      {.pieces = "tetrominoes:0..1,domino:0..2"},
      {.given = {{{1, 1}, {1, 2}}}},
      {.rules = {.tatami = true}},
      {.pieces = "domino,L3", .rules = {.fault_free = true}},
      {.pieces = "L3:0..2", .gaps = true, .rules = {.maximal = true}},
      {.pieces = "domino,O4", .piece_weights = {{"O4", 30'000'000}}}};
  std::vector<Case> cases;
  for (const Board& board : {Board::rectangle(3, 4), Board::aztec(2), drawn("#..#/..../#..#")})
    for (const Wrap wrap : {Wrap::kNone, Wrap::kCylinder, Wrap::kTorus})
      for (tile::Options options : pieces) {
        options.wrap = wrap;
        cases.push_back({board, options});
      }
  for (const Board& board :
       {Board::shape("hexagon:2"), Board::shape("2x4", Lattice::kHex), Board::shape("2x2x2")})
    for (const char* const listed : {"domino", "domino,monomino:2"})
      cases.push_back({board, {.pieces = listed}});
  return cases;
}

// Asks each row by itself, past the ladder's own choice, and counts the answers of each.
template <class Question, class Result>
class EveryRow {
 public:
  explicit EveryRow(const Ladder<Question, Result>& ladder)
      : ladder_(ladder), answers_(ladder.methods.size()) {}

  // judge(work) runs the work, and compares its result.
  template <class Judge>
  void ask(const Question& question, Judge judge) {
    Features features = ladder_.features_of(question);
    if (question.detour) features.push_back(kDetour);
    for (const Feature& feature : features) given_.insert(feature.words);
    for (std::size_t row = 0; row < answers_.size(); ++row) {
      const auto& method = ladder_.methods[row];
      if (method.card.refuses(features)) continue;
      const auto offer = method.offer(question, context_);
      if (!offer) continue;
      SCOPED_TRACE(method.card.name);
      judge(offer->work);
      ++answers_[row];
    }
  }

  void expect_all_were_tried() const {
    for (std::size_t row = 0; row < answers_.size(); ++row) {
      const MethodCard& card = ladder_.methods[row].card;
      EXPECT_GT(answers_[row], 0) << card.name;
      for (const Feature& feature : card.accepts)
        EXPECT_TRUE(given_.contains(feature.words)) << feature.words;
    }
  }

 private:
  const Ladder<Question, Result>& ladder_;
  Context context_{{}};
  std::vector<Index> answers_;
  std::set<std::string_view> given_;
};

Tally tally_from(const BruteForce& all, const tile::Problem& problem) {
  const tile::Symmetry image(problem, problem.symmetry);
  Tally tally;
  for (const auto& [tiling, weight] : all.tilings) {
    Tiling moved = tiling;
    for (tile::Placement& piece : moved) piece = image(piece);
    if (sorted(moved) != tiling) continue;
    const auto is_tallied = [&](const tile::Placement& piece) {
      return problem.kind_of[piece.shape] == problem.tallied;
    };
    tally[std::ranges::count_if(tiling, is_tallied)] += weight.get_num();
  }
  return reduced(tally, problem.mod);
}

Tiling pieces_of(const Tiling& with_gaps, const tile::Problem& problem) {
  return sorted(tile::without_gaps(problem.layout(with_gaps, ""), problem).placements);
}

// Whether the work found something, which it must exactly if there is a tiling.
template <class Work>
auto result_of(const Work& work, const BruteForce& all) {
  std::optional<decltype(work())> result;
  const std::string refusal = message_of<tile::NoTiling>([&] { result = work(); });
  EXPECT_EQ(refusal.empty(), !all.tilings.empty()) << refusal;
  return result;
}

}  // namespace

TEST(EveryMethod, CountsTilingsOrRefuses) {
  const ScopedTuning tuned(checked_defaults());
  EveryRow rows(tile::count_ladder());
  for (const Case& each : every_case()) {
    const BruteForce all(each.board, each.options);
    std::map<int, Tally> wanted;  // by the choices that change it, since brute force is slow
    for (int choices = 0; choices < 16; ++choices) {
      tile::Problem problem = each.problem();
      problem.mod = (choices & 1) != 0 ? Modulus(7) : Modulus();
      problem.detour = (choices & 2) != 0;
      if ((choices & 4) != 0) problem.tallied = 0;
      if ((choices & 8) != 0) problem.symmetry = 2;
      const bool is_lopsided = problem.weighted || problem.laid;
      if (problem.symmetry != 0 &&
          (is_lopsided || !problem.is_on_squares() || problem.wrap != Wrap::kNone))
        continue;
      // A modulus lets in the recurrence, which takes minutes under this rule on a wrap.
      if (problem.mod && problem.rules.fault_free && problem.wrap != Wrap::kNone) continue;
      if (choices % 4 == 0) wanted[choices / 4] = tally_from(all, problem);
      rows.ask(problem, [&](const auto& work) {
        const auto lines = [&](const Tally& tally) {
          return reduced(problem.tallied ? tally : as_one_line(tally), problem.mod);
        };
        EXPECT_EQ(lines(work()), lines(wanted.at(choices / 4)));
      });
    }
  }
  rows.expect_all_were_tried();
}

TEST(EveryMethod, FindsListsAndSamplesOrRefuses) {
  EveryRow finding(tile::find_ladder());
  EveryRow sampling(tile::sample_ladder());
  for (const Case& each : every_case()) {
    const BruteForce all(each.board, each.options);
    const tile::Wanted wanted{each.problem()};
    finding.ask(wanted, [&](const auto& work) {
      const auto tiling = result_of(work, all);
      EXPECT_TRUE(!tiling || all.tilings.contains(pieces_of(*tiling, wanted.problem)));
    });
    for (const char* const method : {"", "sweep", "search"}) {
      tile::Options options = each.options;
      options.method = method;
      std::multiset<std::set<std::vector<Cell>>> listed, wanted_cells;
      const auto cells_in = [](const tile::Layout& tiling) {
        std::set<std::vector<Cell>> pieces;
        for (const tile::Placement& piece : tiling.placements) pieces.insert(tiling.cells(piece));
        return pieces;
      };
      for (const auto stream = tile::list(each.board, options); const auto tiling = stream();)
        listed.insert(cells_in(*tiling));
      for (const auto& tiling : all.tilings)
        wanted_cells.insert(cells_in(wanted.problem.layout(tiling.first, "")));
      EXPECT_EQ(listed, wanted_cells);
    }
    sampling.ask(wanted, [&](const auto& work) {
      const auto draw = result_of(work, all);
      for (u64 seed = 0; seed < 20 && draw; ++seed)
        EXPECT_TRUE(all.tilings.contains(pieces_of((*draw)(seed), wanted.problem)));
    });
  }
  finding.expect_all_were_tried();
  sampling.expect_all_were_tried();
}

TEST(EveryMethod, GivesProbabilitiesOrRefuses) {
  Tuning early = checked_defaults();
  early.dimer.floating_cells = 0;
  const ScopedTuning tuned(early);
  EveryRow rows(tile::prob_ladder());
  for (const Case& each : every_case()) {
    if (each.options.gaps) continue;  // a method gives their shares too: see rules_test.cpp
    const BruteForce all(each.board, each.options);
    for (const bool exact : {false, true})
      for (const bool detour : {false, true})
        rows.ask({each.problem(), exact, detour}, [&](const auto& work) {
          const auto result = result_of(work, all);
          if (!result) return;
          EXPECT_EQ(result->fractions.size(), exact ? result->values.size() : 0);
          assert_probabilities(*result, all);
        });
  }
  const tile::Options maximal{.gaps = true, .rules = {.maximal = true}};
  rows.ask({{Board::rectangle(1, 3), maximal}, true, false},
           [](const auto& work) { EXPECT_EQ(work().fractions[0], mpq_class(1, 2)); });
  rows.expect_all_were_tried();
}

}  // namespace gridtally::test
