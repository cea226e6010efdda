// A node stands for a set of plans on some of the cells. It is either a choice among its children,
// or some fixed strengths together with one plan from each child. These are 2 x 3 plans:
//
//     all of: a = 1
//      +-- any of:  b = 0  |  b = 1
//      +-- any of:  c = -1  |  c = 0  |  c = 1
//
// Each node counts its plans by their number of sources, as a polynomial: choices add, and parts
// multiply. A plan with the right number is then found from the top, by sharing that number out
// among the children in a way that their counts allow.
//
// Time: a sum or a product of polynomials for each node. Memory: those polynomials, which are
// single numbers unless sources are counted.
#include "family/spray/plan_graph.hpp"

#include "arith/recurrence.hpp"

#include <numeric>
#include <set>

namespace gridtally::spray {

Index PlanGraph::own_sources(const Node& node) const {
  return sources_ ? std::ranges::count_if(node.strengths,
                                          [](const auto& entry) { return entry.second != 0; })
                  : 0;
}

PlanGraph::Id PlanGraph::add(Node node) {
  constexpr double kBytesPerNode = 2 * sizeof(Node);  // with the slack of a growing vector
  constexpr double kBytesPerStrength = sizeof(Strengths::value_type);
  constexpr double kBytesPerCount = 64;  // a number of a few words, and its allocation
  bytes_ += kBytesPerNode + kBytesPerStrength * node.strengths.size() +
            kBytesPerCount * node.counts.size();
  nodes_.push_back(std::move(node));
  return nodes_.size() - 1;
}

PlanGraph::Id PlanGraph::all_of(Strengths strengths, std::span<const Id> parts) {
  if (std::ranges::count(parts, kEmpty) != 0) return kEmpty;
  if (strengths.empty() && parts.size() == 1) return parts[0];
  Node node{
      .strengths = std::move(strengths), .children = {parts.begin(), parts.end()}, .counts = {1}};
  // By halves, so that sources are only ever shared between two children.
  if (parts.size() > 2)
    node.children = {all_of({}, parts.first(parts.size() / 2)),
                     all_of({}, parts.subspan(parts.size() / 2))};
  node.fewest = own_sources(node);
  for (const Id child : node.children) {
    const std::vector<mpz_class>& counts = nodes_[child].counts;
    node.fewest += nodes_[child].fewest;
    node.counts = sources_ ? low_product(node.counts, counts,
                                         std::ssize(node.counts) + std::ssize(counts) - 1)
                           : std::vector<mpz_class>{node.counts[0] * counts[0]};
  }
  return add(std::move(node));
}

PlanGraph::Id PlanGraph::any_of(std::vector<Id> choices) {
  std::erase(choices, kEmpty);
  if (choices.size() <= 1) return choices.empty() ? kEmpty : choices[0];
  Node node{.children = std::move(choices), .is_choice = true, .fewest = INT64_MAX};
  for (const Id child : node.children) node.fewest = std::min(node.fewest, nodes_[child].fewest);
  for (const Id child : node.children) {
    const Index shift = nodes_[child].fewest - node.fewest;
    const Index size = std::ssize(nodes_[child].counts);
    node.counts.resize(std::max(std::ssize(node.counts), shift + size));
    for (Index k = 0; k < size; ++k) node.counts[shift + k] += nodes_[child].counts[k];
  }
  return add(std::move(node));
}

mpz_class PlanGraph::size(Id id) const {
  return std::accumulate(nodes_[id].counts.begin(), nodes_[id].counts.end(), mpz_class(0));
}

mpz_class PlanGraph::count(Id id) const {
  const Index sources = sources_.value_or(0);
  return nodes_[id].has(sources) ? nodes_[id].counts[sources - nodes_[id].fewest] : 0;
}

template <class Visit>
void PlanGraph::split(const Node& node, Index sources, bool first_only, Visit visit) const {
  sources -= own_sources(node);
  if (node.is_choice || node.children.size() < 2) {
    for (const Id child : node.children) {
      if (!nodes_[child].has(sources)) continue;
      visit(child, sources);
      if (first_only) return;
    }
    return;
  }
  const Node& first = nodes_[node.children[0]];
  const Node& second = nodes_[node.children[1]];
  for (Index share = first.fewest; share < first.fewest + std::ssize(first.counts); ++share) {
    if (!first.has(share) || !second.has(sources - share)) continue;
    visit(node.children[0], share);
    visit(node.children[1], sources - share);
    if (first_only) return;
  }
}

void PlanGraph::write_one(Id id, Numbers& plan) const {
  std::vector<std::pair<Id, Index>> open{{id, sources_.value_or(0)}};
  while (!open.empty()) {
    const auto [next, sources] = open.back();
    open.pop_back();
    for (const auto& [cell, strength] : nodes_[next].strengths) plan[cell] = strength;
    split(nodes_[next], sources, true,
          [&](Id child, Index share) { open.emplace_back(child, share); });
  }
}

// Visits each node that is part of some plan with the right number of sources. Children come before
// their parents, so on the way down a node has heard from all its parents which numbers are wanted.
void PlanGraph::blur(Id id, Numbers& plan) const {
  std::vector<std::set<Index>> wanted(id + 1);
  wanted[id] = {sources_.value_or(0)};
  for (; id != kEmpty; --id) {
    if (wanted[id].empty()) continue;
    for (const auto& [cell, strength] : nodes_[id].strengths)
      if (plan[cell] != strength) plan[cell] = kUnknown;
    for (const Index sources : wanted[id])
      split(nodes_[id], sources, false,
            [&](Id child, Index share) { wanted[child].insert(share); });
  }
}

}  // namespace gridtally::spray
