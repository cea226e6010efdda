// The planner's budgets. Times are modelled, on one thread.
#pragma once

#include "base/base.hpp"

namespace gridtally::cover {

struct Budgets {
  // Of the first round. It is more than 0.
  double first_seconds = 0.002;
  // A sweep that may take no longer has no rival, since setting one up could take as long.
  double unnoticed_seconds = 0.03;
  // A search that is predicted to be shorter is tried before it is trusted.
  double trusted_seconds = 0.1;
  // Of the last round, and of the last whose work will be lost, as it is to a checkpoint.
  double last_seconds = 40, last_lost_seconds = 2.5;
  // The states that a smaller board may always take.
  double first_survey_states = 2e4;
  // A part of a cover with fewer options is not worth a plan of its own.
  Index part_options = 32;
};

inline const Budgets& budgets() {
  static constexpr Budgets kBudgets;
  return kBudgets;
}

}  // namespace gridtally::cover
