#include "formats/paths.hpp"

#include "formats/grid/grid.hpp"
#include "formats/laid/laid.hpp"
#include "formats/read_board.hpp"
#include "lattice/cells.hpp"

#include <charconv>
#include <map>

namespace gridtally::path {
namespace {

// The loop and the place along it. Without a colon the loop is 1.
std::optional<std::pair<Index, Index>> numbers_in(std::string_view cell) {
  const auto number = [](std::string_view digits) {
    Index value = -1;
    if (is_digits(digits)) std::from_chars(digits.begin(), digits.end(), value);
    return value;
  };
  const std::size_t colon = cell.find(':');
  const Index loop = colon == cell.npos ? 1 : number(cell.substr(0, colon));
  const Index place = number(cell.substr(colon + 1));
  if (loop < 0 || place < 0) return {};
  return std::pair(loop, place);
}

// Places may count from 0 or from 1, but not skip.
Paths paths_in_grid(TextReader& text, const Board& board, Context& context) {
  const GridRules rules{.is_cell =
                            [](std::string_view cell) {
                              return cell == "." || cell == "#" || cell == "|" || numbers_in(cell);
                            },
                        .is_no_cell = "is not a place along a path, . or #",
                        .size = SizeLine{board.rows(), board.columns()},
                        .is_numbers = true,
                        .lone_number = GridRules::LoneNumber::kAnything};
  const GridText grid(text, rules, context);
  std::map<Index, std::map<Index, Cell>> loops;
  Tokens cells;
  for (Index r = 0; r < grid.rows(); ++r) {
    grid.cut_row(r, cells);
    for (Index c = 0; c < grid.columns(); ++c)
      if (const auto at = numbers_in(cells[c]);
          at && !loops[at->first].emplace(at->second, Cell{r, c}).second)
        grid.reject(r, cells[c], "stands twice; write . on a cell that is not visited");
  }
  Paths paths;
  for (const auto& [loop, places] : loops) {
    paths.emplace_back();
    for (Index next = std::min<Index>(places.begin()->first, 1);
         const auto& [place, cell] : places) {
      if (place != next++) fail<BadInput>("{}: no cell has the place {}", text.name(), next - 1);
      paths.back().push_back(cell);
    }
  }
  return paths;
}

}  // namespace

Maze read_maze(const Input& input, const Run& run) {
  MarkedBoard read = read_marked_board(input, BoardMarks::kEnds, run);
  const auto places_of = [&](char mark) {
    std::vector<Place> places;
    for (const Cell cell : read.marked[mark]) {
      const std::vector<Index> at = coordinates_of(cell, read.board);
      places.push_back({at[0], at[1], at.size() > 2 ? at[2] : 0});
    }
    return places;
  };
  const auto only = [&](char mark) -> std::optional<Place> {
    const std::vector<Place> places = places_of(mark);
    if (places.size() > 1)
      fail<BadInput>("{}: there is a second {} at {}", input.name, mark,
                     describe(read.marked[mark][1], read.board));
    return places.empty() ? std::nullopt : std::optional(places[0]);
  };
  return {read.board, only('S'), only('E'), places_of('*')};
}

Paths read_paths(const Input& input, const Board& board, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  const std::vector<Line> first = text.peek_first_lines();
  const bool is_json = !first.empty() && trimmed(first[0].text).find_first_of("{[(") == 0;
  return is_json ? tile::read_laid_json(text, board, context, "path")
                 : paths_in_grid(text, board, context);
}

Numbers places_along(const Paths& paths, const Board& board) {
  Numbers places(board.rows(), board.columns());
  for (Index i = 0; i < places.size(); ++i)
    places[i] = board.open(i / board.columns(), i % board.columns()) ? 0 : kWall;
  Index next = 1;
  for (const std::vector<Cell>& path : paths)
    for (const Cell cell : path) places(cell.row, cell.column) = next++;
  return places;
}

void write_paths(std::ostream& out, const Paths& paths, const Board& board) {
  std::vector<std::string> cells(board.rows() * board.columns());
  std::size_t width = 1;
  for (std::size_t loop = 0; loop < paths.size(); ++loop)
    for (Index place = 1; const Cell cell : paths[loop]) {
      std::string& text = cells[cell.row * board.columns() + cell.column];
      text = (paths.size() > 1 ? fmt::format("{}:", loop + 1) : "") + std::to_string(place++);
      width = std::max(width, text.size());
    }
  for (Index r = 0; r < board.rows(); ++r) {
    std::string line;
    for (Index c = 0; c < board.columns(); ++c) {
      std::string& text = cells[r * board.columns() + c];
      if (text.empty()) text = mark_at(board, {r, c});
      line.append(width - text.size() + (c > 0 ? 1 : 0), ' ').append(text);
    }
    out << line << '\n';
  }
}

void write_paths(JsonObject& json, const Paths& paths, const Board& board) {
  std::ostream& out = json.key("paths");
  write_json_array(out, std::ssize(paths), [&](Index i) {
    write_json_array(out, std::ssize(paths[i]), [&](Index k) {
      std::string cell;
      append_cell(cell, paths[i][k], board);
      out << cell;
    });
  });
}

}  // namespace gridtally::path
