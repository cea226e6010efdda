// The methods rows and sweep, watched as they go. Both run along the long side, so that the
// profiles are short.
#include "family/tile/count/working.hpp"

#include "dimer/profile/rows.hpp"
#include "family/tile/count/count.hpp"
#include "family/tile/features.hpp"
#include "family/tile/lower.hpp"
#include "family/tile/simplify.hpp"

namespace gridtally::tile {
namespace {

constexpr Index kMostProfiles = 3000;  // enough for dominoes on 10x10
// Inside a line, the sweep may pass more states than it ends with.
constexpr Index kMostStates = 20 * kMostProfiles;
// Of method rows: its table has a line for each of 2,584 masks by then.
constexpr Index kWidestTable = 17;

[[noreturn]] void refuse_as_too_long() {
  fail<OverLimit>(
      "the working is shown for up to {} profiles in all, and this has more; take a smaller "
      "board, or ask for the answer alone",
      kMostProfiles);
}

void add_line(Working& working, std::map<Profile, Ways> line) {
  working.lines.push_back(std::move(line));
  Index profiles = 0;
  for (const auto& each : working.lines) profiles += std::ssize(each);
  if (profiles > kMostProfiles) refuse_as_too_long();
}

Index line_length(const Board& board) { return std::min(board.rows(), board.columns()); }

mpz_class watch_rows(const Problem& problem, Working& working, Context& context) {
  const Index length = line_length(problem.board);
  if (length > kWidestTable)
    fail<OverLimit>(
        "the working of method rows is shown for a short side of up to {}; take a "
        "smaller board, or ask for the answer alone",
        kWidestTable);
  const auto digits = [&](u64 mask) {
    std::string text;
    for (Index i = 0; i < length; ++i) text += "01"[mask >> i & 1];
    return text;
  };
  std::map<u64, Ways> reached;
  const dimer::RowWatcher watcher{
      .on_table =
          [&](std::span<const u64> masks) {
            for (const u64 mask : masks) working.masks.push_back(digits(mask));
          },
      .on_move = [&](u64 from, u64 to,
                     const mpz_class& ways) { reached[to].terms.emplace_back(digits(from), ways); },
      .on_row =
          [&](const std::vector<mpz_class>& counts) {
            std::map<Profile, Ways> line;
            for (auto& [mask, ways] : std::exchange(reached, {})) {
              ways.count = counts[mask];
              std::ranges::sort(ways.terms);
              if (ways.count != 0) line[{digits(mask)}] = std::move(ways);
            }
            add_line(working, std::move(line));
          }};
  return dimer::count_by_watched_rows(problem, watcher, context);
}

// The open cells in the order of the sweep. Each is one step, and has the mark of that number.
struct Course {
  cover::Order items;
  std::vector<Cell> places;  // as a line, and a cell of that line
};

Course course_over(const Board& board, bool by_columns) {
  std::map<Cell, u32> items;
  for (Index r = 0; r < board.rows(); ++r)
    for (Index c = 0; c < board.columns(); ++c)
      if (board.open(r, c)) items.emplace(by_columns ? Cell{c, r} : Cell{r, c}, items.size());
  Course course;
  for (const auto& [place, item] : items) {
    course.places.push_back(place);
    course.items.push_back(item);
  }
  return course;
}

// The states of a sweep that has reached the start of this line.
std::map<Profile, Ways> profiles_of(const sweep::Sweep& sweep, const Course& course, Index line,
                                    Index length, Index counters) {
  const auto is_cell = [&](const sweep::Term& term) { return term.item < course.places.size(); };
  std::vector<sweep::Pattern> states;
  sweep.for_each_state([&](const sweep::Pattern& state) { states.push_back(state); });
  Index depth = 1;
  for (const sweep::Pattern& state : states)
    for (const sweep::Term& term : state)
      if (is_cell(term)) depth = std::max(depth, course.places[term.item].row - line + 1);
  std::string bare(length, '0');
  for (Index more = 1; more < depth; ++more) bare += '/' + std::string(length, '0');

  std::map<Profile, Ways> profiles;
  auto state = states.begin();
  for (const sweep::Chunk& chunk : sweep.layer().chunks)
    for (Index i = 0; i < chunk.size; ++i) {
      Profile profile{bare, std::vector<Index>(counters)};
      for (const sweep::Term& term : *state++) {
        if (is_cell(term)) {
          const Cell place = course.places[term.item];
          profile.cells[(place.row - line) * (length + 1) + place.column] = '1';
        } else {
          profile.used[term.item - course.places.size()] = term.value;
        }
      }
      const mpz_class count = sweep.layer().count(chunk, i);
      if (count != 0) profiles[profile].count = count;
    }
  return profiles;
}

mpz_class watch_sweep(const Problem& problem, Working& working, Context& context) {
  const Board& board = problem.board;
  for (const Kind& kind : problem.kinds)
    if (kind.limited()) working.limited.push_back(kind.names[0]);
  if (problem.weighted) working.weight_scale = problem.weights.denominator;
  const Course course = course_over(board, working.by_columns);
  // Pruning would drop profiles for reasons that the reader cannot see.
  const cover::Rule rule(lower(problem, {}, context).cover, course.items, {.is_on = false});
  sweep::Sweep sweep(rule.for_sweep(), problem.mod, context);
  for (Index line = 1; line <= std::max(board.rows(), board.columns()); ++line) {
    while (sweep.position() < std::ssize(course.places) &&
           course.places[sweep.position()].row < line) {
      sweep.step();
      if (sweep.states() > kMostStates) refuse_as_too_long();
    }
    add_line(working,
             profiles_of(sweep, course, line, line_length(board), std::ssize(working.limited)));
  }
  return rule.totals(sweep)[0];
}

}  // namespace

Working count_with_working(const Board& board, Options options, const Run& run) {
  count_ladder().require_known(options.method);
  require_squares(board.lattice(), "the working");
  if (options.distinct != Group::kNone)
    throw BadInput("the working is not shown for a count up to symmetry; ask for one or the other");
  const Problem problem = without_absent_pieces(Problem(board, options));
  if (problem.has_gaps() || !has_only(problem, any_board_and({kSupply, kWeights, kZeroWeight})))
    throw BadInput(
        "the working is not shown with gaps, rules, given or banned pieces, or a piece's weight; "
        "ask "
        "for the answer alone");
  const bool suits_rows = problem.planar_dominoes() && !problem.weighted;
  if (options.method.empty()) options.method = suits_rows ? "rows" : "sweep";
  if (options.method != "sweep" && !(options.method == "rows" && suits_rows))
    fail<BadInput>("the working is shown here for {}; leave the method out",
                   suits_rows ? "the methods rows and sweep" : "method sweep");

  Context context(run);
  Working working{.by_columns = dimer::goes_by_columns(board)};
  // This comes first, since it soon stops on a board whose count would take long.
  const mpz_class watched =
      (options.method == "rows" ? watch_rows : watch_sweep)(problem, working, context);
  working.count = count(board, options, run);
  if (problem.weights.denominator == 1 && watched != working.count.value)
    throw VerifyFailed("the profiles do not end in the count");
  return working;
}

}  // namespace gridtally::tile
