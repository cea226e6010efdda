// Substitution in affine forms, and a change of their parameters.
//
// Elimination leaves parameters that mean nothing, and may take any residue. The search needs ones
// that are strengths, since those have a small range. So each parameter p in turn is traded for a
// form that has it. If that form is x = c + a p + b q, then p = (x - c - b q) / a is put into every
// form, and x takes over p's number:
//
//     x = 1 + 2p + 2q                   x = p
//     y =      p -  q        ---->      y = -1/2 + p/2 - 2q
//
// This is Gauss and Jordan's elimination on the kernel. Time and memory go with the terms that it
// fills in, which are few if the parameters are local. At worst every form gets every parameter.
#include "family/spray/forms.hpp"

#include <numeric>

namespace gridtally::spray {
namespace {

// A term and its entry among the users, with the slack of growing vectors.
constexpr double kBytesPerNewTerm = 30;

// The first term whose parameter is not below this one.
template <class Terms>
auto term_from(Terms& terms, u32 parameter) {
  return std::ranges::lower_bound(terms, parameter, {}, &std::pair<u32, u64>::first);
}

// The old parameter in terms of the new one of that number, which is the value of `pivot`.
Form old_parameter(const Form& pivot, u32 parameter, const Residues& ring) {
  Form old = pivot.solved(parameter, 0, ring);
  old.terms.emplace(term_from(old.terms, parameter), parameter,
                    ring.inverse(pivot.coefficient(parameter)));
  return old;
}

}  // namespace

u64 Form::coefficient(u32 parameter) const {
  const auto term = term_from(terms, parameter);
  return term != terms.end() && term->first == parameter ? term->second : 0;
}

// A merge of two sorted lists: the own terms but for the parameter, and a multiple of those of
// `by`.
void Form::substitute(u32 parameter, const Form& by, const Residues& ring) {
  const u64 multiple = coefficient(parameter);
  if (multiple == 0) return;
  constant = ring.add(constant, ring.multiply(multiple, by.constant));
  eliminate::Sparse merged;
  merged.reserve(terms.size() + by.terms.size());
  auto own = terms.begin();
  const auto keep_own_below = [&](u64 end) {
    for (; own != terms.end() && own->first < end; ++own)
      if (own->first != parameter) merged.push_back(*own);
  };
  for (const auto& [other, value] : by.terms) {
    keep_own_below(other);
    u64 sum = ring.multiply(multiple, value);
    if (own != terms.end() && own->first == other && other != parameter) {
      sum = ring.add(sum, own->second);
      ++own;
    }
    if (sum != 0) merged.emplace_back(other, sum);
  }
  keep_own_below(UINT64_MAX);
  terms = std::move(merged);
}

Form Form::solved(u32 parameter, u64 value, const Residues& ring) const {
  const u64 inverse = ring.inverse(coefficient(parameter));
  Form result{.cell = cell, .constant = ring.multiply(ring.subtract(value, constant), inverse)};
  for (const auto& [other, factor] : terms)
    if (other != parameter)
      result.terms.emplace_back(other, ring.negate(ring.multiply(factor, inverse)));
  return result;
}

// A trade spreads the pivot's other parameters over all the users of the traded one. So parameters
// with few users go first, and the shortest form is the pivot: a local choice then stays local.
void make_parameters_strengths(std::vector<Form>& forms, std::vector<std::vector<u32>> users,
                               const Residues& ring, Context& context) {
  std::vector<u32> order(users.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](u32 parameter) { return users[parameter].size(); });
  double new_terms = 0;
  for (const u32 parameter : order) {
    context.check();
    // The lists only grow, so a form may have lost the parameter, or be there twice.
    std::vector<u32> using_it = std::move(users[parameter]);
    std::erase_if(using_it, [&](u32 f) { return forms[f].coefficient(parameter) == 0; });
    std::ranges::sort(using_it);
    using_it.erase(std::unique(using_it.begin(), using_it.end()), using_it.end());

    const u32 pivot = std::ranges::min(using_it, {}, [&](u32 f) { return forms[f].terms.size(); });
    const Form old = old_parameter(forms[pivot], parameter, ring);
    for (const u32 f : using_it) {
      for (const auto& term : old.terms) {
        if (forms[f].coefficient(term.first) != 0) continue;
        users[term.first].push_back(f);
        ++new_terms;
      }
      forms[f].substitute(parameter, old, ring);
    }
    context.require_memory(kBytesPerNewTerm * new_terms, "the kernel");
  }
}

}  // namespace gridtally::spray
