// The number of states grows by a steady factor with each bit of the frontier. Narrow strips with
// the same pieces measure that factor, and the bits that a count gains with each cell. They are
// counted in states, and never timed.
#include "family/tile/sweep_cost.hpp"

#include "family/tile/lower.hpp"

namespace gridtally::tile {
namespace {

// On one thread: to list and compile a placement, and for a state of so many words to take a step.
constexpr double kSecondsPerPlacement = 1.2e-6, kBytesPerPlacement = 130;

double seconds_per_state(double words, const Problem& problem) {
  return 8e-9 + 3e-9 * words + 4e-10 * problem.shapes.size();
}

struct Probe {
  double bits = 0, log_states = 0;  // at the widest
  double mean_share = 1;            // of the most states, over the last row
  double count_bits_per_cell = 1;
  bool cut_short = false;  // so its states are only a lower bound
  double seconds = 0;      // by the model
};

Probe probe(Problem strip, Index width, Index rows, Index reach, Context& context) {
  constexpr Index kMostStates = 400'000;
  strip.board = Board::rectangle(rows + reach, width);
  const cover::Rule rule = rule_by_rows(strip, context);
  sweep::Sweep sweep(rule.for_sweep(), {}, context);
  double most = 1, sum = 0, seconds = 0;
  Index steps = 0;
  const Index steps_per_row =
      rule.for_sweep().steps / (rows + reach);  // more than cells, by a rule
  while (sweep.position() < rows * steps_per_row && most < kMostStates) {
    sweep.step();
    most = std::max<double>(most, sweep.states());
    seconds +=
        kSecondsPerPlacement * strip.shapes.size() + sweep.states() * seconds_per_state(2, strip);
    if (sweep.position() <= (rows - 2) * steps_per_row) continue;
    sum += sweep.states();
    ++steps;
  }
  return {.bits = static_cast<double>(sweep.schedule().widest()),
          .log_states = std::log(most),
          .mean_share = steps == 0 ? 1 : sum / steps / most,
          .count_bits_per_cell = static_cast<double>(sweep.layer().count_bits) / sweep.position(),
          .cut_short = most >= kMostStates,
          .seconds = seconds};
}

// The states at a frontier of any width: a line through the widest strip, in logarithms.
struct Growth {
  Probe last;
  double slope = 0.45;  // until a strip says otherwise, about two bits in three are free

