// Lamps whose light runs from wall to wall along two axes, as a rook's or a bishop's does. Each
// cell then lies on two segments, and is lit if either has a lamp. That is far less than a Network
// holds.
#pragma once

#include "family/light/manner.hpp"

namespace gridtally::light {

// A cell still in question.
struct Site {
  Cell cell;
  u32 across, down;
  bool may_hold = true;
  std::vector<u32> clues = {};
  bool is_lit = false;  // by a lamp that was there already
};

struct Lighting {
  std::vector<Site> sites;  // in reading order
  Index segments = 0;
  std::vector<int> clues = {};  // the lamps that each still wants; it has that many sites or more
  bool has_clash = false;       // among the lamps that were there already, if they must keep apart
};

bool has_segments(const Manner& manner);
// The manner must have segments. Every site may hold a lamp.
Lighting lighting_of(const Board& board, const Manner& manner, bool apart, Context& context);

}  // namespace gridtally::light
