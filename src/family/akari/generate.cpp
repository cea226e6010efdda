// Random boards are almost never unique. So walls and lamps are moved, near cells that deduction
// leaves undecided, until it decides them all with every wall numbered. Then numbers are rubbed out
// for as long as it still does.
//
// The first part is a local search, which keeps any change that leaves no more cells undecided.
// Each change, and each number rubbed out, is a deduction on the whole board, so the time grows as
// the square of the cells. Memory is linear.
//
// A seed's puzzle depends on every draw here, and on the constants of the search.
#include "family/akari/generate.hpp"

#include "arith/random.hpp"
#include "family/akari/deduce.hpp"

#include <set>

namespace gridtally::akari {
namespace {

constexpr Index kMostCells = 10'000;  // since the time is quadratic
constexpr double kUsualWallShare = 0.2;
// By how much a puzzle may miss the share of walls that was asked for.
constexpr double kShareTolerance = 0.02;
// An attempt is given up after so many changes in a row that decide no more cells.
constexpr Index kLeastIdleChanges = 300;
constexpr Index kIdleChangesPerCell = 4;
// Small boards fail more often and cost less, so they get as many more attempts as make these
// cells.
constexpr Index kLeastAttempts = 3;
constexpr Index kCellsAttempted = 4000;
// Cells drawn in search of a wall to move.
constexpr int kDrawsForAWall = 50;
// Dark cells get lamps in the order of the walls beside them. The noise is a wall and a half, so a
// cell can overtake one with a wall more.
constexpr u64 kRankPerWall = 100;
constexpr u64 kRankNoise = 150;
// A size is taken to have no more puzzles after so many repeats in a row. A seed that gives no
// puzzle has had many attempts, and counts as many repeats.
constexpr Index kMostRepeats = 2000;
constexpr Index kRepeatsPerFailure = 100;
constexpr const char* kNoneFound =
    "no such puzzle was found within the limit of tries; more walls, less symmetry, another "
    "difficulty or a larger board would help";
// For estimates.
constexpr double kSecondsPerSquaredCell = 1e-7;
constexpr double kBytesPerDraftCell = 300;

bool meets_share(double walls, double wanted, double cells) {
  constexpr double kRounding = 1e-9;  // so that a miss of just the tolerance passes
  return std::abs(walls - wanted) <= kShareTolerance * cells + kRounding;
}

// The next cell round, under the symmetry.
Cell image_of(Cell cell, Index rows, Index columns, Symmetry symmetry) {
  if (symmetry == Symmetry::kRotate4) return {cell.column, columns - 1 - cell.row};
  if (symmetry == Symmetry::kRotate2) return {rows - 1 - cell.row, columns - 1 - cell.column};
  if (symmetry == Symmetry::kMirror) return {cell.row, columns - 1 - cell.column};
  return cell;
}

// For each cell, the cells that the symmetry makes walls along with it.
std::vector<std::vector<u32>> orbits_of(Index rows, Index columns, Symmetry symmetry) {
  if (symmetry == Symmetry::kRotate4 && rows != columns)
    throw BadInput("the symmetry rotate4 needs a square");
  std::vector<std::vector<u32>> orbits(rows * columns);
  for (Index place = 0; place < rows * columns; ++place) {
    const Cell start{place / columns, place % columns};
    Cell at = start;
    do {
      orbits[place].push_back(at.row * columns + at.column);
      at = image_of(at, rows, columns, symmetry);
    } while (at != start);
  }
  return orbits;
}

// The hard rules are slow, so they get only what the others leave.
bool is_deducible(const Puzzle& puzzle, const Segments& segments, Difficulty difficulty) {
  Deduction deduction(puzzle, segments);
  if (!deduction.run(std::min(difficulty, Difficulty::kMedium))) return false;
  if (deduction.undecided() == 0) return true;
  return difficulty == Difficulty::kHard && deduction.run(difficulty) && deduction.undecided() == 0;
}

class Generator {
 public:
  Generator(Index rows, Index columns, u64 seed, const GenerateOptions& options, Context& context)
      : options_(options),
        context_(context),
        random_(seed),
        orbits_(orbits_of(rows, columns, options.symmetry)),
        draft_{{rows, columns}} {}

