#include "verbs/wording.hpp"

namespace gridtally::verbs {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

// The characters of a message from `begin` up to `end`.
struct TextSpan {
  std::size_t begin = 0;
  std::size_t end = 0;
};

bool has_letter_at(std::string_view message, std::size_t at) {
  return at < message.size() && std::isalnum(static_cast<u8>(message[at])) != 0;
}

bool starts_word(std::string_view message, std::size_t at) {
  return at == 0 || !has_letter_at(message, at - 1);
}

// Quoted text may hold quotes itself, so this runs from the first that opens to the last of all.
TextSpan quoted_stretch(std::string_view message) {
  std::size_t at = message.find('\'');
  while (at != kNowhere && !starts_word(message, at)) at = message.find('\'', at + 1);
  return at == kNowhere ? TextSpan{} : TextSpan{at, message.rfind('\'')};
}

std::vector<TextSpan> stretches_of_user(std::string_view message, const Request& request) {
  std::vector<TextSpan> stretches{quoted_stretch(message)};
  for (const std::string_view text : request.texts())
    for (std::size_t at = message.find(text); at != kNowhere && !text.empty();
         at = message.find(text, at + 1))
      stretches.push_back({at, at + text.size()});
  return stretches;
}

// Where the first use of the phrase ends, as whole words that are not within one of `skipped`.
std::size_t end_of_first_use(std::string_view message, std::string_view phrase,
                             const std::vector<TextSpan>& skipped) {
  for (std::size_t at = message.find(phrase); at != kNowhere; at = message.find(phrase, at + 1)) {
    const std::size_t end = at + phrase.size();
    const auto holds_it = [&](TextSpan stretch) {
      return stretch.begin <= at && end <= stretch.end;
    };
    const bool is_whole = starts_word(message, at) && !has_letter_at(message, end);
    if (is_whole && std::ranges::none_of(skipped, holds_it)) return end;
  }
  return kNowhere;
}

}  // namespace

std::string worded(std::string_view message, const std::vector<Option>& options,
                   const Request& request) {
  const std::vector<TextSpan> skipped = stretches_of_user(message, request);
  // From the end backwards, so that no insertion moves the place of the next.
  std::map<std::size_t, std::string, std::greater<>> insertions;
  for (const Option& option : options) {
    const std::string word = request.word_for(option);
    if (option.phrase.empty() || option.phrase == word) continue;
    const std::size_t end = end_of_first_use(message, option.phrase, skipped);
    if (end != kNowhere) insertions[end] = fmt::format(" ({})", word);
  }
  std::string text(message);
  for (const auto& [at, insertion] : insertions) text.insert(at, insertion);
  return text;
}

std::string without_advice(std::string message, const std::vector<Option>& options) {
  for (const Option& option : options) {
    const std::size_t at = end_of_first_use(message, option.phrase, {quoted_stretch(message)});
    const std::size_t begin = message.rfind("; ", at);
    if (at != kNowhere && begin != kNowhere) message.erase(begin, message.find("; ", at) - begin);
  }
  return message;
}

}  // namespace gridtally::verbs
