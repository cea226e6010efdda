#include <gridtally/light.hpp>

#include "formats/typed.hpp"
#include "verbs/verbs.hpp"

namespace gridtally::verbs {
namespace {

Answers light_sum(const Request& request) {
  const light::SumOptions options{request.mod(), request.text("method")};
  const auto sum = [&](const auto& board) { return light::sum(board, options, request.run); };
  const auto shape = parse_shape(request.input);
  return only(answer_of(shape ? sum(*shape) : request.read(request.input, sum)));
}

}  // namespace

Family light_family() {
  return {"light",
          "Lamps that light their row and column up to a wall",
          {{"sum",
            "BOARD",
            "Sum the lit cells over all placements of lamps",
            "gridtally light sum 1e9x1e9 --mod 1e9+7",
            {kMod, kCells, {"method", "NAME", "formula, stream or histogram"}},
            light_sum}}};
}

}  // namespace gridtally::verbs
