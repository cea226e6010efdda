// The width of a frontier says little here. A further bit multiplies the states by 1.57 for
// neighbours, and by far less for a long reach, whose bits come in blots. The factor also differs
// from course to course.
//
// So each course is tried on ever larger windows of the network. The last two tell what a bit
// multiplies the states by, and the widths of the whole then give its states.
#include "family/light/plan.hpp"

#include "base/tuning.hpp"
#include "solve/order/order.hpp"

namespace gridtally::light {
namespace {

constexpr double kUsualGrowth = 1.55;

struct Forecast {
  Course course = Course::kRows;
  long double states = HUGE_VALL, most_states = 0;
  double slack = 1;
  double growth = kUsualGrowth;
  Index widest = 0;
};

// One course on one window.
struct Trial {
  cover::Cover cover;
  Index widest = 0;
  double states = 0, most_states = 0;
};

long double power(long double growth, Index bits) { return std::pow(growth, bits); }

cover::Load load_at(cover::Cover& cover, double growth) {
  cover.growth = growth;
  return cover::load_of(cover, cover.orders[0]);
}

// The sites of a square about the middle site, moved so as to lie within the network's bounds.
std::vector<u32> sites_in_window(const Network& network, Index side) {
  const auto [left, right] = std::ranges::minmax(network.sites, {}, &Cell::column);
  const Cell middle = network.sites[network.sites.size() / 2];
  const auto start = [&](Index centre, Index least, Index most) {
    return std::max(least, std::min(centre - side / 2, most + 1 - side));
  };
  const Cell corner{start(middle.row, network.sites.front().row, network.sites.back().row),
                    start(middle.column, left.column, right.column)};
  std::vector<u32> inside;
  for (u32 site = 0; site < network.sites.size(); ++site) {
    const Cell at = network.sites[site] - corner;
    if (std::min(at.row, at.column) >= 0 && std::max(at.row, at.column) < side)
      inside.push_back(site);
  }
  return inside;
}

// Nothing if it takes more states than that. It is no part of the run's checkpoint or ranks.
std::optional<Trial> try_course(const Network& window, Course course, double most_states,
                                Context& context) {
  constexpr Index kWidest = sweep::kMostBits - 1;
  constexpr double kStatesLikeAStep = 300;  // which is what it takes to compile one
  Trial trial{cover_for_sweep(window)};
  trial.cover.orders = {order_along(window, course)};
  trial.widest = load_at(trial.cover, 1).widest;
  if (trial.widest + std::ssize(window.dark) / 2 > kWidest) return {};
  const cover::Rule rule(trial.cover, trial.cover.orders[0]);
  sweep::Sweep sweep(rule.for_sweep(), kCheckPrime, context);
  while (sweep.position() < rule.for_sweep().steps) {
    sweep.step();
    trial.states += sweep.states();
    trial.most_states = std::max<double>(trial.most_states, sweep.states());
    if (trial.states + kStatesLikeAStep * sweep.position() > most_states) return {};
  }
  return trial;
}

// The windows that one course has been tried on so far.
class Scout {
 public:
  Scout(const Network& network, Course course) : network_(network), course_(course) {}

  // Goes on to larger windows, while the next is likely to take no more states than this.
  void widen(double most_states, Context& context) {
    while (!is_whole_ && next_states() <= most_states) {
      const std::vector<u32> sites = sites_in_window(network_, side_ + 1);
      auto trial = try_course(within(network_, sites), course_, 4 * most_states, context);
      if (!trial) return;
      trials_.push_back(std::move(*trial));
      is_whole_ = sites.size() == network_.sites.size();
      // A strip is seen across by now, and only the length of the window still grows.
      const bool is_strip = std::ssize(sites) < side_ * side_ / 4;
      side_ += is_strip ? side_ / 2 + 1 : 1;
    }
  }

  // `whole` has this course as its order.
  Forecast forecast(cover::Cover& whole) {
    const double growth = this->growth();
    const cover::Load load = load_at(whole, growth);
    Forecast found{course_, load.states, power(growth, load.widest)};
    found.growth = growth;
    if (!trials_.empty() && trials_.back().states > 0) {
      Trial& last = trials_.back();
      found.states *= last.states / load_at(last.cover, growth).states;
      found.most_states *= last.most_states / power(growth, last.widest);
    }
    // Half of what lies beyond the windows is in doubt.
    const long double seen = trials_.empty() ? 1 : std::max(trials_.back().most_states, 1.0);
    found.slack = std::clamp<long double>(2 * std::sqrt(found.most_states / seen), 2, 1e100);
    return found;
  }

 private:
  double next_states() const {
    if (trials_.size() < 2) return 0;
    const double last = trials_.back().states;
    return last * std::max(1.0, last / (1 + trials_.end()[-2].states));
  }

  // Odd and even windows may differ in kind, so the one before the last is passed over.
  double growth() const {
    for (Index i = std::ssize(trials_) - 3; i >= 0; --i) {
      const Trial &narrow = trials_[i], &wide = trials_.back();
      if (narrow.widest >= wide.widest || narrow.most_states == 0) continue;
      const double each =
          std::pow(wide.most_states / narrow.most_states, 1.0 / (wide.widest - narrow.widest));
      return std::clamp(each, 1.01, 2.0);
    }
    return kUsualGrowth;
  }

