// A verb at work on a thread of its own, for the front ends that must stay responsive.
#pragma once

#include "verbs/verbs.hpp"

#include <mutex>

namespace gridtally::verbs {

// Whether the system refused memory, or a thread and its stack.
bool is_lack_of_memory(const std::exception& error);

class Job {
 public:
  // Called now and then on the waiting thread. If it throws, the work is cancelled first.
  using Watch = std::function<void()>;
  using Texts = std::map<std::string, std::string, std::less<>>;

  // `text` is a shape or the input itself, in place of `request.input`. A name is looked up in
  // `files`, and only then given to `request.open`; without that, nothing is read from disk.
  Job(const Verb& verb, Request request, std::optional<std::string> text, Texts files);

  // Reads the input and does the work that comes before the first answer.
  void start(const Watch& watch);
  std::optional<Answer> next(const Watch& watch);
  // All that are left. Each call starts a thread, which can cost more than a small answer does.
  std::vector<Answer> rest(const Watch& watch);

  // For the end of the process, whose tables the work must not outlive: cancels every job, and
  // waits up to a second for them, and for any save in progress. Later work is cancelled too.
  static void stop_all();

  // The share of the current stage that is done, once any is known.
  std::optional<double> progress() const;
  std::vector<std::string> take_warnings();
  std::vector<std::string> take_notes();
  // A note or an error's message, with the front end's words for the options that it speaks of.
  std::string in_words_of(Front front, std::string_view message) const;

 private:
  void await(const std::function<void()>& work, const Watch& watch);

  const Verb& verb_;
  Texts files_;
  std::atomic<bool> cancelled_ = false;
  std::atomic<double> progress_ = -1;
  std::mutex noting_;
  std::vector<std::string> notes_, warnings_;
  Request request_;
  Answers answers_;
};

}  // namespace gridtally::verbs
