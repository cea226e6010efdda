// The table of the methods that count placements of lamps.
#include "family/light/count.hpp"

#include "arith/modular.hpp"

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
  if (options.lamps)
    std::erase_if(tally, [&](const auto& line) { return line.first != *options.lamps; });
  return reduced(cover::kept_of(std::move(tally), question.keep()), options.mod);
}

std::optional<Counting> modulo_prime(Counting question) {
  if (question.options.mod) return {};
  question.options.mod = kCheckPrime;
  return question;
}

// These names are part of the checkpoint format.
Tally kept(const Counting& question, std::string_view method, bool is_check,
           const std::function<Tally()>& work, Context& context) {
  const std::string name =
      is_check ? fmt::format("{} mod {}, as a check", method, question.options.mod.value_or(0))
               : std::string(method);
  const bool is_long = method == "sweep" || method == "search" || method == "primes";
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
  if (manner.is_plain()) return;
  out.list(fmt::format("{} {} {}", manner.stencil.identity(), static_cast<int>(manner.wrap),
                       manner.total));
  out.list(manner.given);
}

Distribution tally(const Scene& scene, const CountOptions& options, bool by_lamps, const Run& run) {
  Context context(run);
  require_valid(options);
  count_ladder().require_known(options.method);
  Counting question{scene.board, options, by_lamps, false, manner_of(scene)};
  if (options.partial) question.manner.total = false;
  if (question.manner.is_plain()) question.board = cropped(scene.board, context);
  context.open_checkpoint([&](Writer& out) { identify_count(question, out); });
  auto [counts, route] = Climb(count_ladder(), question, options.method, context).run();
  return {std::move(counts), route};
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
  if (*options.lamps < given() || *options.lamps > count_open(board)) return {};
  return cover::Range{*options.lamps - given(), *options.lamps - given()};
}

void require_valid(const CountOptions& options) {
  gridtally::require_valid(options.mod);
  if (options.lamps.value_or(0) < 0) throw BadInput("the number of lamps is negative");
  if (options.lamps && options.only != CountOptions::Only::kAll)
    throw BadInput("ask for a number of lamps, or for the fewest or the most, and not for both");
}

// Where the formula needs only the number of cells, the manner and the walls do not matter.
Features features_of_count(const Counting& question) {
  Features own = features_where({{question.options.apart, kApart},
                                 {question.options.partial, kPartial},
                                 {question.by_lamps, kByLamps},
                                 {question.options.lamps.has_value(), kLamps},
                                 {question.keep() != sweep::Keep::kAll, kExtreme},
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
      .methods = {{{"formula", any_options_and({kExact}), {"closed forms"}},
                   offering(formula_cost, tally_by_formula)},
                  {{"sweep",
                    any_options_and({kExact, kWalls, kReach, kWrap, kTotal, kGiven, kDetour}),
                    {"sweep"},
                    Use::kFallback},
                   offering_cover("sweep"),
                   least_sweep_seconds},
                  {{"rows", any_options_and({}), {"rows"}, Use::kCheck},
                   offering(rows_cost, tally_by_rows)},
                  {{"search",
                    any_options_and({kExact, kWalls, kReach, kWrap, kTotal, kGiven}),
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
                     kTotal, kGiven},
                    {"sweep"},
                    Use::kFallback},
                   offering_cover("primes")}},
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
  Distribution line = tally(scene, options, false, run);
  return {line.counts.empty() ? mpz_class(0) : std::move(line.counts.begin()->second), line.route};
}

Distribution count_by_lamps(const Scene& scene, const CountOptions& options, const Run& run) {
  return tally(scene, options, true, run);
}

Count count(const Board& board, const CountOptions& options, const Run& run) {
  return count(Scene{board}, options, run);
}

Distribution count_by_lamps(const Board& board, const CountOptions& options, const Run& run) {
  return count_by_lamps(Scene{board}, options, run);
}

}  // namespace gridtally::light
