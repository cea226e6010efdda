#include "run/unit.hpp"

#include <sstream>

namespace gridtally {

Tally tally_once(const std::string& name, Context& context, const std::function<Tally()>& compute) {
  Checkpoint* const checkpoint = context.checkpoint();
  if (checkpoint == nullptr || context.units().in_parallel) return compute();
  std::string& path = context.units().path;
  const std::size_t outer = path.size();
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
  path.resize(outer);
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
  checkpoint->remember(name, std::to_string(choice));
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

void Resumable::reached(const std::function<void(Writer&)>& write) {
  if (!active()) return;
  enum Urge : u64 { kNone, kSave, kTimeOut, kCancel };
  u64 urge = context_.cancelled()     ? kCancel
             : context_.out_of_time() ? kTimeOut
             : checkpoint_->due()     ? kSave
                                      : kNone;
  if (context_.cluster() != nullptr) urge = context_.cluster()->most(urge);
  if (urge != kNone) checkpoint_->save(write ? context_.units().path : "", write);
  if (urge == kCancel) throw Interrupted();
  if (urge == kTimeOut)
    throw OverLimit("the time limit has passed; progress is saved, and the same command resumes");
}

}  // namespace gridtally
