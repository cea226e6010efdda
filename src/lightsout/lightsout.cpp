#include <gridtally/lightsout.hpp>

#include "arith/modular.hpp"
#include "arith/random.hpp"
#include "lightsout/fewest.hpp"
#include "lightsout/polynomial.hpp"
#include "lightsout/press.hpp"
#include "lightsout/system.hpp"

namespace gridtally::lightsout {
namespace {

std::string reduction_name(const Options& options) {
  return options.reach == Reach::kLines ? "segments" : "chase";
}

void require_valid(const Options& options) {
  gridtally::require_valid(options.mod);
  if (options.states < 2 || options.states > INT16_MAX)
    throw BadInput("the number of states must be from 2 to 32767");
  require_known_method(options.method, {"chase", "segments", "polynomial"});
}

Lights lights_of(const Puzzle& puzzle, const Options& options, Context& context) {
  if (const Lights* given = std::get_if<Lights>(&puzzle)) {
    if (given->size() == 0) throw BadInput("the board is empty");
    for (Index i = 0; i < given->size(); ++i)
      if ((*given)[i] < kMissing || (*given)[i] >= options.states)
        fail<BadInput>("{}: the state {} is not below {}; --states sets their number",
                       describe(cell_at(*given, i)), (*given)[i], options.states);
    return *given;
  }
  const Board& board = std::get<Board>(puzzle);
  context.require_memory(8 * area(board), "the board");
  Lights lights(board.rows(), board.columns(), 1);
  for (Index i = 0; i < lights.size() && !board.is_rectangle(); ++i)
    lights[i] = board.open(i / board.columns(), i % board.columns()) ? 1 : kMissing;
  return lights;
}

// The reduced system, solved modulo each prime power of the number of states.
class Game {
 public:
  Game(const Lights& lights, const Options& options, bool detour, Context& context)
      : states_(options.states),
        turned_(options.reach == Reach::kNeighbours &&
                (lights.columns() > lights.rows()) != detour),
        tall_(turned_ ? transposed(lights) : Lights()),
        reduction_(turned_ ? tall_ : lights, options.reach,
                   turned_ ? options.wrap == Wrap::kTorus : options.wrap != Wrap::kNone,
                   turned_ ? options.wrap != Wrap::kNone : options.wrap == Wrap::kTorus),
        powers_(factor(states_)) {
    if (!options.method.empty() && options.method != reduction_name(options))
      fail<BadInput>("method {} does not apply here", options.method);
    const Estimate cost = system_cost(reduction_, states_);
    if (!options.fewest || !context.run().on_estimate)
      context.admit({reduction_name(options), cost.seconds + 2e-8 * lights.size(),
                     cost.bytes + 6.0 * lights.size()},
                    "fewer missing cells would help");
    for (const PrimePower& power : powers_)
      parts_.push_back(solve_system(reduction_, power, context));
  }

  bool solvable() const {
    return std::ranges::all_of(parts_,
                               [](const Solved& part) { return part.particular.has_value(); });
  }
  std::vector<u32> orders() const {
    std::vector<u32> all;
    for (const Solved& part : parts_) all.insert(all.end(), part.orders.begin(), part.orders.end());
    return all;
  }
  Lights solution() const {
    return expand(true, [](const Solved& part) { return part.particular.value_or(Unknowns()); });
  }
  Lights quiet_pattern(std::span<const u32> times) const {
    return expand(false, [&](const Solved& part) {
      return part.kernel_element(
          std::exchange(times, times.subspan(part.orders.size())).first(part.orders.size()));
    });
  }

 private:
  Lights expand(bool lit, const std::function<Unknowns(const Solved&)>& unknowns_of) const {
    Unknowns unknowns(reduction_.size());
    for (std::size_t p = 0; p < parts_.size(); ++p) {
      const u64 rest = states_ / powers_[p].value,
                unit = rest * Residues(powers_[p].value).inverse(rest % powers_[p].value);
      const Unknowns part = unknowns_of(parts_[p]);
      for (std::size_t i = 0; i < part.size(); ++i)
        unknowns[i] = (unknowns[i] + unit * part[i]) % states_;
    }
    Lights presses;
    reduction_.residuals(unknowns, states_, lit, &presses);
    return turned_ ? transposed(presses) : std::move(presses);
  }

