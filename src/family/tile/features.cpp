#include "family/tile/features.hpp"

namespace gridtally::tile {

Features features_of(const Problem& problem) {
  const bool is_diamond = problem.board.is_aztec() && problem.wrap == Wrap::kNone;
  const bool with_monominoes = problem.has_just_dominoes(true);
  return features_where({
      {problem.board.lattice() == Lattice::kTriangle, kTriangles},
      {problem.board.lattice() == Lattice::kHex, kHexagons},
      {problem.board.lattice() == Lattice::kCube, kCubes},
      {problem.board.is_rectangle(), kRectangle},
      {is_diamond, kDiamond},
      {problem.board.is_hexagon(), kHexagon},
      {!problem.board.is_rectangle() && !is_diamond && !problem.board.is_hexagon(), kWalls},
      {problem.wrap == Wrap::kCylinder, kCylinder},
      {problem.wrap == Wrap::kTorus, kTorus},
      {problem.limited(), kSupply},
      {with_monominoes, kMonominoes},
      {!with_monominoes && !problem.only_dominoes(), kOtherPieces},
      {std::ranges::min(problem.weights.values) == 0, kZeroWeight},
      {problem.weighted, kWeights},
      {problem.has_piece_weights(), kPieceWeights},
      {problem.laid != nullptr, kLaid},
      {problem.rules.tatami, kTatami},
      {problem.rules.fault_free, kFaultFree},
      {problem.rules.maximal, kMaximal},
      {problem.symmetry != 0, kSymmetry},
      {problem.tallied.has_value(), kTally},
  });
}

bool has_only(const Problem& problem, const Features& accepted) {
  return !MethodCard{"", accepted}.refuses(features_of(problem));
}

bool has_cells_alone(const Problem& problem) {
  return has_only(problem, any_board_and({kSupply, kLaid, kWeights, kZeroWeight, kPieceWeights,
                                          kSymmetry, kTally}));
}

bool is_plain(const Problem& problem) {
  return has_only(problem, any_board_and({kSupply, kSymmetry, kTally}));
}

Features any_board_and(const Features& more) {
  Features all{kRectangle, kDiamond,  kWalls, kCylinder,   kTorus,      kHexagon,
               kTriangles, kHexagons, kCubes, kMonominoes, kOtherPieces};
  all.insert(all.end(), more.begin(), more.end());
  return all;
}

Features any_cover_and(const Features& more) {
  Features all = any_board_and({kSupply, kLaid, kTatami, kFaultFree, kMaximal});
  all.insert(all.end(), more.begin(), more.end());
  return all;
}

Features any_dimers_and(const Features& more) {
  Features all{kRectangle, kDiamond,   kHexagon,  kWalls,   kCylinder,
               kTorus,     kTriangles, kHexagons, kWeights, kZeroWeight};
  all.insert(all.end(), more.begin(), more.end());
  return all;
}

bool supply_explodes(const Problem& problem) {
  constexpr double kMostSupplyBits = 20;
  double bits = 0;
  for (const Kind& kind : problem.kinds) bits += std::log2(1.0 + kind.most.value_or(0));
  return bits > kMostSupplyBits;
}

// Pricing a sweep takes about a third as long as its steps do on the narrowest board. On a wide one
// it runs trial strips too, which is worth it only beside a rival that takes a second.
double least_sweep_seconds(const Problem& problem) {
  constexpr double kSecondsPerPlacement = 1.5e-6;
  constexpr Index kNarrow = 8;
  const Board& board = problem.board;
  const double steps = kSecondsPerPlacement * area(board) * problem.shapes.size();
  if (std::min(board.rows(), board.columns()) <= kNarrow) return std::max(steps, 0.01);
  return problem.only_dominoes() ? 10 * (1 + steps) : 1 + steps;
}

Cost search_cost(const Problem& problem) {
  constexpr double kBytesPerPlacement = 200;
  return {kUnknownTime, kBytesPerPlacement * area(problem.board) * problem.shapes.size()};
}

}  // namespace gridtally::tile
