// The syntax that Python, NumPy, C and MATLAB share for a matrix: lists in brackets of any kind,
// whose items are parted by commas or spaces. It knows nothing of what a cell may be.
#pragma once

#include "formats/grid/matrix.hpp"

namespace gridtally {

// The start of a matrix, as in `A = np.array([[1, 0],`.
struct Opening {
  std::string_view name;
  std::string_view value;       // from `np.array` on
  std::string_view first_cell;  // `1`
};
// What the first line of the text opens. `[Level 1]` opens nothing.
std::optional<Opening> opening_of(std::string_view text);
// Whether these two lines, with only blank ones between, start MATLAB's display of a matrix.
bool starts_display(std::string_view line, std::string_view next);
// What was typed at an interpreter, as `>>> a`.
bool is_prompt(std::string_view line);
bool is_string(std::string_view cell);

enum class Literal { kTrue, kFalse, kNull, kNotANumber };
std::optional<Literal> literal_in(std::string_view cell);

// Each cell points into `source`, and strings keep their quotes.
std::vector<Matrix> parse_matrices(const TextReader& text, std::string_view source,
                                   Context& context);

}  // namespace gridtally
