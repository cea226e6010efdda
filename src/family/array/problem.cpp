#include "family/array/problem.hpp"

#include "lattice/motion.hpp"
#include "text/tokens.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace gridtally::array {
namespace {

using cover::kNone;

std::vector<u32> each_to_itself(Index size) {
  std::vector<u32> places(size);
  std::iota(places.begin(), places.end(), 0);
  return places;
}

void require_values(const std::vector<i64>& values) {
  constexpr std::size_t kMostValues = 256;
  constexpr i64 kLargest = 1'000'000'000'000'000'000;
  if (values.size() > kMostValues) fail<OverLimit>("an array is limited to {} values", kMostValues);
  if (values.empty() || std::set(values.begin(), values.end()).size() != values.size())
    throw BadInput("there must be a value, and none may be listed twice");
  if (std::ranges::min(values) < -kLargest || std::ranges::max(values) > kLargest)
    throw BadInput("a value is past the limit of 10^18");
}

i64 value_at(const Placed& rule, Index place, const Numbers& array) {
  std::vector<i64> arguments;
  for (const u32 cell : rule.places[place]) arguments.push_back(array[cell]);
  return rule.window(arguments);
}

}  // namespace

std::vector<Placed> rules_of(const Sheet& sheet, const Options& options) {
  constexpr std::size_t kMostRules = 1000;
  require_values(options.values);
  require_wrappable(sheet.board, sheet.wrap);
  if (options.where.size() + options.score.size() > kMostRules)
    fail<OverLimit>("a question is limited to {} rules", kMostRules);
  if (options.weight.get_den() <= 0 || options.weight <= 0)
    throw BadInput("the weight of the score must be above 0");
  if (options.score.empty() && (options.score_is || options.weight != 1))
    throw BadInput("there is no score to keep or to weigh; give a rule for the score");
  if (options.distinct != Group::kNone && (sheet.wrap != Wrap::kNone || options.up_to_renaming))
    throw BadInput("arrays up to symmetry do not go with a wrap, or with a renaming");
  if (options.distinct == Group::kRectangle)
    require_squares(sheet.board.lattice(), "the group rectangle");
  std::vector<Placed> rules;
  for (const bool is_score : {false, true})
    for (const Rule& rule : is_score ? options.score : options.where)
      rules.push_back({Window(rule, sheet.board, std::ssize(options.values)), is_score});
  return rules;
}

Problem::Problem(Sheet given, Options wanted, Context& context)
    : sheet(std::move(given)), options(std::move(wanted)), rules(rules_of(sheet, options)) {
  constexpr double kMostCells = 1 << 20, kBytesPerCellAndRule = 400;
  if (area(sheet.board) > kMostCells)
    fail<OverLimit>(
        "arrays are limited to boards of {} cells; beyond that, a count needs a modulus and a "
        "recurrence: a narrow rectangle, with no wrap along it",
        kMostCells);
  context.require_memory(kBytesPerCellAndRule * area(sheet.board) * (1 + rules.size()),
                         "the board");
  options.weight.canonicalize();
  const Cells open = cells_of(sheet.board, context);
  for (Index place = 0; place < open.size(); ++place)
    if (open[place] != 0) cells.push_back(cell_at(open, place));
  for (Placed& rule : rules) rule.places = rule.window.places_on(open, sheet.wrap, context);
  fixed.assign(cells.size(), kNone);
  for (const auto& [cell, value] : sheet.fixed) fix(cell, value);
  if (options.first && !cells.empty()) fix(cells[0], *options.first);
  if (options.up_to_renaming) require_renaming(context);
  if (options.distinct != Group::kNone && !cells.empty()) find_symmetries(context);
}

void Problem::fix(Cell cell, i64 value) {
  if (!sheet.board.open(cell.row, cell.column)) throw BadInput("a fixed cell is not an open one");
  const u32 place = std::ranges::find(options.values, value) - options.values.begin();
  const std::string name = describe(cell, sheet.board);
  if (place == values())
    fail<BadInput>("{} is fixed at {}, which is not one of the values", name, value);
  u32& own = fixed[std::ranges::lower_bound(cells, cell) - cells.begin()];
  if (own != kNone && own != place) fail<BadInput>("{} is fixed at two values", name);
  own = place;
}

std::vector<u32> Problem::by_grid(std::span<const u32> by_cell) const {
  std::vector<u32> all(sheet.board.rows() * sheet.board.columns());
  for (Index i = 0; i < size(); ++i) all[place_of(cells[i])] = by_cell[i];
  return all;
}

