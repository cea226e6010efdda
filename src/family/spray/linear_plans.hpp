// All plans that give a field, whatever their range: each strength is an affine form in some free
// strengths, modulo a prime so large that a plan within the range gives the field exactly.
#pragma once

#include "family/spray/field.hpp"
#include "family/spray/forms.hpp"

namespace gridtally::spray {

struct LinearPlans {
  u64 prime = 0;
  std::vector<Form> forms;  // for each open cell; each parameter is some cell's strength
  // If there is no plan: the places of readings that contradict each other.
  std::vector<u32> contradiction;
};

LinearPlans linear_plans(const Numbers& field, const Options& options, Prime which,
                         Context& context);

}  // namespace gridtally::spray
