// The cases of a custom problem. A random board mostly has the answer 0, which tests little. So
// boards are drawn until one has another answer: with ever fewer walls, and then with other sides.
#include "family/tile/tileable/tileable.hpp"
#include "verbs/judge/problem.hpp"
#include "verbs/tile.hpp"

#include <array>

namespace gridtally::verbs {
namespace {

using contest::Kind;

struct Wish {
  Cell sides;
  double walls;  // as a multiple of the problem's share
  bool takes_any_answer = false;
};

constexpr Index kLongest = INT64_MAX;
constexpr double kAllWalls = 1e9;
// A small set gets only the first few.
constexpr std::array kExtremeWishes{
    Wish{{kLongest, kLongest}, 0},        // the largest count
    Wish{{1, 1}, 0, true},                // one cell
    Wish{{kLongest, kLongest}, 0.1},      // a large count that no table of sizes has
    Wish{{2, kLongest}, 0},               // a strip
    Wish{{3, 2}, kAllWalls, true},        // no cell
    Wish{{kLongest, 2}, 0.5},             // a strip the other way
    Wish{{kLongest, kLongest}, 2.5},      // many parts
    Wish{{kLongest, 3}, 0},               // an odd width
    Wish{{kLongest, kLongest}, 1, true},  // often a long way to the answer 0
    Wish{{1, kLongest}, 0, true},
    Wish{{kLongest, 1}, 0, true}};

class CaseMaker {
 public:
  CaseMaker(const Problem& problem, contest::Recipe recipe)
      : problem_(problem), recipe_(recipe), wish_(first_wish()) {
    // Where telling boards are few, a set would else fill up with the others.
    if (recipe.is_redrawn) wish_.takes_any_answer = false;
    const Request& question = problem.question;
    if (problem.family == "tile" && problem.verb->name != "max" && !question.has(kGaps))
      pieces_ = tile_options(question, question.choice<Lattice>(kLattice));
  }

  contest::Case first_draw() { return {draw_board(0)}; }

  contest::Case make() {
    std::optional<contest::Case> dull;
    std::string refusal;
    for (Index tried = 0; tried < kTries; ++tried) {
      Context(problem_.question.run).check();
      // A single row is worth a test whatever its answer.
      if (tried == kTriesOfItsKind && dull && recipe_.kind == Kind::kThin) break;
      contest::Case drawn{draw_board(tried)};
      try {
        if (problem_.is_telling(drawn) || wish_.takes_any_answer) return drawn;
        if (!dull) dull = drawn;
      } catch (const BadInput& fault) {
        refusal = fault.what();
      } catch (const OverLimit& fault) {
        Context(problem_.question.run).check();
        fail<OverLimit>("a test of {}x{} is too hard, so lower the longest side: {}",
                        drawn.board.rows(), drawn.board.columns(), fault.what());
      }
    }
    if (!dull) throw BadInput(refusal);
    return std::move(*dull);
  }

 private:
  static constexpr Index kTriesOfItsKind = 30, kTries = 60, kTriesAtTheLimit = 6;

  Wish first_wish() {
    if (recipe_.kind == Kind::kExtreme) return kExtremeWishes[recipe_.turn % kExtremeWishes.size()];
    const double walls = 0.5 + recipe_.random.below(101) / 100.0;
    return {{kLongest, kLongest}, walls, recipe_.kind == Kind::kTiny && recipe_.turn % 4 == 3};
  }

  Cell draw_sides(Index tried, bool has_walls) {
    const Index longest = recipe_.longest;
    if (tried >= kTriesOfItsKind) {
      if (tried >= kTries - kTriesAtTheLimit) return {longest, longest};
      // From small ones up, unless it is to be large.
      const bool is_large =
          recipe_.kind == Kind::kLargest ||
          (recipe_.kind == Kind::kExtreme && wish_.sides == Cell{kLongest, kLongest});
      const double share = is_large ? 1 : std::min(1.0, (tried - kTriesOfItsKind + 1) / 20.0);
      const Index most = std::clamp<Index>(std::llround(std::pow(longest, share)), 1, longest);
      const Index least = std::max<Index>(most - 2, 1);
      return {recipe_.random.between(least, most), recipe_.random.between(least, most)};
    }
    if (recipe_.kind != Kind::kExtreme && recipe_.kind != Kind::kLargest)
      return contest::draw_sides(recipe_);
    const Index less = has_walls ? 0 : tried;
    const auto side = [&](Index wished, Index off) {
      return wished < longest ? wished : std::max<Index>(longest - off, 1);
    };
    return {side(wish_.sides.row, less / 4), side(wish_.sides.column, less % 4)};
  }

  // Most questions have another answer with fewer walls, and some with more.
  double draw_share(Index tried) {
    constexpr double kFewerWalls = 0.88, kMostWalls = 0.9;
    if (wish_.walls == kAllWalls && tried == 0) return 1;
    if (tried == kTries - 1) return 0;
    if (tried >= kTriesOfItsKind && tried % 2 == 0) return recipe_.random.below(70) / 100.0;
    return std::min(wish_.walls * problem_.wall_share, kMostWalls) *
           std::pow(kFewerWalls, tried % kTriesOfItsKind);
  }

  Board draw_board(Index tried) {
    const double share = draw_share(tried);
    const auto [rows, columns] = draw_sides(tried, share > 0 && problem_.wall_share > 0);
    if (problem_.format.layout == contest::Layout::kSides) return Board::rectangle(rows, columns);
    const u64 seed = recipe_.random.next();
    if (pieces_ && !wish_.takes_any_answer) try {
        const Board shape = Board::shape(fmt::format("{}x{}", rows, columns), pieces_->lattice);
        const tile::Options plain{
            .pieces = pieces_->pieces, .drawn = pieces_->drawn, .orient = pieces_->orient};
        Run run = problem_.question.run;
        run.on_estimate = {};
        return tile::random_tileable(shape, share, seed, plain, run).board;
      } catch (const NoSolution&) {
        // No piece fits, and a random board may still have no open cell.
      }
    return Board::random(rows, columns, share, seed);
  }

  const Problem& problem_;
  contest::Recipe recipe_;
  Wish wish_;
  std::optional<tile::Options> pieces_;  // if boards are to be made by laying them
};

}  // namespace

contest::Case make_custom_case(const Problem& problem, contest::Recipe recipe, bool rough) {
  CaseMaker maker(problem, recipe);
  return rough ? maker.first_draw() : maker.make();
}

}  // namespace gridtally::verbs
