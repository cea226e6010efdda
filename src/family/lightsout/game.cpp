// From a board to its reduced system, and from the system's solutions back to presses.
//
// A game modulo the number of states is the same as a game modulo each of its prime powers, all at
// once. So the system is solved for each, the counts multiply, and the unknowns are remaindered.
//
// The solutions are any one of them plus the quiet patterns, which are the presses that change
// nothing. If there is none, a quiet pattern proves it.
//
// Time and memory: those of the dense system (system.cpp), and a pass over the board for each
// pattern of presses that is wanted.
#include "family/lightsout/game.hpp"

#include "arith/random.hpp"
#include "arith/remainders.hpp"
#include "family/lightsout/press.hpp"
#include "family/lightsout/puzzle.hpp"
#include "family/lightsout/sparse.hpp"

namespace gridtally::lightsout {
namespace {

bool goes_by_columns(const Lights& lights, System system) {
  return (lights.columns() > lights.rows()) != (system == System::kReducedAcross);
}

// As a check, each line also goes backwards, since a square may look the same by rows and by
// columns.
WideChase wide_chase(const Lights& lights, const Options& options, System system,
                     Context& context) {
  Grid<u32> order(lights.rows(), lights.columns());
  std::iota(order.values().begin(), order.values().end(), 0);
  if (goes_by_columns(lights, system)) order = transposed(order);
  if (system == System::kReducedAcross) order = mirrored(std::move(order));
  return {presses_reaching(lights, options, context), order.values()};
}

Reduction reduction_of(const Lights& lights, const Options& options, System system, bool turned,
                       Context& context) {
  if (system == System::kSparse) return {lights, Adjacency()};
  if (system == System::kEveryCell) return {lights, reached_from_each(lights, options, context)};
  if (options.any_reach) return {lights, wide_chase(lights, options, system, context)};
  const bool across = options.wrap != Wrap::kNone;
  const bool down = options.wrap == Wrap::kTorus;
  return {lights, options.reach, turned ? down : across, turned ? across : down};
}

// The unknowns modulo the number of states, from those modulo each of its prime powers.
Unknowns joined(std::vector<Unknowns> by_power, std::span<const PrimePower> powers,
                Workers& workers) {
  if (powers.size() == 1) return std::move(by_power[0]);
  std::vector<u64> moduli(powers.size());
  std::ranges::transform(powers, moduli.begin(), &PrimePower::value);
  const Remainders remainders(moduli, workers);
  std::vector<u64> residues(powers.size());
  Unknowns unknowns(by_power[0].size());
  for (std::size_t i = 0; i < unknowns.size(); ++i) {
    for (std::size_t p = 0; p < powers.size(); ++p) residues[p] = by_power[p][i];
    unknowns[i] = remainders.combine(residues).get_ui();
  }
  return unknowns;
}

}  // namespace

Game::Game(Lights lights, const Options& options, System system, Context& context)
    : lights_(std::move(lights)),
      options_(options),
      system_(system),
      context_(context),
      turned_(options.reach == Reach::kNeighbours && !options.any_reach &&
              (system == System::kReduced || system == System::kReducedAcross) &&
              goes_by_columns(lights_, system)),
      turned_lights_(turned_ ? transposed(lights_) : Lights()),
      reduction_(
          reduction_of(turned_ ? turned_lights_ : lights_, options, system, turned_, context)),
      powers_(factor(options.states)) {}

Cost Game::cost() const {
  constexpr double kBytesPerCell = 6;  // the lights, their transpose and the presses
  const Cost system =
      system_ == System::kSparse
          ? sparse_cost(Board::rectangle(lights_.rows(), lights_.columns()), options_)
          : system_cost(reduction_, options_.states);
  return {system.seconds + kSecondsPerLight * lights_.size(),
          system.bytes + kBytesPerCell * lights_.size() + reduction_.bytes() * context_.threads(),
          system.slack};
}

Cost Game::cost_with_fewest() {
  constexpr double kWorthSolving = 2;  // seconds that an estimate may take
  const Cost system = cost();
  if (system.seconds > kWorthSolving || !context_.affords(system))
    return {kUnknownTime, system.bytes};
  if (!solvable()) return system;
  return system.then(minimising_cost(lights_, generators(), options_.states, context_));
}

const std::vector<Solved>& Game::solved() {
  for (const PrimePower& power : std::span(powers_).subspan(solved_.size()))
    solved_.push_back(system_ == System::kSparse
                          ? solve_sparse(lights_, options_, power.prime, context_)
                          : solve_system(reduction_, power, context_));
  return solved_;
}

bool Game::solvable() {
  return std::ranges::all_of(solved(),
                             [](const Solved& one) { return one.particular.has_value(); });
}

std::vector<u32> Game::orders() {
  std::vector<u32> all;
  for (const Solved& one : solved()) all.insert(all.end(), one.orders.begin(), one.orders.end());
  return all;
}

mpz_class Game::solutions() {
  mpz_class count = solvable() ? 1 : 0;
  for (const u32 order : orders()) count *= order;
  return count;
}

Lights Game::quiet_pattern(std::span<const u32> times) {
  return presses_from(/*lit=*/false, [&](const Solved& one) {
    const std::span<const u32> own = times.first(one.orders.size());
    times = times.subspan(own.size());
    return one.kernel_element(own);
  });
}

// The presses that these unknowns fix. Asks for those of each prime power in turn.
Lights Game::presses_from(bool lit, const std::function<Unknowns(const Solved&)>& unknowns_of) {
  std::vector<Unknowns> by_power;
  for (const Solved& one : solved()) by_power.push_back(unknowns_of(one));
  const Unknowns unknowns = joined(std::move(by_power), powers_, context_);
  Lights presses;
  reduction_.residuals(unknowns, options_.states, lit, &presses);
  return turned_ ? transposed(presses) : std::move(presses);
}

void Game::prove_unsolvable() {
  const Stencil stencil = stencil_of(options_);
  if (stencil.is_mutual()) prove_reverse_unsolvable();
  // Only a drawing can be lopsided.
  Options turned = options_;
  turned.any_reach = {drawing_of(stencil.reversed())};
  Game(lights_, turned, system_, context_).prove_reverse_unsolvable();
}

// A press reaches a cell there just if that cell's press reaches it here. So no press there changes
// the sum of a quiet pattern times the states, and the board is unsolvable just if some such sum is
// not 0. Then it is not 0 for at least half of the patterns.
void Game::prove_reverse_unsolvable() {
  constexpr int kSingleGenerators = 8;  // are tried first, since they make the plainest proofs
  constexpr int kAttempts = 200;        // each random one fails with a chance of a half at most
  Random random(1);
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    std::vector<u32> times = orders();
    for (int i = 0; i < std::ssize(times); ++i)
      times[i] =
          attempt < kSingleGenerators ? static_cast<u32>(i == attempt) : random.below(times[i]);
    Lights quiet = quiet_pattern(times);
    Index sum = 0;
    for (Index i = 0; i < lights_.size(); ++i)
      sum += lights_[i] == kMissing ? 0 : lights_[i] * quiet[i];
    if (sum % options_.states == 0 || !clears(quiet, lights_, /*lit=*/false, options_, context_))
      continue;
    Unsolvable proof(fmt::format(
        "no solution: a quiet pattern of presses changes nothing{}, so no press changes "
        "the sum of pattern times state; that sum is {} modulo {}, not 0",
        stencil_of(options_).is_mutual() ? "" : " under the reach turned half round",
        sum % options_.states, options_.states));
    proof.quiet = std::move(quiet);
    throw std::move(proof);
  }
  throw VerifyFailed("the board seems unsolvable, and no quiet pattern shows it");
}

