// The one way in which a verb picks a method, estimates, refuses and verifies.
//
// A verb's ladder is a table of methods. A climb asks those that accept the question's features for
// an offer, and takes the quickest that fits the budgets. Where no formula gives the costs, a
// planner makes one offer for those methods together. To verify, it takes the method that
// shares least with that one, among those that are quick enough. A method that shares everything,
// the first itself included, may serve only by a detour. If none is left, the answer is not
// verified.
#pragma once

#include "run/method.hpp"
#include "run/snapshot/pinned.hpp"
#include "run/unit.hpp"

#include <fmt/ranges.h>

namespace gridtally {

// A prime below those that exact counts use, so a check modulo it repeats none of their work.
inline constexpr u64 kCheckPrime = 998244353;

// A planner's offer, which is that of one row of the ladder.
template <class Result>
struct Planned {
  std::string_view method;
  Offer<Result> offer;
};

// A Question is cheap to copy, and has a member `bool detour`.
template <class Question, class Result>
struct Ladder {
  // Checkpoints name a method by its place here, so a new one goes at the end.
  std::vector<Method<Question, Result>> methods;
  std::function<Features(const Question&)> features_of;
  // Whether a second result, to this question, bears out the first. Without it nothing is checked.
  std::function<bool(const Question&, const Result& first, const Result& second)> agree;
  // An exact question, modulo kCheckPrime. Nothing if that is no easier.
  std::function<std::optional<Question>(const Question&)> modulo_prime;
  // What would help, if the work is refused.
  std::function<std::string_view(const Question&)> help;
  // Wraps a method's work, so that a checkpoint can hold it.
  std::function<Result(const Question&, std::string_view method, bool is_check,
                       const std::function<Result()>& work, Context&)>
      keep;
  // Chooses among rows of Use::kFallback by trying them, for a share of the time of the best offer
  // in hand. It takes the features, and the least time, of the row "sweep".
  std::function<Planned<Result>(const Question&, double rival_seconds, Context&)> plan;
  // Whether the planner waits for the turn of that row, and so comes after the fallbacks above it.
  bool plans_last = false;

  // The place of the method that may be asked for by this name. Throws BadInput if there is none.
  std::size_t place_of(std::string_view name) const {
    std::vector<std::string_view> names;
    for (std::size_t place = 0; place < methods.size(); ++place) {
      const MethodCard& card = methods[place].card;
      if (card.use == Use::kShortcut || card.use == Use::kCheck) continue;
      if (card.name == name) return place;
      names.push_back(card.name);
    }
    fail<BadInput>("there is no method '{}' here; choose from {}", name, fmt::join(names, ", "));
  }

  // For a verb that may answer without a climb.
  void require_known(std::string_view name) const {
    if (!name.empty()) place_of(name);
  }
};

template <class Result>
struct Routed {
  Result result;
  Route route;
};

// One question on its way up a ladder.
template <class Question, class Result>
class Climb {
 public:
  // Settles on a method: the named one, or else the best. `role` tells the climbs of one run apart
  // in its checkpoint. Throws BadInput if the method is unknown or does not apply.
  Climb(const Ladder<Question, Result>& ladder, Question question, std::string_view name,
        Context& context, std::string role = pinned::kMethod)
      : ladder_(ladder),
        context_(context),
        role_(std::move(role)),
        question_(std::make_shared<const Question>(std::move(question))),
        first_(name.empty() ? pinned(cheapest()) : by_name(name)) {}

  std::string_view method() const { return card(first_.place).name; }
  const Cost& cost_of_answer() const { return first_.offer.cost; }

  // With the check, if the run asks for one. `closely` may take seconds.
  Cost cost(bool closely) {
    const auto cost_of = [&](const Offer<Result>& offer) {
      return closely && offer.closer_cost ? offer.closer_cost() : offer.cost;
    };
    const std::optional<Rung>& second = planned_check();
    return second ? cost_of(first_.offer).then(cost_of(second->offer)) : cost_of(first_.offer);
  }

  Result answer() {
    if (context_.wants_estimate()) context_.report(method(), cost(true));
    context_.require(method(), first_.offer.cost, ladder_.help ? ladder_.help(*question_) : "");
    try {
      return perform(first_, false);
    } catch (const GiveWay& other) {
      first_ = by_name(other.method);
      if (Checkpoint* const checkpoint = context_.checkpoint())
        checkpoint->remember(role_, std::to_string(first_.place));
      tried_.clear();
      is_planned_ = false;
      return answer();
    }
  }

