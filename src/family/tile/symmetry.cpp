#include "family/tile/symmetry.hpp"
#include <map>

namespace gridtally::tile {
namespace {

// A gap has the cells of a monomino, and is none.
class KindsByForm {
 public:
  explicit KindsByForm(const Problem& problem) : problem_(problem) {
    for (u32 k = 0; k < problem.kinds.size(); ++k)
      for (std::size_t form = 0; form < problem.kinds[k].forms.size(); ++form)
        kinds_[{problem.kinds[k].is_gap, problem.kinds[k].painted(form)}] = k;
  }

  // Nothing if the image of this form of that kind is no piece.
  std::optional<u32> of_image(u32 kind, std::size_t form, int symmetry) const {
    const Geometry& geometry = geometry_of(problem_.board.lattice());
    const Kind& own = problem_.kinds[kind];
    const auto found = kinds_.find({own.is_gap, image_of(geometry, own.painted(form), symmetry)});
    return found == kinds_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  const Problem& problem_;
  std::map<std::pair<bool, PaintedForm>, u32> kinds_;
};

bool keeps_pieces(const Problem& problem, int symmetry) {
  const KindsByForm kinds(problem);
  for (u32 from = 0; from < problem.kinds.size(); ++from) {
    const Kind& before = problem.kinds[from];
    if (before.most == 0) continue;  // it is in no tiling
    for (std::size_t form = 0; form < before.forms.size(); ++form) {
      const std::optional<u32> to = kinds.of_image(from, form, symmetry);
      if (!to || (from == problem.tallied && *to != from)) return false;
      const Kind& after = problem.kinds[*to];
      if (before.least != after.least || before.most != after.most) return false;
      if (before.weight != after.weight) return false;
    }
  }
  return true;
}

bool keeps_all(const std::vector<Form>& pieces, const Motion& motion) {
  return std::ranges::all_of(pieces, [&](Form cells) {
    for (Cell& cell : cells) cell = motion(cell);
    std::ranges::sort(cells);
    return std::ranges::binary_search(pieces, cells);
  });
}

bool keeps_board(const Problem& problem, int symmetry) {
  const std::optional<Motion> motion = motion_keeping(problem.board, *problem.geometry, symmetry);
  if (!motion || !problem.laid) return motion.has_value();
  const Laid& laid = *problem.laid;
  const auto stays_bare = [&](Cell cell) {
    return std::ranges::binary_search(laid.may_stay_bare(), (*motion)(cell));
  };
  const auto keeps_colour = [&](const std::pair<const Cell, int>& cell) {
    return !problem.board.open(cell.first.row, cell.first.column) ||
           laid.colour_of((*motion)(cell.first)) == cell.second;
  };
  return keeps_all(laid.given(), *motion) && keeps_all(laid.banned(), *motion) &&
         std::ranges::all_of(laid.may_stay_bare(), stays_bare) &&
         std::ranges::all_of(laid.colours().of_cells, keeps_colour);
}

}  // namespace

std::vector<int> symmetries_of(const Problem& problem) {
  std::vector<int> found = symmetries_in(problem.distinct, *problem.geometry);
  std::erase_if(found, [&](int symmetry) {
    return symmetry != 0 && !(keeps_board(problem, symmetry) && keeps_pieces(problem, symmetry));
  });
  return found;
}

// A shape that lies nowhere on the board may have no image, and then stands for its own.
Symmetry::Symmetry(const Problem& problem, int symmetry)
    : problem_(problem),
      // NOLINTNEXTLINE(bugprone-unchecked-optional-access): it keeps the board
      motion_(motion_keeping(problem.board, *problem.geometry, symmetry).value()) {
  const KindsByForm kinds(problem);
  for (u32 k = 0; k < problem.kinds.size(); ++k)
    kinds_.push_back(kinds.of_image(k, 0, symmetry).value_or(k));
  std::map<std::pair<bool, PaintedForm>, u32> places;
  for (u32 shape = 0; shape < problem.shapes.size(); ++shape)
    places[{problem.is_gap({0, 0, shape}), problem.painted(shape)}] = shape;

  const Geometry& free = geometry_of(problem.board.lattice());
  for (u32 shape = 0; shape < problem.shapes.size(); ++shape) {
    const Kind& kind = problem.kinds[problem.kind_of[shape]];
    const Form& form = kind.forms[problem.shapes[shape].orientation];
    PaintedForm moved = image_of(free, kind.painted(problem.shapes[shape].orientation), symmetry);
    moved.cells = problem.on_board(moved.cells).value_or(Form());
    const auto image = places.find({kind.is_gap, moved});
    shapes_.push_back(image == places.end() ? shape : image->second);
    const auto leader = std::ranges::min_element(form, {}, [&](Cell cell) {
      return free.cell_of(free.image(free.point_of(cell), symmetry));
    });
    leaders_.push_back(problem.shapes[shape].cells[leader - form.begin()]);
  }
}

Placement Symmetry::operator()(const Placement& piece) const {
  const Cell first = motion_(Cell{piece.row, piece.column} + leaders_[piece.shape]);
  return problem_.placement_from(first, shapes_[piece.shape]);
}

}  // namespace gridtally::tile
