#include "data.hpp"

#include "family/tile/pieces/piece_list.hpp"
#include "formats/akari.hpp"
#include "formats/paths.hpp"
#include "text/tokens.hpp"

#include <pybind11/stl.h>

#include <cstring>
#include "lattice/geometry/geometry.hpp"

namespace gridtally::python {
namespace {

// Integers cross as their bytes, lowest first: Python's conversions to and from decimal are
// quadratic, and refuse over 4,300 digits.
constexpr int kLowestFirst = -1;

py::object int_type() { return py::module_::import("builtins").attr("int"); }

mpz_class whole_from(const py::object& integer) {
  int sign_of_excess = 0;
  const long small = PyLong_AsLongAndOverflow(integer.ptr(), &sign_of_excess);
  if (PyErr_Occurred() != nullptr) throw py::error_already_set();
  if (sign_of_excess == 0) return small;
  const py::object size = integer.attr("__abs__")();
  const auto length = ceil_div(size.attr("bit_length")().cast<Index>(), 8);
  const auto bytes = size.attr("to_bytes")(length, "little").cast<std::string>();
  mpz_class whole;
  mpz_import(whole.get_mpz_t(), bytes.size(), kLowestFirst, 1, 0, 0, bytes.data());
  return sign_of_excess * whole;
}

py::object integer_of(const mpz_class& whole) {
  if (whole.fits_slong_p()) return py::int_(whole.get_si());
  std::string bytes(mpz_sizeinbase(whole.get_mpz_t(), 256), 0);
  mpz_export(bytes.data(), nullptr, kLowestFirst, 1, 0, 0, whole.get_mpz_t());
  const py::object size = int_type().attr("from_bytes")(py::bytes(bytes), "little");
  return whole < 0 ? -size : size;
}

py::object ratio_of(const mpz_class& above, const mpz_class& below) {
  if (below == 1) return integer_of(above);
  return py::module_::import("fractions").attr("Fraction")(integer_of(above), integer_of(below));
}

// Both an int and a Fraction are in lowest terms.
mpq_class rational_from(py::handle number) {
  return {whole_from(number.attr("numerator")), whole_from(number.attr("denominator"))};
}

template <class T>
Grid<T> grid_from(py::handle array) {
  Grid<T> grid(array.attr("rows").cast<Index>(), array.attr("columns").cast<Index>());
  const py::buffer_info values = array.attr("values").cast<py::buffer>().request();
  const auto bytes = static_cast<std::size_t>(values.size * values.itemsize);
  if (bytes != grid.values().size_bytes() || PyBuffer_IsContiguous(values.view(), 'C') == 0)
    throw std::logic_error("an array's values do not fit its rows and columns");
  std::memcpy(grid.values().data(), values.ptr, bytes);
  return grid;
}

// From an Array, or from a drawing such as `##/#.`.
std::vector<Cell> cells_from(py::handle drawing) {
  if (py::isinstance<py::bytes>(drawing)) {
    const auto text = drawing.cast<std::string>();
    std::vector<Cell> cells = tile::cells_drawn_in(trimmed(text));
    if (cells.empty() || text.starts_with(' '))
      fail<BadInput>("{} is not a drawing such as ##/#.; draw gaps as . and leave no spaces",
                     in_quotes(text));
    return cells;
  }
  const Grid<u8> flags = grid_from<u8>(drawing);
  std::vector<Cell> cells;
  for (Index r = 0; r < flags.rows(); ++r)
    for (Index c = 0; c < flags.columns(); ++c)
      if (flags(r, c) != 0) cells.push_back({r, c});
  return cells;
}

// `label` is a name, or `name:supply`.
tile::Piece piece_from(std::string_view label, py::handle drawing) {
  const std::size_t colon = label.rfind(':');
  tile::Piece piece{.name = std::string(trimmed(label.substr(0, colon))),
                    .cells = cells_from(drawing)};
  if (colon != std::string_view::npos && !trimmed(label.substr(colon + 1)).empty())
    tile::parse_supply(trimmed(label.substr(colon + 1)), piece);
  if (piece.cells.empty()) fail<BadInput>("the piece {} has no cell", in_quotes(piece.name));
  return piece;
}

std::vector<std::vector<mpq_class>> weights_from(py::handle rows) {
  std::vector<std::vector<mpq_class>> grid;
  for (const py::handle row : rows) {
    grid.emplace_back();
    for (const py::handle weight : row) grid.back().push_back(rational_from(weight));
  }
  return grid;
}

std::optional<std::vector<std::vector<Cell>>> cell_lists_from(py::handle pieces) {
  if (pieces.is_none()) return {};
  std::vector<std::vector<Cell>> lists;
  for (const py::handle piece : pieces) {
    lists.emplace_back();
    for (const auto& at : piece.cast<std::vector<std::vector<Index>>>())
      lists.back().push_back({at.at(0), at.at(1) + (at.size() == 3 ? at[2] * tile::kLayer : 0)});
  }
  return lists;
}

// The fields of each item, and the places and the colours of each option's items.
cover::Instance instance_from(py::handle lists) {
  const auto [items, options, colours] =
      lists.cast<std::tuple<py::object, py::object, py::object>>();
  cover::Instance instance{{},
                           options.cast<std::vector<std::vector<u32>>>(),
                           colours.cast<std::vector<std::vector<std::string>>>()};
  for (const py::handle item : items) {
    auto [name, least, most, is_secondary] =
        item.cast<std::tuple<std::string, Index, Index, bool>>();
    instance.items.push_back({std::move(name), least, most, is_secondary});
  }
  return instance;
}

// The fields of an Array. fill(values) writes them all, in reading order.
template <class T, class Fill>
py::object new_array(const char* code, Index rows, Index columns, Fill fill) {
  const auto values = py::reinterpret_steal<py::object>(
      PyByteArray_FromStringAndSize(nullptr, rows * columns * sizeof(T)));
  if (!values) {
    PyErr_Clear();
    throw std::bad_alloc();
  }
  fill(std::span(reinterpret_cast<T*>(PyByteArray_AsString(values.ptr())), rows * columns));
  return py::make_tuple(code, rows, columns, values);
}

template <class T>
py::object copied(const char* code, const Grid<T>& grid) {
  return new_array<T>(code, grid.rows(), grid.columns(), [&](std::span<T> values) {
    std::ranges::copy(grid.values(), values.begin());
  });
}

// The array of each kind of result that has one.

template <class Other>
py::object as_array(const Other& /*result*/) {
  return py::none();
}

py::object as_array(const Numbers& numbers) { return copied("q", numbers); }
py::object as_array(const verbs::PathsOnBoard& drawn) {
  return as_array(path::places_along(drawn.paths, drawn.board));
}
py::object as_array(const light::Coverage& coverage) { return copied("d", coverage.chance); }

py::object as_array(const verbs::Heights& heights) { return copied("d", heights.at_corners); }

py::object as_array(const lightsout::Lights& lights) {
  return new_array<i64>("q", lights.rows(), lights.columns(), [&](std::span<i64> values) {
    std::ranges::transform(lights.values(), values.begin(),
                           [](i64 state) { return state == lightsout::kMissing ? kWall : state; });
  });
}

py::object as_array(const Board& board) {
  return new_array<bool>("?", board.rows(), board.columns(), [&](std::span<bool> open) {
    for (Index r = 0; r < board.rows(); ++r)
      for (Index c = 0; c < board.columns(); ++c) open[r * board.columns() + c] = board.open(r, c);
  });
}

py::object marks_of(const std::vector<std::string>& rows) {
  return new_array<char>("c", std::ssize(rows), std::ssize(rows[0]), [&](std::span<char> marks) {
    auto next = marks.begin();
    for (const std::string& row : rows) next = std::ranges::copy(row, next).out;
  });
}

py::object as_array(const akari::Attempt& attempt) { return marks_of(akari::rows_of(attempt)); }
py::object as_array(const verbs::LitBoard& lit) {
  return marks_of(rows_with_lamps(lit.board, lit.lamps));
}

// A board for each shape, one below another, with each placement's share at the place of its first
// cell.
py::object as_array(const tile::Probabilities& probabilities) {
  const tile::Layout& layout = probabilities.layout;
  const Index columns = layout.board.columns(), cells = layout.board.rows() * columns;
  const auto fill = [&](std::span<double> shares) {
    std::ranges::fill(shares, 0);
    for (std::size_t i = 0; i < layout.placements.size(); ++i) {
      const Cell first = layout.cells(layout.placements[i])[0];
      shares[layout.placements[i].shape * cells + first.row * columns + first.column] =
          probabilities.values[i];
    }
  };
  return new_array<double>("d", std::ssize(layout.shapes) * layout.board.rows(), columns, fill);
}

// The index of the piece on each cell, and -1 on a wall.
py::object as_array(const tile::Layout& tiling) {
  const Index rows = tiling.board.rows();
  const Index columns = tiling.board.columns();
  return new_array<i64>("q", rows, columns, [&](std::span<i64> owners) {
    std::ranges::fill(owners, -1);
    // Not by Layout::cells, which allocates for each piece. Only a wrap takes one past an edge.
    for (Index i = 0; i < std::ssize(tiling.placements); ++i) {
      const tile::Placement& piece = tiling.placements[i];
      for (const Cell offset : tiling.shapes[piece.shape].cells) {
        Index row = piece.row + offset.row;
        Index column = piece.column + offset.column;
        if (row >= rows) row %= rows;
        if (column >= columns) column %= columns;
        owners[row * columns + column] = i;
      }
    }
  });
}

using Solid = std::optional<Board>;

py::tuple cell_of(Cell cell, const Solid& solid) {
  return solid ? py::tuple(py::cast(coordinates_of(cell, *solid)))
               : py::make_tuple(cell.row, cell.column);
}

py::tuple cells_of(const std::vector<Cell>& cells, const Solid& solid) {
  py::tuple all(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) all[i] = cell_of(cells[i], solid);
  return all;
}

py::list integers_of(const std::vector<mpz_class>& wholes) {
  py::list all;
  for (const mpz_class& whole : wholes) all.append(integer_of(whole));
  return all;
}

// The data of each kind of result that is more than an array.

template <class Other>
py::object as_data(const Other& /*result*/, const Solid& /*solid*/) {
  return py::none();
}

py::object as_data(const Count& count, const Solid& /*solid*/) {
  return ratio_of(count.value, count.denominator);
}
py::object as_data(const akari::Attempt& attempt, const Solid& solid) {
  return cells_of(attempt.lamps, solid);
}

py::object as_data(const verbs::LitBoard& lit, const Solid& solid) {
  return cells_of(lit.lamps, solid);
}
py::object as_data(const verbs::PathsOnBoard& drawn, const Solid& solid) {
  py::list all;
  for (const std::vector<Cell>& cells : drawn.paths) all.append(cells_of(cells, solid));
  return all;
}
py::object as_data(const light::Inspection& found, const Solid& solid) {
  return py::make_tuple(found.lit, cells_of(found.dark, solid), cells_of(found.clashing, solid));
}

py::object as_data(const Distribution& distribution, const Solid& /*solid*/) {
  py::dict counts;
  for (const auto& [k, count] : distribution.counts) counts[py::int_(k)] = integer_of(count);
  return counts;
}

py::object as_data(const tile::GeneratingFunction& function, const Solid& /*solid*/) {
  return py::make_tuple(integers_of(function.numerator), integers_of(function.denominator));
}

template <class Fault>
py::object as_data(const std::vector<Fault>& faults, const Solid& solid) {
  py::list all;
  for (const Fault& fault : faults)
    all.append(py::make_tuple(cell_of(fault.cell, solid), decoded(fault.rule)));
  return all;
}

// The places of the options, and the names of each one's items.
py::object as_data(const verbs::ChosenOptions& chosen, const Solid& /*solid*/) {
  py::list options;
  for (const u32 place : chosen.places) {
    py::list names;
    for (std::size_t item = 0; item < chosen.instance->options[place].size(); ++item)
      names.append(decoded(chosen.instance->spelling(place, item)));
    options.append(py::tuple(names));
  }
  return py::make_tuple(chosen.places, options);
}

// As floats, or as fractions if there are any.
py::object shares_of(const std::vector<double>& values, const std::vector<mpq_class>& fractions) {
  if (fractions.empty()) return py::cast(values);
  const py::object fraction = py::module_::import("fractions").attr("Fraction");
  py::list shares;
  for (const mpq_class& share : fractions)
    shares.append(fraction(integer_of(share.get_num()), integer_of(share.get_den())));
  return shares;
}

py::object as_data(const verbs::OptionShares& found, const Solid& /*solid*/) {
  return shares_of(found.shares.values, found.shares.fractions);
}

py::object as_data(const light::Coverage& coverage, const Solid& /*solid*/) {
  return shares_of({}, coverage.fractions);
}

py::object as_data(const std::vector<cover::Fault>& faults, const Solid& /*solid*/) {
  py::list all;
  for (const cover::Fault& fault : faults)
    all.append(py::make_tuple(decoded(fault.subject), decoded(fault.rule)));
  return all;
}

// The fields of a Piece for each placement.
py::object as_data(const tile::Layout& layout, const Solid& solid) {
  std::vector<py::str> names;
  names.reserve(layout.shapes.size());
  for (const tile::Shape& shape : layout.shapes) names.push_back(decoded(shape.name));
  py::list pieces;
  for (const tile::Placement& piece : layout.placements) {
    py::object at = py::none();
    py::object orientation = py::none();
    if (layout.wrap != Wrap::kNone) {
      at = cell_of({piece.row, piece.column}, solid);
      orientation = py::int_(layout.shapes[piece.shape].orientation);
    }
    pieces.append(
        py::make_tuple(names[piece.shape], cells_of(layout.cells(piece), solid), at, orientation));
  }
  return pieces;
}

py::object as_data(const tile::Probabilities& probabilities, const Solid& solid) {
  return py::make_tuple(as_data(probabilities.layout, solid),
                        shares_of(probabilities.values, probabilities.fractions));
}

template <class Convert>
py::object converted(const verbs::Result& result, Convert convert) {
  return std::visit(
      [&]<class Held>(const Held& held) -> py::object {
        if constexpr (std::is_same_v<Held, std::monostate>)
          return py::none();
        else
          return convert(*held);
      },
      result);
}

}  // namespace

py::str decoded(const std::string& text) {
  return py::bytes(text).attr("decode")("utf-8", "replace");
}

py::object number_of(const mpq_class& number) {
  return ratio_of(number.get_num(), number.get_den());
}

verbs::Given given_of(py::handle value) {
  if (py::isinstance<py::bytes>(value)) return value.cast<std::string>();
  if (py::isinstance<py::dict>(value)) {
    verbs::NamedWeights::Value weights;
    for (const auto& [name, weight] : value.cast<py::dict>())
      weights[name.cast<std::string>()] = rational_from(weight);
    return weights;
  }
  if (!py::isinstance<py::tuple>(value)) return rational_from(value);
  const auto [from, to] = value.cast<std::pair<py::object, py::object>>();
  return std::pair(rational_from(from), rational_from(to));
}

verbs::Arrays arrays_of(py::handle inputs) {
  verbs::Arrays arrays;
  if (const py::object array = inputs.attr("array"); !array.is_none()) {
    const auto code = array.attr("code").cast<std::string>();
    if (code == "?") arrays.board = Board(grid_from<u8>(array));
    if (code == "q") arrays.numbers = grid_from<i64>(array);
    if (code == "c") arrays.marks = grid_from<char>(array);
  }
  for (const py::handle piece : inputs.attr("pieces")) {
    const auto [label, drawing] = piece.cast<std::pair<std::string, py::object>>();
    arrays.pieces.push_back(piece_from(label, drawing));
  }
  if (const py::object weights = inputs.attr("weights"); !weights.is_none()) {
    const auto [horizontal, vertical] = weights.cast<std::pair<py::object, py::object>>();
    arrays.weights = tile::Weights{weights_from(horizontal), weights_from(vertical)};
  }
  for (const py::handle table : inputs.attr("tables"))
    arrays.tables.push_back(verbs::shared(table.cast<verbs::Arrays::Table>()));
  arrays.given = cell_lists_from(inputs.attr("given"));
  arrays.banned = cell_lists_from(inputs.attr("ban"));
  if (const py::object lists = inputs.attr("instance"); !lists.is_none())
    arrays.instance = verbs::shared(instance_from(lists));
  return arrays;
}

py::object data_of(const verbs::Answer& answer) {
  return converted(answer.result,
                   [&](const auto& result) { return as_data(result, answer.solid); });
}

py::object array_of(const verbs::Answer& answer) {
  return converted(answer.result, [](const auto& result) { return as_array(result); });
}

py::dict facts_of(const verbs::Answer& answer) {
  py::dict facts;
  for (const verbs::Fact& fact : answer.facts) facts[py::cast(fact.name)] = py::cast(fact.value);
  if (answer.solid) facts["layers"] = answer.solid->layers();
  if (const auto* odds = std::get_if<std::shared_ptr<const tile::Probabilities>>(&answer.result))
    facts["rows"] = (*odds)->layout.board.rows();
  return facts;
}

}  // namespace gridtally::python
