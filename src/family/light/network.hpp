// What is left to decide once the lamps on the board have shone. It knows no reach and no wrap.
#pragma once

#include "base/adjacency.hpp"
#include "family/light/manner.hpp"

namespace gridtally::light {

struct Network {
  // Both in reading order. They go by their places in these lists.
  std::vector<Cell> sites;  // the cells that may take a further lamp
  std::vector<Cell> dark;   // the cells that still want light

  Adjacency lights;   // by site: the dark cells that a lamp there lights, ascending
  Adjacency clashes;  // by site: the other sites that then cannot have one, ascending; mutual

  // Why there is no placement, if that is plain. Empty if not.
  std::string obstacle;
  // Null on squares.
  std::shared_ptr<const Geometry> geometry;
};

// With `partial`, no cell wants light. Without `apart`, no sites clash.
Network network_of(const Board& board, const Manner& manner, bool apart, bool partial,
                   Context& context);

// The parts that share no dark cell and no clash, by their first sites. It must have no obstacle.
std::vector<Network> parts_of(const Network& network);

// These sites, which ascend, and the dark cells that they light within their own bounds.
Network within(const Network& network, std::span<const u32> sites);

// Sets of sites, each ascending, that all clash with each other, and that hold every clash between
// them. They are found greedily, and so are large but need not be fewest.
Adjacency cliques_of(const Adjacency& clashes, Context& context);

}  // namespace gridtally::light
