// A board of Lights Out: states between separators, digits side by side, or a drawing.
#include <gridtally/lightsout.hpp>

#include "formats/grid/grid.hpp"
#include "formats/grid_rules.hpp"
#include "text/typed.hpp"

namespace gridtally {
namespace {

// `3`, `+3` or `3.0`. `3.000` could have a thousands mark.
std::optional<std::int16_t> state_in(std::string_view cell, int states) {
  if (cell == "#") return lightsout::kMissing;
  if (cell.size() == 1 && is_digits(cell) && cell[0] - '0' < states) return cell[0] - '0';
  // Groups of joined digits, as in "01 10", must not pass as the states 1 and 10.
  const bool is_padded = cell.size() > 1 && cell[0] == '0' && is_digits(cell);
  if (cell.ends_with(".000") || (is_padded && cell.size() != std::to_string(states - 1).size()))
    return {};
  const std::optional<mpq_class> value = parse_decimal(cell);
  if (!value || value->get_den() != 1 || *value < 0 || *value >= states) return {};
  return value->get_num().get_si();
}

}  // namespace

GridRules lights_rules(const Input& input, int states) {
  GridRules rules{.named = input.cells,
                  .keys = {"board", "lights", "presses", "grid", "matrix"},
                  .has_labels = input.labels};
  if (rules.is_drawing()) return rules;
  rules.is_cell = [states](std::string_view cell) { return state_in(cell, states).has_value(); };
  rules.is_no_cell = fmt::format(
      "is not # or a state from 0 to {}; give the number of states; for another drawing, name the "
      "characters of lit cells",
      states - 1);
  rules.marks = "0123456789#";
  rules.blank = "0";
  return rules;
}

namespace lightsout {

namespace {

Lights lights_in(TextReader& text, const Input& input, int states, Context& context) {
  const GridRules rules = lights_rules(input, states);
  const GridText grid(text, rules, context);
  require_squares(grid, text);
  Lights lights = grid.converted<std::int16_t>(context, [&](Index /*row*/, std::string_view cell) {
    if (rules.is_drawing()) return static_cast<std::int16_t>(rules.is_named(cell));
    return state_in(cell, states).value_or(0);
  });
  if (rules.is_drawing() && std::ranges::count(lights.values(), 1) == 0)
    context.warn(fmt::format("{}: none of the characters of lit cells is in it", text.name()));
  return lights;
}

}  // namespace

Lights read_states(const Input& input, int states, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  return lights_in(text, input, states, context);
}

// Digits side by side are cells, so larger states are tried only if those fail.
Lights read_lights(const Input& input, const Run& run) {
  constexpr int kDigits = 10;
  Context context(run);
  TextReader text(input, context);
  try {
    return lights_in(text, input, kDigits, context);
  } catch (const BadInput&) {
    return lights_in(text, input, INT16_MAX, context);
  }
}

}  // namespace lightsout
}  // namespace gridtally
