// A user's instance as a Cover, with orders for it.
#pragma once

#include <gridtally/cover.hpp>

#include "model/cover.hpp"
#include "run/context.hpp"

namespace gridtally::cover {

struct Posed {
  // Throws BadInput if the instance is not sound.
  Posed(const Instance& instance, Context& context);

  // The places in the instance. Throws VerifyFailed unless they are a solution of it as it was
  // asked.
  Selection checked(const Solution& solution, std::string_view method, const Run& run) const;

  // By option: its place in the instance.
  const std::vector<u32>& origins() const { return origin_; }

  Cover cover;

 private:
  void add_options(const Instance& instance, Context& context);
  void add_colours(const Instance& instance);

  std::vector<Range> asked_;  // by item
  std::vector<u32> given_;    // by entry of the cover, or empty: a number for each colour's name
  std::vector<u32> origin_;   // by option: its place in the instance
};

// In lowest terms, and whole under a modulus. Throws BadInput.
mpq_class weight_of_an_option(const Options& options);

// For telling one problem's checkpoints from another's. It must not change between versions.
void identify(const Cover& cover, Writer& out);

}  // namespace gridtally::cover
