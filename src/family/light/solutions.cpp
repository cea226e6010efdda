// The placements that `count` counts: one, all, random ones, and each cell's share of them. Each
// placement is checked by following its light.
#include "family/light/draw.hpp"
#include "family/light/lowered.hpp"
#include "family/light/optimum/optimum.hpp"

#include <algorithm>
#include <memory>

namespace gridtally::light {
namespace {

using cover::Asking;
using Lamps = std::vector<Cell>;  // further ones

[[noreturn]] void report_none(const std::string& reason = {}) {
  throw NoSolution("there is no such placement" + (reason.empty() ? "" : ": " + reason));
}

std::vector<cover::Part> parts_to_solve(Counting question, const Asking& asking, bool splits,
                                        Context& context) {
  question.detour = asking.detour;
  Lowered all = lowered(question, splits, context);
  if (!all.obstacle.empty()) report_none(all.obstacle);
  return std::move(all.parts);
}

Lamps lamps_at(const cover::Solution& places, Index columns) {
  Lamps lamps;
  for (const u32 place : places) lamps.push_back({place / columns, place % columns});
  return lamps;
}

Lamps further_of(Lamps lamps, const Manner& manner) {
  std::erase_if(lamps, [&](Cell lamp) { return std::ranges::binary_search(manner.given, lamp); });
  return lamps;
}

// Whether `min` or `max` gives one of the placements. The most lamps that keep apart light every
// cell, if each lights itself and those that light it.
bool is_that_of_an_optimum(const Counting& question) {
  if (question.keep() == sweep::Keep::kAll || question.is_single()) return false;
  return question.keep() == sweep::Keep::kLeast || question.options.partial ||
         (!question.manner.total && question.manner.stencil.is_mutual());
}

std::optional<Lamps> proven_optimum(const Counting& question, Context& context) {
  Run aside = context.run();
  aside.verify = false;
  aside.on_note = {};
  aside.on_estimate = {};
  const bool fewest = question.keep() == sweep::Keep::kLeast;
  Placement best =
      optimum({question.board, question.manner, fewest, question.options.apart}, aside);
  if (best.value != best.bound) context.check();
  if (best.value != best.bound || best.rests_on_rounding) return {};
  return further_of(std::move(best.lamps), question.manner);
}

// The options after the sites each say that an item has no lamp.
cover::Solution solution_with(const Lamps& lamps, const cover::Part& part, Index columns) {
  const cover::Cover cover = part.task.hints.for_search().value_or(cover::Cover());
  cover::Solution options;
  std::vector<bool> is_met(cover.size());
  for (const Cell lamp : lamps) {
    const auto site = std::ranges::lower_bound(part.choices, lamp.row * columns + lamp.column);
    for (const u32 item : cover.options[options.emplace_back(site - part.choices.begin())])
      is_met[item] = true;
  }
  for (u32 option = part.choices.size(); option < cover.options.size(); ++option)
    if (!is_met[cover.options[option][0]]) options.push_back(option);
  std::ranges::sort(options);
  return options;
}

// All that the placements of one question need, for as long as they come.
class Placements {
 public:
  Placements(const Scene& scene, const CountOptions& options, bool takes_symmetries, const Run& run)
      : context(run), question(counting_of(scene, options)) {
    if (options.mod) throw BadInput("only a count takes a modulus");
    if (options.distinct != Group::kNone && !takes_symmetries)
      throw BadInput("only counts and lists go up to symmetry");
  }

  cover::Part whole(double wanted) {
    cover::Part part = std::move(parts_to_solve(question, {}, /*splits=*/false, context)[0]);
    part.task.wanted = wanted;
    if (is_that_of_an_optimum(question))
      part.task.hints.find = [this, part](double /*work*/) -> cover::Outcome<cover::Solution> {
        try {
          const std::optional<Lamps> lamps = proven_optimum(question, context);
          if (!lamps) return {};
          return {solution_with(*lamps, part, question.board.columns())};
        } catch (const NoSolution&) {
          return {.is_refuted = true};
        }
      };
    return part;
  }

  Placement checked(const cover::Solution& places, const Route& route) {
    return checked(lamps_at(places, question.board.columns()), route);
  }

  Placement checked(Lamps lamps, const Route& route) {
    if (!cells_) cells_ = cells_of(question.board, context);
    lamps.insert(lamps.end(), question.manner.given.begin(), question.manner.given.end());
    std::ranges::sort(lamps);
    const CountOptions& options = question.options;
    const Index number = std::ssize(lamps);
    require_placement(*cells_, lamps, question.manner, options.apart, options.partial, context);
    if (options.lamps.value_or(number) != number)
      throw VerifyFailed("the placement has another number of lamps");
    return {number,
            number,
            std::move(lamps),
            {route.method, context.run().verify ? "following the light" : ""}};
  }

  Context context;
  const Counting question;

