// The bound from the linear relaxation, where prices on the exact items alone would miss much of
// it: in a covering, or where options exclude each other.
#include "solve/optimum/solvers.hpp"

#include <algorithm>
#include <cmath>

namespace gridtally::cover {
namespace {

// In a covering so many options overlap that it is best to scale each price by the worst of them.
std::vector<float> scaled_to_fit(const FlatCover& flat, std::span<const i32> costs,
                                 std::vector<float> guesses) {
  std::vector<float> factors(costs.size(), 1);
  for (u32 option = 0; option < costs.size(); ++option) {
    float paid = 0;
    for (const u32 item : flat.options[option]) paid += guesses[item];
    const auto cost = static_cast<float>(costs[option]);
    if (paid > cost) factors[option] = cost / paid;
  }
  for (u32 item = 0; item < flat.size(); ++item) {
    float least = 1;
    for (const u32 option : flat.meeting[item]) least = std::min(least, factors[option]);
    guesses[item] *= least;
  }
  return guesses;
}

class RelaxationSolver final : public Solver {
 public:
  explicit RelaxationSolver(Minimisation& problem)
      : problem_(problem),
        flat_(problem.flat),
        program_{flat_.options, flat_.ranges, problem.costs.of_option} {}

  bool work(double seconds) override {
    constexpr Index kLeastIdleRounds = 25;
    if (rounds_ == 0 && !is_needed()) return false;
    const double seconds_per_round = kStepsPerRound * Relaxation::seconds_per_step(program_);
    // The first round is never put off, so that even a short run has a bound.
    for (seconds_left_ += seconds; !problem_.is_settled() && (rounds_ == 0 || seconds_left_ > 0);
         seconds_left_ -= seconds_per_round) {
      const i64 before = problem_.bound();
      run_round();
      if (problem_.bound() > before) last_gain_ = rounds_;
      if (rounds_ > 2 * last_gain_ + kLeastIdleRounds) return false;
    }
    return true;
  }

 private:
  static constexpr int kStepsPerRound = 40;

  bool is_needed() const {
    for (u32 item = 0; item < flat_.first_supply; ++item)
      if (!flat_.is_exact(item) && !flat_.meeting[item].empty()) return true;
    return false;
  }

  void run_round() {
    ++rounds_;
    relaxation_.values.resize(program_.costs.size());
    relaxation_.prices.resize(program_.ranges.size());
    relaxation_.improve(program_, kStepsPerRound, HUGE_VAL, pace_);
    raise_bound_by(relaxation_.prices);
    if (flat_.is_covering())
      raise_bound_by(scaled_to_fit(flat_, program_.costs, relaxation_.prices));
  }

  void raise_bound_by(std::span<const float> guesses) {
    const i64 bound = levelled_prices(flat_, program_.costs, guesses).bound();
    problem_.raise_bound(ceil_div(std::max<i64>(bound, 0), Prices::kScale));
  }

  Minimisation& problem_;
  const FlatCover& flat_;
  LinearProgram program_;
  Relaxation relaxation_;
  Pace pace_{problem_.context};
  double seconds_left_ = 0;
  Index rounds_ = 0, last_gain_ = 0;
};

}  // namespace

std::unique_ptr<Solver> relaxation_solver(Minimisation& problem) {
  return std::make_unique<RelaxationSolver>(problem);
}

}  // namespace gridtally::cover
