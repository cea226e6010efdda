#include "formats/grid/brackets.hpp"

#include "text/typed.hpp"

#include <array>

namespace gridtally {
namespace {

constexpr std::string_view kOpeners = "[({";
constexpr std::string_view kClosers = "])}";
constexpr std::string_view kLineEnds = "\r\n";
constexpr std::string_view kWordEnds = "[](){},;= \t\r\n";
constexpr std::size_t kNotFound = std::string_view::npos;
// Two grids of weights in a list, each in a call, take five. The limit guards the stack.
constexpr int kDeepestList = 8;

bool starts_with_any(std::string_view text, std::string_view marks) {
  return !text.empty() && marks.find(text[0]) != kNotFound;
}

std::string_view up_to_any(std::string_view text, std::string_view marks) {
  return text.substr(0, text.find_first_of(marks));
}

std::string_view past_all(std::string_view text, std::string_view marks) {
  return text.substr(std::min(text.find_first_not_of(marks), text.size()));
}

// The length of `np.array` before its bracket, or 0. Other calls, as `ones(3, 3)`, hold no cells.
std::size_t constructor_size(std::string_view text) {
  constexpr std::array kEndings{"array", "Array", "matrix", "Matrix", "tensor", "logical"};
  const std::string_view word = up_to_any(text, kWordEnds);
  const auto ends_word = [&](std::string_view ending) { return word.ends_with(ending); };
  const bool is_call = text.substr(word.size()).starts_with('(');
  return is_call && std::ranges::any_of(kEndings, ends_word) ? word.size() : 0;
}

bool starts_list(std::string_view text) {
  return starts_with_any(text, kOpeners) || constructor_size(text) > 0;
}

// The line under `A =` that gives its type, as `3x3 logical array`.
bool names_class(std::string_view line) {
  line = trimmed(line);
  return is_digits(line.substr(0, 1)) &&
         (line.ends_with(" array") || line.ends_with(" matrix") || line.ends_with(" vector"));
}

// `Columns 1 through 8` or `1.0e+03 *`.
bool is_display_remark(std::string_view line) {
  return trimmed(line).starts_with("Column") || trimmed(line).ends_with(" *");
}

class MatrixParser {
 public:
  MatrixParser(const TextReader& text, std::string_view source, Context& context)
      : text_(text), rest_(source), context_(context) {}

  std::vector<Matrix> parse() {
    const char* const start = rest_.data();
    while (!rest_.empty()) statement();
    end_matrix();
    if (matrices_.empty()) text_.reject_at(start, "there are no cells");
    return std::move(matrices_);
  }

 private:
  [[noreturn]] void reject(std::string_view cause) const { text_.reject_at(rest_.data(), cause); }

  std::string_view line() const { return up_to_any(rest_, kLineEnds); }

  bool take(std::string_view prefix) {
    const bool there = rest_.starts_with(prefix);
    if (there) rest_.remove_prefix(prefix.size());
    return there;
  }

  bool take_line_end() { return take("\r\n") || take("\n") || take("\r"); }

  void skip_line() {
    rest_.remove_prefix(line().size());
    take_line_end();
  }

  // And a comment. A `#` with no word after it is a wall.
  void skip_spaces() {
    do {
      rest_ = past_all(rest_, " \t\x1A");
    } while (take(kNoBreakSpace) || take(kByteOrderMark));
    const bool is_remark = rest_.starts_with("# ") && has_word(up_to_any(rest_, "\r\n,;]"));
    if (is_remark || rest_.starts_with('%') || rest_.starts_with("//"))
      rest_.remove_prefix(line().size());
  }

  void skip_spaces_and_lines() {
    do {
      skip_spaces();
    } while (take_line_end());
  }

  void end_matrix() {
    if (!matrix_.rows.empty()) matrices_.push_back(std::exchange(matrix_, {}));
  }

  void end_row(Tokens& row) {
    if (row.empty()) return;
    context_.check();
    cells_ += std::ssize(row) + 4;  // a row's own room is that of a few cells
    context_.require_memory(2.0 * sizeof(std::string_view) * cells_, "the matrix");
    if (matrix_.rows.empty()) matrix_.start = row[0].data();
    matrix_.rows.push_back(std::exchange(row, {}));
  }

