// A set of plans, as a graph of shared parts.
#pragma once

#include "family/spray/field.hpp"

namespace gridtally::spray {

class PlanGraph {
 public:
  using Id = u32;
  using Strengths = std::vector<std::pair<u32, i64>>;  // by cell
  static constexpr Id kEmpty = 0;

  // Counts are kept by the number of sources only if that is asked for.
  explicit PlanGraph(std::optional<Index> sources) : sources_(sources), nodes_{{}} {}

  // These strengths, with a plan from each part.
  Id all_of(Strengths strengths, std::span<const Id> parts);
  // A plan from any of these, which have none in common.
  Id any_of(std::vector<Id> choices);

  // Without regard to sources.
  mpz_class size(Id id) const;
  // The plans with the right number of sources.
  mpz_class count(Id id) const;
  void write_one(Id id, Numbers& plan) const;
  // Makes kUnknown each strength of `plan` on which those plans differ.
  void blur(Id id, Numbers& plan) const;
  double bytes() const { return bytes_; }

 private:
  struct Node {
    Strengths strengths;
    std::vector<Id> children;  // at most two, unless they are choices
    bool is_choice = false;
    Index fewest = 0;  // the number of sources that `counts` starts at
    std::vector<mpz_class> counts;

    bool has(Index sources) const {
      return sources >= fewest && sources < fewest + std::ssize(counts) &&
             counts[sources - fewest] != 0;
    }
  };

  Id add(Node node);
  Index own_sources(const Node& node) const;
  // Calls visit(child, its sources) for each way to make up `sources`, or only for the first way.
  template <class Visit>
  void split(const Node& node, Index sources, bool first_only, Visit visit) const;

  std::optional<Index> sources_;
  std::vector<Node> nodes_;  // children come before their parents
  double bytes_ = 0;
};

}  // namespace gridtally::spray
