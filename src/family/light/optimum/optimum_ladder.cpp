// The table of the methods for the most and the fewest lamps.
#include "family/light/optimum/optimum.hpp"

namespace gridtally::light {
namespace {

constexpr Feature kFewest{"the fewest lamps"}, kMost{"the most lamps"};

using PlacementOffer = std::optional<Offer<Placement>>;

// A turn or a flip that changes the board, if any does. These two make all the others.
std::optional<Cells> another_view(const Cells& cells) {
  if (Cells view = transposed(cells); view != cells) return view;
  if (Cells view = mirrored(cells); view != cells) return view;
  return {};
}

PlacementOffer offer_solver(const Optimum& question, Context& context) {
  constexpr double kSecondsToMatchACell = 3e-7;
  constexpr double kBytesToMatchACell = 45;
  constexpr double kBytesToSearchACell = 3000;  // CBC's copies of the program, and its tree
  const double cells = area(question.board);
  const bool is_search = question.fewest && !question.board.is_rectangle();
  const Cost cost = is_search ? Cost{kUnknownTime, kBytesToSearchACell * cells}
                              : Cost{kSecondsToMatchACell * cells, kBytesToMatchACell * cells};
  const auto place = question.fewest ? fewest_lamps : most_lamps;
  if (!question.detour)
    return Offer<Placement>{cost, [place, &question, &context] {
                              return place(cells_of(question.board, context), context);
                            }};
  auto view = another_view(cells_of(question.board, context));
  if (!view) return {};
  return Offer<Placement>{cost, [place, view = std::move(*view), &context] {
                            Placement second = place(view, context);
                            // A search that the deadline cut short proves nothing, so it throws.
                            if (second.bound != second.value) context.check();
                            return second;
                          }};
}

std::optional<double> bytes_of_network(const Optimum& question) {
  constexpr double kBytesPerCell = 300, kBytesPerLink = 60;
  if (question.manner.is_plain()) return {};  // its own methods check it better
  const Board& board = question.board;
  // Walls may cut the lists short, by any factor.
  const double links = board.is_rectangle() ? question.manner.stencil.cells_on(board) : 1;
  return area(board) * (kBytesPerCell + kBytesPerLink * links);
}

// The first or the last line of a count by lamps.
PlacementOffer offer_count(const Optimum& question, Context& context) {
  constexpr double kMostCells = 2500;  // past it, even finding an order for the sweep is slow
  const bool has_formula = question.board.is_rectangle() && question.manner.is_plain();
  if (!has_formula && area(question.board) > kMostCells) return {};
  using Only = CountOptions::Only;
  // A rook's fewest lamps can always be placed apart, and those have fewer states.
  const CountOptions options{.apart = question.apart || question.manner.is_plain(),
                             .partial = !question.fewest,
                             .mod = kCheckPrime,
                             .only = question.fewest ? Only::kFewest : Only::kMost};
  const auto climb = std::make_shared<Climb<Counting, Tally>>(
      count_ladder(), Counting{question.board, options, true, false, question.manner}, "", context);
  return Offer<Placement>{climb->cost_of_answer(), [climb] {
                            const Tally line = climb->answer();
                            if (line.empty()) throw NoSolution("there is no such placement");
                            return Placement{line.begin()->first, line.begin()->first};
                          }};
}

}  // namespace

Placement optimum(Optimum question, const Run& run) {
  const Features any{kMost, kFewest, kApart, kWalls, kReach, kWrap, kTotal, kGiven};
  Ladder<Optimum, Placement> ladder{
      .methods = {{{"matching", {kMost, kApart, kWalls, kDetour}, {"matching"}}, offer_solver},
                  {{"cbc", {kFewest, kApart, kWalls, kDetour}, {"matching", "cbc"}}, offer_solver},
                  {{"counting by lamps", any, {"counting"}, Use::kCheck}, offer_count}},
      .features_of =
          [](const Optimum& asked) {
            return features_of(
                asked.board, asked.manner,
                features_where({{true, asked.fewest ? kFewest : kMost}, {asked.apart, kApart}}));
          },
      .agree = [](const Optimum& /*question*/, const Placement& first,
                  const Placement& second) { return first.value == second.value; }};
  for (auto& method : cover::optimum_methods(any, bytes_of_network, optimum_of_network))
    ladder.methods.push_back(std::move(method));
  Context context(run);
  if (!question.fewest) question.manner.total = false;
  std::optional<Climb<Optimum, Placement>> climb;
  Placement placement;
  try {
    placement = climb.emplace(ladder, question, "", context).answer();
  } catch (const OverLimit&) {
    auto greedy = context.out_of_time() ? greedy_placement(question, context) : std::nullopt;
    if (!greedy) throw;
    return std::move(*greedy);
  }
  if (placement.bound == placement.value) placement.route.verified_by = climb->check(placement);
  if (placement.rests_on_rounding) cover::note_rounding(context);
  return placement;
}

Placement max(const Scene& scene, const Run& run) {
  return optimum({scene.board, manner_of(scene), /*fewest=*/false, /*apart=*/true}, run);
}

Placement min(const Scene& scene, const MinOptions& options, const Run& run) {
  return optimum({scene.board, manner_of(scene), /*fewest=*/true, options.apart}, run);
}

Placement max(const Board& board, const Run& run) { return max(Scene{board}, run); }

Placement min(const Board& board, const Run& run) { return min(Scene{board}, {}, run); }

}  // namespace gridtally::light