 private:
  std::optional<Cells> cells_;
};

Features any_placement() {
  return {kWalls,   kReach, kWrap,    kTotal,  kGiven, kApart,
          kPartial, kLamps, kExtreme, kWeight, kExact};
}

// Nothing if one pass finds none.
std::optional<Offer<Lamps>> offer_greedy(const Counting& question, Context& context) {
  const CountOptions& options = question.options;
  if (options.seed) return {};
  const Cost cost = cost_of_listing(question.board, question.manner.stencil);
  context.require_memory(cost.bytes, "the board");
  const Optimum loose{question.board, question.manner, !options.partial,
                      options.apart || options.partial};
  std::optional<Placement> found = greedy_placement(loose, context);
  if (!found) return {};
  return Offer<Lamps>{
      {}, [lamps = further_of(std::move(found->lamps), question.manner)] { return lamps; }};
}

std::optional<Offer<Lamps>> offer_optimum(const Counting& question, Context& context) {
  if (!is_that_of_an_optimum(question) || question.options.seed) return {};
  return Offer<Lamps>{{kUnknownTime}, [&] {
                        std::optional<Lamps> lamps = proven_optimum(question, context);
                        if (!lamps) throw GiveWay(cover::kBySweep);
                        return std::move(*lamps);
                      }};
}

Planned<Lamps> offer_any_lamps(const Counting& question, const Asking& asking, Context& context) {
  std::vector<cover::Part> parts = parts_to_solve(question, asking, /*splits=*/false, context);
  return cover::converted(cover::offer_find(std::move(parts[0]), asking, context),
                          [&](const std::optional<cover::Solution>& found) {
                            if (!found) report_none();
                            return lamps_at(*found, question.board.columns());
                          });
}

const Ladder<Counting, Lamps>& find_ladder() {
  static const auto ladder = cover::with_engines<Counting, Lamps>(
      {.methods = {{{"greedy",
                     {kWalls, kReach, kWrap, kTotal, kGiven, kApart, kPartial, kWeight, kExact}},
                    offer_greedy},
                   {{"optimum", any_placement(), {}, Use::kShortcut}, offer_optimum}},
       .features_of = features_of_count,
       .plans_last = true},
      any_placement(), offer_any_lamps);
  return ladder;
}

struct Sampling : Counting {
  Index samples = 1;
};

Planned<Draw> offer_any_draw(const Sampling& question, const Asking& asking, Context& context) {
  std::vector<cover::Part> parts = parts_to_solve(question, asking, /*splits=*/true, context);
  return cover::converted(
      cover::offer_sample(std::move(parts), question.samples, asking, context),
      [columns = question.board.columns()](const cover::Sampler& sampler) -> Draw {
        if (!sampler) return {};
        return [sampler, columns](Random& random) { return lamps_at(sampler(random), columns); };
      });
}

const Ladder<Sampling, Draw>& sample_ladder() {
  static const auto ladder = cover::with_engines<Sampling, Draw>(
      {.methods = {{{"formula", {kApart, kPartial, kLamps, kExtreme, kWeight, kExact}},
                    offer_draws_by_formula},
                   {{"rejection", {kWalls, kReach, kWrap, kTotal, kGiven, kWeight, kExact}},
                    offer_rejection}},
       .features_of = features_of_count,
       .help = [](const Counting& /*question*/) { return "a narrower board would help"; }},
      any_placement(), offer_any_draw, least_sweep_seconds);
  return ladder;
}

Coverage shares_of_cells(const Scene& scene, const CountOptions& options, bool exact,
                         const Run& run) {
  constexpr double kBytesPerCell = 20, kBytesPerFraction = 80;
  Placements asked(scene, options, /*takes_symmetries=*/false, run);
  Context& context = asked.context;
  const Board& board = scene.board;
  context.require_memory(area(board) * (exact ? kBytesPerFraction : kBytesPerCell), "the chances");
  const auto offer = [&](const Asking& asking) {
    return cover::offer_shares(parts_to_solve(asked.question, asking, /*splits=*/true, context),
                               board.rows() * board.columns(), exact, asking, context);
  };
  auto [shares, route] =
      cover::by_engines<std::optional<cover::Shares>>(offer, options.method, context);
  if (!shares) report_none();

  Coverage coverage{
      {board.rows(), board.columns()}, 0, std::move(route), std::move(shares->fractions)};
  const Cells cells = cells_of(board, context), given = marked(cells, scene.lamps);
  for (Index i = 0; i < cells.size(); ++i) {
    const double chance = given[i] != 0 ? 1 : shares->values[i];
    if (exact && given[i] != 0) coverage.fractions[i] = 1;
    coverage.chance[i] = cells[i] != 0 ? chance : NAN;
    coverage.expected += chance;
  }
  return coverage;
}

}  // namespace

Placement find(const Scene& scene, const CountOptions& options, const Run& run) {
  Placements asked(scene, options, /*takes_symmetries=*/false, run);
  auto [lamps, route] = Climb(find_ladder(), asked.question, options.method, asked.context).run();
  return asked.checked(std::move(lamps), route);
}

Stream<Placement> list(const Scene& scene, const CountOptions& options, const Run& run,
                       std::optional<Index> wanted) {
  try {
    return cover::checked_list(
        std::make_shared<Placements>(scene, options, /*takes_symmetries=*/true, run),
        options.method, wanted);
  } catch (const NoSolution&) {
    return [] { return std::nullopt; };
  }
}

// The draw may refer to the climb's question, so they live together.
Stream<Placement> sample(const Scene& scene, u64 seed, const CountOptions& options, const Run& run,
                         Index wanted) {
  const auto asked = std::make_shared<Placements>(scene, options, /*takes_symmetries=*/false, run);
  const auto climb = std::make_shared<Climb<Sampling, Draw>>(
      sample_ladder(), Sampling{asked->question, wanted}, options.method, asked->context);
  const Routed<Draw> draw = climb->run();
  if (!draw.result) report_none();
  return [asked, climb, draw, seed, drawn = u64{0}]() mutable {
    Random random(seed, drawn++);
    return asked->checked(draw.result(random), draw.route);
  };
}

Coverage prob_of_lamps(const Scene& scene, const CountOptions& options, const Run& run) {
  return shares_of_cells(scene, options, false, run);
}

Coverage prob_of_lamps_exact(const Scene& scene, const CountOptions& options, const Run& run) {
  return shares_of_cells(scene, options, true, run);
}

}  // namespace gridtally::light
