// The counts of a pattern of boards, for any family whose sweep can go slice by slice.
#pragma once

#include <gridtally/tile.hpp>

#include "engine/sweep/periodic.hpp"
#include "lattice/pattern.hpp"
#include "solve/automata.hpp"

#include <memory>
#include <optional>

namespace gridtally {

struct Strips {
  BoardPattern pattern;
  std::optional<sweep::Periodic> periodic;  // along its growing side, if the counts can be read off
  std::function<Count(const Board&)> count;
};

// Those of a long strip are read off one sweep.
Stream<tile::Term> terms_of(const Strips& strips, Index from, Index to, Modulus mod,
                            const std::shared_ptr<Context>& context);

// A family that lowers to an automaton, with all but the board settled.
struct Counter {
  std::function<Count(const Board&, const Run&)> count;
  // Along that side of these boxes. Throws BadInput if its counts obey no recurrence.
  std::function<automata::Strip(const std::function<Board(Index)>& of_length, int side, Context&)>
      strip;
};

Stream<tile::Term> terms_of(const BoardPattern& pattern, const Counter& counter, Index from,
                            Index to, Modulus mod, const Run& run);
// It is proved: the terms are twice as many as a bound on the order.
tile::GeneratingFunction function_of(const BoardPattern& pattern, const Counter& counter,
                                     const Run& run);

// Gives the question its strip, if the board is a rectangle and the counter has one along its
// length.
void add_strip(automata::Question& question, const Board& board, const Counter& counter,
               Context& context);

}  // namespace gridtally
