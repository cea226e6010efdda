// Before terms are added to a b-file, those that it has are counted again, so that two series never
// end up in one file. A 0 says little, since many series have one there. So the last term that is
// not 0 is always compared, with all after it, and so are as many of the first as are quick.
#include "formats/b_file.hpp"
#include "run/context.hpp"
#include "verbs/series/series.hpp"

#include <filesystem>

namespace gridtally::verbs {
namespace {

// Empty if there is no such file.
BFile file_to_extend(const Request& request) {
  const std::string name = request.value(kOutput);
  const bool is_text = !request.has(kJson) && request.value(kSeriesFormat).name == "text" &&
                       !name.ends_with(".json") && !name.ends_with(".jsonl");
  if (name.empty() || name == "-" || !is_text)
    fail<BadInput>("to append, name a b-file with {}, and ask for no other format",
                   request.word_for(kOutput));
  if (std::error_code unreadable; !std::filesystem::exists(name, unreadable)) return {};
  return request.read(name, [&](const Input& input) { return read_b_file(input, request.run); });
}

// The terms of a series beside those of a file, from some n on.
class Comparison {
 public:
  Comparison(const BFile& file, const Request& request, const BoardPattern& pattern,
             const Sequence& sequence, Index first)
      : file_(file), request_(request), terms_(numbered_terms(request, pattern, sequence, first)) {}

  Index reached() const { return reached_; }
  bool is_done() const { return reached_ == last(); }
  const Stream<tile::Term>& later_terms() const { return terms_; }

  // False if the file has another term there.
  bool next_agrees() {
    const std::optional<tile::Term> term = terms_();
    if (!term || term->n > last())
      fail<BadInput>(
          "{} ends at n = {}, which is not from the first n to the last n; it is left as it is",
          request_.value(kOutput), last());
    reached_ = term->n;
    const auto known = file_.terms.find(reached_);
    return known == file_.terms.end() ||
           (known->second == term->count.value && term->count.denominator == 1);
  }

  void require_next() {
    if (next_agrees()) return;
    fail<BadInput>("{} has another term than this series at n = {}; it is left as it is",
                   request_.value(kOutput), reached_);
  }

 private:
  Index last() const { return file_.terms.rbegin()->first; }

  const BFile& file_;
  const Request& request_;
  Stream<tile::Term> terms_;
  Index reached_ = -1;
};

// Residues may follow only residues, and a file shows that it has those by a term that is not
// exact. The exact terms up to that one are below the modulus, so they cost no more than residues.
void require_residues(const BFile& file, const Request& request, const BoardPattern& pattern,
                      const Sequence& exact) {
  const mpz_class modulus = request.value(kMod);
  const auto is_residue = [&](const auto& line) { return line.second < modulus; };
  if (std::ranges::all_of(file.terms, is_residue)) {
    Request aside = request;
    aside.run.checkpoint.clear();
    aside.run.verify = false;
    for (Comparison terms(file, aside, pattern, exact, file.terms.begin()->first);
         !terms.is_done();)
      if (!terms.next_agrees()) return;
  }
  fail<BadInput>(
      "{} holds exact terms, or none that shows this modulus, so residues may not follow; leave it "
      "out, or name another file. It is left as it is",
      request.value(kOutput));
}

}  // namespace

std::pair<std::string, Stream<tile::Term>> continued_file(const Request& request,
                                                          const BoardPattern& pattern,
                                                          const SequenceUnder& sequence_under) {
  constexpr std::chrono::seconds kTimeForFirstTerms{5};
  const BFile file = file_to_extend(request);
  const Sequence sequence = sequence_under(request.given(kMod));
  if (file.terms.empty()) return {file.text, numbered_terms(request, pattern, sequence, 0)};
  Index telling = file.terms.begin()->first;
  for (const auto& [n, value] : file.terms)
    if (value != 0) telling = n;
  if (request.has(kEstimate)) return {"", numbered_terms(request, pattern, sequence, telling)};
  if (request.has(kMod)) require_residues(file, request, pattern, sequence_under({}));

  std::optional<Comparison> terms;
  terms.emplace(file, request, pattern, sequence, file.terms.begin()->first);
  const auto deadline = Context::Clock::now() + kTimeForFirstTerms;
  // A triangle cannot be begun midway, and ranks must all count the same terms.
  bool may_skip = !sequence.row && request.run.cluster == nullptr;
  while (!terms->is_done()) {
    terms->require_next();
    if (may_skip && terms->reached() + 1 < telling && Context::Clock::now() > deadline) {
      request.note(fmt::format("the terms from n = {} to {} are not counted again",
                               terms->reached() + 1, telling - 1));
      terms.emplace(file, request, pattern, sequence, telling);
      may_skip = false;
    }
  }
  return {file.text, terms->later_terms()};
}

}  // namespace gridtally::verbs
