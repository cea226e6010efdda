// Finds the plans whose strengths are all within the range.
#pragma once

#include "family/spray/linear_plans.hpp"
#include "family/spray/plan_graph.hpp"

#include <map>

namespace gridtally::spray {

// Adds what it finds to a graph of plans.
class RangeSearch {
 public:
  struct OutOfWork : std::exception {};

  struct Effort {
    // Otherwise the search of a part stops at its second plan, which is enough to deny uniqueness.
    bool finds_all = false;
    // In terms of forms visited. Past this it throws OutOfWork.
    double most_work = HUGE_VAL;
  };

  RangeSearch(u64 prime, const Options& options, Effort effort, PlanGraph& graph, Context& context)
      : ring_(prime),
        options_(options),
        finds_all_(effort.finds_all),
        work_left_(effort.most_work),
        graph_(graph),
        context_(context) {}

  PlanGraph::Id solve(std::vector<Form> forms, int depth = 0);

 private:
  PlanGraph::Id solve_part(std::vector<Form> forms, int depth);
  PlanGraph::Id branch(const std::vector<Form>& forms, int depth);
  bool fix_by_lattice(std::vector<Form>& forms);
  bool could_be_in_range(const Form& form) const;
  i64 centred(u64 residue) const { return spray::centred(residue, ring_.modulus()); }

  Residues ring_;
  const Options& options_;
  bool finds_all_;
  double work_left_;
  PlanGraph& graph_;
  Context& context_;
  std::map<std::vector<u64>, PlanGraph::Id> remembered_;  // by the forms of a part
  double remembered_bytes_ = 0;
  double held_bytes_ = 0;  // by the levels in progress
};

}  // namespace gridtally::spray