  std::optional<Puzzle> attempt() {
    if (!scatter_walls()) return {};
    const Difficulty level = std::min(options_.difficulty, Difficulty::kMedium);
    relight(draft_, level);
    for (Index idle = 0; !draft_.undecided.empty(); ++idle) {
      if (idle > kLeastIdleChanges + kIdleChangesPerCell * draft_.puzzle.size()) return {};
      context_.check();
      Draft next = changed();
      relight(next, level);
      if (next.undecided.size() < draft_.undecided.size()) idle = 0;
      if (next.undecided.size() <= draft_.undecided.size()) draft_ = std::move(next);
    }
    return thinned(draft_.puzzle);
  }

 private:
  struct Draft {
    Puzzle puzzle;
    std::vector<u32> lamps = {};  // earlier ones win a clash
    std::vector<u32> undecided = {};
  };

  void set_orbit(Puzzle& puzzle, u32 place, std::int8_t value) const {
    for (const u32 cell : orbits_[place]) puzzle[cell] = value;
  }

  std::vector<u32> shuffled_places() {
    std::vector<u32> places(orbits_.size());
    std::iota(places.begin(), places.end(), 0);
    random_.shuffle(places);
    return places;
  }

  // False if the orbits that were drawn miss the share of walls.
  bool scatter_walls() {
    const double size = draft_.puzzle.size();
    const double wanted = options_.wall_share.value_or(kUsualWallShare) * size;
    draft_ = {{draft_.puzzle.rows(), draft_.puzzle.columns(), kOpen}};
    Index walls = 0;
    for (const u32 place : shuffled_places()) {
      const Index more = std::ssize(orbits_[place]);
      // An orbit is taken if that comes nearer to the share, and leaves a cell open.
      if (draft_.puzzle[place] == kOpen && walls + more / 2.0 < wanted && walls + more < size) {
        set_orbit(draft_.puzzle, place, 0);
        walls += more;
      }
    }
    return !options_.wall_share || meets_share(walls, wanted, size);
  }

  // Moves a wall to an undecided cell or beside it, or else moves a lamp there.
  Draft changed() {
    Draft next{draft_.puzzle, draft_.lamps};
    u32 place = draft_.undecided[random_.below(draft_.undecided.size())];
    if (random_.below(2) == 0) {
      next.lamps.insert(next.lamps.begin(), place);
      return next;
    }
    std::vector<u32> near{place};
    for_each_beside(next.puzzle, place, [&](u32 other) { near.push_back(other); });
    place = near[random_.below(near.size())];
    for (int tries = 0; tries < kDrawsForAWall && next.puzzle[place] == kOpen; ++tries) {
      const u32 wall = random_.below(orbits_.size());
      if (next.puzzle[wall] == kOpen || orbits_[wall].size() != orbits_[place].size()) continue;
      set_orbit(next.puzzle, wall, kOpen);
      set_orbit(next.puzzle, place, 0);
    }
    return next;
  }

  // Keeps the lamps that still fit, lights the dark cells, numbers every wall, and deduces.
  void relight(Draft& draft, Difficulty level) {
    Puzzle& puzzle = draft.puzzle;
    const Segments segments(open_cells(puzzle));
    std::vector<bool> lit(segments.size());
    const auto is_dark = [&](u32 place) {
      return puzzle[place] == kOpen && !lit[segments.across[place]] && !lit[segments.down[place]];
    };
    const auto try_lamp = [&](u32 place) {
      if (!is_dark(place)) return;
      lit[segments.across[place]] = true;
      lit[segments.down[place]] = true;
      draft.lamps.push_back(place);
    };
    std::ranges::for_each(std::exchange(draft.lamps, {}), try_lamp);
    // A lamp beside many walls shows in many clues.
    std::vector<std::pair<u64, u32>> dark;
    for (u32 place = 0; place < puzzle.size(); ++place) {
      if (puzzle[place] != kOpen) puzzle[place] = 0;
      if (!is_dark(place)) continue;
      u64 rank = 4 * kRankPerWall + random_.below(kRankNoise);
      for_each_beside(puzzle, place,
                      [&](u32 other) { rank -= puzzle[other] != kOpen ? kRankPerWall : 0; });
      dark.emplace_back(rank, place);
    }
    std::ranges::sort(dark);
    for (const auto& entry : dark) try_lamp(entry.second);
    for (const u32 lamp : draft.lamps)
      for_each_beside(puzzle, lamp, [&](u32 other) {
        if (puzzle[other] != kOpen) ++puzzle[other];
      });
    Deduction deduction(puzzle, segments);
    deduction.run(level);
    for (u32 place = 0; place < puzzle.size(); ++place)
      if (deduction.is_undecided(place)) draft.undecided.push_back(place);
  }

