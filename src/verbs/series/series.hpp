// The verb `series`, for any family.
#pragma once

#include "lattice/pattern.hpp"
#include "verbs/answer.hpp"
#include "verbs/request.hpp"

namespace gridtally {
struct Counter;
}

namespace gridtally::verbs {

// What a family can say of the boards of a pattern. It must give `count` or `row`.
struct Sequence {
  std::function<Count(const Board&, const Run&)> count;
  // In its place, for a triangle.
  std::function<Distribution(const Board&, const Run&)> row = {};
  // The same as `count` for each n, if there is a quicker way.
  std::function<Stream<tile::Term>(Index from, Index to, const Run&)> terms = {};
  std::function<tile::GeneratingFunction()> function = {};
  // In place of all those, for a series of optima. Its value is proven if it equals its bound.
  struct Optimum {
    Index value = 0, bound = 0;
    Route route;
  };
  std::function<Optimum(const Board&, const Run&)> optimum = {};
  // The most rows that one piece or lamp bears on. A series may look simpler than it is until then.
  Index reach = 1;
};

// For a family that lowers to an automaton. The request and the pattern must outlive it.
Sequence sequence_of(const Request& request, const BoardPattern& pattern, const Counter& counter,
                     Modulus mod);

// The sequence under a modulus, or exactly.
using SequenceUnder = std::function<Sequence(Modulus)>;

Answers series_answers(const Request& request, const BoardPattern& pattern,
                       const SequenceUnder& sequence_under);

// A family's own options, and then those of every series.
std::vector<Option> with_series_options(std::vector<Option> own);

// The terms, numbered as in a b-file. It may leave out those before `first_wanted`.
Stream<tile::Term> numbered_terms(const Request& request, const BoardPattern& pattern,
                                  const Sequence& sequence, Index first_wanted);

// The text of the b-file that the request appends to, and the terms that follow its last. Throws
// BadInput unless the file holds this series.
std::pair<std::string, Stream<tile::Term>> continued_file(const Request& request,
                                                          const BoardPattern& pattern,
                                                          const SequenceUnder& sequence_under);

// For a fixed width: the generating function, the recurrence, or the lines of an entry.
Answer function_answer(const Request& request, const Sequence& sequence);
Answer growth_answer(const Request& request, const BoardPattern& pattern, const Sequence& sequence);

// Throws BadInput if the request has any of these options beside `asked`.
void refuse_beside(const Request& request, const Option& asked,
                   std::initializer_list<Option> others);

}  // namespace gridtally::verbs
