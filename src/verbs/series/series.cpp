// From a stream of terms to a b-file, or to a line of data.
#include "verbs/series/series.hpp"

namespace gridtally::verbs {
namespace {

Answer text_alone(std::string text) {
  return {.text = [text = std::move(text)](std::ostream& out) { out << text; }, .is_filler = true};
}

class TermPrinter {
 public:
  TermPrinter(const Request& request, Stream<tile::Term> terms, std::string start)
      : request_(request),
        terms_(std::move(terms)),
        start_(std::move(start)),
        is_data_(request.value(kSeriesFormat).name == "data") {}

  std::optional<Answer> operator()() {
    std::optional<tile::Term> term = terms_();
    // The file is not touched until there is something to add.
    std::string before = std::exchange(start_, {});
    if (!term) {
      if (std::exchange(is_data_, false)) before += '\n';
      return before.empty() ? std::nullopt : std::optional(text_alone(before));
    }
    note_if_long(*term);
    if (!is_data_) before += fmt::format("{} ", term->n);
    if (is_data_ && !is_first_) before += ", ";
    is_first_ = false;
    const auto digits = [count = term->count] {
      const std::string above = count.value.get_str();
      return count.denominator == 1 ? above
                                    : fmt::format("{}/{}", above, count.denominator.get_str());
    };
    Answer answer = answer_of(std::move(term->count));
    answer.text = [=, end = is_data_ ? "" : "\n"](std::ostream& out) {
      out << before << digits() << end;
    };
    answer.facts.push_back({"n", term->n});
    return answer;
  }

 private:
  void note_if_long(const tile::Term& term) {
    constexpr unsigned kMostDigits = 1000;
    if (has_noted_ || mpz_sizeinbase(term.count.value.get_mpz_t(), 10) <= kMostDigits) return;
    has_noted_ = term.count.value.get_str().size() > kMostDigits;
    if (has_noted_)
      request_.note(
          fmt::format("term {} has more than the 1,000 digits that the OEIS asks for", term.n));
  }

  const Request& request_;
  Stream<tile::Term> terms_;
  std::string start_;
  bool is_data_;
  bool is_first_ = true;
  bool has_noted_ = false;
};

Answers whole_series(const Request& request, const BoardPattern& pattern,
                     const Sequence& sequence) {
  for (const Option& option : std::initializer_list<Option>{kFrom, kTo, kAppend, kCheckpoint})
    if (request.has(option))
      fail<BadInput>("a generating function or a recurrence has every term, and takes no {}",
                     request.word_for(option));
  if (request.has(kGf) && request.has(kRecurrence))
    throw BadInput("ask for a generating function or for a recurrence, and not for both");
  if (sequence.row || pattern.has_m() || request.value(kSeriesFormat).name == "data")
    throw BadInput("a generating function or a recurrence is of one sequence, and is no data");
  tile::GeneratingFunction found = sequence.function();
  return only(request.has(kGf) ? function_answer(std::move(found))
                               : recurrence_answer(found, request));
}

}  // namespace

Answers series_answers(const Request& request, const BoardPattern& pattern,
                       const SequenceUnder& sequence_under) {
  const Sequence sequence = sequence_under(request.given(kMod));
  if (request.has(kGf) || request.has(kRecurrence)) return whole_series(request, pattern, sequence);
  if (!request.has(kTo))
    throw BadInput(sequence.function ? "give the last n, or ask for a generating function"
                                     : "give the last n");
  if (request.value(kFrom) > request.value(kTo))
    throw BadInput("the first n must be from 0 up to the last n");
  if (sequence.row && pattern.has_m())
    throw BadInput("ask for an array or for a triangle, and not for both");
  if (!request.has(kAppend))
    return TermPrinter(request, numbered_terms(request, pattern, sequence, 0), "");
  auto [text, terms] = continued_file(request, pattern, sequence_under);
  return TermPrinter(request, std::move(terms), std::move(text));
}

std::vector<Option> with_series_options(std::vector<Option> own) {
  own.insert(own.end(), {kFrom, kTo, kAppend, kSeriesFormat, kCheckpoint, kCheckpointEvery});
  return own;
}

}  // namespace gridtally::verbs