std::vector<Generator> Game::generators() {
  constexpr double kBytesPerEntry = 32;  // 16, and the slack of a growing vector
  const std::vector<u32> orders = this->orders();
  std::vector<Generator> kernel;
  double entries = 0;
  for (std::size_t g = 0; g < orders.size(); ++g) {
    context_.check();
    std::vector<u32> times(orders.size());
    times[g] = 1;
    const Lights quiet = quiet_pattern(times);
    kernel.push_back({orders[g]});
    for (Index i = 0; i < quiet.size(); ++i)
      if (quiet[i] > 0) kernel.back().presses.emplace_back(i, quiet[i]);
    entries += kernel.back().presses.size();
    context_.require_memory(kBytesPerEntry * entries, "the quiet patterns");
  }
  return kernel;
}

Solution Game::solve() {
  if (!solvable()) prove_unsolvable();
  Solution solution{presses_from(
      /*lit=*/true, [](const Solved& one) { return one.particular.value_or(Unknowns()); })};
  try {
    if (options_.fewest)
      solution.bound = minimise_presses(solution.presses, generators(), options_.states, context_);
  } catch (const OverLimit&) {
    // With no time to list the quiet patterns, the first solution is the best so far.
    if (!context_.out_of_time()) throw;
  }
  if (!clears(solution.presses, lights_, /*lit=*/true, options_, context_))
    throw VerifyFailed("the presses that were found do not clear the board");
  Index wanted = 0;
  for (Index i = 0; i < lights_.size(); ++i) {
    solution.total += std::max<int>(solution.presses[i], 0);
    wanted += lights_[i] > 0 ? options_.states - lights_[i] : 0;
  }
  // The lights need so many steps in all, and a press gives one to each cell that it reaches.
  const Index most_reached = options_.reach == Reach::kLines
                                 ? lights_.rows() + lights_.columns() - 1
                                 : stencil_of(options_).most_cells(lights_.size());
  solution.bound = std::max(solution.bound, ceil_div(wanted, most_reached));
  return solution;
}

}  // namespace gridtally::lightsout
