#pragma once

#include <gridtally/tile.hpp>

#include <string_view>

namespace gridtally::tile {

// By its wrong tries.
std::string_view level_of(const Challenge& challenge);

}  // namespace gridtally::tile
