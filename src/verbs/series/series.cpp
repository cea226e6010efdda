// From a stream of terms to a b-file, or to a line of data.
#include "verbs/series/series.hpp"

#include "family/strips.hpp"

namespace gridtally::verbs {
namespace {

Answer text_alone(std::string text) {
  return {.text = [text = std::move(text)](std::ostream& out) { out << text; }, .is_filler = true};
}

bool is_data(const Request& request) {
  return request.value(kSeriesFormat).name == "data" || request.value(kSeriesFormat).name == "oeis";
}

class TermPrinter {
 public:
  TermPrinter(const Request& request, Stream<tile::Term> terms, std::string start)
      : request_(request),
        terms_(std::move(terms)),
        start_(std::move(start)),
        is_data_(is_data(request)) {}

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

Answer whole_series(const Request& request, const BoardPattern& pattern, const Sequence& sequence) {
  const bool is_entry = request.value(kSeriesFormat).name == "oeis";
  if (request.has(kGf) && request.has(kRecurrence))
    throw BadInput("ask for a generating function or for a recurrence, and not for both");
  for (const Option& option : std::initializer_list<Option>{kTo, kAppend, kCheckpoint})
    if (request.has(option) && !(is_entry && option.name == kTo.name))
      fail<BadInput>(
          "a generating function, a recurrence or a growth constant is of every term, and takes no "
          "{}",
          request.word_for(option));
  if (sequence.row || sequence.optimum || pattern.has_m() || (is_data(request) && !is_entry))
    throw BadInput(
        "a generating function, a recurrence or a growth constant is of one sequence of counts, "
        "and is no data");
  if (!request.has(kGrowth)) return function_answer(request, sequence);
  refuse_beside(request, kGrowth, {kGf, kRecurrence, kMod, kFrom});
  if (!pattern.growing_side() || is_entry)
    throw BadInput("a growth constant needs a fixed width, and is one number");
  return growth_answer(request, pattern, sequence);
}

}  // namespace

void refuse_beside(const Request& request, const Option& asked,
                   std::initializer_list<Option> others) {
  for (const Option& other : others)
    if (request.has(other))
      fail<BadInput>("{} does not go with {}", request.word_for(asked), request.word_for(other));
}

Sequence sequence_of(const Request& request, const BoardPattern& pattern, const Counter& counter,
                     Modulus mod) {
  const auto function = [&, counter, mod] {
    if (mod) throw BadInput("a generating function is exact, and does not go with a modulus");
    return function_of(pattern, counter, request.run);
  };
  Sequence sequence{.count = counter.count, .function = function};
  if (!request.has(kEstimate) && !request.has(kMethod))
    sequence.terms = [&pattern, counter, mod](Index from, Index to, const Run& run) {
      return terms_of(pattern, counter, from, to, mod, run);
    };
  return sequence;
}

Answers series_answers(const Request& request, const BoardPattern& pattern,
                       const SequenceUnder& sequence_under) {
  if (request.has(kMinima)) refuse_beside(request, kMinima, {kMaxima, kMod, kCheckpoint});
  if (request.has(kMaxima)) refuse_beside(request, kMaxima, {kMod, kCheckpoint});
  const Sequence sequence = sequence_under(request.given(kMod));
  if (request.has(kTo) && request.value(kFrom) > request.value(kTo))
    throw BadInput("the first n must be from 0 up to the last n");
  if (request.has(kSignature)) refuse_beside(request, kSignature, {kGf, kGrowth});
  if (request.has(kGf) || request.has(kRecurrence) || request.has(kSignature) ||
      request.has(kGrowth))
    return only(whole_series(request, pattern, sequence));
  if (!request.has(kTo))
    throw BadInput(sequence.function ? "give the last n, or ask for a generating function"
                                     : "give the last n");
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