Factors Problem::factors(std::span<const u32> variable_of, bool has_scores, Split split,
                         Diagrams& diagrams) const {
  return factors_of(std::span(rules).first(has_scores ? rules.size() : options.where.size()),
                    by_grid(variable_of), options.values, split, diagrams);
}

// If they are the same once the cells are moved and the values renamed, as whole windows or as
// pairs.
bool Problem::rules_are_kept(std::span<const u32> images, std::span<const i64> renamed,
                             Context& context) const {
  Diagrams diagrams(values(), context);
  return std::ranges::any_of(std::array{Split::kAlways, Split::kNever}, [&](Split split) {
    return factors_of(rules, by_grid(images), renamed, split, diagrams) ==
           factors_of(rules, by_grid(each_to_itself(size())), options.values, split, diagrams);
  });
}

void Problem::find_symmetries(Context& context) {
  const auto geometry = geometry_of(sheet.board);
  for (const int symmetry : symmetries_in(options.distinct, *geometry)) {
    const std::optional<Motion> motion = motion_keeping(sheet.board, *geometry, symmetry);
    if (!motion) continue;
    std::vector<u32> images;
    bool keeps = true;
    for (Index i = 0; i < size(); ++i) {
      images.push_back(std::ranges::lower_bound(cells, (*motion)(cells[i])) - cells.begin());
      keeps = keeps && fixed[i] == fixed[images[i]];
    }
    if (keeps && rules_are_kept(images, options.values, context))
      symmetries.push_back(std::move(images));
  }
}

// A swap and a cycle of all the values make every renaming.
void Problem::require_renaming(Context& context) const {
  if (values() < 2) return;
  if (std::ranges::count(fixed, kNone) != size())
    throw BadInput("a fixed cell tells the values apart, so they cannot be renamed");
  std::vector<i64> swapped = options.values, cycled = options.values;
  std::swap(swapped[0], swapped[1]);
  std::rotate(cycled.begin(), cycled.begin() + 1, cycled.end());
  for (const std::vector<i64>& renamed : {swapped, cycled})
    if (!rules_are_kept(each_to_itself(size()), renamed, context))
      throw BadInput("the rules tell the values apart, so they cannot be renamed");
}

// Under a renaming, the values first occur in their order.
Numbers Problem::array_of(const cover::Solution& solution) const {
  Numbers array(sheet.board.rows(), sheet.board.columns(), kWall);
  std::map<u32, u32> renamed;
  for (const u32 choice : solution) {
    u32 value = choice % values();
    if (options.up_to_renaming) value = renamed.try_emplace(value, renamed.size()).first->second;
    array[place_of(cells[choice / values()])] = options.values[value];
  }
  return array;
}

i64 Problem::score_of(const Numbers& array) const {
  i64 score = 0;
  for (const Placed& rule : std::span(rules).subspan(options.where.size()))
    for (Index place = 0; place < rule.places.size(); ++place)
      if (__builtin_add_overflow(score, value_at(rule, place, array), &score))
        throw BadInput("the score overflows past 2^63");
  return score;
}

std::vector<Fault> Problem::faults_in(const Numbers& array) const {
  const Board& board = sheet.board;
  if (array.rows() != board.rows() || array.columns() != board.columns())
    throw BadInput("the array and the board differ in size");
  std::vector<Fault> faults;
  for (Index place = 0; place < array.size(); ++place) {
    const Cell cell = cell_at(array, place);
    if (!board.open(cell.row, cell.column) && array[place] != kWall)
      faults.push_back({cell, "it is a wall"});
    if (board.open(cell.row, cell.column) && std::ranges::count(options.values, array[place]) == 0)
      faults.push_back({cell, "it has none of the values"});
  }
  if (!faults.empty()) return faults;
  for (Index i = 0; i < size(); ++i)
    if (fixed[i] != kNone && array[place_of(cells[i])] != options.values[fixed[i]])
      faults.push_back({cells[i], fmt::format("it is fixed at {}", options.values[fixed[i]])});
  for (const Placed& rule : std::span(rules).first(options.where.size()))
    for (Index place = 0; place < rule.places.size(); ++place)
      if (value_at(rule, place, array) == 0)
        faults.push_back({cell_at(array, rule.places[place][0]),
                          fmt::format("{} does not hold here", in_quotes(rule.window.text()))});
  if (options.score_is && score_of(array) != *options.score_is)
    faults.push_back(
        {{}, fmt::format("the score is {}, and not {}", score_of(array), *options.score_is)});
  return faults;
}

}  // namespace gridtally::array
