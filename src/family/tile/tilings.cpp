// Single tilings: find, list and sample. Each is checked against the question as it was asked.
#include "family/tile/tilings.hpp"

#include "family/tile/obstacle.hpp"
#include "family/tile/simplify.hpp"
#include "family/tile/solvers.hpp"
#include "family/tile/symmetry.hpp"

namespace gridtally::tile {
namespace {

// All that the tilings of one question need, for as long as they come.
template <class Result>
class Source {
 public:
  Source(const Ladder<Wanted, Result>& ladder, const Board& board, const Options& options,
         const Run& run)
      : context(run),
        asked(board, options),
        plain(simplified(asked)),
        shapes_(shapes_as_asked(plain, asked)),
        ladder_(ladder),
        method_(options.method) {
    ladder.require_known(method_);
  }

  Result start(double tilings, std::vector<int> symmetries = {}) {
    const Wanted wanted{plain, tilings, std::move(symmetries)};
    auto [result, route] = climb_.emplace(ladder_, wanted, method_, context).run();
    method_ = route.method;
    return std::move(result);
  }

  std::vector<Placement> as_asked(std::vector<Placement> tiling) const {
    if (plain.shapes.size() == asked.shapes.size() && std::ranges::is_sorted(shapes_))
      return tiling;
    for (Placement& piece : tiling) piece.shape = shapes_[piece.shape];
    std::ranges::sort(tiling);
    return tiling;
  }

  Layout checked(std::vector<Placement> placements) const {
    Layout tiling = asked.layout(std::move(placements), method_);
    check_tiling(tiling, asked);
    const auto weighs_nothing = [&](const Placement& piece) {
      return asked.kinds[asked.kind_of[piece.shape]].weight == 0;
    };
    if (asked.has_piece_weights() && std::ranges::any_of(tiling.placements, weighs_nothing))
      fail<VerifyFailed>("method {} gave a tiling that weighs 0", method_);
    if (context.run().verify) tiling.route.verified_by = "covering the board";
    return without_gaps(std::move(tiling), asked);
  }

  Context context;
  const Problem asked, plain;

 private:
  std::vector<u32> shapes_;
  const Ladder<Wanted, Result>& ladder_;
  std::string method_;
  std::optional<Climb<Wanted, Result>> climb_;
};

void require_all_reached(const Problem& problem, Context& context) {
  const std::optional<Cell> bare = first_bare_cell(problem, context);
  if (!bare) return;
  NoTiling proof("no tiling: no piece can cover " + describe(*bare, problem.board));
  proof.cells = {*bare};
  throw std::move(proof);
}

}  // namespace

void require_plausible(const Problem& problem, Context& context) {
  if (const auto fault = problem.area_fault(count_open(problem.board)))
    throw NoTiling("no tiling: " + *fault);
  if (!problem.board.is_rectangle() && !problem.board.is_hexagon())
    require_all_reached(problem, context);
  if (const auto reason = obstacle(problem, context)) throw NoTiling("no tiling: " + *reason);
}

void report_no_tiling(std::string_view method) {
  fail<NoTiling>("no tiling: the {} has tried every way to lay the pieces", method);
}

Layout find(const Board& board, const Options& options, const Run& run) {
  Source<std::vector<Placement>> source(find_ladder(), board, options, run);
  // A matching gives the better proof.
  if (!source.plain.chequered_dominoes()) require_plausible(source.plain, source.context);
  return source.checked(source.as_asked(source.start(1)));
}

Stream<Layout> list(const Board& board, const Options& options, const Run& run,
                    std::optional<i64> wanted) {
  const auto source = std::make_shared<Source<Tilings>>(list_ladder(), board, options, run);
  if (source->plain.area_fault(count_open(board))) return [] { return std::nullopt; };
  // A limit is only a bound, so a large one says no more about the time than none does.
  constexpr double kFewCells = 1e7;
  const bool wants_few = wanted && *wanted * area(board) <= std::max(kFewCells, area(board));
  const Tilings tilings = source->start(
      wants_few ? *wanted : NAN,
      options.distinct == Group::kNone ? std::vector<int>() : symmetries_of(source->asked));
  return [source, tilings]() -> std::optional<Layout> {
    auto tiling = tilings();
    if (!tiling) return {};
    return source->checked(source->as_asked(std::move(*tiling)));
  };
}

Stream<Layout> sample(const Board& board, u64 seed, const Options& options, const Run& run,
                      i64 wanted) {
  const auto source = std::make_shared<Source<Draw>>(sample_ladder(), board, options, run);
  if (options.distinct != Group::kNone) throw BadInput("only counts and lists go up to symmetry");
  if (!source->plain.chequered_dominoes()) require_plausible(source->plain, source->context);
  // The first samples are worth having even if the last are out of reach, so only an estimate
  // prices them all.
  const Draw draw = source->start(source->context.wants_estimate() ? wanted : 1);
  return [source, draw, random = Random(seed)]() mutable {
    return source->checked(source->as_asked(draw(random.next())));
  };
}

Stream<Layout> list(const Board& board, const Options& options, const Run& run) {
  return list(board, options, run, {});
}

Stream<Layout> sample(const Board& board, u64 seed, const Options& options, const Run& run) {
  return sample(board, seed, options, run, 1);
}

}  // namespace gridtally::tile
