#include "light/sum.hpp"

#include "arith/modular.hpp"

namespace gridtally::light {
namespace {

bool can_stream(const SumOptions& options) {
  return options.mod && *options.mod % 2 == 1 && !options.lamps;
}

void require_valid(const SumOptions& options) {
  gridtally::require_valid(options.mod);
  require_known_method(options.method, {"formula", "stream", "histogram"});
  if (options.method == "stream" && !can_stream(options))
    throw BadInput("method stream needs an odd --mod, and no --lamps");
  if (options.lamps.value_or(0) < 0) throw BadInput("the number of lamps is negative");
}

Estimate sum_cost(const std::string& method, const Board& board, const SumOptions& options) {
  const double steps =
      std::clamp<double>(area(board) - options.lamps.value_or(0), 0, options.lamps.value_or(0));
  const double bits =
      options.lamps ? steps * (2 + std::log2(area(board) / (steps + 1) + 1)) : area(board);
  Estimate cost = options.mod ? Estimate{"", 6e-8 * steps} : cost_of_printing(bits);
  cost.method = method;
  if (method != "formula") cost.seconds += 4e-9 * area(board);
  if (method == "stream") cost.bytes += 4e6 + 24.0 * board.columns();
  if (method == "histogram") cost.bytes += 6 * area(board);
  return cost;
}

mpz_class sum_by(const std::string& method, const Board& board, const SumOptions& options,
                 Context& context) {
  if (method == "formula" && !board.is_rectangle())
    throw BadInput("method formula needs a rectangle without walls");
  context.admit(sum_cost(method, board, options), options.mod ? "" : "--mod would help");
  if (method == "stream") return sum_of_stream(rows_of(board), *options.mod, context);
  if (method == "histogram")
    return sum_of_histogram(histogram_of(cells_of(board, context), context), options, context);
  const mpz_class rows = board.rows(), columns = board.columns();
  return sum_of_histogram({{rows + columns - 1, rows * columns}}, options, context);
}

// The stream needs an odd modulus, so it checks an exact sum modulo a prime.
std::string verify_sum(const Count& count, const Board& board, SumOptions options,
                       Context& context) {
  std::string second = "stream", route = second;
  mpz_class first = count.value;
  if (options.lamps) {
    // Exact binomials and modular ones share no code.
    route = options.mod ? "the exact sum" : "the sum modulo 2^61-1";
    const Modulus mod = options.mod.value_or((u64{1} << 61) - 1);
    options.mod = options.mod ? Modulus() : mod;
    if (reduced(sum_by(count.route.method, board, options, context), mod) != reduced(first, mod))
      fail<VerifyFailed>("{} disagrees", route);
    return route;
  }
  if (count.route.method == "stream") {
    route = second = "histogram";
  } else if (!can_stream(options)) {
    if (options.mod) {
      const mpz_class exact = sum_by(count.route.method, board, {}, context);
      if (reduced(exact, options.mod) != first) throw VerifyFailed("the exact sum disagrees");
      first = exact;
    }
    options.mod = (u64{1} << 61) - 1;
    route = "stream modulo 2^61-1";
  }
  if (sum_by(second, board, options, context) != reduced(first, options.mod))
    fail<VerifyFailed>("{} disagrees with {}", route, count.route.method);
  return route;
}

Count sum_of_board(const Board& board, const SumOptions& options, Context& context) {
  std::string method = options.method;
  if (method.empty())
    method = board.is_rectangle() ? "formula" : can_stream(options) ? "stream" : "histogram";
  Count count{sum_by(method, board, options, context), {method, ""}};
  if (context.run().verify) count.route.verified_by = verify_sum(count, board, options, context);
  return count;
}

}  // namespace

Count sum(const Board& board, const SumOptions& options, const Run& run) {
  require_valid(options);
  Context context(run);
  return sum_of_board(board, options, context);
}

Count sum_of_rows(const RowSource& source, const SumOptions& options, Context& context) {
  require_valid(options);
  // A second route and an estimate both need the whole board.
  const bool streams = can_stream(options) && !context.run().verify && !context.run().on_estimate &&
                       (options.method.empty() || options.method == "stream");
  if (!streams) return sum_of_board(collect(source, context), options, context);
  return {sum_of_stream(source, *options.mod, context), {"stream", ""}};
}

}  // namespace gridtally::light
