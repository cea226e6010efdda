// Each open cell is undecided, a lamp, or barred from holding one. The levels of docs/akari.md are
//
//   easy     `settle`: a clue or a dark cell that has no choice left forces its marks
//   medium   suppose a lamp, and look at what its own light leaves of the clues and dark cells
//   hard     suppose a lamp or none, and follow the easy rules all the way
//
// Every mark goes on a trail. The trail is the queue of what is still to be followed up, and it
// lets a supposition be taken back. Each segment keeps a count of its undecided cells and its
// lamps, so the places from which a cell can be lit are counted without a walk.
//
// The easy rules take time near linear in the cells. The others suppose something of every
// undecided cell, round after round, until a round finds nothing. Memory is linear.
#include "family/akari/deduce.hpp"

namespace gridtally::akari {

Cells open_cells(const Puzzle& puzzle) {
  if (puzzle.size() == 0) throw BadInput("the puzzle is empty");
  Cells cells(puzzle.rows(), puzzle.columns());
  for (Index i = 0; i < cells.size(); ++i) {
    if (puzzle[i] < kPlainWall || puzzle[i] > 4)
      fail<BadInput>("{}: a clue is from 0 to 4", describe(cell_at(puzzle, i)));
    cells[i] = puzzle[i] == kOpen;
  }
  return cells;
}

Deduction::Deduction(const Puzzle& puzzle, const Segments& segments)
    : puzzle_(puzzle),
      segments_(segments),
      marks_(puzzle.size(), kBarred),
      candidates_(segments.size()),
      lamps_(segments.size()) {
  for (u32 place = 0; place < puzzle.size(); ++place) {
    if (puzzle[place] == kOpen) {
      marks_[place] = kUndecided;
      ++undecided_;
    }
    const auto is_clue_of = [&](u32 clue, u32 cell) {
      return puzzle[clue] >= 0 && puzzle[cell] == kOpen;
    };
    for_each_beside(puzzle, place, [&](u32 other) {
      if (is_clue_of(other, place) || is_clue_of(place, other)) clues_.targets.push_back(other);
    });
    clues_.end_vertex();
  }
  for (Index s = 0; s < segments.size(); ++s) candidates_[s] = segments.members[s].size();
}

// A lamp bars all that it sees at once, so two never see each other.
void Deduction::mark(u32 place, Mark mark) {
  marks_[place] = mark;
  trail_.push_back(place);
  --undecided_;
  for (const u32 segment : {segments_.across[place], segments_.down[place]}) {
    --candidates_[segment];
    if (mark != kLamp) continue;
    ++lamps_[segment];
    for (const u32 other : segments_.members[segment])
      if (marks_[other] == kUndecided) this->mark(other, kBarred);
  }
}

void Deduction::undo(std::size_t size) {
  while (trail_.size() > size) {
    const u32 place = trail_.back();
    trail_.pop_back();
    for (const u32 segment : {segments_.across[place], segments_.down[place]}) {
      ++candidates_[segment];
      lamps_[segment] -= marks_[place] == kLamp ? 1 : 0;
    }
    marks_[place] = kUndecided;
    ++undecided_;
  }
}

bool Deduction::settle_clue(u32 place, bool follows) {
  int wanted = puzzle_[place];  // NOLINT(bugprone-signed-char-misuse): a number
  int room = 0;
  for (const u32 cell : clues_[place]) {
    wanted -= marks_[cell] == kLamp ? 1 : 0;
    room += marks_[cell] == kUndecided ? 1 : 0;
  }
  if (wanted < 0 || wanted > room) {
    contradiction_ = place;
    return false;
  }
  for (const u32 cell : clues_[place])
    if (follows && marks_[cell] == kUndecided && (wanted == 0 || wanted == room))
      mark(cell, wanted == 0 ? kBarred : kLamp);
  return true;
}

// A dark cell's sources are the undecided cells of its two segments. With none it stays dark, and
// with one, that is a lamp. While the segment has two of its own, none of its cells is short.
bool Deduction::settle_segment(u32 segment, bool follows) {
  if (candidates_[segment] > 1) return true;
  for (const u32 cell : segments_.members[segment]) {
    if (lamps_[segment] > 0) break;
    const u32 other = segments_.crossing(segment, cell);
    const int sources =
        candidates_[segment] + candidates_[other] - (marks_[cell] == kUndecided ? 1 : 0);
    if (lamps_[other] > 0 || sources > 1) continue;
    if (sources == 0) {
      contradiction_ = cell;
      return false;
    }
    const auto line = segments_.members[candidates_[segment] > 0 ? segment : other];
    if (follows)
      mark(*std::ranges::find_if(line, [&](u32 place) { return marks_[place] == kUndecided; }),
           kLamp);
  }
  return true;
}

bool Deduction::settle(std::size_t from, bool follows) {
  for (; from < trail_.size(); ++from) {
    const u32 place = trail_[from];
    for (const u32 clue : clues_[place])
      if (!settle_clue(clue, follows)) return false;
    if (!settle_segment(segments_.across[place], follows) ||
        !settle_segment(segments_.down[place], follows))
      return false;
  }
  return true;
}

bool Deduction::refutes(u32 place, Mark guess, bool follows) {
  const std::size_t size = trail_.size();
  mark(place, guess);
  const bool holds = settle(size, follows);
  undo(size);
  return !holds;
}

Deduction::Mark Deduction::probe(u32 place, Difficulty difficulty) {
  const bool follows = difficulty == Difficulty::kHard;
  if (refutes(place, kLamp, follows)) return kBarred;
  return follows && refutes(place, kBarred, true) ? kLamp : kUndecided;
}

std::optional<Deduction::Refutation> Deduction::next_refutation(Difficulty difficulty) {
  for (u32 place = 0; place < puzzle_.size(); ++place) {
    const Mark forced = is_undecided(place) ? probe(place, difficulty) : kUndecided;
    if (forced != kUndecided)
      return Refutation{cell_at(puzzle_, place), forced == kBarred, contradiction()};
  }
  return {};
}

bool Deduction::probe_all(Difficulty difficulty, const std::function<void()>& check,
                          bool& progressed) {
  for (u32 place = 0; place < puzzle_.size(); ++place) {
    if (marks_[place] != kUndecided) continue;
    check();
    const Mark forced = probe(place, difficulty);
    if (forced == kUndecided) continue;
    progressed = true;
    const std::size_t size = trail_.size();
    mark(place, forced);
    if (!settle(size, true)) return false;
  }
  return true;
}

bool Deduction::clues_have_room() {
  for (u32 place = 0; place < puzzle_.size(); ++place)
    if (puzzle_[place] >= 0 && !settle_clue(place, false)) return false;
  return true;
}

bool Deduction::run_clues_alone() {
  std::size_t followed = trail_.size();
  for (u32 place = 0; place < puzzle_.size(); ++place)
    if (puzzle_[place] >= 0 && !settle_clue(place, true)) return false;
  for (; followed < trail_.size(); ++followed)
    for (const u32 clue : clues_[trail_[followed]])
      if (!settle_clue(clue, true)) return false;
  return true;
}

bool Deduction::run(Difficulty difficulty, const std::function<void()>& check) {
  const std::size_t size = trail_.size();
  for (u32 place = 0; place < puzzle_.size(); ++place)
    if (puzzle_[place] >= 0 && !settle_clue(place, true)) return false;
  for (u32 segment = 0; segment < segments_.size(); ++segment)
    if (!settle_segment(segment, true)) return false;
  if (!settle(size, true)) return false;
  bool progressed = difficulty != Difficulty::kEasy;
  while (progressed) {
    progressed = false;
    if (!probe_all(difficulty, check, progressed)) return false;
  }
  return true;
}

std::vector<Cell> Deduction::lamps() const {
  std::vector<Cell> cells;
  for (Index place = 0; place < puzzle_.size(); ++place)
    if (marks_[place] == kLamp) cells.push_back(cell_at(puzzle_, place));
  return cells;
}

light::Lighting Deduction::rest() const {
  light::Lighting lighting{{}, segments_.size()};
  std::map<u32, u32> numbers;
  for (u32 place = 0; place < puzzle_.size(); ++place) {
    if (puzzle_[place] != kOpen || lamps_[segments_.across[place]] > 0 ||
        lamps_[segments_.down[place]] > 0)
      continue;
    light::Site site{cell_at(puzzle_, place), segments_.across[place], segments_.down[place],
                     marks_[place] == kUndecided};
    for (const u32 clue : clues_[place].first(site.may_hold ? clues_[place].size() : 0)) {
      const auto [entry, fresh] = numbers.emplace(clue, numbers.size());
      if (fresh)
        lighting.clues.push_back(puzzle_[clue] - std::ranges::count_if(clues_[clue], [&](u32 cell) {
                                   return marks_[cell] == kLamp;
                                 }));
      site.clues.push_back(entry->second);
    }
    lighting.sites.push_back(std::move(site));
  }
  return lighting;
}

}  // namespace gridtally::akari
