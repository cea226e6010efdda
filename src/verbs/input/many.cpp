#include "verbs/input/many.hpp"

#include "run/context.hpp"
#include "verbs/input/reading.hpp"
#include "verbs/wording.hpp"

#include <fmt/ranges.h>

#include <charconv>
#include <filesystem>
#include <set>
#include <sstream>

namespace gridtally::verbs {
namespace {

// The boards of a file, and the request for each.
class Batch {
 public:
  Batch(const Verb& verb, const Request& whole)
      : whole_(whole), file_(name_in_messages(whole.input)) {
    boards_ = whole.read(whole.input, [&](const Input& input) {
      return split_several(input, several_rules(verb, whole), whole.run);
    });
    const bool wants_seed = whole.has(kSeed) || (verb.traits & Verb::kSeedIsExtra) == 0;
    if (has_own_option(verb, kSeed) && wants_seed) first_seed_ = whole.seed();
  }
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;

  Index size() const { return std::ssize(boards_); }
  // Of the board in hand, from 1.
  Index number() const { return number_; }
  Request& request() { return request_; }

  // False after the last board.
  bool advance() {
    if (number_ == size()) return false;
    ++number_;
    request_ = whole_;
    request_.input = board().is_shape ? board().text : label();
    request_.set(kSkip, "0");
    request_.open = [this](const std::string& name) {
      return std::make_shared<std::istringstream>(name == request_.input ? board().text
                                                                         : side_file(name));
    };
    if (whole_.run.on_note) request_.run.on_note = [this](std::string_view text) { note(text); };
    request_.run.on_warning = [this](std::string_view text) {
      if (is_news(text)) whole_.warn(located(text));
    };
    if (first_seed_) request_.set(kSeed, std::to_string(*first_seed_ + (number_ - 1)));
    if (!whole_.run.checkpoint.empty())
      request_.run.checkpoint =
          std::filesystem::path(whole_.run.checkpoint) / fmt::format("board-{}", number_);
    return true;
  }

  // Does some work on the board in hand, whose failures then say which that is.
  template <class Work>
  auto attempt(Work work) const {
    try {
      Context(whole_.run).check();
      return work();
    } catch (const BadInput& fault) {
      // Lines are skipped only at the top of the whole file.
      const bool is_at_top = number_ == 1 && !is_about_side_file(fault.what());
      throw BadInput(located(is_at_top ? fault.what() : without_advice(fault.what(), {kSkip})));
    } catch (const OverLimit& fault) {
      throw OverLimit(located(fault.what()));
    } catch (const VerifyFailed& fault) {
      throw VerifyFailed(located(fault.what()));
    }
  }

  void note(std::string_view text) {
    if (is_news(text)) whole_.note(located(text));
  }

 private:
  // A side file's notes would be the same for every board.
  bool is_news(std::string_view note) {
    return !is_about_side_file(note) || side_notes_.emplace(note).second;
  }

  const OneOfSeveral& board() const { return boards_[number_ - 1]; }
  std::string label() const { return fmt::format("board {} of {}", number_, file_); }

  // Each is read once, since it may be a pipe.
  const std::string& side_file(const std::string& name) {
    if (name == "-" && whole_.input == "-")
      throw BadInput("standard input holds the boards; put what else is read in a file");
    if (!side_files_.contains(name))
      side_files_[name] = whole_.read(name, [&](const Input& input) {
        Context context(whole_.run);
        return std::string(TextReader(input, context).peek_all());
      });
    return side_files_[name];
  }

  bool is_about_side_file(std::string_view message) const {
    return std::ranges::any_of(side_files_, [&](const auto& file) {
      return message.starts_with(name_in_messages(file.first) + ": ");
    });
  }

  // A reader counts lines from the top of the board, which here become those of the whole file.
  std::string located(std::string_view message) const {
    if (is_about_side_file(message)) return std::string(message);
    const std::string name = label() + ": ";
    if (message.starts_with(name)) message.remove_prefix(name.size());
    constexpr std::string_view kLineWord = "line ";
    if (!message.starts_with(kLineWord))
      return fmt::format("{}line {}: {}", name, board().line, message);
    Index line = 0;
    const char* rest = std::from_chars(message.begin() + kLineWord.size(), message.end(), line).ptr;
    return fmt::format("{}line {}{}", name, board().lines_before + line,
                       std::string_view(rest, message.end()));
  }

