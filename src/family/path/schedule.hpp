// The order in which a sweep decides a graph's edges, and where its frontier's vertices are kept.
#pragma once

#include "family/path/graph.hpp"

#include <optional>

namespace gridtally::path {

// A step decides the edges of one vertex that are still open. Under a symmetry it does so for all
// the vertex's images, and an edge goes with its own images.
struct Step {
  struct Vertex {
    u32 number;
    u8 slot;
    u8 edges_left;  // after the step; at most 2
  };
  struct Edge {
    u32 choice;
    u8 a, b;  // places in `vertices`
    u8 group;
  };

  std::vector<Vertex> vertices;  // those that leave the frontier come first
  std::vector<Edge> edges;       // by group
  u8 leaving = 0;
  std::optional<u8> lead;  // the place of the vertex that all its edges meet, without a symmetry
  // The slots in use after it, in the order of their vertices.
  std::vector<u8> alive;
  // Whether those then move to the first slots, so that every slice begins alike.
  bool packs = false;
};

struct Schedule {
  std::vector<Step> steps;
  int slots = 0;
};

struct Course {
  bool detour = false;
  Index symmetry = 0;
  // For a strip: the side along which it goes, slice by slice.
  std::optional<int> side = {};
};

// The choice is part of the checkpoint format. Throws OverLimit if the frontier is too wide.
Schedule schedule_of(const Graph& graph, const Course& course, Context& context);

}  // namespace gridtally::path
