#include "run/unit.hpp"

#include <sstream>

namespace gridtally {

Tally reduced(Tally tally, Modulus mod) {
  for (auto& entry : tally)
    if (mod) entry.second = mpz_fdiv_ui(entry.second.get_mpz_t(), *mod);
  return tally;
}

Tally without_zeros(Tally tally) {
  std::erase_if(tally, [](const auto& entry) { return entry.second == 0; });
  return tally;
}

Tally as_one_line(const Tally& tally) {
  return {{0, tally.empty() ? mpz_class(0) : tally.begin()->second}};
}

Tally tally_once(const std::string& name, Context& context, const std::function<Tally()>& compute) {
  Checkpoint* const checkpoint = context.checkpoint();
  if (checkpoint == nullptr || context.units().in_parallel) return compute();
  std::string& path = context.units().path;
  const std::size_t outer = path.size();
  // A check that gives up is followed by another.
  const std::shared_ptr<void> leave(nullptr, [&](void* /*nothing*/) { path.resize(outer); });
  path.append("/").append(name);
  Tally tally;
  if (const auto known = checkpoint->recall(path)) {
    std::istringstream lines(*known);
    for (i64 k = 0; lines >> k;) lines >> tally[k];
  } else {
    tally = compute();
    std::ostringstream lines;
    for (const auto& [k, count] : tally) lines << k << ' ' << count << '\n';
    checkpoint->remember(path, lines.str());
    if (outer == 0) checkpoint->save("", {});
  }
  return tally;
}

mpz_class count_once(const std::string& name, Context& context,
                     const std::function<mpz_class()>& compute) {
  return tally_once(name, context, [&] { return Tally{{0, compute()}}; })[0];
}

u64 choose_once(const std::string& name, Context& context, u64 choice) {
  if (context.cluster() != nullptr) choice = context.cluster()->first(choice);
  Checkpoint* const checkpoint = context.checkpoint();
  if (checkpoint == nullptr) return choice;
  if (const auto known = checkpoint->recall(name)) return std::stoull(*known);
  checkpoint->remember(name, std::to_string(choice), /*is_work=*/false);
  return choice;
}

Resumable::Resumable(Context& context, bool shared)
    : context_(context),
      checkpoint_(context.units().in_parallel || (context.cluster() != nullptr && !shared)
                      ? nullptr
                      : context.checkpoint()) {
  if (active()) ++context_.units().holds;
}

Resumable::~Resumable() {
  if (active()) --context_.units().holds;
}

bool Resumable::restore(const std::function<void(Reader&)>& read) {
  return active() && checkpoint_->restore(context_.units().path, read);
}

// Whether the next point may come too long after the deadline to be waited for. Without a save
// here, a count with long steps would never get further, however often it was run with the same
// limit.
bool Resumable::may_be_last_chance() {
  constexpr int kGrowth = 4;  // a step seldom takes more times as long as all before it
  const Context::Clock::time_point now = Context::Clock::now();
  longest_step_ = std::max(longest_step_, now - step_start_);
  const auto& deadline = context_.run().deadline;
  return deadline && now + kGrowth * longest_step_ - kWaitForSavePoint > *deadline &&
         checkpoint_->rested();
}

void Resumable::reached(const std::function<void(Writer&)>& write) {
  if (!active()) return;
  enum Urge : u64 { kNone, kSave, kTimeOut, kCancel };
  const bool should_save = may_be_last_chance() || checkpoint_->due();
  u64 urge = context_.cancelled()     ? kCancel
             : context_.out_of_time() ? kTimeOut
             : should_save            ? kSave
                                      : kNone;
  if (context_.cluster() != nullptr) urge = context_.cluster()->most(urge);
  if (urge != kNone) checkpoint_->save(write ? context_.units().path : "", write);
  if (urge == kCancel) throw Interrupted();
  if (urge == kTimeOut) throw OverLimit(kOutOfTimeAndSaved);
  step_start_ = Context::Clock::now();
}

bool is_new_or_marked(const char* mark, const Context& context) {
  Checkpoint* const checkpoint = context.checkpoint();
  if (checkpoint == nullptr) return true;
  if (!checkpoint->is_resumed()) checkpoint->remember(mark, "1", /*is_work=*/false);
  return checkpoint->recall(mark).has_value();
}

}  // namespace gridtally
