#include "verbs/answer.hpp"

#include "run/machine.hpp"

#include <cmath>

namespace gridtally::verbs {

Answers only(Answer answer) {
  return [left = std::optional(std::move(answer))]() mutable {
    return std::exchange(left, std::nullopt);
  };
}

Answer answer_of(Count count) {
  const auto value = shared(std::move(count.value));
  return {.text = [=](std::ostream& out) { out << value->get_str() << '\n'; },
          .json = [=](JsonObject& json) { json.key("count") << '"' << value->get_str() << '"'; },
          .route = count.route};
}

Answer answer_of(const Estimate& estimate) {
  constexpr double kProgramBytes = 12 << 20;
  const double bytes = std::round(estimate.bytes + kProgramBytes);
  return {.text =
              [=](std::ostream& out) {
                out << fmt::format("method {}, time {}, memory {}\n", estimate.method,
                                   seconds_in_words(estimate.seconds), bytes_in_words(bytes));
              },
          .json =
              [=](JsonObject& json) {
                json.real("seconds", estimate.seconds);
                json.real("bytes", bytes);
              },
          .route = {estimate.method, ""}};
}

void print(const Answer& answer, Format format, std::ostream& out) {
  if (format == Format::kText) return answer.text(out);
  JsonObject json(out);
  answer.json(json);
  if (!answer.route.method.empty()) json.text("method", answer.route.method);
  if (!answer.route.verified_by.empty()) json.text("verified_by", answer.route.verified_by);
  json.close();
  out << '\n';
}

}  // namespace gridtally::verbs
