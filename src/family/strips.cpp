#include "family/strips.hpp"

#include "family/tile/count/function.hpp"

namespace gridtally {
namespace {

automata::Strip strip_of(const BoardPattern& pattern, const Counter& counter, Context& context) {
  const std::optional<int> side = pattern.growing_side();
  if (!side) throw BadInput("a generating function needs a fixed width");
  return counter.strip([pattern](Index length) { return pattern.of_length(length); }, *side,
                       context);
}

}  // namespace

Stream<tile::Term> terms_of(const Strips& strips, Index from, Index to, Modulus mod,
                            const std::shared_ptr<Context>& context) {
  const BoardPattern::Side side = strips.pattern.sides()[strips.pattern.growing_side().value_or(0)];
  return [=, n = from, counts = std::shared_ptr<sweep::LongCounts>(),
          room = Index{0}]() mutable -> std::optional<tile::Term> {
    if (n > to) return {};
    const Board board = strips.pattern.at(n);
    const Index length = side.at(n);
    // A board that is shorter than it is wide is better swept another way.
    if (!strips.periodic || length < sweep::LongCounts::shortest(*strips.periodic) ||
        length * length < count_open(board))
      return tile::Term{n++, strips.count(board)};
    // A model is made for so far ahead, and no farther, since the last n may never be reached.
    constexpr Index kAhead = 8;
    if (length > room) {
      room = std::min(kAhead * length, side.at(to));
      counts = std::make_shared<sweep::LongCounts>(*strips.periodic, room, mod, *context);
    }
    return tile::Term{n++, {counts->count(length), {"sweep", ""}}};
  };
}

// With many states, a dense sweep for each length is quicker than one sorted sweep for all.
Stream<tile::Term> terms_of(const BoardPattern& pattern, const Counter& counter, Index from,
                            Index to, Modulus mod, const Run& run) {
  constexpr double kManyStates = 1e4;
  const auto context = std::make_shared<Context>(run);
  Strips strips{
      pattern, {}, [counter, run](const Board& board) { return counter.count(board, run); }};
  try {
    if (const automata::Strip strip = strip_of(pattern, counter, *context);
        !run.verify && strip.states < kManyStates)
      strips.periodic = automata::periodic_of(strip);
  } catch (const BadInput&) {
    strips.periodic.reset();  // the boards are counted one by one, and any fault shows there
  }
  return terms_of(strips, from, to, mod, context);
}

tile::GeneratingFunction function_of(const BoardPattern& pattern, const Counter& counter,
                                     const Run& run) {
  const auto context = std::make_shared<Context>(run);
  const sweep::Periodic periodic = automata::periodic_of(strip_of(pattern, counter, *context));
  context->admit("sweep", {kUnknownTime});
  std::vector<mpz_class> terms(2 * sweep::proven_order(periodic, *context));
  Run plain = run;
  plain.verify = false;
  plain.on_estimate = {};
  const auto count = [&](const Board& board) { return counter.count(board, plain); };
  const Stream<tile::Term> next =
      terms_of({pattern, periodic, count}, 0, std::ssize(terms) - 1, {}, context);
  while (std::optional<tile::Term> term = next()) terms[term->n] = std::move(term->count.value);
  const auto check = [&](Index n, const mpz_class& predicted) {
    const Count counted = count(pattern.at(n));
    if (counted.value != predicted) throw VerifyFailed("the next term is not as predicted");
    return counted.route.method;
  };
  return tile::function_of(terms, check, *context);
}

void add_strip(automata::Question& question, const Board& board, const Counter& counter,
               Context& context) {
  if (!board.is_rectangle() || !question.mod) return;
  const bool is_upright = board.rows() >= board.columns();
  const auto of_length = [=](Index length) {
    return is_upright ? Board::rectangle(length, board.columns())
                      : Board::rectangle(board.rows(), length);
  };
  question.length = std::max(board.rows(), board.columns());
  try {
    question.strip = counter.strip(of_length, is_upright ? 0 : 1, context);
  } catch (const BadInput&) {
    question.strip.reset();
  }
}

}  // namespace gridtally
