// The table of the methods that count placements of lamps.
#include "family/light/count.hpp"

#include "arith/modular.hpp"
#include "model/restate.hpp"
#include "run/snapshot/pinned.hpp"
#include "solve/logarithm.hpp"

namespace gridtally::light {
namespace {

auto offering_cover(std::string_view method) {
  return [method](const Counting& question, Context& context) {
    return std::optional(offer_cover(question, method, HUGE_VAL, context).offer);
  };
}

// Only the lines that are asked for.
Tally settled(Tally tally, const Counting& question) {
  const CountOptions& options = question.options;
  if (!question.is_tallied()) return reduced(as_one_line(tally), options.mod);
  if (options.weight == 0) tally.erase(tally.upper_bound(0), tally.end());
  if (options.lamps)
    std::erase_if(tally, [&](const auto& line) { return line.first != *options.lamps; });
  return reduced(cover::kept_of(std::move(tally), question.keep()), options.mod);
}

std::optional<Counting> modulo_prime(Counting question) {
  if (question.options.mod) return {};
  question.options.mod = kCheckPrime;
  return question;
}

Tally kept(const Counting& question, std::string_view method, bool is_check,
           const std::function<Tally()>& work, Context& context) {
  const std::string name = pinned::lamp_count(method, question.options.mod.value_or(0), is_check);
  const bool is_long =
      method == "sweep" || method == "search" || method == "primes" || method == "dense";
  return settled(is_long ? tally_once(name, context, work) : work(), question);
}

// What commit 5436359 could not ask is written only where it is set.
void identify_count(const Counting& question, Writer& out) {
  const auto& [board, options, by_lamps, detour, manner] = question;
  out.list(fmt::format("light {} {} {} {}", options.apart, options.partial, by_lamps,
                       options.mod.value_or(0)));
  identify(board, out);
  if (options.lamps || question.keep() != sweep::Keep::kAll)
    out.list(
        fmt::format("lamps {} {}", options.lamps.value_or(-1), static_cast<int>(options.only)));
  if (question.weight() != 1 || options.distinct != Group::kNone)
    out.list(fmt::format("weight {} group {}", question.weight().get_str(),
                         static_cast<int>(options.distinct)));
  if (manner.is_plain()) return;
  out.list(fmt::format("{} {} {}", manner.stencil.identity(), static_cast<int>(manner.wrap),
                       manner.total));
  out.list(manner.given);
}

// The total weights, by the number of lamps if the question is tallied.
Routed<std::map<i64, mpq_class>> tally(const Scene& scene, const CountOptions& options,
                                       bool by_lamps, const Run& run) {
  Context context(run);
  Counting question = counting_of(scene, options);
  count_ladder().require_known(options.method);
  question.by_lamps = by_lamps;
  mpq_class& weight = question.options.weight;
  if (options.mod) weight = cover::whole_weight_modulo(weight, *options.mod, "a lamp");
  if (question.manner.is_plain()) question.board = cropped(scene.board, context);
  context.open_checkpoint([&](Writer& out) { identify_count(question, out); });
  auto [counts, route] = Climb(count_ladder(), question, options.method, context).run();

  std::map<i64, mpq_class> totals;
  for (auto& [lamps, count] : counts) {
    mpq_class& total = totals[lamps];
    total.get_num() = std::move(count);
    if (weight == 1) continue;
    const bool is_tallied = question.is_tallied();
    const mpz_class factor =
        power_of(weight.get_num(), is_tallied ? lamps : question.given(), options.mod);
    total.get_num() = reduced(total.get_num() * factor, options.mod);
    total.get_den() =
        power_of(weight.get_den(), is_tallied ? mpz_class(lamps) : count_open(question.board), {});
    total.canonicalize();
  }
  return {std::move(totals), std::move(route)};
}

std::string_view help(const Counting& question) {
  if (question.is_free() || (question.board.is_rectangle() && question.manner.is_plain()))
    return question.options.mod ? "a smaller board would help" : "a modulus would help";
  return has_segments(question.manner) ? "a smaller board, or one with more walls, would help"
                                       : "a narrower board, or a shorter reach, would help";
}

}  // namespace

sweep::Keep Counting::keep() const {
  if (options.only == CountOptions::Only::kAll) return sweep::Keep::kAll;
  return options.only == CountOptions::Only::kFewest ? sweep::Keep::kLeast : sweep::Keep::kMost;
}

std::optional<cover::Range> Counting::further_lamps() const {
  if (!options.lamps) return cover::Range{0, cover::kMany};
  if (options.weight == 0 && *options.lamps > 0) return {};
  if (*options.lamps < given() || *options.lamps > count_open(board)) return {};
  return cover::Range{*options.lamps - given(), *options.lamps - given()};
}

Counting counting_of(const Scene& scene, CountOptions options) {
  require_valid(options.mod);
  if (options.lamps.value_or(0) < 0) throw BadInput("the number of lamps is negative");
  if (options.lamps && options.only != CountOptions::Only::kAll)
    throw BadInput("ask for a number of lamps, or for the fewest or the most, and not for both");
  if (options.weight.get_den() == 0) throw BadInput("a lamp's weight has the denominator 0");
  options.weight.canonicalize();
  if (options.weight < 0) throw BadInput("a lamp's weight is negative");
  if (options.distinct != Group::kNone && scene.wrap != Wrap::kNone)
    throw BadInput("lamps up to symmetry do not go with a wrap");
  if (options.distinct == Group::kRectangle)
    require_squares(scene.board.lattice(), "the group rectangle");
  if (options.weight == 0) {
    options.lamps = options.lamps.value_or(0);
    options.only = CountOptions::Only::kAll;
  }
  Counting question{
      .board = scene.board, .options = std::move(options), .manner = manner_of(scene)};
  if (question.options.partial) question.manner.total = false;
  return question;
}

mpz_class weighed(const Tally& by_lamps, const Counting& question) {
  const mpq_class weight = question.weight();
  const Modulus mod = question.options.mod;
  const mpz_class cells = count_open(question.board) - question.given();
  mpz_class total = 0;
  for (const auto& [lamps, count] : by_lamps)
    total += count * power_of(weight.get_num(), lamps, mod) *
             power_of(weight.get_den(), cells - lamps, mod);
  return total;
}

// Where the formula needs only the number of cells, the manner and the walls do not matter.
Features features_of_count(const Counting& question) {
  Features own = features_where({{question.options.apart, kApart},
                                 {question.options.partial, kPartial},
                                 {question.by_lamps, kByLamps},
                                 {question.options.lamps.has_value(), kLamps},
                                 {question.keep() != sweep::Keep::kAll, kExtreme},
                                 {question.weight() != 1, kWeight},
                                 {question.options.distinct != Group::kNone, kDistinct},
                                 {true, question.options.mod ? kModulus : kExact}});
  if (question.is_free() || question.is_single()) return own;
  return features_of(question.board, question.manner, std::move(own));
}

Tally with_given(const Tally& tally, const Counting& question) {
  if (!question.is_tallied()) return tally;
  Tally all;
  for (const auto& [lamps, count] : tally) all.emplace(lamps + question.given(), count);
  return all;
}

const Ladder<Counting, Tally>& count_ladder() {
  const auto any_options_and = [](Features more) {
    more.insert(more.end(), {kApart, kPartial, kByLamps, kLamps, kExtreme, kModulus});
    return more;
  };
  static const Ladder<Counting, Tally> ladder{
      .methods = {{{"formula", any_options_and({kExact, kWeight}), {"closed forms"}},
                   offering(formula_cost, tally_by_formula)},
                  {{"sweep",
                    any_options_and({kExact, kWalls, kReach, kWrap, kTotal, kGiven, kWeight,
                                     kDistinct, kDetour}),
                    {"sweep"},
                    Use::kFallback},
                   offering_cover("sweep"),
                   least_sweep_seconds},
                  {{"rows", any_options_and({}), {"rows"}, Use::kCheck},
                   offering(rows_cost, tally_by_rows)},
                  {{"search",
                    any_options_and(
                        {kExact, kWalls, kReach, kWrap, kTotal, kGiven, kWeight, kDistinct}),
                    {"search"},
                    Use::kFallback},
                   offer_search,
                   least_search_seconds},
                  {{"search",
                    any_options_and({kExact, kWalls, kReach, kWrap, kTotal, kGiven}),
                    {"search"},
                    Use::kCheck},
                   offer_short_search},
                  {{"primes",
                    {kApart, kPartial, kByLamps, kLamps, kExtreme, kExact, kWalls, kReach, kWrap,
                     kTotal, kGiven, kWeight, kDistinct},
                    {"sweep"},
                    Use::kFallback},
                   offering_cover("primes")},
                  {{"dense",
                    any_options_and({kExact, kWalls, kReach, kWrap, kTotal, kGiven, kWeight,
                                     kDistinct, kDetour}),
                    {"dense"},
                    Use::kFallback},
                   offering_cover("dense")}},
      .features_of = features_of_count,
      .agree = [](const Counting& question, const Tally& first,
                  const Tally& second) { return settled(first, question) == second; },
      .modulo_prime = modulo_prime,
      .help = help,
      .keep = kept,
      .plan = [](const Counting& question, double rival_seconds,
                 Context& context) { return offer_cover(question, "", rival_seconds, context); }};
  return ladder;
}

Count count(const Scene& scene, const CountOptions& options, const Run& run) {
  auto [totals, route] = tally(scene, options, false, run);
  mpq_class total = totals.empty() ? 0 : std::move(totals.begin()->second);
  return {std::move(total.get_num()), std::move(route), std::move(total.get_den())};
}

Distribution count_by_lamps(const Scene& scene, const CountOptions& options, const Run& run) {
  const mpq_class& weight = options.weight;
  if (!options.mod && mpz_divisible_p(weight.get_num_mpz_t(), weight.get_den_mpz_t()) == 0)
    throw BadInput(
        "without a modulus, lines by the number of lamps take only a whole number as a lamp's "
        "weight");
  auto [totals, route] = tally(scene, options, true, run);
  Distribution lines{.route = std::move(route)};
  for (auto& [lamps, total] : totals) lines.counts.emplace(lamps, std::move(total.get_num()));
  return lines;
}

Logarithm log_count(const Scene& scene, const CountOptions& options, const Run& run) {
  require_no_modulus_for_log(options.mod);
  const Count exact = count(scene, options, run);
  return {log_of(exact), exact.route};
}

Count count(const Board& board, const CountOptions& options, const Run& run) {
  return count(Scene{board}, options, run);
}

Distribution count_by_lamps(const Board& board, const CountOptions& options, const Run& run) {
  return count_by_lamps(Scene{board}, options, run);
}

}  // namespace gridtally::light
