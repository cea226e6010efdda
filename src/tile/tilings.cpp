// The ladders for single tilings: find, list and sample.
#include "tile/blocks.hpp"
#include "tile/cover_paths.hpp"
#include "tile/determinant.hpp"
#include "tile/dominoes.hpp"
#include "tile/methods.hpp"
#include "tile/search.hpp"
#include "tile/shuffle.hpp"

namespace gridtally::tile {
namespace {

using Draw = std::function<std::vector<Placement>(u64 seed)>;

Estimate linear_cost(const std::string& method, const Board& board) {
  return {method, 2e-7 * area(board), 50 * area(board)};
}

Layout checked(const Problem& problem, std::vector<Placement> placements, const std::string& method,
               const Context& context) {
  Layout tiling = problem.layout(std::move(placements), method);
  check_tiling(tiling, problem);
  if (context.run().verify) tiling.route.verified_by = "covering the board";
  return tiling;
}

std::string sampling_method(const Problem& problem, const std::string& asked) {
  require_known_method(asked, {"tree", "shuffle", "determinant", "sweep"});
  const bool by_tree =
      problem.planar_dominoes() && problem.board.is_rectangle() && !problem.weighted;
  if (asked == "tree" && !by_tree)
    throw BadInput("method tree needs dominoes without weights, on a full rectangle");
  if (asked == "shuffle" && !can_shuffle(problem))
    throw BadInput("method shuffle needs dominoes on an Aztec diamond, with no weight of 0");
  if (asked == "determinant" && !problem.planar_dominoes())
    throw BadInput("method determinant needs dominoes alone, without wraps");
  if (!problem.planar_dominoes()) return "sweep";
  return !asked.empty()         ? asked
         : by_tree              ? "tree"
         : can_shuffle(problem) ? "shuffle"
                                : "determinant";
}

// May change the method, if shuffling cannot keep its error bound.
Draw prepare_draw(const Problem& problem, std::string& method, Context& context) {
  const Board& board = problem.board;
  if (method == "sweep") {
    require_plausible(problem, context);
    const auto all = std::make_shared<CoverPaths>(problem, context);
    if (all->paths().total() == 0) report_no_tiling(method);
    return [all](u64 seed) {
      Random random(seed);
      return placements_of(all->cover(), all->paths().sample(random));
    };
  }
  if (method == "tree") {
    context.admit({method, 5e-8 * area(board), 12 * area(board)});
    if (board.rows() % 2 == 1 && board.columns() % 2 == 1) find_by_matching(problem, context);
    return [&](u64 seed) {
      return sample_by_spanning_tree(board.rows(), board.columns(), seed, context);
    };
  }
  if (method == "shuffle") {
    const Index order = board.rows() / 2;
    context.admit({method,
                   std::pow(order, 3) * (problem.weighted ? 5e-10 : 2e-11) + 1e-8 * area(board),
                   6 * area(board)});
    if (auto biases = problem.weighted ? shuffle_biases(problem, context) : Biases())
      return [order, &context, biases = std::move(*biases)](u64 seed) {
        return sample_by_shuffle(order, biases, seed, context);
      };
    method = "determinant";
  }
  context.admit(determinant_sample_cost(problem, context), "a smaller board would help");
  find_by_matching(problem, context);
  return [&](u64 seed) { return sample_by_determinant(problem, seed, context); };
}

using Tilings = Stream<std::vector<Placement>>;

Tilings tilings_of(const std::shared_ptr<Search>& search) {
  return [search]() -> std::optional<std::vector<Placement>> {
    const auto* options = search->next();
    return options == nullptr ? std::nullopt
                              : std::optional(placements_of(search->cover(), *options));
  };
}

std::shared_ptr<Search> start_search(const Problem& problem, Context& context) {
  context.admit({"search", 0, 200 * area(problem.board) * problem.shapes.size()});
  return std::make_shared<Search>(problem, cover_of(problem, Direction::kNarrowest, context),
                                  context);
}

bool sweep_fits(const Problem& problem, double patience, Context& context) {
  if (supply_explodes(problem)) return false;
  try {
    const Estimate cost = sweep_cost(problem, true, context);
    return cost.seconds < patience && context.has_room(4 * cost.bytes);
  } catch (const OverLimit&) {
    context.check();
    return false;
  }
}

Tilings all_tilings(const Problem& problem, const std::string& method, Context& context) {
  if (method == "search") return tilings_of(start_search(problem, context));
  return [all = std::make_shared<CoverPaths>(problem,
                                             context)]() -> std::optional<std::vector<Placement>> {
    const auto path = all->paths().next();
    return path ? std::optional(placements_of(all->cover(), *path)) : std::nullopt;
  };
}

// Keeps the least tiling of each class.
Tilings one_of_each_class(const Tilings& all, const Problem& whole, Context& context) {
  Problem problem = whole;
  problem.board = cropped(whole.board, context);

  std::vector<Symmetry> images;
  for (const int symmetry : symmetries_of(problem)) images.emplace_back(problem, symmetry);
  return [all, images, shift = bounds_of(whole.board, context).first]() {
    for (auto tiling = all();; tiling = all()) {
      if (!tiling) return tiling;
      std::vector<Placement> moved = *tiling, image(moved.size());
      for (Placement& piece : moved) piece.row -= shift.row, piece.column -= shift.column;
      const auto has_less = [&](const Symmetry& symmetry) {
        std::ranges::transform(moved, image.begin(), symmetry);
        std::ranges::sort(image);
        return image < moved;
      };
      if (std::ranges::none_of(images, has_less)) return tiling;
    }
  };
}

}  // namespace

void require_plausible(const Problem& problem, Context& context) {
  if (const auto fault = problem.area_fault(count_open(problem.board)))
    throw NoTiling("no tiling: " + *fault);
  if (problem.board.is_rectangle()) return;
  Cells unreached = cells_of(problem.board, context);
  const Layout layout = problem.layout({}, "");
  for (const Placement& piece : all_placements(problem, context))
    for (const Cell cell : layout.cells(piece)) unreached(cell.row, cell.column) = 0;
  const Index place = std::ranges::find(unreached.values(), 1) - unreached.values().begin();
  if (place == unreached.size()) return;
  NoTiling proof("no tiling: no piece can cover " + describe(cell_at(unreached, place)));
  proof.cells = {cell_at(unreached, place)};
  throw std::move(proof);
}

void report_no_tiling(std::string_view method) {
  fail<NoTiling>("no tiling: the {} has tried every way to lay the pieces", method);
}

Layout find(const Board& board, const Options& options, const Run& run) {
  Context context(run);
  const Problem problem(board, options);
  require_known_method(options.method, {"matching", "search", "sweep"});
  std::string method =
      options.method.empty() && problem.planar_dominoes() ? "matching" : options.method;
  if (method == "matching") {
    if (!problem.planar_dominoes())
      throw BadInput("method matching needs dominoes alone, without wraps");
    context.admit(linear_cost(method, board));
    return checked(problem, find_by_matching(problem, context), method, context);
  }
  require_plausible(problem, context);
  Tilings tilings;
  if (method.empty()) {
    if (auto patchwork = find_by_blocks(problem, context))
      return checked(problem, std::move(*patchwork), "search", context);
    // A short search usually finds one, and the sweep is far better at showing that there is none.
    const auto search = start_search(problem, context);
    if (const auto* found = search->next(100'000 + 4 * search->cover().items()))
      return checked(problem, placements_of(search->cover(), *found), "search", context);
    method = !search->exhausted() && sweep_fits(problem, 600, context) ? "sweep" : "search";
    if (method == "search") tilings = tilings_of(search);
  }
  auto tiling = (tilings ? tilings : all_tilings(problem, method, context))();
  if (!tiling) report_no_tiling(method);
  return checked(problem, std::move(*tiling), method, context);
}

Stream<Layout> list(const Board& board, const Options& options, const Run& run) {
  const auto context = std::make_shared<Context>(run);
  const auto problem = std::make_shared<const Problem>(board, options);
  require_known_method(options.method, {"sweep", "search"});
  if (problem->area_fault(count_open(board))) return [] { return std::nullopt; };
  const std::string method = !options.method.empty()              ? options.method
                             : sweep_fits(*problem, 20, *context) ? "sweep"
                                                                  : "search";
  Tilings tilings = all_tilings(*problem, method, *context);
  if (options.distinct != Group::kNone) tilings = one_of_each_class(tilings, *problem, *context);
  return [=]() -> std::optional<Layout> {
    auto tiling = tilings();
    return tiling ? std::optional(checked(*problem, std::move(*tiling), method, *context))
                  : std::nullopt;
  };
}

Stream<Layout> sample(const Board& board, u64 seed, const Options& options, const Run& run) {
  const auto context = std::make_shared<Context>(run);
  const auto problem = std::make_shared<const Problem>(board, options);
  if (options.distinct != Group::kNone) throw BadInput("--distinct is for counting and listing");
  std::string method = sampling_method(*problem, options.method);
  const Draw draw = prepare_draw(*problem, method, *context);
  return [=, random = Random(seed)]() mutable {
    return checked(*problem, draw(random.next()), method, *context);
  };
}

}  // namespace gridtally::tile
