// The table of the methods for the most cells and the fewest pieces. Whatever they find is checked
// against the question as it was asked.
#include "family/tile/optimum/aim.hpp"
#include "family/tile/simplify.hpp"
#include "family/tile/solvers.hpp"

namespace gridtally::tile {
namespace {

using AimOffer = std::optional<Offer<Attained>>;

template <auto kWork>
AimOffer offer_on_dominoes(const Aim& aim, Context& context) {
  constexpr double kSecondsPerCell = 6e-7, kBytesPerCell = 120;
  if (!is_matching(aim)) return {};
  const double cells = area(aim.problem.board);
  if (cells > INT32_MAX) throw OverLimit("matching is limited to 2^31 cells");
  return Offer<Attained>{{kSecondsPerCell * cells, kBytesPerCell * cells},
                         [&] { return kWork(aim, context); }};
}

std::optional<double> bytes_of_cover(const Aim& aim) {
  constexpr double kBytesPerCell = 200, kBytesPerPlacement = 120, kBytesPerCellOfOne = 24;
  double bytes = kBytesPerCell;
  for (const Shape& shape : aim.problem.shapes)
    bytes += kBytesPerPlacement + kBytesPerCellOfOne * std::ssize(shape.cells);
  return bytes * area(aim.problem.board);
}

Ladder<Aim, Attained> optimum_ladder() {
  const Features dominoes{kRectangle,  kDiamond,     kWalls, kCylinder,     kTorus,
                          kMonominoes, kOtherPieces, kLaid,  kPieceWeights, kHexagon,
                          kTriangles,  kHexagons,    kCubes};
  Ladder<Aim, Attained> ladder{
      .methods = {{{"matching", dominoes, {"matching"}}, offer_on_dominoes<by_matching>},
                  {{"Konig's cover", dominoes, {"Konig"}, Use::kCheck},
                   offer_on_dominoes<by_konig_cover>},
                  {{"Tutte's barrier", dominoes, {"Tutte"}, Use::kCheck},
                   offer_on_dominoes<by_tutte_barrier>}},
      .features_of = [](const Aim& aim) { return features_of(aim.problem); },
      .agree = [](const Aim& /*aim*/, const Attained& first,
                  const Attained& second) { return first.value == second.value; }};
  const Features any = any_cover_and({kWeights, kZeroWeight, kPieceWeights});
  for (auto& method : cover::optimum_methods(any, bytes_of_cover, by_cover))
    ladder.methods.push_back(std::move(method));
  return ladder;
}

Index value_of(const Layout& layout, bool is_fewest) {
  Index value = 0;
  for (const Placement& piece : layout.placements)
    value += is_fewest ? 1 : std::ssize(layout.shapes[piece.shape].cells);
  return value;
}

Optimum climb_to(const Problem& asked, Problem plain, bool is_fewest, std::string_view method,
                 Context& context) {
  const std::vector<u32> shapes = shapes_as_asked(plain, asked);
  const Aim aim{std::move(plain), is_fewest};
  const Ladder<Aim, Attained> ladder = optimum_ladder();
  Climb climb(ladder, aim, method, context);
  Attained found;
  std::string_view finder = climb.method();
  try {
    found = climb.answer();
    if (found.is_by_cbc) finder = "cbc";
  } catch (const OverLimit&) {
    auto first = context.out_of_time() ? in_overtime(aim, context) : std::nullopt;
    if (!first) throw;
    found = std::move(*first);
    finder = "find";
  }
  for (Placement& piece : found.placements) piece.shape = shapes[piece.shape];
  std::ranges::sort(found.placements);
  Layout layout = asked.layout(std::move(found.placements), std::string(finder));
  check_tiling(layout, asked);
  layout = without_gaps(std::move(layout), asked);
  if (value_of(layout, is_fewest) != found.value)
    fail<VerifyFailed>("method {} gave a layout of another value", finder);
  if (found.value == found.bound) layout.route.verified_by = climb.check(found);
  if (found.rests_on_rounding) cover::note_rounding(context);
  return {std::move(layout), found.value, found.bound, found.rests_on_rounding};
}

void require_single(const Options& options) {
  optimum_ladder().require_known(options.method);
  if (options.distinct != Group::kNone) throw BadInput("only counts and lists go up to symmetry");
}

// Weights by place are for dominoes without gaps, and here only those of 0 say anything.
void turn_weights_into_bans(const Board& board, Options& options, Context& context) {
  const Problem dominoes =
      simplified(Problem(board, {.pieces = options.pieces,
                                 .drawn = options.drawn,
                                 .orient = options.orient,
                                 .wrap = options.wrap,
                                 .weights = std::exchange(options.weights, std::nullopt)}));
  for (const Placement& domino : all_placements(dominoes, context))
    if (dominoes.weights.values[dominoes.weight_place(domino)] == 0)
      options.banned.push_back(dominoes.cells(domino));
}

}  // namespace

Optimum max(const Board& board, const Options& options, const Run& run) {
  require_single(options);
  Context context(run);
  Options packing = options;
  packing.gaps = options.gaps || options.may_stay_bare.empty();
  // Across a seam of two cells, two dominoes have the same cells, and a ban would take both.
  const bool has_twins = (options.wrap != Wrap::kNone && board.columns() == 2) ||
                         (options.wrap == Wrap::kTorus && board.rows() == 2);
  if (options.weights && !options.rules.maximal && !has_twins)
    turn_weights_into_bans(board, packing, context);
  const Problem asked(board, packing);
  Problem plain = simplified(asked);
  if (plain.limited()) require_plausible(plain, context);
  // A maximum matching is maximal by itself.
  const bool may_match = options.method.empty() || options.method == "matching";
  if (may_match &&
      has_only(plain, any_board_and({kLaid, kWeights, kZeroWeight, kPieceWeights, kMaximal})) &&
      is_matching({plain, false}))
    plain.rules.maximal = false;
  return climb_to(asked, std::move(plain), false, options.method, context);
}

Optimum min(const Board& board, const Options& options, const Run& run) {
  require_single(options);
  const Problem asked(board, options);
  Problem plain = simplified(asked);
  const auto is_as_first = [&](const Kind& kind) { return kind.size() == plain.kinds[0].size(); };
  if (options.method.empty() && !plain.has_gaps() &&
      std::ranges::all_of(plain.kinds, is_as_first)) {
    Layout any = find(board, options, run);
    const Index pieces = std::ssize(any.placements);
    return {.layout = std::move(any), .value = pieces, .bound = pieces};
  }
  Context context(run);
  if (!plain.has_just_dominoes(true)) require_plausible(plain, context);
  return climb_to(asked, std::move(plain), true, options.method, context);
}

}  // namespace gridtally::tile
