// Placements of lamps as a cover. An option is a lamp, and it meets the two segments through its
// cell, each of range 0..many, or 0..1 if lamps keep apart. A cell that must be lit is an item
// relayed by those two segments, and a clue is an item that is met exactly so often.
//
// A segment on the frontier stands in one of three ways, or two where cells may stay dark. So the
// time and the memory are exponential in the most segments that the order has open at once.
#include "family/light/count.hpp"
#include "family/light/lower.hpp"
#include "solve/count.hpp"
#include "solve/order/order.hpp"

namespace gridtally::light {
namespace {

constexpr double kSecondsPerCell = 3e-6;

double ways_of_a_segment(const CountOptions& options) { return options.partial ? 2 : 3; }

// The numbers of the items are part of the checkpoint format: segments, clues, and then cells.
cover::Cover cover_of(const Lighting& lighting, const Counting& question) {
  const CountOptions& options = question.options;
  cover::Cover cover{.growth = ways_of_a_segment(options)};
  cover.items.assign(lighting.segments, {.least = 0, .most = options.apart ? 1 : cover::kMany});
  for (const int wanted : lighting.clues) cover.items.push_back({.least = wanted, .most = wanted});
  const u32 first_cell = cover.size();
  cover.relays.starts.assign(first_cell + 1, 0);

  std::vector<u32> met;
  cover::Order by_rows;
  for (const Site& site : lighting.sites) {
    by_rows.push_back(cover.size());
    const bool may_stay_dark = options.partial || site.is_lit;
    cover.items.push_back({.least = may_stay_dark ? 0 : 1, .most = cover::kMany});
    met = {site.across, site.down};
    cover.relays.add_vertex(may_stay_dark ? std::span<const u32>() : met);
    if (!site.may_hold) continue;
    for (const u32 clue : site.clues) met.push_back(lighting.segments + clue);
    met.push_back(by_rows.back());
    std::ranges::sort(met);
    cover.add_option(met);
  }
  if (question.is_tallied())
    tally_lamps(cover, question.further_lamps().value_or(cover::Range()), cover.options.size(),
                std::ssize(lighting.sites) + 1);

  cover::Order by_columns = by_rows;
  std::ranges::stable_sort(by_columns, {},
                           [&](u32 item) { return lighting.sites[item - first_cell].cell.column; });
  cover.orders = {std::move(by_rows), std::move(by_columns)};
  return cover;
}

// This counts every state that the marks allow, and clues rule most of them out.
Cost cost_of_sweep(const Lighting& lighting, const Counting& question, const cover::Load& load,
                   const Context& context) {
  constexpr double kSecondsPerState = 3e-9, kSecondsPerWord = 1e-9;
  const CountOptions& options = question.options;
  const double cells = lighting.sites.size();
  const double cells_per_word = options.apart ? 400 : 100;  // of an exact count, on average
  const double cells_per_tally = options.apart ? 20 : 3;    // for each number of lamps in a state
  const double words = 2 + (options.mod ? 0 : cells / cells_per_word);
  const double tallies = tallies_of_a_state(question, cells / cells_per_tally);
  const double states = static_cast<double>(load.states) * tallies;
  const double most_states = std::pow(ways_of_a_segment(options), load.widest) * tallies;
  return {.seconds = kSecondsPerCell * cells +
                     states * (kSecondsPerState + kSecondsPerWord * words) / context.threads(),
          .bytes = sweep::share_of_a_rank(sizeof(u64) * words * most_states, context),
          .slack = lighting.clues.empty() ? 100 : 1e9};
}

}  // namespace

// A rectangle has all its segments of one direction on the frontier at once, for most of the steps.
double least_sweep_seconds(const Counting& question) {
  const Board& board = question.board;
  const double side = board.is_rectangle() && question.manner.is_plain()
                          ? std::min(board.rows(), board.columns())
                          : 0;
  constexpr double kLeastSecondsPerState = 2e-10;
  const double states = std::pow(ways_of_a_segment(question.options), side);
  return area(board) * (kSecondsPerCell + kLeastSecondsPerState * states);
}

SegmentSweep segment_sweep(const Lighting& lighting, const Counting& question, Context& context) {
  SegmentSweep sweep{cover_of(lighting, question)};
  sweep.order = cover::narrowest_order(sweep.cover, question.detour, context);
  const cover::Load load = cover::load_of(sweep.cover, sweep.order);
  sweep.cost = cost_of_sweep(lighting, question, load, context);
  sweep.kept_bytes =
      sweep.cost.bytes *
      static_cast<double>(load.states /
                          std::pow(static_cast<long double>(sweep.cover.growth), load.widest));
  return sweep;
}

Offer<Tally> offer_sweep(const Lighting& lighting, const Counting& question, Context& context) {
  if (lighting.has_clash || !question.further_lamps()) return {{}, [] { return Tally(); }};
  SegmentSweep sweep = segment_sweep(lighting, question, context);
  const auto rule = std::make_shared<const cover::Rule>(std::move(sweep.cover), sweep.order,
                                                        cover::Pruning{.keep = question.keep()});
  return {sweep.cost, [rule, question = question, &context] {
            return with_given(cover::tally_by_sweep(*rule, question.options.mod, context),
                              question);
          }};
}

}  // namespace gridtally::light
