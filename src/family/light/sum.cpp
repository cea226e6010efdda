// The table of the methods that sum the lit cells.
#include "family/light/sum.hpp"

#include "arith/modular.hpp"
#include "lattice/segments.hpp"

#include <deque>

namespace gridtally::light {
namespace {

bool can_stream(const SumOptions& options) {
  return options.mod && *options.mod % 2 == 1 && !options.lamps;
}

void require_valid(const SumOptions& options) {
  gridtally::require_valid(options.mod);
  sum_ladder().require_known(options.method);
  if (options.lamps.value_or(0) < 0) throw BadInput("the number of lamps is negative");
}

using SumOffer = std::optional<Offer<mpz_class>>;

// For estimates.
constexpr double kSecondsToSumACell = 4e-9;
constexpr double kSecondsPerModularFactor = 6e-8;  // of a binomial
constexpr double kBytesOfBands = 4e6;              // the stream's, with the reader's buffers
constexpr double kBytesPerStreamedColumn = 24;     // its two sums, and a power of a half
constexpr double kBytesPerReach = 6;               // by the cell, with the board
constexpr double kBytesPerAnyReach = 12;
// A detour finds the reaches by way of the segments.
constexpr double kSlowdownBySegments = 5;
constexpr double kBytesPerReachBySegments = 24;

// Of one power of two, or one binomial.
Cost cost_of_a_term(const Summing& question) {
  const double cells = area(question.board);
  const double lamps = question.options.lamps.value_or(0);
  const double factors = std::clamp(cells - lamps, 0.0, lamps);
  if (question.options.mod) return {kSecondsPerModularFactor * factors};
  if (!question.options.lamps) return cost_of_printing(cells);
  // C(n, k) is below (e n / k)^k.
  return cost_of_printing(factors * (2 + std::log2(cells / (factors + 1) + 1)));
}

SumOffer offer_formula(const Summing& question, Context& context) {
  const Manner& manner = question.manner;
  const Board small = small_likeness(question.board, manner.stencil);
  const Cost census = cost_of_marks_reached(small, manner.stencil, manner.wrap);
  return Offer<mpz_class>{census.then(cost_of_a_term(question)), [&] {
                            return sum_of_census(
                                census_of_rectangle(question.board, manner, context),
                                question.options, context);
                          }};
}

SumOffer offer_stream(const Summing& question, Context& context) {
  const Board& board = question.board;
  return Offer<mpz_class>{
      {kSecondsToSumACell * area(board), kBytesOfBands + kBytesPerStreamedColumn * board.columns()},
      [&] {
        return mpz_class(sum_of_stream(rows_of(board), question.options.mod.value_or(1), context));
      }};
}

Cost cost_of_census(const Summing& question) {
  const auto& [board, options, detour, manner] = question;
  if (!manner.is_plain())
    return (detour ? cost_of_listing(board, manner.stencil)
                   : cost_of_marks_reached(board, manner.stencil, manner.wrap))
        .then({.bytes = kBytesPerAnyReach * area(board)});
  return {(detour ? kSlowdownBySegments : 1) * kSecondsToSumACell * area(board),
          (detour ? kBytesPerReachBySegments : kBytesPerReach) * area(board)};
}

SumOffer offer_histogram(const Summing& question, Context& context) {
  const Board& board = question.board;
  const bool is_even = board.is_rectangle() && question.manner.is_plain();
  const double terms = question.detour && !is_even ? question.manner.stencil.cells_on(board) : 1;
  const Cost term = cost_of_a_term(question), census = cost_of_census(question);
  return Offer<mpz_class>{
      {term.seconds * terms + census.seconds, term.bytes + census.bytes}, [&] {
        const Census found = census_of(board, question.manner, question.detour, context);
        return question.detour ? sum_class_by_class(found, question.options, context)
                               : sum_of_census(found, question.options, context);
      }};
}

Features features_of_sum(const Summing& question) {
  const Modulus mod = question.options.mod;
  return features_of(question.board, question.manner,
                     features_where({{question.options.lamps.has_value(), kLamps},
                                     {!mod, kExact},
                                     {mod.has_value(), kModulus},
                                     {mod && *mod % 2 == 0, kEvenModulus}}));
}

std::optional<Summing> sum_modulo_prime(Summing question) {
  if (question.options.mod) return {};
  question.options.mod = kCheckPrime;
  return question;
}

Count sum_of_scene(const Scene& scene, const SumOptions& options, Context& context) {
  const Summing question{.board = scene.board, .options = options, .manner = manner_of(scene)};
  auto [value, route] = Climb(sum_ladder(), question, options.method, context).run();
  return {std::move(value), route};
}

}  // namespace

const Ladder<Summing, mpz_class>& sum_ladder() {
  static const Ladder<Summing, mpz_class> ladder{
      .methods = {{{"formula",
                    {kReach, kWrap, kTotal, kLamps, kExact, kModulus, kEvenModulus},
                    {"classes"}},
                   offer_formula},
                  {{"stream", {kWalls, kModulus}, {"stream"}}, offer_stream},
                  {{"histogram",
                    {kWalls, kReach, kWrap, kTotal, kGiven, kLamps, kExact, kModulus, kEvenModulus,
                     kDetour},
                    {"classes", "reach"},
                    Use::kFallback},
                   offer_histogram}},
      .features_of = features_of_sum,
      .agree =
          [](const Summing& question, const mpz_class& first, const mpz_class& second) {
            return reduced(first, question.options.mod) == second;
          },
      .modulo_prime = sum_modulo_prime,
      .help =
          [](const Summing& question) {
            return question.options.mod ? "" : "a modulus would help";
          }};
  return ladder;
}

Count sum(const Scene& scene, const SumOptions& options, const Run& run) {
  require_valid(options);
  Context context(run);
  return sum_of_scene(scene, options, context);
}

Count sum(const Board& board, const SumOptions& options, const Run& run) {
  return sum(Scene{board}, options, run);
}

Working sum_with_working(const Board& board, SumOptions options, const Run& run) {
  require_valid(options);
  if (options.method == "stream")
    throw BadInput("the working is shown for the methods histogram and formula; take one");
  if (options.method.empty()) options.method = "histogram";
  Context context(run);
  Working working{.sum = sum_of_scene({board}, options, context)};
  working.reach = reach_of(cells_of(board, context), context);
  if (sum_class_by_class(census_of(board, {}, false, context), options, context, &working.shares) !=
      working.sum.value)
    throw VerifyFailed("the shares of the cells do not add up to the sum");
  return working;
}

Count sum_of_rows(const RowSource& source, const SumOptions& options, Context& context,
                  const std::vector<Cell>* lamps) {
  require_valid(options);
  const auto sum_of_all = [&](const RowSource& rows) {
    Scene scene{collect(rows, context)};
    if (lamps != nullptr) scene.lamps = *lamps;
    return sum_of_scene(scene, options, context);
  };
  // A second route and an estimate both need the whole board.
  const bool streams = can_stream(options) && !context.run().verify && !context.run().on_estimate &&
                       (options.method.empty() || options.method == "stream");
  if (!streams) return sum_of_all(source);
  if (lamps == nullptr) return {sum_of_stream(source, *options.mod, context), {"stream", ""}};

  // The stream takes no lamps, and a pipe cannot be read again. So the board is kept, a bit to a
  // cell, for as long as the histogram could still take it.
  constexpr double kLeastBytesOfHistogram = 5;  // for each cell
  std::deque<BitRows> kept;
  double bytes = 0;
  const auto keeping = [&](BitRows& band) {
    if (!source(band)) return false;
    bytes += kLeastBytesOfHistogram * band.rows * band.columns;
    if (!lamps->empty()) context.require_memory(bytes, "a board with lamps on it");
    context.has_room(bytes) ? kept.push_back(band) : kept.clear();
    return true;
  };
  const u64 streamed = sum_of_stream(keeping, *options.mod, context);
  if (lamps->empty()) return {streamed, {"stream", ""}};
  return sum_of_all([&](BitRows& band) {
    if (kept.empty()) return false;
    band = std::move(kept.front());
    kept.pop_front();
    return true;
  });
}

}  // namespace gridtally::light
