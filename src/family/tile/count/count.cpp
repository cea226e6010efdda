#include "family/tile/count/count.hpp"

#include "arith/modular.hpp"
#include "family/tile/simplify.hpp"
#include "family/tile/symmetry.hpp"
#include "model/burnside.hpp"
#include "run/snapshot/pinned.hpp"
#include "text/tokens.hpp"

namespace gridtally::tile {
namespace {

constexpr u64 kSecondPrime = 1'000'000'007;

// The methods made the weights whole. This takes a factor out again, so many times.
void divide_by_power(Count& count, const mpz_class& factor, u64 times, Modulus mod) {
  if (factor == 1) return;
  if (mod) {
    const Residues ring(*mod);
    const u64 inverse = ring.inverse(residue(factor, *mod));
    count.value = ring.multiply(count.value.get_ui(), ring.power(inverse, times));
    return;
  }
  mpz_class power;
  mpz_pow_ui(power.get_mpz_t(), factor.get_mpz_t(), times);
  mpq_class total(count.value, count.denominator * power);
  total.canonicalize();
  count.value = total.get_num();
  count.denominator = total.get_den();
}

// With room for its decimal digits.
mpz_class printable_power(const mpz_class& base, const mpz_class& times, Modulus mod,
                          const Context& context) {
  if (!mod && base != 1)
    context.require_memory(times.get_d() * bit_length(base), "the count", "a modulus would help");
  return power_of(base, times, mod);
}

mpz_class any_denominator(const Problem& problem) {
  return problem.weights.denominator * problem.cell_denominator;
}

// With its board cropped, where nothing depends on the edges.
Problem problem_of(const Board& board, const Options& options, Context& context) {
  const bool names_cells = options.weights || Laid::is_needed(options);
  return {!names_cells && options.wrap == Wrap::kNone ? cropped(board, context) : board, options};
}

void open_checkpoint(const Problem& problem, const std::string& method, Context& context) {
  context.open_checkpoint([&](Writer& out) {
    identify(problem, out);
    out.list(method);
  });
}

// For a count that is 0 modulo its modulus. A large prime nearly always tells, at the same cost.
bool has_a_tiling(Problem problem, const Context& context) {
  Run aside = context.run();
  aside.verify = false;
  Context own(aside);
  problem.distinct = Group::kNone;
  problem.tallied.reset();
  for (Kind& kind : problem.kinds) kind.weight = sgn(kind.weight);
  for (const Modulus mod : {Modulus(kCheckPrime), Modulus(kSecondPrime), Modulus()}) {
    problem.mod = mod;
    if (count_tilings(problem, "", own).value != 0) return true;
  }
  return false;
}

// A symmetry that turns the piece into another would move a tiling from one line to another.
void warn_of_smaller_group(Problem problem, const std::string& piece, const Context& context) {
  const std::size_t kept = symmetries_of(problem).size();
  problem.tallied.reset();
  if (const std::size_t all = symmetries_of(problem).size(); kept < all)
    context.warn(fmt::format(
        "only {} of the {} symmetries keep the piece {}, so these lines count tilings up to those "
        "alone, and may add up to more than the number of distinct tilings",
        kept, all, in_quotes(piece)));
}

}  // namespace

CountJob::CountJob(const Problem& whole, std::string_view method, Context& context)
    : context_(context), mod_(whole.mod) {
  // A snapshot that has chosen a method counts the question as it was asked, and so does a named
  // method.
  std::string role = pinned::kMethod;
  Problem asked = whole;
  const Checkpoint* const checkpoint = context.checkpoint();
  if (method.empty() && !context.resumes_format_1() && !(checkpoint && checkpoint->recall(role))) {
    if (std::optional<Problem> flat = in_a_plane(asked)) asked = std::move(*flat);
    if (asked.kinds.size() == 1 && asked.has_piece_weights() && asked.kinds[0].weight > 0) {
      common_weight_ = asked.whole_weight(asked.kinds[0]);
      pieces_ = count_open(asked.board) / asked.kinds[0].size();
      asked.kinds[0].weight = 1;
      asked.cell_denominator = 1;
    }
    if (pieces_ != 0 || asked.board.lattice() != whole.board.lattice())
      role = pinned::kPlainerMethod;
  }
  Problem problem = simplified(asked);
  if (context.resumes_format_1()) {
    problem = asked;
  } else if (problem.tallied && problem.kinds.size() == 1) {
    if (const mpz_class pieces = count_open(problem.board) / problem.kinds[0].size();
        pieces.fits_slong_p()) {
      settled_tally_ = pieces.get_si();
      problem.tallied.reset();
    }
  }

  is_tallied_ = problem.tallied.has_value();
  std::vector<int> symmetries = symmetries_of(asked);
  if (symmetries.size() > 1 && problem.area_fault(count_open(problem.board))) symmetries = {0};
  symmetries_ = std::ssize(symmetries);
  problem.mod = cover::modulus_for_mean(mod_, symmetries_);

  const bool by_cover = method == "search" || method == "sweep";
  for (const int symmetry : symmetries) {
    problem.symmetry = symmetry;
    if (symmetry == 0)
      add_part(problem, method, role);
    else
      add_part(problem, by_cover ? method : "", pinned::method_of_symmetry(role, symmetry));
  }
}

void CountJob::add_part(const Problem& problem, std::string_view method, const std::string& role) {
  // A snapshot of format 2 may say that its sweep has outgrown the memory.
  const Checkpoint* const checkpoint = context_.checkpoint();
  if (checkpoint != nullptr && checkpoint->recall(pinned::gave_way(role)))
    method = problem.limited() ? "search" : "primes";
  parts_.emplace_back(count_ladder(), problem, method, context_, role);
}

Cost CountJob::cost(bool closely) {
  Cost total;
  for (auto& part : parts_) total = total.then(part.cost(closely));
  return total;
}

Distribution CountJob::run() {
  if (parts_.size() > 1 && context_.wants_estimate()) context_.report(method(), cost(true));
  Tally sums;
  std::vector<std::string> checks;
  for (auto& part : parts_) {
    auto [tally, route] = part.run();
    for (auto& [k, count] : tally) sums[k + settled_tally_] += count;
    if (std::ranges::count(checks, route.verified_by) == 0) checks.push_back(route.verified_by);
  }
  const bool all_checked = std::ranges::count(checks, "") == 0;
  Tally counts = cover::mean_over(symmetries_, std::move(sums), mod_);
  for (auto& [k, count] : counts)
    if (count != 0) count *= printable_power(common_weight_, pieces_, mod_, context_);
  return {reduced(std::move(counts), mod_),
          {std::string(method()), all_checked ? fmt::to_string(fmt::join(checks, ", and ")) : ""}};
}

Count count_tilings(const Problem& asked, std::string_view method, Context& context) {
  if (asked.mod && gcd(any_denominator(asked), mpz_class(*asked.mod)) != 1)
    fail<BadInput>("{} a denominator that shares a factor with the modulus",
                   gcd(asked.cell_denominator, mpz_class(*asked.mod)) != 1 ? "a piece's weight has"
                                                                           : "the weights have");
  Distribution all = CountJob(asked, method, context).run();
  Count count{std::move(all.counts[0]), all.route};
  if (any_denominator(asked) == 1 || count.value == 0) return count;
  const mpz_class cells = count_open(asked.board);
  if (!cells.fits_ulong_p()) throw OverLimit("with fractions as weights, the limit is 2^64 cells");
  divide_by_power(count, asked.weights.denominator, cells.get_ui() / 2, asked.mod);
  divide_by_power(count, asked.cell_denominator, cells.get_ui(), asked.mod);
  return count;
}

Count count(const Board& board, const Options& options, const Run& run) {
  Context context(run);
  const Problem problem = problem_of(board, options, context);
  open_checkpoint(problem, options.method, context);
  return count_tilings(problem, options.method, context);
}

Distribution count_by(const Board& board, const std::string& piece, const Options& options,
                      const Run& run) {
  Context context(run);
  Problem problem = problem_of(board, options, context);
  if (problem.weighted) throw BadInput("a count by a piece does not go with weights");
  if (problem.cell_denominator != 1)
    throw BadInput("a count by a piece takes only whole numbers as a piece's weight");
  problem.tallied = kind_named(problem.kinds, piece, options, board.lattice());
  warn_of_smaller_group(problem, piece, context);
  open_checkpoint(problem, options.method, context);
  CountJob job(problem, options.method, context);
  Distribution all = job.run();
  if (job.is_tallied() || all.counts.begin()->second != 0) return all;
  if (!problem.mod || !has_a_tiling(problem, context)) all.counts.clear();
  return all;
}

}  // namespace gridtally::tile