  const Network& network_;
  Course course_;
  Index side_ = 1;
  bool is_whole_ = false;
  std::vector<Trial> trials_;
};

Forecast guessed_forecast(const Network& network, cover::Cover& cover) {
  constexpr double kSlack = 100;
  Forecast best;
  for (const Course course : std::span(kCourses).first(network.geometry ? 3 : 2)) {
    cover.orders = {order_along(network, course)};
    const cover::Load load = load_at(cover, kUsualGrowth);
    if (load.states < best.states)
      best = {course, load.states,  power(kUsualGrowth, load.widest),
              kSlack, kUsualGrowth, load.widest};
  }
  return best;
}

// A diagonal course has a higher peak, which takes more memory and misses the caches.
long double burden_of(const Forecast& forecast) {
  constexpr double kStepsAtThePeak = 20;
  return forecast.states + kStepsAtThePeak * forecast.most_states;
}

// The trials grow until they have taken a small share of what the best course will. A course that
// is far behind drops out.
Forecast measured_forecast(const Network& network, cover::Cover& cover, bool closely,
                           Context& context) {
  constexpr double kFirstStates = 1e4, kWidening = 8, kFarBehind = 4, kHopelessStates = 1e20;
  const double share = closely ? 0.05 : 0.001, least_states = closely ? 6e6 : 0,
               last_states = closely ? 5e7 : 6e6;
  std::vector<Scout> scouts;
  scouts.reserve(kCourses.size());
  for (const Course course : kCourses) scouts.emplace_back(network, course);
  std::vector<Forecast> forecasts(kCourses.size());
  for (double states = kFirstStates;; states *= kWidening) {
    const long double least = std::ranges::min(forecasts, {}, &Forecast::states).states;
    for (std::size_t i = 0; i < scouts.size(); ++i) {
      if (forecasts[i].states > kFarBehind * least) {
        forecasts[i].states = HUGE_VALL;
        continue;
      }
      scouts[i].widen(states, context);
      cover.orders = {order_along(network, kCourses[i])};
      forecasts[i] = scouts[i].forecast(cover);
    }
    const Forecast best = std::ranges::min(forecasts, {}, burden_of);
    const long double worthwhile =
        std::clamp<long double>(share * best.states, least_states, last_states);
    if (states * kWidening > worthwhile || best.states / best.slack > kHopelessStates) return best;
  }
}

// Round walls, some order may be far narrower than any course. The search for it is quadratic both
// in the sites and in their reach.
bool suits_a_beam(const Network& network) {
  constexpr double kMostLinks = 30'000, kFullestBox = 0.85;
  const auto [left, right] = std::ranges::minmax(network.sites, {}, &Cell::column);
  const double box = (right.column - left.column + 1.0) *
                     (network.sites.back().row - network.sites.front().row + 1);
  return network.lights.targets.size() + network.clashes.targets.size() <= kMostLinks &&
         network.sites.size() < kFullestBox * box;
}

// Of a state, with its key.
double words_of(const Plan& plan, const Counting& question) {
  const bool is_sparse = question.options.apart || question.keep() != sweep::Keep::kAll;
  const double sites_per_word = is_sparse ? 160 : 64;
  return 1 + (question.options.mod ? 1 : std::ceil(plan.order.size() / sites_per_word));
}

double tallies_of(const Plan& plan, const Counting& question) {
  return tallies_of_a_state(question, plan.order.size() / (question.options.apart ? 12.0 : 4.0));
}

}  // namespace

Cost Plan::cost(const Counting& question, const Context& context) const {
  constexpr double kSecondsPerStep = 1e-5, kSecondsPerState = 2e-8, kSecondsPerWord = 3e-9;
  constexpr double kLayersHeld = 2;
  const double words = words_of(*this, question), tallies = tallies_of(*this, question);
  return {
      kSecondsPerStep * order.size() +
          states * tallies * (kSecondsPerState + kSecondsPerWord * words) / context.threads(),
      sweep::share_of_a_rank(kLayersHeld * sizeof(u64) * words * tallies * most_states, context),
      slack * std::sqrt(tallies)};
}

double Plan::kept_bytes(const Counting& question) const {
  return sizeof(u64) * words_of(*this, question) * tallies_of(*this, question) * states;
}

Plan plan_for(const Network& network, bool detour, bool closely, Context& context) {
  constexpr long double kBeyondMeasure = 1e150;
  Plan plan{cover_for_sweep(network)};
  Forecast best = guessed_forecast(network, plan.cover);
  const bool is_long = !network.sites.empty() && best.states > tuning().light.surveyed_states;
  const bool seeks_order = is_long && suits_a_beam(network);
  if (best.widest > sweep::kMostBits && !seeks_order)
    fail<OverLimit>(
        "the sweep's frontier has {} bits, and the limit is {}; a narrower board would help",
        best.widest, sweep::kMostBits);
  // A window of the drawing is no small likeness of a solid.
  const bool is_solid = network.geometry && network.geometry->is_solid();
  if (is_long && !is_solid) best = measured_forecast(network, plan.cover, closely, context);
  plan.cover.orders = {order_along(network, best.course, /*winds=*/detour)};
  const cover::Load along_course = load_at(plan.cover, best.growth);
  plan.cover.seeks_order = seeks_order;
  plan.order = cover::narrowest_order(plan.cover, detour, context);
  if (seeks_order) {
    const cover::Load load = cover::load_of(plan.cover, plan.order);
    best.states *= load.states / along_course.states;
    best.most_states *= power(best.growth, load.widest - along_course.widest);
  }
  plan.states = std::min(best.states, kBeyondMeasure);
  plan.most_states = std::min(best.most_states, kBeyondMeasure);
  plan.slack = best.slack;
  return plan;
}

}  // namespace gridtally::light
