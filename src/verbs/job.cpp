#include "verbs/job.hpp"

#include "formats/tokens.hpp"
#include "formats/typed.hpp"

#include <future>
#include <sstream>

namespace gridtally::verbs {
namespace {

constexpr const char* kInputName = "input";

bool stands_for_itself(const Verb& verb, std::string_view text) {
  if (verb.input == "RxC" || verb.input == "PATTERN") return true;
  const bool takes_shape = verb.input == "BOARD" || verb.input == "PUZZLE";
  return takes_shape && text.find('\n') == std::string_view::npos && parse_shape(text);
}

}  // namespace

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
  apply_budgets(request_);
}

void Job::start(const Watch& watch) {
  await([this] { answers_ = ask(verb_, request_); }, watch);
}

std::optional<Answer> Job::next(const Watch& watch) {
  std::optional<Answer> answer;
  await(
      [&] {
        if (!answers_) answers_ = ask(verb_, request_);
        answer = answers_();
      },
      watch);
  return answer;
}

std::optional<double> Job::progress() const {
  const double share = progress_;
  return share < 0 ? std::nullopt : std::optional(share);
}

std::vector<std::string> Job::take_notes() {
  const std::lock_guard lock(noting_);
  return std::exchange(notes_, {});
}

void Job::await(const std::function<void()>& work, const Watch& watch) {
  std::future<void> done = std::async(std::launch::async, work);
  try {
    while (done.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) watch();
  } catch (...) {
    cancelled_ = true;
    done.wait();
    throw;
  }
  try {
    done.get();
  } catch (const std::bad_alloc&) {
    throw OverLimit(kOutOfMemory);
  }
}

}  // namespace gridtally::verbs