  // The answer, and its check.
  Routed<Result> run() {
    Routed<Result> routed{answer(), {std::string(method()), ""}};
    routed.route.verified_by = check(routed.result);
    return routed;
  }

  // The route that agrees with this result of the first method. Empty if none could finish.
  std::string check(const Result& result) {
    for (; planned_check(); is_planned_ = false) {
      std::string route = fmt::format(
          "{}{}{}", card(second_->place).name, second_->question->detour ? " in another order" : "",
          second_->is_modular ? fmt::format(" modulo {}", kCheckPrime) : "");
      try {
        if (ladder_.agree(*second_->question, result, perform(*second_, true))) return route;
      } catch (const NoSolution&) {
        // The first method found one, so this is a disagreement too.
      } catch (const GiveWay&) {
        continue;
      } catch (const OverLimit&) {
        // Ranks cannot tell each other that one of them gave up.
        if (context_.must_stop() || context_.cluster() != nullptr) throw;
        continue;
      }
      fail<VerifyFailed>("{} disagrees with {}", route, method());
    }
    return "";
  }

 private:
  // A check may take ten times as long as the answer did, and any check may take 20 s.
  static constexpr double kCheckFactor = 10, kLeastPatience = 20;
  static constexpr double kPatienceAfterSearch = 60;
  // Where a time is unknown, it ranks as a day.
  static constexpr double kUnknownRanksAs = 86400;

  struct Rung {
    std::size_t place;
    std::shared_ptr<const Question> question;
    Offer<Result> offer;
    bool is_modular = false;

    double seconds() const { return offer.cost.is_known() ? offer.cost.seconds : kUnknownRanksAs; }
  };

  const MethodCard& card(std::size_t place) const { return ladder_.methods[place].card; }

  double least_seconds(std::size_t place) const {
    const auto& bound = ladder_.methods[place].least_seconds;
    return bound ? bound(*question_) : 0;
  }

  std::optional<Rung> ask(std::size_t place,
                          const std::shared_ptr<const Question>& question) const {
    Features features = ladder_.features_of(*question);
    if (question->detour) features.push_back(kDetour);
    if (card(place).refuses(features)) return {};
    auto offer = ladder_.methods[place].offer(*question, context_);
    if (!offer) return {};
    return Rung{place, question, std::move(*offer)};
  }

  Rung by_name(std::string_view name) const {
    const std::size_t place = ladder_.place_of(name);
    if (const auto feature = card(place).refuses(ladder_.features_of(*question_)))
      fail<BadInput>("method {} does not take {}", name, feature->words);
    if (auto rung = ask(place, question_)) return std::move(*rung);
    fail<BadInput>("method {} does not apply here", name);
  }

  std::optional<Rung> ask_planner(double rival_seconds) const {
    const std::size_t place = ladder_.place_of("sweep");
    if (card(place).refuses(ladder_.features_of(*question_))) return {};
    if (least_seconds(place) >= rival_seconds && std::isfinite(rival_seconds)) return {};
    auto [method, offer] = ladder_.plan(*question_, rival_seconds, context_);
    return Rung{ladder_.place_of(method), question_, std::move(offer)};
  }

  Rung cheapest() const {
    std::vector<std::pair<double, std::size_t>> queue;  // those that may be quick come first
    for (std::size_t place = 0; place < ladder_.methods.size(); ++place)
      if (card(place).use != Use::kCheck)
        queue.emplace_back(card(place).use == Use::kFallback ? HUGE_VAL : least_seconds(place),
                           place);
    std::ranges::sort(queue);

    const auto rank = [&](const Rung& rung) {
      return std::pair(!context_.affords(rung.offer.cost), rung.seconds());
    };
    std::optional<Rung> best;
    std::exception_ptr past_limit;
    const auto consider = [&](const auto& make_rung) {
      try {
        std::optional<Rung> rung = make_rung();
        if (rung && (!best || rank(*rung) < rank(*best))) best = std::move(rung);
      } catch (const OverLimit&) {
        if (context_.must_stop()) throw;
        if (!past_limit) past_limit = std::current_exception();
      }
    };
    const auto time_in_hand = [&] {
      return best && context_.affords(best->offer.cost) ? best->seconds() : HUGE_VAL;
    };
    auto next = queue.begin();
    for (; next != queue.end() && next->first < time_in_hand(); ++next)
      consider([&] { return ask(next->second, question_); });
    if (ladder_.plan && !ladder_.plans_last) consider([&] { return ask_planner(time_in_hand()); });
    for (; next != queue.end() && !best && !past_limit; ++next) {
      const bool plans = ladder_.plans_last && next->second == ladder_.place_of("sweep");
      consider([&] { return plans ? ask_planner(HUGE_VAL) : ask(next->second, question_); });
    }
    if (past_limit && !(best && context_.affords(best->offer.cost)))
      std::rethrow_exception(past_limit);
    if (!best) throw BadInput("no method takes these options together");
    return std::move(*best);
  }