  const Request& whole_;
  std::string file_;
  std::vector<OneOfSeveral> boards_;
  std::optional<u64> first_seed_;
  std::map<std::string, std::string> side_files_;
  std::set<std::string> side_notes_;
  Index number_ = 0;
  Request request_;
};

// The boards are answered one after another, so their times add up and their memory does not.
Estimate estimate_all(const Verb& verb, Batch& batch) {
  Estimate total;
  std::vector<std::string> methods;
  while (batch.advance()) {
    const Estimate each = batch.attempt([&] {
      try {
        return estimate_of(verb, batch.request());
      } catch (const NoSolution&) {
        return Estimate{"direct"};
      }
    });
    total.seconds += each.seconds;
    total.bytes = std::max(total.bytes, each.bytes);
    if (std::ranges::count(methods, each.method) == 0) methods.push_back(each.method);
  }
  total.method = fmt::format("{}", fmt::join(methods, "+"));
  return total;
}

// What holds a board's place on a sheet, where it has no picture.
render::Picture picture_of_none() {
  constexpr i32 kSide = 80;
  return {kSide, kSide, {}, {{"none", render::kInk, kSide / 2, kSide / 2, 2}}};
}

class EachInTurn {
 public:
  EachInTurn(const Verb& verb, const Request& request)
      : verb_(verb),
        batch_(verb, request),
        is_check_((verb.traits & Verb::kChecks) != 0),
        is_explained_(request.has(kExplain)),
        has_headings_(has_own_option(verb, kLimit) || request.value(kSamples) != 1) {}

  std::optional<Answer> next() {
    while (true) {
      const bool is_first = !answers_;
      if (is_first && !batch_.advance()) return finish();
      std::optional<Answer> answer = batch_.attempt([&] { return next_of_board(); });
      if (!answer && !is_first) continue;
      if (!answer) answer = heading_alone();
      if (is_check_) give_verdict(*answer);
      if (answer->failure) take_failure(*answer);
      add_number(*answer, is_first);
      return answer;
    }
  }

 private:
  std::optional<Answer> next_of_board() {
    std::optional<Answer> answer;
    try {
      if (!answers_) answers_ = ask_one(verb_, batch_.request());
      answer = answers_();
    } catch (const NoSolution& fault) {
      answer = Answer{.text = {},
                      .json = {},
                      .facts = {{"reason", std::string(fault.what())}},
                      .failure = std::current_exception()};
    }
    if (!answer || answer->failure) answers_ = {};
    return answer;
  }

  std::optional<Answer> finish() const {
    if (unsolved_ == 0) return {};
    fail<SomeUnsolved>("{} of {} boards {}; the first is board {}", unsolved_, batch_.size(),
                       is_check_ ? "failed the check" : "had no solution", first_unsolved_);
  }

  static Answer heading_alone() {
    return {.text = [](std::ostream& /*out*/) {},
            .json = {},
            .picture = picture_of_none,
            .json_lines = [](std::ostream& /*out*/, const auto& /*end*/) {}};
  }

  // A check that passes prints nothing, which would leave no line for its board.
  static void give_verdict(Answer& answer) {
    answer.is_line = true;
    if (!answer.failure) answer.text = [](std::ostream& out) { out << "valid\n"; };
  }

  void take_failure(Answer& answer) {
    try {
      batch_.attempt([&] { std::rethrow_exception(answer.failure); });
    } catch (const NoSolution& fault) {
      if (unsolved_++ == 0) first_unsolved_ = batch_.number();
      std::ostringstream evidence;
      if (answer.text) answer.text(evidence);
      std::string note = fmt::format("{}\n{}", fault.what(), evidence.str());
      note.pop_back();
      batch_.note(note);
      answer.text = [word = is_check_ ? "invalid\n" : "none\n"](std::ostream& out) { out << word; };
      if (!answer.picture) answer.picture = picture_of_none;
      answer.facts.push_back({"solved", std::optional(false)});
      answer.failure = {};
    } catch (const Error&) {
      answer.failure = std::current_exception();  // a best so far, which ends the run
    }
  }

  // So that a reader can tell whose answer it is: in JSON by a field, and in text by its place, or
  // by a heading where a board can have any number of answers.
  void add_number(Answer& answer, bool is_first) const {
    constexpr std::string_view kField = "input";
    const Index number = batch_.number();
    answer.facts.push_back({kField, number});
    if (answer.json_lines)
      answer.json_lines = [=, lines = answer.json_lines](std::ostream& out, const auto& end) {
        lines(out, [&](JsonObject& json) {
          json.integer(kField, number);
          end(json);
        });
      };
    if (std::holds_alternative<std::shared_ptr<const Count>>(answer.result) && !is_explained_)
      answer.is_line = true;
    if (has_headings_ && is_first && answer.text)
      answer.text = [number, text = answer.text](std::ostream& out) {
        text(out << fmt::format("board {}\n", number));
      };
  }

  const Verb& verb_;
  Batch batch_;
  bool is_check_;
  bool is_explained_;
  bool has_headings_;
  Answers answers_;  // of the board in hand; empty between boards
  Index unsolved_ = 0;
  Index first_unsolved_ = 0;
};

}  // namespace

Answers ask_each(const Verb& verb, const Request& request) {
  if (request.has(kEstimate)) {
    Batch batch(verb, request);
    return only(answer_of(estimate_all(verb, batch)));
  }
  return [each = std::make_shared<EachInTurn>(verb, request)] { return each->next(); };
}

}  // namespace gridtally::verbs
