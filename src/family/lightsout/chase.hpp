// Chasing the lights, for presses of neighbours.
//
// Once the presses in a row and in those above it are settled, a light in that row can be changed
// only from the cell below. So that press is forced, and the rows follow one another downwards.
//
//     ? ? ? ?     ? has no cell above:        . . ! .     ! has no cell below:
//     v v # v       its press is unknown      . . # .       its light is a residual,
//     v v ? v     v is pressed until the      . . . .       which must come out 0
//     v v v v       light above it is 0       ! ! ! !
//
// Each unbroken run of a column has one ? and one !, so the system is square, and only as large as
// the width plus the missing cells.
//
// On a torus the last row lies above the first. Where the two are joined, the last row's press is a
// second unknown, a guess, and a second residual compares it with what the chase arrives at.
//
// Time: one pass over the board. Memory: five rows.
#pragma once

#include <gridtally/lightsout.hpp>

#include "base/base.hpp"

#include <algorithm>

namespace gridtally::lightsout {

class Chase {
 public:
  // The lights must outlive this.
  Chase(const Lights& lights, bool wraps_across, bool wraps_down)
      : lights_(lights),
        wraps_across_(wraps_across),
        wraps_down_(wraps_down),
        is_full_(std::ranges::count(lights.values(), kMissing) == 0) {
    const Index width = lights.columns();
    for (Index c = 0; c < width; ++c)
      if (lights[c] != kMissing) size_ += is_joined(c) ? 2 : 1;
    for (Index i = width; i < lights.size() && !is_full_; ++i)
      if (lights[i] != kMissing && lights[i - width] == kMissing) ++size_;
  }

  Index size() const { return size_; }
  bool wraps_across() const { return wraps_across_; }
  // Whether the unknowns are just the first row, and every row is like the next.
  bool is_regular() const { return is_full_ && !wraps_down_; }

  // unknown(i) gives the unknowns, and plus_light(value, place) adds that cell's state. Calls
  // press(place, times) for each cell.
  template <class Lanes, class Unknown, class PlusLight, class Press>
  std::vector<typename Lanes::Value> residuals(const Lanes& lanes, Unknown unknown,
                                               PlusLight plus_light, Press press) const {
    using Value = typename Lanes::Value;
    const Index width = lights_.columns();
    const Index height = lights_.rows();
    // The presses in three rows. Column c is at c + 1, between two cells of margin.
    std::vector<Value> above(width + 2);
    std::vector<Value> row(width + 2);
    std::vector<Value> below(width + 2);
    Index unknowns = 0;
    for (Index c = 0; c < width; ++c) {
      if (lights_[c] != kMissing) row[c + 1] = unknown(unknowns++);
      if (is_joined(c)) above[c + 1] = unknown(unknowns++);
    }
    const std::vector<Value> first_row = row;
    const std::vector<Value> guessed_last_row = above;

    std::vector<Value> found;
    for (Index r = 0; r < height; ++r) {
      if (wraps_across_) {
        row[0] = row[width];
        row[width + 1] = row[1];
      }
      const std::int16_t* const states = &lights_(r, 0);
      for (Index c = 0; c < width; ++c) {
        const bool has_below = r + 1 < height && states[width + c] != kMissing;
        if (states[c] == kMissing) {
          below[c + 1] = has_below ? unknown(unknowns++) : Value{};
          continue;
        }
        press(r * width + c, row[c + 1]);
        const Value light = plus_light(
            lanes.add(lanes.add(row[c], row[c + 1]), lanes.add(row[c + 2], above[c + 1])),
            r * width + c);
        below[c + 1] = has_below ? lanes.negate(light) : Value{};
        if (has_below) continue;
        const bool at_seam = r + 1 == height && is_joined(c);
        found.push_back(at_seam ? lanes.add(light, first_row[c + 1]) : light);
        if (at_seam) found.push_back(lanes.add(row[c + 1], lanes.negate(guessed_last_row[c + 1])));
      }
      above.swap(row);
      row.swap(below);
    }
    return found;
  }

 private:
  // Whether the two ends of a column are neighbours.
  bool is_joined(Index c) const {
    return wraps_down_ && lights_[c] != kMissing && lights_(lights_.rows() - 1, c) != kMissing;
  }

  const Lights& lights_;
  bool wraps_across_;
  bool wraps_down_;
  bool is_full_;
  Index size_ = 0;
};

}  // namespace gridtally::lightsout