  // Costs depend on the machine, so ranks and restarts keep to the first choice made.
  Rung pinned(Rung rung) const {
    const u64 place = choose_once(role_, context_, rung.place);
    if (place == rung.place || place >= ladder_.methods.size()) return rung;
    auto earlier = ask(place, question_);
    return earlier ? std::move(*earlier) : std::move(rung);
  }

  std::optional<Rung> ask_to_check(std::size_t place, bool is_modular) const {
    std::optional<Question> question = *question_;
    if (is_modular)
      question = ladder_.modulo_prime ? ladder_.modulo_prime(*question_) : std::nullopt;
    if (!question) return {};
    question->detour = needs_detour(place);
    try {
      auto rung = ask(place, std::make_shared<const Question>(std::move(*question)));
      if (rung) rung->is_modular = is_modular;
      return rung;
    } catch (const OverLimit&) {
      if (context_.must_stop()) throw;
      return {};
    }
  }

  bool needs_detour(std::size_t place) const {
    const MethodCard& first = card(first_.place);
    return card(place).name == first.name ||
           (!first.rests_on.empty() &&
            first.shared_with(card(place)) == std::ssize(first.rests_on));
  }

  // Another method is best asked the same question. A detour is weaker anyway, so it takes the
  // prime.
  std::optional<Rung> check_by(std::size_t place) const {
    const bool after_search = !first_.offer.cost.is_known();
    const double patience = after_search
                                ? kPatienceAfterSearch
                                : std::max(kLeastPatience, kCheckFactor * first_.seconds());
    if (place != first_.place && least_seconds(place) > patience) return {};
    for (const bool is_modular : {needs_detour(place), !needs_detour(place)}) {
      auto rung = ask_to_check(place, is_modular);
      if (!rung) continue;
      const Cost& cost = rung->offer.cost;
      // A rough prediction is no reason to doubt what has just been done in another order.
      if (place == first_.place && cost.slack > 1) return rung;
      if ((cost.is_known() ? cost.seconds <= patience : after_search) && context_.affords(cost))
        return rung;
    }
    return {};
  }

  // The best check that has not been tried.
  std::optional<Rung> next_check() {
    const auto dependence = [&](std::size_t place) {
      return std::pair(needs_detour(place), card(first_.place).shared_with(card(place)));
    };
    const auto rank = [&](const Rung& rung) {
      return std::tuple(dependence(rung.place), rung.is_modular, rung.seconds());
    };
    std::optional<Rung> best;
    for (std::size_t place = 0; place < ladder_.methods.size(); ++place) {
      if (std::ranges::count(tried_, place) != 0) continue;
      if (best && rank(*best) <= std::tuple(dependence(place), false, least_seconds(place)))
        continue;
      auto rung = check_by(place);
      if (rung && (!best || rank(*rung) < rank(*best))) best = std::move(rung);
    }
    constexpr u64 kNoCheck = UINT32_MAX;  // past the places of any ladder, however it grows
    const u64 own = best ? 2 * best->place + (best->is_modular ? 1 : 0) : kNoCheck;
    const u64 kept = choose_once(pinned::check_of(role_, tried_.size()), context_, own);
    if (kept / 2 >= ladder_.methods.size())
      best.reset();
    else if (kept != own)
      best = ask_to_check(kept / 2, kept % 2 == 1);
    if (best) tried_.push_back(best->place);
    return best;
  }

  const std::optional<Rung>& planned_check() {
    if (!std::exchange(is_planned_, true))
      second_ = context_.run().verify && ladder_.agree ? next_check() : std::nullopt;
    return second_;
  }

  Result perform(const Rung& rung, bool is_check) const {
    if (!ladder_.keep) return rung.offer.work();
    return ladder_.keep(*rung.question, card(rung.place).name, is_check, rung.offer.work, context_);
  }

  const Ladder<Question, Result>& ladder_;
  Context& context_;
  std::string role_;
  std::shared_ptr<const Question> question_;
  Rung first_;
  std::optional<Rung> second_;
  bool is_planned_ = false;
  std::vector<std::size_t> tried_;
};

}  // namespace gridtally