  // Rubs out the numbers that are not needed. Nothing if easier rules would still do.
  std::optional<Puzzle> thinned(Puzzle puzzle) {
    const Segments segments(open_cells(puzzle));
    for (const u32 place : shuffled_places()) {
      if (puzzle[place] == kOpen) continue;
      context_.check();
      const std::int8_t clue = std::exchange(puzzle[place], kPlainWall);
      if (!is_deducible(puzzle, segments, options_.difficulty)) puzzle[place] = clue;
    }
    const auto easier = static_cast<Difficulty>(static_cast<int>(options_.difficulty) - 1);
    if (options_.difficulty != Difficulty::kEasy && is_deducible(puzzle, segments, easier))
      return {};
    return puzzle;
  }

  const GenerateOptions& options_;
  Context& context_;
  Random random_;
  std::vector<std::vector<u32>> orbits_;
  Draft draft_;
};

std::optional<Puzzle> try_to_generate(Index rows, Index columns, u64 seed,
                                      const GenerateOptions& options, const Run& run) {
  Context context(run);
  const double size = area(Board::rectangle(rows, columns));
  const double share = options.wall_share.value_or(kUsualWallShare);
  if (size > kMostCells) fail<OverLimit>("a generated puzzle is limited to {} cells", kMostCells);
  if (!(share >= 0 && share <= 1)) throw BadInput("walls must be from 0% to 100%");
  const double nearest_walls = std::min(std::round(share * size), size - 1);
  if (options.wall_share && !meets_share(nearest_walls, share * size, size))
    fail<BadInput>("no number of walls on {} cells is within 2 points of {:g}%", size, 100 * share);
  context.admit("local search", {kSecondsPerSquaredCell * size * size, kBytesPerDraftCell * size});
  Generator generator(rows, columns, seed, options, context);
  for (Index attempts = kLeastAttempts + kCellsAttempted / (rows * columns); attempts > 0;
       --attempts) {
    auto puzzle = generator.attempt();
    if (!puzzle) continue;
    Run proof = run;
    proof.on_estimate = {};
    if (!solve(*puzzle, proof).unique)
      throw VerifyFailed("the generated puzzle has several solutions");
    return puzzle;
  }
  return {};
}

}  // namespace

Puzzle generate(Index rows, Index columns, u64 seed, const GenerateOptions& options,
                const Run& run) {
  std::optional<Puzzle> puzzle = try_to_generate(rows, columns, seed, options, run);
  if (!puzzle) throw OverLimit(kNoneFound);
  return std::move(*puzzle);
}

Stream<Puzzle> different_puzzles(Index rows, Index columns, u64 seed,
                                 const GenerateOptions& options, Run run, i64 wanted) {
  if (run.on_estimate)
    run.on_estimate = [wanted, report = run.on_estimate](Estimate each) {
      each.seconds *= wanted;
      report(each);
    };
  const auto seen = std::make_shared<std::set<std::string>>();
  return [=, seeds = Random(seed)]() mutable {
    for (Index repeats = 0; repeats < kMostRepeats;) {
      std::optional<Puzzle> puzzle = try_to_generate(rows, columns, seeds.next(), options, run);
      if (!puzzle && seen->empty()) throw OverLimit(kNoneFound);
      if (puzzle && seen->emplace(puzzle->values().begin(), puzzle->values().end()).second)
        return puzzle;
      repeats += puzzle ? 1 : kRepeatsPerFailure;
    }
    fail<OverLimit>(
        "only {} different {} found at {}x{}, of the {} wanted; ask for fewer, or a larger board, "
        "other walls or less symmetry would help",
        seen->size(), seen->size() == 1 ? "puzzle was" : "puzzles were", rows, columns, wanted);
  };
}

}  // namespace gridtally::akari