  double states(double bits) const {
    return std::exp(last.log_states + slope * (bits - last.bits));
  }
};

Growth measure_growth(Problem strip, int widest, bool closely, Context& context) {
  const double most_seconds = closely ? 3 : 0.15;
  const double enough = std::log(closely ? 240'000 : 12'000);
  const Index reach = tallest_shape(strip);
  const auto [side, length] =
      std::pair<Index, Index>(std::minmax(strip.board.rows(), strip.board.columns()));
  const Index rows = std::min(length, 3 * reach + 6);
  strip.wrap = Wrap::kNone;
  strip.symmetry = 0;
  strip.tallied.reset();
  strip.laid.reset();
  if (std::ranges::min(strip.weights.values) == 0) strip.weights = {};  // those may be anywhere
  for (Kind& kind : strip.kinds) {
    kind.least = 0;
    kind.most.reset();
  }

  std::vector<Probe> probes;
  Growth growth;
  double seconds = 0;
  for (Index width = 1; width <= std::min(side, sweep::kMostBits / reach / 2); ++width) {
    if (growth.last.bits >= widest || growth.last.log_states >= enough || seconds >= most_seconds)
      break;
    growth.last = probes.emplace_back(probe(strip, width, rows, reach, context));
    seconds += growth.last.seconds;
  }
  if (growth.last.cut_short && probes.size() > 4) {
    probes.pop_back();
    growth.last = probes.back();
  }
  if (probes.size() > 3 && growth.last.bits > probes.end()[-3].bits)
    growth.slope = std::max(0.0, (growth.last.log_states - probes.end()[-3].log_states) /
                                     (growth.last.bits - probes.end()[-3].bits));
  return growth;
}

// On other lattices the board's own sweep is begun, without its supplies. If its states soon stop
// growing, they are measured. If not, the guess is left as it is, unless that is too low already.
Growth growth_at_the_start(Problem problem, int widest, Context& context) {
  constexpr double kMostStates = 20'000, kMostPlacements = 2e5;
  constexpr Index kStepsPerBit = 4;
  if (problem.limited() || area(problem.board) * problem.shapes.size() > kMostPlacements) return {};
  problem.tallied.reset();
  const cover::Rule rule = rule_to_count(problem, context);
  sweep::Sweep sweep(rule.for_sweep(), {}, context);
  Growth growth;
  double most = 1;
  Index widest_steps = 0;
  while (sweep.position() < rule.for_sweep().steps && widest_steps < kStepsPerBit * widest) {
    sweep.step();
    most = std::max<double>(most, sweep.states());
    if (most > kMostStates) {
      growth.slope = std::max(growth.slope, std::log(most) / widest);
      return growth;
    }
    widest_steps += sweep.schedule().widths()[sweep.position()] + 1 >= widest ? 1 : 0;
  }
  growth.slope = std::log(most) / std::max(widest, 1);
  return growth;
}

// The bits of cells on the frontier at each step. On a board too large to list, one stands for all.
std::vector<int> frontier_widths(const Problem& problem, double placements, Context& context) {
  constexpr double kMostListed = 2e6;
  if (placements >= kMostListed) {
    const double side = std::min(problem.board.rows(), problem.board.columns());
    return {static_cast<int>(std::min(side * std::max<Index>(tallest_shape(problem) - 1, 1), 1e6))};
  }
  const cover::Rule rule = rule_to_count(problem, context);
  std::vector<int> widths = sweep::Schedule(rule.for_sweep(), context).widths();
  const auto& bits = rule.for_sweep().item_bits;
  const int counter_bits = std::accumulate(bits.end() - rule.for_sweep().counters, bits.end(), 0);
  for (int& width : widths) width -= counter_bits;
  return widths;
}

// How many values of the counters go with one frontier, after so many cells. A short supply is
// seldom free to take every value; a long one takes most of those that the area allows.
double counter_values(const Problem& problem, double cells_done) {
  double values = 1;
  for (u32 k = 0; k < problem.kinds.size() && problem.kinds.size() > 1; ++k) {
    const Kind& kind = problem.kinds[k];
    if (!kind.limited() && k != problem.tallied) continue;
    const double most = std::min<double>(kind.most.value_or(INT64_MAX), cells_done / kind.size());
    values *= 1 + most * (most <= 1 ? 0.28 : 0.6);
  }
  return values;
}

}  // namespace

Cost sweep_cost(const Problem& problem, SweepPricing pricing, Context& context) {
  constexpr int kSurelySmall = 28, kSmallBesideProfile = 16;  // bits
  constexpr double kLayersHeld = 2.6;  // two, and the room of the tasks between them
  constexpr double kBytesPerKeptMove = 500;
  const double cells = area(problem.board), placements = cells * problem.shapes.size();
  const std::vector<int> widths = frontier_widths(problem, placements, context);
  const int widest = std::ranges::max(widths);
  const int small = problem.has_just_dominoes(true) ? kSmallBesideProfile : kSurelySmall;
  Growth growth;
  if (widest > small || pricing.closely)
    growth = problem.is_on_squares() ? measure_growth(problem, widest, pricing.closely, context)
                                     : growth_at_the_start(problem, widest, context);

  // The strips say little about other boards than theirs.
  const bool like_strips = problem.board.is_rectangle() && problem.wrap == Wrap::kNone &&
                           !problem.limited() && !problem.tallied && problem.symmetry == 0 &&
                           !problem.has_rules() && !problem.laid &&
                           std::ranges::min(problem.weights.values) != 0;
  Cost cost{kSecondsPerPlacement * placements, kBytesPerPlacement * placements,
            like_strips ? 4 : 1e6};
  const double steps_each = widths.size() == 1 ? cells : 1;
  const double cells_swept = steps_each * widths.size();
  double peak = 0;
  const double share = pricing.folds ? 0.5 : 1;
  for (std::size_t step = 0; step < widths.size(); ++step) {
    const double cells_done = share * cells_swept * (step + 1) / widths.size();
    const double states = growth.states(widths[step]) * counter_values(problem, cells_done);
    const double count_bits = problem.mod ? 0 : growth.last.count_bits_per_cell * cells_done;
    const double words = 2 + std::floor(count_bits / 64) + std::floor(widths[step] / 63.0);
    cost.seconds += share * steps_each * states * growth.last.mean_share *
                    seconds_per_state(words, problem) / context.threads();
    const double bytes = 8 * words * states;
    peak = pricing.keeps_all ? peak + steps_each * bytes : std::max(peak, kLayersHeld * bytes);
  }
  cost.bytes += sweep::share_of_a_rank(peak, context);
  if (pricing.keeps_all) cost.bytes += kBytesPerKeptMove * placements;
  return cost;
}

}  // namespace gridtally::tile
