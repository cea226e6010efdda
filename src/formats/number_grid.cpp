#include "formats/number_grid.hpp"

#include "formats/grid/grid.hpp"
#include "formats/grid_rules.hpp"
#include "text/typed.hpp"

#include <bit>
#include <cstring>

namespace gridtally {
namespace {

constexpr i64 kLargestCell = 1'000'000'000'000'000'000;

// Rows of short plain integers with one separator between, eight bytes at a time and without a
// branch on their length or sign. False for any other row.
bool parse_plain_row(std::string_view line, char separator, std::span<i64> row) {
  constexpr u64 kEachByte = 0x0101010101010101;
  const char* at = line.begin();
  for (i64& value : row) {
    u64 word = 0;
    if (line.end() - at >= 8) {
      std::memcpy(&word, at, 8);
    } else {
      if (at >= line.end()) return false;
      std::memcpy(&word, at, line.end() - at);
      word |= u64{static_cast<u8>(separator)} << 8 * (line.end() - at);
    }
    const u64 negative = (word & 0xFF) == '-';
    const u64 digits = (word ^ '0' * kEachByte) ^ (('-' ^ '0') & -negative);
    const u64 others = ((digits + 0x76 * kEachByte) | digits) & 0x80 * kEachByte;
    const u64 length = std::countr_zero(others) / 8;
    if (length == 8 || length == negative || static_cast<char>(word >> 8 * length) != separator)
      return false;
    u64 sum = digits << (64 - 8 * length);
    sum = (sum * 10 + (sum >> 8)) & 0x00FF00FF00FF00FF;
    sum = (sum * 100 + (sum >> 16)) & 0x0000FFFF0000FFFF;
    sum = (sum * 10000 + (sum >> 32)) & 0xFFFFFFFF;
    value = static_cast<i64>((sum ^ -negative) + negative);
    at += length + 1;
  }
  return at == line.end() + 1;
}

std::optional<i64> symbol_in(std::string_view cell, bool is_field) {
  if (cell == "#") return kWall;
  if (is_field) return cell.empty() || cell == "?" ? std::optional(kUnknown) : std::nullopt;
  if (cell == "+") return 1;
  if (cell == "-" || cell == "\xE2\x88\x92") return -1;
  return cell == "." ? std::optional<i64>(0) : std::nullopt;
}

i64 value_in(const GridText& grid, Index row, std::string_view cell, bool is_field) {
  if (const auto known = symbol_in(cell, is_field)) return *known;
  i64 plain = 0;
  if (parse_plain_row(cell, ' ', {&plain, 1})) return plain;
  const mpq_class value = parse_decimal(with_decimal_point(cell)).value_or(0);
  const std::size_t point = cell.find_first_of(".,");
  if (point != cell.npos && point + 4 == cell.size() && abs(value) >= 1 && abs(value) < 1000 &&
      cell.find_first_of("eE") == cell.npos)
    grid.reject(row, cell, "could have a decimal point or a thousands mark; write it without");
  if (value.get_den() != 1) grid.reject(row, cell, "is not a whole number");
  if (abs(value) > kLargestCell) grid.reject(row, cell, "is past the limit of 10^18");
  return value.get_num().get_si();
}

// An empty cell is a missing reading, so a spreadsheet's margin must not pass as those.
void refuse_empty_column(const GridText& grid, Index column) {
  Tokens cells;
  for (Index r = 0; r < grid.rows(); ++r) {
    grid.cut_row(r, cells);
    if (!cells[column].empty()) return;
  }
  grid.reject(grid.rows() - 1, cells[column],
              "ends a column of empty cells: write ? for missing readings, or remove the column");
}

GridRules number_rules(bool has_labels, bool is_field) {
  const auto is_cell = [is_field](std::string_view cell) {
    i64 plain = 0;
    return symbol_in(cell, is_field) || parse_plain_row(cell, ' ', {&plain, 1}) ||
           parse_decimal(with_decimal_point(cell));
  };
  return {.is_cell = is_cell,
          .is_no_cell = is_field ? "is not a number, # or ?" : "is not a number, +, -, . or #",
          .marks = is_field ? "" : "+-.#",
          .keys = {is_field ? "field" : "plan", "grid", "matrix"},
          .blank = is_field ? "?" : "0",
          .has_empty_cells = is_field,
          .is_numbers = true,
          .has_labels = has_labels};
}

}  // namespace

GridRules field_rules(bool has_labels) { return number_rules(has_labels, true); }

GridRules plan_rules(bool has_labels) { return number_rules(has_labels, false); }

Numbers read_numbers(TextReader& text, const GridRules& rules, Context& context) {
  const bool is_field = rules.has_empty_cells;
  const GridText grid(text, rules, context);
  if (!rules.size) require_squares(grid, text);
  grid.require_room(sizeof(i64), context);
  Numbers numbers(grid.rows(), grid.columns());
  const Index grain = rows_per_task(grid.columns());
  // The first fault is reported, whichever thread finds it.
  std::vector<std::string> faults(ceil_div(grid.rows(), grain));
  context.for_ranges(grid.rows(), grain, [&](Index begin, Index end) {
    Tokens cells;
    try {
      for (Index r = begin; r < end; ++r) {
        if (parse_plain_row(grid.plain_row(r), grid.separator(), numbers.row(r))) continue;
        grid.cut_row(r, cells);
        for (Index c = 0; c < grid.columns(); ++c)
          numbers(r, c) = value_in(grid, r, cells[c], is_field);
      }
    } catch (const BadInput& fault) {
      faults[begin / grain] = fault.what();
    }
  });
  for (const std::string& fault : faults)
    if (!fault.empty()) throw BadInput(fault);
  if (is_field && !grid.has_size_line() && !rules.size && !grid.is_matrix())
    for (const Index column : {Index{0}, grid.columns() - 1}) refuse_empty_column(grid, column);
  return numbers;
}

Numbers read_field(const Input& input, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  return read_numbers(text, field_rules(input.labels), context);
}

Numbers read_plan(const Input& input, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  return read_numbers(text, plan_rules(input.labels), context);
}

}  // namespace gridtally
