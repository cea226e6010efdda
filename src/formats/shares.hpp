// The chances of cells, and the shares of a cover's options, as CSV and as JSON.
#pragma once

#include <gridtally/cover.hpp>
#include <gridtally/light.hpp>

#include "formats/write.hpp"

namespace gridtally {

// A grid, of fractions if there are any.
void write_chances(std::ostream& out, const light::Coverage& coverage);
void write_chances(JsonObject& json, const light::Coverage& coverage);

// A line for each option. `end` closes each object.
void write_shares_csv(std::ostream& out, const cover::Instance& instance,
                      const cover::Probabilities& shares);
void write_shares_json(std::ostream& out, const cover::Instance& instance,
                       const cover::Probabilities& shares,
                       const std::function<void(JsonObject&)>& end);

}  // namespace gridtally
