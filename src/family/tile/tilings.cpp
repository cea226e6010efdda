// Single tilings: find, list and sample. Each is checked against the question as it was asked.
#include "family/tile/tilings.hpp"

#include "family/tile/find/portfolio.hpp"
#include "family/tile/obstacle.hpp"
#include "family/tile/simplify.hpp"
#include "family/tile/single/offers.hpp"
#include "family/tile/solvers.hpp"
#include "family/tile/symmetry.hpp"

namespace gridtally::tile {
namespace {

// All that the tilings of one question need, for as long as they come.
class Source {
 public:
  Source(const Board& board, const Options& options, const Run& run)
      : context(run),
        asked(board, options),
        plain(simplified(asked)),
        shapes_(shapes_as_asked(plain, asked)) {}

  // For a list.
  cover::Part whole(double wanted) {
    const bool is_distinct = asked.distinct != Group::kNone;
    TilingCover all(plain, is_distinct ? symmetries_of(asked) : std::vector<int>(), false, context);
    placements_ = all.placements;
    all.part.task.wanted = wanted;
    if (all.part.task.cover.options.size() == std::ssize(*placements_))
      all.part.task.hints.find = [this](double work) { return find_choices(work); };
    return std::move(all.part);
  }

  Layout checked(const cover::Solution& solution, const Route& route) const {
    return checked(tiling_of(solution, *placements_), route);
  }

  Layout checked(Tiling placements, const Route& route) const {
    Layout tiling = asked.layout(as_asked(std::move(placements)), route.method);
    check_tiling(tiling, asked);
    const auto weighs_nothing = [&](const Placement& piece) {
      return asked.kinds[asked.kind_of[piece.shape]].weight == 0;
    };
    if (asked.has_piece_weights() && std::ranges::any_of(tiling.placements, weighs_nothing))
      fail<VerifyFailed>("method {} gave a tiling that weighs 0", route.method);
    if (context.run().verify) tiling.route.verified_by = "covering the board";
    return without_gaps(std::move(tiling), asked);
  }

  Context context;
  const Problem asked, plain;

 private:
  cover::Outcome<cover::Solution> find_choices(double work) {
    const cover::Outcome<Tiling> outcome = find_within(plain, work, context);
    if (!outcome.found) return {.is_refuted = outcome.is_refuted};
    cover::Solution choices;
    for (const Placement& piece : *outcome.found)
      choices.push_back(std::ranges::lower_bound(*placements_, piece) - placements_->begin());
    std::ranges::sort(choices);
    return {std::move(choices)};
  }

  Tiling as_asked(Tiling tiling) const {
    if (plain.shapes.size() == asked.shapes.size() && std::ranges::is_sorted(shapes_))
      return tiling;
    for (Placement& piece : tiling) piece.shape = shapes_[piece.shape];
    std::ranges::sort(tiling);
    return tiling;
  }

  std::vector<u32> shapes_;
  std::shared_ptr<const std::vector<Placement>> placements_;  // by choice of the list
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
  Source source(board, options, run);
  find_ladder().require_known(options.method);
  // A matching gives the better proof.
  if (!source.plain.chequered_dominoes()) require_plausible(source.plain, source.context);
  auto [tiling, route] =
      Climb(find_ladder(), Wanted{source.plain}, options.method, source.context).run();
  return source.checked(std::move(tiling), route);
}

Stream<Layout> list(const Board& board, const Options& options, const Run& run,
                    std::optional<i64> wanted) {
  const auto source = std::make_shared<Source>(board, options, run);
  cover::require_engine(options.method);
  if (source->plain.area_fault(count_open(board)) || obstacle(source->plain, source->context))
    return [] { return std::nullopt; };
  return cover::checked_list(source, options.method, wanted);
}

// The draw refers to the climb's question, so they live together.
Stream<Layout> sample(const Board& board, u64 seed, const Options& options, const Run& run,
                      i64 wanted) {
  const auto source = std::make_shared<Source>(board, options, run);
  sample_ladder().require_known(options.method);
  if (options.distinct != Group::kNone) throw BadInput("only counts and lists go up to symmetry");
  if (!source->plain.chequered_dominoes()) require_plausible(source->plain, source->context);
  // The first samples are worth having even if the last are out of reach, so only an estimate
  // prices them all.
  const double tilings = source->context.wants_estimate() ? wanted : 1;
  const auto climb = std::make_shared<Climb<Wanted, Draw>>(
      sample_ladder(), Wanted{source->plain, tilings}, options.method, source->context);
  return [source, climb, draw = climb->run(), random = Random(seed)]() mutable {
    return source->checked(draw.result(random.next()), draw.route);
  };
}

Stream<Layout> list(const Board& board, const Options& options, const Run& run) {
  return list(board, options, run, {});
}

Stream<Layout> sample(const Board& board, u64 seed, const Options& options, const Run& run) {
  return sample(board, seed, options, run, 1);
}

}  // namespace gridtally::tile
