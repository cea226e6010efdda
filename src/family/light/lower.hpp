// A network as a cover. The first options are the sites, in order, and a dark cell is an
// item 1..many.
#pragma once

#include "family/light/network.hpp"
#include "model/cover.hpp"

#include <array>

namespace gridtally::light {

// The ways to go through the sites.
enum class Course { kRows, kColumns, kDiagonals, kOtherDiagonals };
inline constexpr std::array kCourses{Course::kRows, Course::kColumns, Course::kDiagonals,
                                     Course::kOtherDiagonals};

// The places of the cells along a course. If it `winds`, every other line goes backwards.
cover::Order order_along(std::span<const Cell> cells, Course course, bool winds = false);

// The same for the sites. On other lattices, the courses stand for the first four of their own.
cover::Order order_along(const Network& network, Course course, bool winds = false);

// For the sweep alone. The first items are the sites too, so an order of sites is one of the cover.
// It has no order yet.
cover::Cover cover_for_sweep(const Network& network);

// For any method. The first items are groups of sites that all clash, and every site is in one.
// With `fills`, a group that has no lamp takes an option that says so.
cover::Cover cover_by_groups(const Network& network, bool fills, Context& context);

}  // namespace gridtally::light
