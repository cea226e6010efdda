// The deductions that a person makes, by difficulty.
#pragma once

#include <gridtally/akari.hpp>

#include "family/light/count.hpp"

namespace gridtally::akari {

Cells open_cells(const Puzzle& puzzle);

// Calls visit(place) for the cells beside a place.
template <class Visit>
void for_each_beside(const Puzzle& puzzle, u32 place, Visit visit) {
  const u32 width = puzzle.columns(), column = place % width;
  if (column > 0) visit(place - 1);
  if (column + 1 < width) visit(place + 1);
  if (place >= width) visit(place - width);
  if (place + width < puzzle.size()) visit(place + width);
}

class Deduction {
 public:
  // Both must outlive it. The segments are those of the puzzle's open cells.
  Deduction(const Puzzle& puzzle, const Segments& segments);

  // Goes as far as the rules up to that difficulty do. False on a contradiction.
  // `check` is called before each supposition, and may throw.
  bool run(
      Difficulty difficulty, const std::function<void()>& check = [] {});
  // In place of `run`: the easy rules, but for that of a dark cell with one source.
  bool run_clues_alone();
  // In place of `run`, and marking nothing: whether each clue has enough open cells beside it.
  bool clues_have_room();

  // A supposition that leads to a contradiction.
  struct Refutation {
    Cell cell;
    bool supposes_lamp = true;
    Cell contradiction;
  };
  // The first that the medium or the hard rules would find now. It leaves no mark.
  std::optional<Refutation> next_refutation(Difficulty difficulty);

  Index undecided() const { return undecided_; }
  bool is_undecided(u32 place) const { return marks_[place] == kUndecided; }
  Cell contradiction() const { return cell_at(puzzle_, contradiction_); }
  std::vector<Cell> lamps() const;
  // What is left to decide.
  light::Lighting rest() const;

 private:
  enum Mark : u8 { kUndecided, kLamp, kBarred };

  void mark(u32 place, Mark mark);
  // Takes the trail back to this size.
  void undo(std::size_t size);
  // These look round the marks on the trail from a place on, at one clue, or at one segment, and
  // are false on a contradiction. With `follows`, what is forced is marked and followed in turn;
  // without, it is only looked at.
  bool settle(std::size_t from, bool follows);
  bool settle_clue(u32 place, bool follows);
  bool settle_segment(u32 segment, bool follows);
  // Whether the guess leads to a contradiction. It leaves no mark.
  bool refutes(u32 place, Mark guess, bool follows);
  // The mark that guesses force on an undecided place, or kUndecided.
  Mark probe(u32 place, Difficulty difficulty);
  // One round of guesses. False on a contradiction.
  bool probe_all(Difficulty difficulty, const std::function<void()>& check, bool& progressed);

  const Puzzle& puzzle_;
  const Segments& segments_;
  Adjacency clues_;  // by place: the clues beside an open cell, or the open cells beside a clue
  std::vector<Mark> marks_;
  std::vector<i32> candidates_, lamps_;  // by segment: its undecided cells, and its lamps
  std::vector<u32> trail_;               // the marked places, in order
  Index undecided_ = 0;
  u32 contradiction_ = 0;
};

}  // namespace gridtally::akari