  // One line outside all brackets, and as many more as its brackets take. Rows that were printed
  // one at a time make one matrix, up to a blank line or a name.
  void statement() {
    skip_spaces();
    const auto opening = opening_of(rest_);
    if (!opening) {
      end_matrix();
      if (is_blank_row(line()) || is_prompt(line())) return skip_line();
      if (trimmed(line()).ends_with('=')) return display();
      reject("expected nothing after the matrix; remove this");
    }
    if (!opening->name.empty()) start_matrix(opening->name);
    rest_.remove_prefix(opening->value.data() - rest_.data());
    do {
      const std::size_t rows_before = matrix_.rows.size();
      list(0, false);
      if (matrix_.rows.size() > rows_before + 1) end_matrix();
      skip_spaces();
      if (!take(",") && !take(";")) break;
      skip_spaces();
    } while (starts_list(rest_));
    if (!rest_.empty() && !take_line_end())
      reject("expected nothing after the matrix; remove this");
  }

  void start_matrix(std::string_view name) {
    end_matrix();
    matrix_.name = name;
  }

  // `A =`, and under it rows without brackets, up to a blank line.
  void display() {
    start_matrix(trimmed(up_to_any(line(), "=")));
    skip_line();
    skip_spaces_and_lines();
    if (starts_list(rest_)) return;
    if (names_class(line())) skip_line();
    skip_spaces_and_lines();
    for (Tokens row; !is_blank_row(line()) && !is_prompt(line()); skip_line()) {
      if (trimmed(line()).ends_with('=')) break;
      if (is_display_remark(line()))
        reject("this display is scaled or cut into blocks; print the matrix with mat2str");
      split(line(), ' ', row);
      end_row(row);
    }
    end_matrix();
  }

