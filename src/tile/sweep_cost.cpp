// The number of states grows by a steady factor with each bit of the frontier. Narrow strips with
// the same pieces measure that factor, and the bits that a count gains with each cell.
#include "tile/cover_rule.hpp"

namespace gridtally::tile {
namespace {

struct Probe {
  double bits = 0, log_states = 0;  // at the widest
  double mean_share = 1;            // of the most states, over the last row
  double count_bits_per_cell = 1;
  bool cut_short = false;  // so its states are only a lower bound
};

Probe probe(Problem strip, Index width, Index rows, Index reach, Context& context) {
  strip.board = Board::rectangle(rows + reach, width);
  const CoverRule rule(strip, cover_of(strip, Direction::kByRows, context));
  sweep::Sweep sweep(rule.rule(), {}, context);
  constexpr Index kMostStates = 400'000;
  double most = 1, sum = 0;
  Index steps = 0;
  while (sweep.position() < rows * width && most < kMostStates) {
    sweep.step();
    most = std::max<double>(most, sweep.states());
    if (sweep.position() > (rows - 2) * width) sum += sweep.states(), ++steps;
  }
  return {static_cast<double>(sweep.schedule().widest()), std::log(most),
          steps == 0 ? 1 : sum / steps / most,
          static_cast<double>(sweep.layer().count_bits) / sweep.position(), most >= kMostStates};
}

// Calls for no list of placements, so it suits a board of any size.
std::vector<int> rough_widths(const Problem& problem, Index reach) {
  const double side = std::min(problem.board.rows(), problem.board.columns());
  return {static_cast<int>(std::min(side * std::max<Index>(reach - 1, 1), 1e6))};
}

}  // namespace

double sweep_slack(const Problem& problem) {
  return problem.board.is_rectangle() && problem.wrap == Wrap::kNone && !problem.limited() ? 4
                                                                                           : 1e6;
}

Estimate sweep_cost(const Problem& problem, bool keeps_all, Context& context) {
  constexpr double kMostListed = 2e6, kEnoughStates = 12000;
  constexpr int kSurelySmall = 28;
  const Index reach = tallest_shape(problem);
  const double cells = area(problem.board), listing = cells * problem.shapes.size();
  std::vector<int> widths = rough_widths(problem, reach);
  int counter_bits = 0;
  if (listing < kMostListed) {
    const CoverRule rule(problem, cover_of(problem, Direction::kNarrowest, context));
    for (Index c = 1; c <= rule.rule().counters; ++c)
      counter_bits += rule.rule().item_bits.end()[-c];
    widths = sweep::Schedule(rule.rule(), context).widths();
  }
  const int widest = std::ranges::max(widths) - counter_bits;

  // Until a strip says otherwise, every second bit is free.
  Probe last;
  double slope = 0.45;
  const bool has_rival = problem.has_just_dominoes(true) && widest > 16;  // the dense profile
  if (widest > kSurelySmall || has_rival || context.run().on_estimate) {
    Problem strip = problem;
    strip.wrap = Wrap::kNone;
    for (Kind& kind : strip.kinds) kind.least = 0, kind.most.reset();
    std::vector<Probe> probes;
    const Index rows =
        std::min<Index>(std::max(problem.board.rows(), problem.board.columns()), 3 * reach + 6);
    const Index side = std::min(problem.board.rows(), problem.board.columns());
    const auto end =
        Context::Clock::now() + std::chrono::milliseconds(context.run().on_estimate ? 3000 : 150);
    const double enough = std::log(kEnoughStates * (context.run().on_estimate ? 20 : 1));
    for (Index width = 1;
         width <= std::min<Index>(side, sweep::kMostBits / reach / 2) && last.bits < widest &&
         last.log_states < enough && Context::Clock::now() < end;
         ++width)
      probes.push_back(last = probe(strip, width, rows, reach, context));
    if (last.cut_short && probes.size() > 4) probes.pop_back(), last = probes.back();
    if (probes.size() > 3 && last.bits > probes.end()[-3].bits)
      slope = std::max(0.0, (last.log_states - probes.end()[-3].log_states) /
                                (last.bits - probes.end()[-3].bits));
  }

  const double steps_each = widths.size() == 1 ? cells : 1,
               count_bits = problem.mod ? 0 : last.count_bits_per_cell * cells;
  Estimate cost{"sweep", 3e-7 * listing, 130 * listing};
  double peak = 0;
  for (std::size_t step = 0; step < widths.size(); ++step) {
    const double states = std::exp(
        last.log_states + slope * (widths[step] - counter_bits - last.bits) + 0.25 * counter_bits);
    const double words = 2 + std::floor(count_bits * (step + 1) / widths.size() / 64) +
                         std::floor(widths[step] / 63.0);
    cost.seconds += steps_each * states * last.mean_share *
                    (8e-9 + 3e-9 * words + 4e-10 * problem.shapes.size()) / context.threads();
    peak = keeps_all ? peak + steps_each * 8 * words * states
                     : std::max(peak, 2.6 * 8 * words * states);
  }
  cost.bytes += peak + (keeps_all ? 500 * listing : 0);
  return cost;
}

}  // namespace gridtally::tile
