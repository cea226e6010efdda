// What a verb gives back, and its printing.
#pragma once

#include <gridtally/count.hpp>

#include "formats/write.hpp"

namespace gridtally::verbs {

// One result, in each form that it has.
struct Answer {
  std::function<void(std::ostream&)> text;
  std::function<void(JsonObject&)> json;
  Route route = {};
};

// Gives the results one at a time, as they are found, and then nothing.
using Answers = std::function<std::optional<Answer>()>;

Answers only(Answer answer);
Answer answer_of(Count count);
Answer answer_of(const Estimate& estimate);

enum class Format { kText, kJson };

void print(const Answer& answer, Format format, std::ostream& out);

// Lets the forms of an answer share one large value.
template <class T>
std::shared_ptr<const T> shared(T value) {
  return std::make_shared<const T>(std::move(value));
}

}  // namespace gridtally::verbs
