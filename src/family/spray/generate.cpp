// Random plans. Given the walls, every plan that keeps to the options is equally likely.
#include "arith/random.hpp"
#include "family/spray/field.hpp"

namespace gridtally::spray {
namespace {

bool allows_zero(const Options& options) { return options.lowest <= 0 && options.highest >= 0; }

void require_room_for(Index sources, Index open, const Options& options) {
  if (sources > open)
    fail<BadInput>("{} sprayers do not fit on {} open cells; ask for fewer, or a larger size",
                   sources, open);
  if (sources < open && !allows_zero(options))
    fail<BadInput>(
        "a cell without a sprayer has strength 0, so the range of strengths must hold it, as "
        "{}..{} does",
        std::min<i64>(options.lowest, 0), std::max<i64>(options.highest, 0));
  if (sources > 0 && options.lowest == 0 && options.highest == 0)
    throw BadInput("a sprayer's strength is not 0, so give a wider range of strengths");
}

i64 any_but_zero(const Options& options, Random& random) {
  if (!allows_zero(options)) return random.between(options.lowest, options.highest);
  const i64 strength = random.between(options.lowest, options.highest - 1);
  return strength < 0 ? strength : strength + 1;
}

}  // namespace

Numbers random_plan(const Board& size, double wall_share, const Options& options, u64 seed,
                    const Run& run) {
  constexpr double kSecondsPerCell = 2e-8, kBytesPerCell = 9;
  Context context(run);
  context.admit("random", {kSecondsPerCell * area(size), kBytesPerCell * area(size)});
  const Board board = Board::random(size.rows(), size.columns(), wall_share, seed, run);
  Index open = count_open(board).get_si();
  if (options.sources) require_room_for(*options.sources, open, options);
  Index sources = options.sources.value_or(0);
  Random random(seed, 1);  // the walls took the first stream
  Numbers plan(board.rows(), board.columns(), kWall);
  for (Index r = 0; r < plan.rows(); ++r) {
    context.check();
    for (Index c = 0; c < plan.columns(); ++c) {
      if (!board.open(r, c)) continue;
      if (options.sources) {
        const bool is_source = random.between(1, open--) <= sources;
        plan(r, c) = is_source ? any_but_zero(options, random) : 0;
        sources -= is_source ? 1 : 0;
      } else {
        plan(r, c) = random.between(options.lowest, options.highest);
      }
    }
  }
  return plan;
}

}  // namespace gridtally::spray
