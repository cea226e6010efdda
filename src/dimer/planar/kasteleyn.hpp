// Kasteleyn's matrix of a region: a signed weight for each domino, such that every tiling has the
// same sign in its determinant (Kasteleyn 1961).
//
// If the region is chequered, the matrix is black cells by white cells. A term of the determinant
// picks a white neighbour for each black cell, no two the same, so it is a tiling. If not, the
// matrix is skew, with a row and a column for every cell, and the tilings are the terms of its
// Pfaffian. kasteleyn.cpp draws the signs.
//
// On a chequered torus no signs will do. There the count is half of a signed sum over four sectors,
// which differ in the signs on the two seams.
#pragma once

#include "dimer/region.hpp"
#include "engine/eliminate/factors.hpp"

namespace gridtally::dimer {

using eliminate::Box;

class Kasteleyn {
 public:
  struct Block {
    eliminate::Matrix matrix;
    // Whether the determinant is minus the count. Holds only until a domino is laid.
    bool negated = false;
    // A proven bound on the size of the count.
    double bits = 0;
    std::vector<Placement> dominoes;  // by entry, if asked for
  };

  // Which seams have their signs changed.
  struct Sector {
    bool flips_sides = false;
    bool flips_ends = false;

    // Among four, the sign of its determinant in the sum.
    bool is_subtracted() const { return flips_sides && flips_ends; }
  };

  // The region must outlive it. Hexagons may have no wrap.
  Kasteleyn(const Region& region, Context& context);

  Box whole() const { return {0, cells_.rows(), 0, cells_.columns()}; }
  bool is_skew() const { return is_skew_; }
  // One, or four.
  const std::vector<Sector>& sectors() const { return sectors_; }

  // The matrix of a box that no domino leaves. Each domino of `border` adds a row and a column that
  // are held back, or two of each if the matrix is skew. Their Schur complement is minus the kernel
  // of the dominoes' joint probabilities.
  Block block(const Box& box, std::span<const Placement> border, bool with_dominoes,
              Context& context) const;
  // What each Entry::value stands for, and its residue.
  std::vector<mpz_class> values(Sector sector) const;
  template <class Word>
  std::vector<Word> table(const Residues& ring, Sector sector) const;
  // The block's determinant, or its Pfaffian, less the lines that are held back.
  eliminate::Goal goal() const {
    return is_skew_ ? eliminate::Goal::kPfaffian : eliminate::Goal::kDeterminant;
  }

  // Across any seam.
  Cell second_cell(const Placement& domino) const;
  bool allows(const Placement& domino) const;
  // These leave the signs right, since what remains is part of a tiling of the whole.
  void lay(const Placement& domino);
  void ban(const Placement& domino);
  // Bans all that overlap it.
  void force(const Placement& domino);

  // The dominoes that join the bottom of a torus to its top.
  std::vector<Placement> across_ends() const;
  // Lays these of them and bans the rest, which leaves one sector.
  void settle_ends(std::span<const Placement> laid);

 private:
  void choose_sectors();
  // The place of the domino's signed weight in the table, for the row of its first cell.
  u32 value_of(const Placement& domino) const;
  bool is_flipped(u32 seam, Sector sector) const;
  double bits_of(const eliminate::Matrix& matrix, Index rows) const;

  const Region& region_;
  Cells cells_;  // flags
  bool is_skew_;
  std::vector<Sector> sectors_{Sector()};
};

// Exact answers are put together from primes of this size, which are worked in 32-bit lanes.
constexpr int kMatrixPrimeBits = 30;

// The cost of eliminating the region's matrix in each sector, modulo a prime below 2^31, on one
// thread.
Cost elimination_cost(const Region& region);
// A rough bound on the size of the count, for estimates.
double rough_bits(const Region& region);

}  // namespace gridtally::dimer
