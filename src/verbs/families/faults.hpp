// The answer of a verb that checks someone's own solution.
#pragma once

#include "lattice/geometry/geometry.hpp"
#include "verbs/answer.hpp"
#include "verbs/request.hpp"

namespace gridtally::verbs {

// describe(fault) names what is at fault, and write(json, fault) does so in JSON. With any fault,
// the answer is a failure.
template <class Fault, class Describe, class Write>
Answer answer_of_faults(std::vector<Fault> found, const char* verdict, const Request& request,
                        Describe describe, Write write) {
  const auto faults = shared(std::move(found));
  Answer answer{.text =
                    [=](std::ostream& out) {
                      for (const Fault& fault : *faults)
                        out << describe(fault) << ": " << fault.rule << '\n';
                    },
                .json =
                    [=](JsonObject& json) {
                      json.truth("valid", faults->empty());
                      std::ostream& out = json.key("faults");
                      write_json_array(out, std::ssize(*faults), [&](Index i) {
                        JsonObject fault(out);
                        write(fault, (*faults)[i]);
                        fault.text("rule", (*faults)[i].rule);
                        fault.close();
                      });
                    },
                .result = faults};
  if (faults->empty())
    request.note("nothing is wrong");
  else
    answer.failure = std::make_exception_ptr(NoSolution(verdict));
  return answer;
}

// This Fault has a cell, and the rule that is broken there.
template <class Fault>
Answer answer_of_faults(std::vector<Fault> found, const char* verdict, const Request& request,
                        const Board& board = Board::rectangle(1, 1)) {
  const auto name = [board](const Fault& fault) { return describe(fault.cell, board); };
  const auto write = [board](JsonObject& json, const Fault& fault) {
    std::string cell;
    append_cell(cell, fault.cell, board);
    json.key("cell") << cell;
  };
  return on_board(answer_of_faults(std::move(found), verdict, request, name, write), board);
}

}  // namespace gridtally::verbs
