// The counts of lamps that go through a cover. Parts of a network that do not touch are counted one
// by one, each by its own method, and their counts are multiplied.
#include "arith/modular.hpp"
#include "family/light/count.hpp"
#include "family/light/lowered.hpp"
#include "family/light/task.hpp"
#include "solve/count.hpp"

#include <algorithm>
#include <cmath>

namespace gridtally::light {
namespace {

Planned<Tally> no_placement() {
  return {cover::kBySweep, {{}, [] { return Tally(); }}};
}

Offer<Tally> of_all_lamps(Offer<Tally> offer, const Counting& question) {
  offer.work = [work = std::move(offer.work), question] { return with_given(work(), question); };
  return offer;
}

// The whole network, with nothing for the sweep.
cover::Task task_to_search(const Counting& question, cover::Range lamps, Context& context) {
  cover::Task task{.method = std::string(cover::kBySearch), .keep = question.keep()};
  task.hints.for_search = [question, lamps, &context]() -> std::optional<cover::Cover> {
    if (area(question.board) > kMostSearchedCells) return {};
    const Network network = network_of(question, context);
    if (!network.obstacle.empty()) return {};
    return cover_to_search(network, question, lamps, kMostSearchedCells, context);
  };
  return task;
}

// With a weight, or up to symmetry. A cell that can take no lamp has its factor of q here.
Planned<Tally> offer_lowered(const Counting& question, cover::Range lamps, std::string_view method,
                             double rival_seconds, Context& context) {
  Lowered all = lowered(question, /*splits=*/true, context);
  if (!all.obstacle.empty()) return no_placement();
  mpz_class barred = count_open(question.board) - question.given();
  std::vector<cover::Task> tasks;
  for (auto& [task, choices] : all.parts) {
    task.method = method;
    task.rival_seconds = rival_seconds;
    barred -= std::ssize(choices);
    tasks.push_back(std::move(task));
  }
  const mpz_class factor = power_of(question.weight().get_den(), barred, question.options.mod);
  return cover::converted(tasks.size() == 1
                              ? cover::offer_count(std::move(tasks[0]), context)
                              : cover::offer_product(std::move(tasks), lamps.most, context),
                          [factor](Tally tally) {
                            for (auto& line : tally) line.second *= factor;
                            return tally;
                          });
}

Planned<Tally> offer_further_lamps(const Counting& question, cover::Range lamps,
                                   std::string_view method, double rival_seconds,
                                   Context& context) {
  if (question.weight() != 1 || question.options.distinct != Group::kNone)
    return offer_lowered(question, lamps, method, rival_seconds, context);
  const auto as_asked = [&](cover::Task task) {
    task.method = method;
    task.rival_seconds = rival_seconds;
    return task;
  };
  if (has_segments(question.manner) && method != cover::kBySearch) {
    const Lighting lighting =
        lighting_of(question.board, question.manner, question.options.apart, context);
    if (lighting.has_clash) return no_placement();
    cover::Task task = as_asked(task_for(lighting, question));
    task.hints.for_search = task_to_search(question, lamps, context).hints.for_search;
    return cover::offer_count(std::move(task), context);
  }
  const Network network = network_of(question, context);
  if (!network.obstacle.empty()) return no_placement();
  if (method == cover::kBySearch)
    return cover::offer_count(task_to_search(question, lamps, context), context);
  std::vector<Network> parts = parts_of(network);
  if (parts.size() > 1) lamps.least = 0;
  std::vector<cover::Task> tasks;
  tasks.reserve(parts.size());
  for (Network& part : parts)
    tasks.push_back(
        as_asked(task_for(std::move(part), question, lamps, kMostSearchedCells, context)));
  return cover::offer_product(std::move(tasks), lamps.most, context);
}

}  // namespace

Planned<Tally> offer_cover(const Counting& question, std::string_view method, double rival_seconds,
                           Context& context) {
  const std::optional<cover::Range> lamps = question.further_lamps();
  if (!lamps) return no_placement();
  auto [chosen, offer] = offer_further_lamps(question, *lamps, method, rival_seconds, context);
  return {chosen, of_all_lamps(std::move(offer), question)};
}

Offer<Tally> offer_sweep(const Lighting& lighting, const Counting& question, Context& context) {
  if (lighting.has_clash || !question.further_lamps()) return no_placement().offer;
  cover::Task task = task_for(lighting, question);
  task.method = cover::kBySweep;
  return of_all_lamps(cover::offer_count(std::move(task), context).offer, question);
}

std::optional<Offer<Tally>> offer_search(const Counting& question, Context& context) {
  if (area(question.board) > kMostSearchedCells) return {};
  return offer_cover(question, cover::kBySearch, HUGE_VAL, context).offer;
}

// A plain rook has a quicker check, in another order.
std::optional<Offer<Tally>> offer_short_search(const Counting& question, Context& context) {
  const std::optional<cover::Range> lamps = question.further_lamps();
  if (!lamps || question.manner.is_plain()) return {};
  auto offer = cover::offer_short_search(task_to_search(question, *lamps, context), context);
  if (!offer) return {};
  return of_all_lamps(std::move(*offer), question);
}

// A rectangle has all its segments of one direction on the frontier at once, for most of the steps.
double least_sweep_seconds(const Counting& question) {
  constexpr double kSecondsPerCell = 3e-6, kLeastSecondsPerState = 2e-10;
  const Board& board = question.board;
  const double side = board.is_rectangle() && question.manner.is_plain()
                          ? std::min(board.rows(), board.columns())
                          : 0;
  const double states = std::pow(question.options.partial ? 2 : 3, side);
  return area(board) * (kSecondsPerCell + kLeastSecondsPerState * states);
}

// Without a limit on them, lamps that need not keep apart have too many placements to go through.
double least_search_seconds(const Counting& question) {
  constexpr double kSecondsOfProbing = 0.02;
  const bool has_a_limit = question.options.apart || question.options.lamps;
  return has_a_limit && !question.manner.is_plain() ? kSecondsOfProbing : HUGE_VAL;
}

}  // namespace gridtally::light
