#include "formats/write.hpp"

#include <nlohmann/json.hpp>

#include <charconv>
#include "lattice/geometry/geometry.hpp"

namespace gridtally {
namespace {

std::string board_row(const Board& board, Index row) {
  std::string text(board.columns(), '#');
  for (Index c = 0; c < board.columns(); ++c) text[c] = mark_at(board, {row, c});
  return text;
}

std::string real_row(std::span<const double> values, std::string_view blank) {
  std::string row;
  for (const double value : values) {
    if (!row.empty()) row += ',';
    if (std::isnan(value))
      row += blank;
    else
      fmt::format_to(std::back_inserter(row), "{}", value);
  }
  return row;
}

struct Spelling {
  char separator;
  std::string_view wall, unknown;
  bool as_signs;
};

// Spells a row into `line`, which is reused from row to row.
std::string_view number_row(std::span<const i64> row, const Spelling& spelling, std::string& line) {
  constexpr std::size_t kWidestCell = 21;
  line.resize(row.size() * kWidestCell + 1);
  char* at = line.data();
  const Spelling local = spelling;  // writes through `at` could change the original
  for (const i64 value : row) {
    if (local.as_signs && value >= -1 && value <= 1)
      *at++ = "-.+"[value + 1];
    else if (value == kWall || value == kUnknown)
      at = std::ranges::copy(value == kWall ? local.wall : local.unknown, at).out;
    else
      at = std::to_chars(at, at + kWidestCell, value).ptr;
    *at++ = local.separator;
  }
  return {line.data(), row.empty() ? at : at - 1};
}

}  // namespace

char mark_at(const Board& board, Cell cell) {
  if (board.open(cell.row, cell.column)) return '.';
  const bool is_bar =
      board.layers() > 1 && (cell.column + 1) % ((board.columns() + 1) / board.layers()) == 0;
  return is_bar ? '|' : '#';
}

void append_cell(std::string& text, Cell cell, const Board& board) {
  const auto append = [&](char before, Index number) {
    const fmt::format_int digits(number);
    (text += before).append(digits.data(), digits.size());
  };
  append('[', cell.row);
  if (board.lattice() == Lattice::kCube) {
    const std::vector<Index> coordinates = coordinates_of(cell, board);
    append(',', coordinates[1]);
    append(',', coordinates[2]);
  } else {
    append(',', cell.column);
  }
  text += ']';
}

std::vector<std::string> rows_with_lamps(const Board& board, std::span<const Cell> lamps) {
  std::vector<std::string> rows(board.rows());
  for (Index r = 0; r < board.rows(); ++r) rows[r] = board_row(board, r);
  for (const Cell lamp : lamps) rows[lamp.row][lamp.column] = '*';
  return rows;
}

void write_reals(std::ostream& out, const Grid<double>& grid, std::string_view blank) {
  for (Index r = 0; r < grid.rows(); ++r) out << real_row(grid.row(r), blank) << '\n';
}

void write_board(std::ostream& out, const Board& board) {
  for (Index r = 0; r < board.rows(); ++r) out << board_row(board, r) << '\n';
}

void write_numbers(std::ostream& out, const Numbers& grid, bool as_signs) {
  std::string line;
  for (Index r = 0; r < grid.rows(); ++r)
    out << number_row(grid.row(r), {' ', "#", "?", as_signs}, line) << '\n';
}

std::string csv_cell(std::string_view text) {
  if (text.find_first_of(",\"") == std::string_view::npos) return std::string(text);
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string json_string(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) return fmt::format("\"{}\"", text);
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::ostream& JsonObject::key(std::string_view name) {
  return out_ << (std::exchange(empty_, false) ? "{\"" : ",\"") << name << "\":";
}

void JsonObject::text(std::string_view name, std::string_view value) {
  key(name) << json_string(value);
}

void JsonObject::integer(std::string_view name, i64 value) { key(name) << std::to_string(value); }

void JsonObject::real(std::string_view name, double value) {
  key(name) << nlohmann::json(value).dump();
}

void JsonObject::truth(std::string_view name, std::optional<bool> value) {
  key(name) << (!value ? "null" : *value ? "true" : "false");
}

void JsonObject::numbers(std::string_view name, const Numbers& grid) {
  std::string line;
  write_json_array(key(name), grid.rows(), [&](Index r) {
    out_ << '[' << number_row(grid.row(r), {',', "null", "\"?\"", false}, line) << ']';
  });
}

void JsonObject::board(std::string_view name, const Board& board) {
  write_json_array(key(name), board.rows(),
                   [&](Index r) { out_ << '"' << board_row(board, r) << '"'; });
}

void JsonObject::cells(std::string_view name, std::span<const Cell> cells, const Board& board) {
  std::string text;
  write_json_array(key(name), std::ssize(cells), [&](Index i) {
    text.clear();
    append_cell(text, cells[i], board);
    out_ << text;
  });
}

void JsonObject::reals(std::string_view name, const Grid<double>& grid) {
  write_json_array(key(name), grid.rows(),
                   [&](Index r) { out_ << '[' << real_row(grid.row(r), "null") << ']'; });
}

void JsonObject::close() { out_ << (empty_ ? "{}" : "}"); }

}  // namespace gridtally