  // A string with its quotes, or a word.
  std::string_view token() {
    std::size_t size = std::min(rest_.find_first_of(kWordEnds), rest_.size());
    if (is_string(rest_)) {
      for (size = 1; size < rest_.size() && rest_[size] != rest_[0]; ++size) {
        if (rest_[size] == '\n' || rest_[size] == '\r') break;
        if (rest_[size] == '\\') ++size;
      }
      if (size >= rest_.size() || rest_[size] != rest_[0])
        reject("this quote is not closed on its line");
      ++size;
    }
    const std::string_view taken = rest_.substr(0, std::max<std::size_t>(size, 1));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  // NumPy 2 prints a list of its numbers as `[np.int64(1), np.int64(0)]`.
  std::string_view cell() {
    const std::string_view word = token();
    if (word == "..." || word == "\xE2\x80\xA6")
      text_.reject_at(word.data(),
                      "cells were left out here when the matrix was printed; print all of it, in "
                      "NumPy with print(a.tolist())");
    if (!word.starts_with("np.") || !take("(")) return word;
    const std::string_view inner = token();
    if (!take(")")) reject("expected a closing bracket");
    return inner;
  }

  // Up to the comma or the bracket that ends a value which is not wanted.
  void skip_value() {
    for (Index depth = 0; !rest_.empty(); token()) {
      if (depth == 0 && (rest_[0] == ',' || starts_with_any(rest_, kClosers))) return;
      if (starts_with_any(rest_, kOpeners)) ++depth;
      if (starts_with_any(rest_, kClosers)) --depth;
    }
  }

  // MATLAB's `...` at the end of a line, which joins the next to it.
  bool take_continuation() {
    if (!rest_.starts_with("...") || trimmed(line()) != "...") return false;
    skip_line();
    return true;
  }

  // Reads a list of cells or of lists. A semicolon ends a row.
  // So does a line's end, as in MATLAB, unless the list is `nested`: NumPy wraps its long rows.
  void list(int depth, bool nested) {
    if (depth == kDeepestList) reject("the brackets are nested too deeply for a grid");
    const std::size_t constructor = constructor_size(rest_);
    rest_.remove_prefix(constructor);
    const char* const opener = rest_.data();
    const std::string_view closer = kClosers.substr(kOpeners.find(*opener), 1);
    rest_.remove_prefix(1);
    if (constructor > 0) return arguments(depth, nested);

    Tokens row;
    bool has_cells = false;
    bool has_lists = false;
    bool after_item = false;
    for (skip_spaces(); !take(closer); skip_spaces()) {
      if (rest_.empty()) text_.reject_at(opener, "this bracket is never closed");
      if (starts_with_any(rest_, kClosers)) reject(fmt::format("expected '{}'", closer));
      if (rest_[0] == ',') {
        if (!std::exchange(after_item, false)) reject("a cell is missing before this comma");
        take(",");
      } else if (take(";")) {
        matrix_.has_semicolon = true;
        end_row(row);
      } else if (take_line_end()) {
        if (!nested) end_row(row);
      } else if (nested || has_lists || !take_continuation()) {
        const char* const item = rest_.data();
        if (starts_list(rest_)) {
          list(depth + 1, true);
          has_lists = true;
        } else {
          row.push_back(cell());
          has_cells = true;
        }
        if (has_cells && has_lists)
          text_.reject_at(item, "cells stand beside rows here; put each row in brackets");
        after_item = true;
      }
    }
    end_row(row);
    if (!has_cells && !has_lists) text_.reject_at(opener, "there are no cells in these brackets");
    if (has_lists) {
      end_matrix();
    } else {
      ++matrix_.lists;
      matrix_.nested = nested;
    }
  }

  // Of `array([...], dtype=int8)`.
  void arguments(int depth, bool nested) {
    skip_spaces_and_lines();
    if (!starts_list(rest_)) reject("expected the cells, in brackets");
    list(depth + 1, nested);
    skip_spaces_and_lines();
    while (take(",")) skip_value();
    if (!take(")")) reject("expected ')'");
  }

  const TextReader& text_;
  std::string_view rest_;
  Context& context_;
  std::vector<Matrix> matrices_;
  Matrix matrix_;  // the one being read
  Index cells_ = 0;
};

}  // namespace

std::optional<Opening> opening_of(std::string_view text) {
  Opening opening{.value = past_all(text, " \t")};
  if (!starts_list(opening.value)) {
    const std::string_view line = up_to_any(opening.value, kLineEnds);
    // `A = [`, `Out[3]: [` and `Input: mat = [`.
    std::size_t sign = line.find('=');
    if (const std::size_t colon = line.find(':');
        colon < sign && starts_list(trimmed(line.substr(colon + 1))))
      sign = colon;
    if (sign == kNotFound) return {};
    opening.name = trimmed(line.substr(0, sign));
    opening.value = past_all(opening.value.substr(sign + 1), " \t");
    if (!starts_list(opening.value)) return {};
  }
  std::string_view inside = opening.value;
  while (starts_list(inside))
    inside = past_all(inside.substr(constructor_size(inside) + 1), " \t\r\n");
  opening.first_cell = up_to_any(inside, kWordEnds);
  const std::string_view first = opening.first_cell;
  const bool is_prose =
      has_word(first) && !is_string(first) && !literal_in(first) && !first.starts_with("np.");
  if (is_prose) return {};
  return opening;
}

bool starts_display(std::string_view line, std::string_view next) {
  if (!trimmed(line).ends_with('=') || !next.starts_with(' ')) return false;
  if (names_class(next) || is_display_remark(next)) return true;
  Tokens cells;
  split(next, ' ', cells);
  const auto is_number = [](std::string_view cell) {
    return literal_in(cell) || parse_fraction(cell);
  };
  // Under a title, `110` alone is three cells.
  return std::ranges::all_of(cells, is_number) && (cells.size() > 1 || !has_word(line));
}

bool is_prompt(std::string_view line) {
  return trimmed(line).starts_with(">>") || trimmed(line).starts_with("In [");
}

bool is_string(std::string_view cell) { return starts_with_any(cell, "\"'"); }

std::optional<Literal> literal_in(std::string_view cell) {
  if (cell == "true" || cell == "True" || cell == "TRUE" || cell == "np.True_")
    return Literal::kTrue;
  if (cell == "false" || cell == "False" || cell == "FALSE" || cell == "np.False_")
    return Literal::kFalse;
  if (cell == "null" || cell == "None") return Literal::kNull;
  if (cell == "nan" || cell == "NaN" || cell == "np.nan") return Literal::kNotANumber;
  return {};
}

std::vector<Matrix> parse_matrices(const TextReader& text, std::string_view source,
                                   Context& context) {
  return MatrixParser(text, source, context).parse();
}

}  // namespace gridtally
