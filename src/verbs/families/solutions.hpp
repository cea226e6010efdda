// The verbs that print solutions, once for every family.
//
// A Question is made from a request. It has the `input` and the `options` that the family's
// functions take, and `answer(solution)`. Those functions are found in the namespace of the
// options. So `list_verb<Question>` in a family's table is all that its `list` needs.
#pragma once

#include "verbs/answer.hpp"
#include "verbs/request.hpp"

namespace gridtally::verbs {

template <class Question, class Solution>
Answers first_answers(const std::shared_ptr<const Question>& question, Stream<Solution> solutions,
                      i64 limit) {
  return answers_of(std::move(solutions), limit, [question](Solution solution) {
    return question->answer(std::move(solution));
  });
}

template <class Question>
Answers find_verb(const Request& request) {
  Question question(request);
  question.options.seed = request.given(kSeed);
  return only(question.answer(find(*question.input, question.options, request.run)));
}

template <class Question>
Answers list_verb(const Request& request) {
  const auto question = std::make_shared<const Question>(request);
  const std::optional<i64> limit = request.given(kLimit);
  return first_answers(question, list(*question->input, question->options, request.run, limit),
                       limit.value_or(INT64_MAX));
}

template <class Question>
Answers sample_verb(const Request& request) {
  const auto question = std::make_shared<const Question>(request);
  const i64 samples = request.value(kSamples);
  return first_answers(
      question, sample(*question->input, request.seed(), question->options, request.run, samples),
      samples);
}

// For a function that always proves its optimum.
template <class Question, auto kSeek>
Answers best_verb(const Request& request) {
  struct Proven {
    Index value, bound;
    bool rests_on_rounding = false;
  };
  const Question question(request);
  auto found = kSeek(*question.input, question.options, request.run);
  const Proven best{found.value, found.value};
  return optimum_answer(question.answer(std::move(found)), best);
}

// Its Question also has `is_split`, and `split_count(run)` for when it is.
template <class Question>
Answers count_verb(const Request& request) {
  const Question question(request);
  if (request.has(kLog) && request.has(kByPiece))
    fail<BadInput>("a logarithm is of one count; take {} or {}, and not both",
                   request.word_for(kLog), request.word_for(kByPiece));
  if (request.has(kLog))
    return only(answer_of(log_count(*question.input, question.options, request.run)));
  if (question.is_split) return answers_of(question.split_count(request.run));
  return only(answer_of(count(*question.input, question.options, request.run)));
}

// The choices are in the order of kGroup's.
inline Group group_from(const Request& request) {
  constexpr std::array kGroups{Group::kAll, Group::kRotations, Group::kRectangle};
  if (!request.has(kDistinct) && !request.has(kGroup)) return Group::kNone;
  return kGroups.at(request.value(kGroup).place);
}

}  // namespace gridtally::verbs
