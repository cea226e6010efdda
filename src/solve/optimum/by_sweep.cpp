// Sweeps of growing breadth. A state carries its excess under the prices, so that states which have
// covered different items compare fairly, and it is dropped once it cannot beat the best. Narrow
// sweeps find good solutions, and those let a wide one drop most of its states.
#include "solve/optimum/by_sweep.hpp"

#include "solve/optimum/solvers.hpp"

#include <algorithm>
#include <optional>

namespace gridtally::cover {
namespace {

// An option has a move for each way in which its items can stand, so one step may have very many.
sweep::Rule metered(sweep::Rule rule, double seconds_left, const Context& context) {
  constexpr double kSecondsPerMove = 3e-7;
  rule.moves = [moves_of = std::move(rule.moves), seconds_left, &context](Index step,
                                                                          bool prune) mutable {
    context.check();
    std::vector<sweep::Move> moves = moves_of(step, prune);
    seconds_left -= kSecondsPerMove * static_cast<double>(moves.size());
    if (seconds_left < 0) throw CheapestSweep::TooSlow();
    return moves;
  };
  return rule;
}

class WideningSweeps final : public Solver {
 public:
  explicit WideningSweeps(Minimisation& problem) : problem_(problem) {}

  bool work(double seconds) override {
    constexpr double kWidest = 1e15;
    // Round a larger option there are so many dead ends that listing them does not pay.
    constexpr Index kLargestPruned = 8;
    const Cover& cover = problem_.cover;
    if (seconds < CheapestSweep::seconds_to_compile(cover)) return true;
    const bool prune = std::ssize(cover.options.targets) <= kLargestPruned * cover.options.size();
    try {
      if (!sweep_) sweep_.emplace(cover, problem_.order, prune, problem_.context, seconds);
    } catch (const CheapestSweep::TooSlow&) {
      return true;  // a longer turn may do
    }
    const Prices& prices = problem_.prices;
    const double breadth = std::min(1 + seconds / sweep_->seconds_per_breadth(), kWidest);
    auto result = sweep_->run(prices.excess, {.ceiling = prices.excess_at(problem_.ceiling()),
                                              .breadth = static_cast<Index>(breadth)});
    if (result.path) problem_.offer(std::move(*result.path));
    problem_.raise_bound(prices.cost_with(result.bound));
    return true;
  }

 private:
  Minimisation& problem_;
  std::optional<CheapestSweep> sweep_;
};

}  // namespace

CheapestSweep::CheapestSweep(Cover cover, const Order& order, bool prune, Context& context,
                             double most_seconds)
    : rule_(std::move(cover), order),
      metered_(metered(rule_.for_sweep(), most_seconds, context)),
      sweep_(
          metered_, prune, [this](const sweep::Outcome& outcome) { return rule_.accepts(outcome); },
          context) {}

std::unique_ptr<Solver> sweep_solver(Minimisation& problem) {
  return std::make_unique<WideningSweeps>(problem);
}

}  // namespace gridtally::cover
