// The piece to lay on a bare cell, by a look at the cells around it and at the supplies.
#pragma once

#include "arith/random.hpp"
#include "family/tile/find/window.hpp"

namespace gridtally::tile {

class Greedy {
 public:
  // For the floor as it is at the start.
  explicit Greedy(const Floor& floor);

  // Nothing if every piece there would leave a cell beside it that no piece can cover. With gaps,
  // a gap only if no piece fits at all. Adds what it does to `work`.
  std::optional<Placement> choose(const Floor& floor, u32 place, Random& random, i64& work);

  // Whether some scarce kind has many copies left, or in need just one.
  bool can_spare(const Floor& floor, bool is_in_need) const;
  // What a window may take. Of each scarce kind that is `extra` more copies than it had.
  Window::Terms terms_for(const Floor& floor, const Window& window, Index extra) const;

 private:
  struct Reach {
    u32 shape;
    Cell offset;  // the cell of it that is to lie on the bare cell
  };

  Index copies_due(const Floor& floor, u32 kind) const;
  bool is_offered(const Floor& floor, u32 kind) const;
  std::vector<i32> urgencies(const Floor& floor) const;
  i64 snugness_of(const Floor& floor, const Placement& piece) const;
  bool strands_a_cell(const Floor& floor, const Placement& piece, i64& work) const;

  std::vector<Reach> reaches_;  // of all shapes but the gap
  std::vector<Form> rims_;      // by shape: the cells beside it, once for each edge
  // By kind: whether it could cover so little of the board that it is kept for where it is needed.
  std::vector<bool> is_scarce_;
  std::optional<u32> reserved_;  // a kind whose last copies wait for the end
  std::vector<std::pair<i64, Placement>> candidates_;
};

}  // namespace gridtally::tile
