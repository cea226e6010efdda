// The cases of a custom problem. A random board mostly has the answer 0, which tests little. So
// boards are drawn until one has another answer: with ever fewer walls, and then with other sides.
#include "family/tile/tileable/tileable.hpp"
#include "lattice/cells.hpp"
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
constexpr double kAllWalls = HUGE_VAL;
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

  contest::Case make() {
    constexpr Index kTries = 60;
    std::optional<contest::Case> dull;
    std::string refusal;
    for (Index tried = 0; tried < kTries; ++tried) {
      Context(problem_.question.run).check();
      // A single row is worth a test whatever its answer.
      if (tried == kTriesOfItsKind && dull && recipe_.kind == Kind::kThin) break;
      contest::Case drawn{draw_board(tried)};
      try {
        if (is_telling(drawn) || wish_.takes_any_answer) return drawn;
        if (!dull) dull = std::move(drawn);
      } catch (const BadInput& fault) {
        refusal = fault.what();
      }
    }
    if (!dull) throw BadInput(refusal);
    return std::move(*dull);
  }

 private:
  static constexpr Index kTriesOfItsKind = 30;

  Wish first_wish() {
    if (recipe_.kind == Kind::kExtreme) return kExtremeWishes[recipe_.turn % kExtremeWishes.size()];
    const double walls = 0.5 + recipe_.random.below(101) / 100.0;
    return {{kLongest, kLongest}, walls, recipe_.kind == Kind::kTiny && recipe_.turn % 4 == 3};
  }

  Cell draw_sides(Index tried, bool has_walls) {
    const Index longest = recipe_.longest;
    if (tried >= kTriesOfItsKind) {
      // From small ones to the longest, which the last ten tries have.
      const double share = std::min(1.0, (tried - kTriesOfItsKind + 1) / 20.0);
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

  Board draw_board(Index tried) {
    constexpr double kFewerWalls = 0.88, kMostWalls = 0.9;
    const Index own_tries = tried % kTriesOfItsKind;
    const bool is_solid_wall = wish_.walls == kAllWalls && tried == 0;
    const double share =
        is_solid_wall ? 1
                      : std::min(std::min(wish_.walls, 9.0) * problem_.wall_share, kMostWalls) *
                            std::pow(kFewerWalls, own_tries);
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

  bool is_telling(const contest::Case& drawn) const {
    const std::string text = problem_.solve(drawn).text;
    return count_open(drawn.board) > 0 && !text.empty() && !text.starts_with("0\n") &&
           text != "-inf\n" && !text.starts_with(kImpossible);
  }

  const Problem& problem_;
  contest::Recipe recipe_;
  Wish wish_;
  std::optional<tile::Options> pieces_;  // if boards are to be made by laying them
};

}  // namespace

contest::Case make_custom_case(const Problem& problem, contest::Recipe recipe) {
  return CaseMaker(problem, recipe).make();
}

}  // namespace gridtally::verbs