  int states_;
  bool turned_;
  Lights tall_;
  Reduction reduction_;
  std::vector<PrimePower> powers_;
  std::vector<Solved> parts_;
};

// The matrix is symmetric, so some quiet pattern shows it; at least half of them do.
[[noreturn]] void prove_unsolvable(const Game& game, const Lights& lights, const Options& options,
                                   Context& context) {
  Random random(1);
  for (int attempt = 0; attempt < 200; ++attempt) {
    std::vector<u32> times = game.orders();
    for (int i = 0; i < std::ssize(times); ++i)
      times[i] = attempt < 8 ? static_cast<u32>(i == attempt) : random.below(times[i]);
    Lights quiet = game.quiet_pattern(times);
    Index sum = 0;
    for (Index i = 0; i < lights.size(); ++i)
      sum += lights[i] == kMissing ? 0 : lights[i] * quiet[i];
    if (sum % options.states == 0 || !clears(quiet, lights, false, options, context)) continue;
    Unsolvable proof(
        fmt::format("no solution: a quiet pattern of presses changes nothing, so no press changes "
                    "the sum of pattern times state; that sum is {} modulo {}, not 0",
                    sum % options.states, options.states));
    proof.quiet = std::move(quiet);
    throw std::move(proof);
  }
  throw VerifyFailed("the board seems unsolvable, and no quiet pattern shows it");
}

std::vector<Generator> generators_of(const Game& game, Context& context) {
  const std::vector<u32> orders = game.orders();
  std::vector<Generator> kernel;
  double entries = 0;
  for (std::size_t g = 0; g < orders.size() && !context.out_of_time(); ++g) {
    std::vector<u32> times(orders.size());
    times[g] = 1;
    const Lights quiet = game.quiet_pattern(times);
    kernel.push_back({orders[g]});
    for (Index i = 0; i < quiet.size(); ++i)
      if (quiet[i] > 0) kernel.back().presses.emplace_back(i, quiet[i]);
    context.require_memory(32 * (entries += kernel.back().presses.size()), "the quiet patterns");
  }
  context.check();
  return kernel;
}

Solution solve_game(const Lights& lights, const Options& options, bool detour, Context& context) {
  const Game game(lights, options, detour, context);
  if (!game.solvable()) prove_unsolvable(game, lights, options, context);
  Solution solution{game.solution(), 0, 0, {reduction_name(options), ""}};
  if (options.fewest)
    solution.bound =
        minimise_presses(solution.presses, generators_of(game, context), options.states, context);
  if (!clears(solution.presses, lights, true, options, context))
    throw VerifyFailed("the presses that were found do not clear the board");
  Index wanted = 0;
  for (Index i = 0; i < lights.size(); ++i)
    solution.total += std::max<int>(solution.presses[i], 0),
        wanted += lights[i] > 0 ? options.states - lights[i] : 0;
  solution.bound = std::max(
      solution.bound,
      ceil_div(wanted, options.reach == Reach::kLines ? lights.rows() + lights.columns() - 1 : 5));
  return solution;
}

bool is_full(const Puzzle& puzzle) {
  const Lights* lights = std::get_if<Lights>(&puzzle);
  return lights == nullptr ? std::get<Board>(puzzle).is_rectangle()
                           : std::ranges::count(lights->values(), kMissing) == 0;
}

// The number of solutions, or with `dimension` the nullity.
Count measure(const Puzzle& puzzle, const Options& options, bool dimension, const Run& run) {
  Context context(run);
  require_valid(options);
  if (dimension && !is_prime(options.states))
    throw BadInput("the nullity needs a prime number of states; lightsout count takes any");
  const Board size = std::visit(
      [](const auto& grid) { return Board::rectangle(grid.rows(), grid.columns()); }, puzzle);
  const auto by_game = [&](bool detour) -> mpz_class {
    Options plain = options;
    plain.fewest = false;
    if (plain.method == "polynomial") plain.method.clear();
    const Lights lights = lights_of(puzzle, plain, context);
    const Game game(lights, plain, detour, context);
    const std::vector<u32> orders = game.orders();
    if (dimension) return orders.size();
    return std::accumulate(orders.begin(), orders.end(), mpz_class(game.solvable() ? 1 : 0),
                           std::multiplies<mpz_class>());
  };
  // With two states, all on is always solvable.
  const bool has_polynomial = options.reach == Reach::kNeighbours && is_full(puzzle) &&
                              (dimension || (options.states == 2 && puzzle.index() == 0));
  const auto by_polynomial = [&]() -> mpz_class {
    context.admit(polynomial_cost(size));
    const Index nullity = nullity_by_polynomials(size, options.wrap, options.states, context);
    return dimension ? mpz_class(nullity) : mpz_class(1) << nullity;
  };
  if (options.method == "polynomial" && !has_polynomial)
    throw BadInput(
        "method polynomial needs neighbours on a full rectangle; for a count, all on with two "
        "states");
  const bool polynomial =
      has_polynomial && (options.method.empty() || options.method == "polynomial");
  Count count{polynomial ? by_polynomial() : by_game(false),
              {polynomial ? "polynomial" : reduction_name(options), ""}};
  if (run.verify) {
    const bool has_detour = options.reach == Reach::kNeighbours;
    count.route.verified_by = polynomial       ? "chase"
                              : has_polynomial ? "polynomial"
                              : has_detour     ? "chase across the board"
                                               : "segments again";
    if ((has_polynomial && !polynomial ? by_polynomial() : by_game(!polynomial)) != count.value)
      fail<VerifyFailed>("{} disagrees", count.route.verified_by);
  }
  if (!dimension) count.value = reduced(count.value, options.mod);
  return count;
}

}  // namespace

Solution solve(const Puzzle& puzzle, const Options& options, const Run& run) {
  Context context(run);
  require_valid(options);
  const Lights lights = lights_of(puzzle, options, context);
  Solution solution = solve_game(lights, options, false, context);
  if (!run.verify) return solution;
  solution.route.verified_by = "pressing";
  if (options.fewest && solution.bound == solution.total) {
    const Solution second = solve_game(lights, options, true, context);
    if (second.total < solution.total || second.bound > solution.total)
      throw VerifyFailed("a second search has another minimum");
    if (second.bound == second.total) solution.route.verified_by = "pressing, and a second search";
  }
  return solution;
}

Count count(const Puzzle& puzzle, const Options& options, const Run& run) {
  return measure(puzzle, options, false, run);
}

Count nullity(const Puzzle& puzzle, const Options& options, const Run& run) {
  return measure(puzzle, options, true, run);
}

}  // namespace gridtally::lightsout
