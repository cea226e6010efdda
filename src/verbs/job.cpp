#include "verbs/job.hpp"

#include "system/allocators.hpp"
#include "system/save_gate.hpp"
#include "text/tokens.hpp"
#include "text/typed.hpp"
#include "verbs/wording.hpp"

#include <condition_variable>
#include <future>
#include <set>
#include <sstream>
#include <thread>

namespace gridtally::verbs {
namespace {

constexpr int kFrontsOfJobs = kPython | kPage;
constexpr const char* kInputName = "input";
constexpr std::chrono::milliseconds kWatchInterval{50};  // too short for a person to notice

bool stands_for_itself(const Verb& verb, std::string_view text) {
  if (verb.input == "RxC" || verb.input == "PATTERN") return true;
  const bool takes_shape = verb.input == "BOARD" || verb.input == "PUZZLE";
  return takes_shape && text.find('\n') == std::string_view::npos && is_shape(text);
}

// The jobs that are at work, each by its flag for cancelling.
struct Roster {
  std::mutex mutex;
  std::condition_variable changed;
  std::multiset<std::atomic<bool>*> flags;
  bool closed = false;
};

// Never destroyed, since a job may still be at work while the process ends.
Roster& roster() {
  static auto* const all = new Roster;
  return *all;
}

class OnRoster {
 public:
  explicit OnRoster(std::atomic<bool>& cancelled) {
    const std::lock_guard lock(roster().mutex);
    if (roster().closed) throw Interrupted();
    entry_ = roster().flags.insert(&cancelled);
  }
  OnRoster(const OnRoster&) = delete;
  ~OnRoster() {
    const std::lock_guard lock(roster().mutex);
    roster().flags.erase(entry_);
    roster().changed.notify_all();
  }

 private:
  std::multiset<std::atomic<bool>*>::iterator entry_;
};

}  // namespace

bool is_lack_of_memory(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) return true;
  if (const auto* refusal = dynamic_cast<const std::system_error*>(&error))
    return refusal->code() == std::errc::resource_unavailable_try_again;
  // oneTBB says so only in words.
  return dynamic_cast<const Error*>(&error) == nullptr &&
         std::string_view(error.what()).starts_with("pthread_create");
}

Job::Job(const Verb& verb, Request request, std::optional<std::string> text, Texts files)
    : verb_(verb), files_(std::move(files)), request_(std::move(request)) {
  if (text && stands_for_itself(verb, trimmed(*text)))
    request_.input = trimmed(*text);
  else if (text)
    files_[request_.input = kInputName] = std::move(*text);
  request_.open =
      [this, from_disk = request_.open](const std::string& given) -> std::shared_ptr<std::istream> {
    const std::string& name = given == "-" ? request_.input : given;
    if (const auto file = files_.find(name); file != files_.end())
      return std::make_shared<std::istringstream>(file->second);
    if (!from_disk) fail<BadInput>("{} names a file, and none is read here", in_quotes(name));
    return from_disk(name);
  };
  request_.run.cancel = &cancelled_;
  request_.run.on_progress = [this](double share) { progress_ = share; };
  request_.run.on_note = [this](std::string_view note) {
    const std::lock_guard lock(noting_);
    notes_.emplace_back(note);
  };
  request_.run.on_warning = [this](std::string_view warning) {
    const std::lock_guard lock(noting_);
    warnings_.emplace_back(warning);
  };
  apply_budgets(request_);
}

void Job::start(const Watch& watch) {
  await([this] { answers_ = ask(verb_, request_, kFrontsOfJobs); }, watch);
}

std::optional<Answer> Job::next(const Watch& watch) {
  std::optional<Answer> answer;
  await(
      [&] {
        if (!answers_) answers_ = ask(verb_, request_, kFrontsOfJobs);
        answer = answers_();
      },
      watch);
  return answer;
}

std::vector<Answer> Job::rest(const Watch& watch) {
  std::vector<Answer> all;
  await(
      [&] {
        if (!answers_) answers_ = ask(verb_, request_, kFrontsOfJobs);
        while (std::optional<Answer> answer = answers_()) {
          if (cancelled_) throw Interrupted();
          all.push_back(std::move(*answer));
        }
      },
      watch);
  return all;
}

std::optional<double> Job::progress() const {
  const double share = progress_;
  return share < 0 ? std::nullopt : std::optional(share);
}

std::vector<std::string> Job::take_warnings() {
  const std::lock_guard lock(noting_);
  return std::exchange(warnings_, {});
}

std::vector<std::string> Job::take_notes() {
  const std::lock_guard lock(noting_);
  return std::exchange(notes_, {});
}

std::string Job::in_words_of(Front front, std::string_view message) const {
  return worded(message, options_of(verb_, front), request_);
}

void Job::stop_all() {
  constexpr std::chrono::seconds kPatience{1};
  {
    std::unique_lock lock(roster().mutex);
    roster().closed = true;
    for (std::atomic<bool>* cancelled : roster().flags) *cancelled = true;
    if (roster().changed.wait_for(lock, kPatience, [] { return roster().flags.empty(); })) return;
  }
  while (!try_to_forbid_saves()) std::this_thread::sleep_for(kWatchInterval);
}

void Job::await(const std::function<void()>& work, const Watch& watch) {
  std::future<void> done;
  try {
    done = std::async(std::launch::async, [&] {
      const OnRoster listed(cancelled_);
      const OwnWork own;
      work();
    });
    try {
      while (done.wait_for(kWatchInterval) != std::future_status::ready) watch();
    } catch (...) {
      cancelled_ = true;
      done.wait();
      throw;
    }
    done.get();
  } catch (const std::exception& error) {
    if (is_lack_of_memory(error)) throw OverLimit(kOutOfMemory);
    throw;
  }
}

}  // namespace gridtally::verbs
