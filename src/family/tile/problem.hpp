// A question about tilings, checked, in the form that the methods take.
#pragma once

#include <gridtally/tile.hpp>

#include "dimer/region.hpp"
#include "family/tile/pieces/pieces.hpp"
#include "family/tile/rules/laid.hpp"

namespace gridtally::tile {

using dimer::kHorizontal;
using dimer::kVertical;
using dimer::WholeWeights;

// A region, and the pieces that are to tile it.
struct Problem : dimer::Region {
  Problem(Board whole, const Options& options);

  std::shared_ptr<const Geometry> geometry;
  // The kinds' forms as they lie on the board, without those that are wider than its layers.
  std::vector<Shape> shapes;
  // With gaps, the last is a monomino that stands for a bare cell. So every cell is covered once,
  // and no method need know of gaps.
  std::vector<Kind> kinds;
  std::vector<u32> kind_of;  // by shape
  Group distinct;
  Rules rules;
  std::shared_ptr<const Laid> laid;  // null if nothing ties pieces to places
  // Of the kinds' weights. Methods take it once for each cell, so that the weights are whole.
  mpz_class cell_denominator = 1;
  std::optional<u64> seed;
  // For a count: only the tilings that this symmetry keeps, and by how many of this kind they use.
  int symmetry = 0;
  std::optional<u32> tallied;

  void set_kinds(std::vector<Kind> wanted);
  // Of the same lattice.
  void set_board(Board other);
  // A form, with the board's columns between its layers. Nothing if it is too wide for that.
  std::optional<Form> on_board(const Form& form) const;

  bool has_gaps() const { return kinds.back().is_gap; }
  bool is_gap(const Placement& piece) const { return kinds[kind_of[piece.shape]].is_gap; }
  // Its form with its colours, as it lies on the board.
  PaintedForm painted(u32 shape) const;
  bool marks_cells() const { return laid && laid->marks_cells(); }
  bool has_piece_weights() const;
  mpz_class whole_weight(const Kind& kind) const;

  // The same cell, brought back across the seams of a wrap.
  Cell wrapped(Cell cell) const {
    if (wrap == Wrap::kNone) return cell;
    return {wrap == Wrap::kTorus ? brought_within(cell.row, board.rows()) : cell.row,
            brought_within(cell.column, board.columns())};
  }
  // Whether the shape keeps its form there. Its cells need not be open.
  bool can_lie(const Placement& piece) const {
    return is_on_squares() ||
           geometry->can_shift(shapes[piece.shape].cells, {piece.row, piece.column});
  }
  std::vector<Cell> cells(const Placement& piece) const;
  // The placement whose shape has its first cell there.
  Placement placement_from(Cell first, u32 shape) const;
  // Those that have just these cells, open or not. Only on a narrow wrap, or with colours, can
  // there be several.
  std::vector<Placement> placements_on(const std::vector<Cell>& wanted) const;
  // Whether `laid` lets it be used. Its weight may still be 0.
  bool allows(const Placement& piece) const;

  bool is_on_squares() const { return board.lattice() == Lattice::kSquare; }
  // Whether the pieces are dominoes every way in a plane, and monominoes or not, all without limit.
  // Only squares count with monominoes.
  bool has_just_dominoes(bool and_monominoes) const;
  bool only_dominoes() const { return has_just_dominoes(false); }
  // For those: from a placement to the domino that src/dimer knows, and back.
  Placement as_domino(const Placement& piece) const;
  Placement from_domino(const Placement& domino) const;
  std::vector<Placement> from_dominoes(std::vector<Placement> dominoes) const;
  // The place in `weights.values` of its weight by place.
  u32 weight_place(const Placement& piece) const {
    return weighted ? weights.place(as_domino(piece)) : 0;
  }
  bool limited() const { return std::ranges::any_of(kinds, &Kind::limited); }
  // Why no choice of pieces has the area of the board, if that is plain.
  std::optional<std::string> area_fault(const mpz_class& open) const;
  bool planar_dominoes() const { return only_dominoes() && wrap == Wrap::kNone; }
  // Then a matching finds a tiling, or a proof that there is none.
  bool chequered_dominoes() const { return planar_dominoes() && geometry->is_chequered(); }
  Layout layout(std::vector<Placement> placements, std::string method) const {
    return {board, wrap, shapes, std::move(placements), {std::move(method), ""}};
  }
};

inline Index tallest_shape(const Problem& problem) {
  Index rows = 1;
  for (const Shape& shape : problem.shapes) rows = std::max(rows, shape.cells.back().row + 1);
  return rows;
}

// With their supplies as they were given, even those that this board could never use up.
std::vector<Kind> listed_kinds(const Options& options, const Board& board);

// Throws OverLimit if a weight is too long for the methods that take dominoes.
void require_workable(const WholeWeights& weights);

// For telling one problem's checkpoints from another's. It must not change between versions.
void identify(const Problem& problem, Writer& out);

// Every placement that lies on open cells and does not overlap itself, in order.
std::vector<Placement> all_placements(const Problem& problem, Context& context);
// The first open cell that none of those covers. It lists no placements.
std::optional<Cell> first_bare_cell(const Problem& problem, Context& context);

// For the user: without the placements, and the shape, that stand for bare cells.
Layout without_gaps(Layout tiling, const Problem& problem);

// Throws BadInput unless such tilings can have heights.
void require_heights(const Board& board, Wrap wrap, const std::vector<Shape>& shapes);
// Throws VerifyFailed unless it is a tiling under all of the problem's options.
void check_tiling(const Layout& tiling, const Problem& problem);

}  // namespace gridtally::tile
