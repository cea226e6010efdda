#include "light/count.hpp"

#include "arith/modular.hpp"

namespace gridtally::light {
namespace {

Distribution tally(const Board& whole, const CountOptions& options, bool by_lamps, const Run& run) {
  Context context(run);
  require_valid(options.mod);
  require_known_method(options.method, {"formula", "sweep"});
  const Board board = cropped(whole, context);
  const bool free = options.partial && !options.apart, has_formula = free || board.is_rectangle();
  if (options.method == "formula" && !has_formula)
    throw BadInput("method formula needs a rectangle without walls");
  context.open_checkpoint([&](Writer& out) {
    out.list(fmt::format("light {} {} {} {}", options.apart, options.partial, by_lamps,
                         options.mod.value_or(0)));
    identify(board, out);
  });
  const auto by = [&](bool formula, bool detour, Modulus mod) {
    CountOptions asked = options;
    asked.mod = mod;
    if (!formula) context.require_memory(250 * area(board), "the graph of segments");
    const auto sweep = [&] {
      return tally_by_sweep(lighting_of(cells_of(board, context)), asked, by_lamps, detour,
                            context);
    };
    Tally counts = !formula ? tally_once(detour ? "sweep detour" : "sweep", context, sweep)
                   : free
                       ? tally_of_subsets(count_open(board), mod, by_lamps, context)
                       : tally_by_formula(board.rows(), board.columns(), asked, by_lamps, context);
    for (auto& entry : counts) entry.second = reduced(entry.second, mod);
    std::erase_if(counts, [](const auto& entry) { return entry.second == 0; });
    return counts;
  };
  const bool formula = options.method.empty() ? has_formula : options.method == "formula";
  Distribution result{by(formula, false, options.mod), {formula ? "formula" : "sweep", ""}};
  if (!run.verify) return result;

  constexpr Index kSweepable = 10;
  const bool second_formula =
      formula ? std::min(board.rows(), board.columns()) > kSweepable || area(board) > 1e4
              : has_formula;
  const bool same_formula = formula && second_formula;
  const Modulus mod = same_formula && !options.mod ? Modulus((u64{1} << 61) - 1) : options.mod;
  result.route.verified_by = same_formula     ? "formula again, modulo a number"
                             : second_formula ? "formula"
                             : formula        ? "sweep"
                                              : "sweep in reverse";
  Tally second = by(second_formula, true, mod);
  for (const auto& [k, count] : result.counts) second[k] -= count;
  if (std::ranges::any_of(second,
                          [&](const auto& entry) { return reduced(entry.second, mod) != 0; }))
    fail<VerifyFailed>("{} disagrees", result.route.verified_by);
  return result;
}

}  // namespace

Count count(const Board& board, const CountOptions& options, const Run& run) {
  Distribution all = tally(board, options, false, run);
  return {all.counts[0], all.route};
}

Distribution count_by_lamps(const Board& board, const CountOptions& options, const Run& run) {
  return tally(board, options, true, run);
}

}  // namespace gridtally::light
