// Colour in a terminal.
#pragma once

#include "render/picture.hpp"

namespace gridtally::render {

// Dark text on the nearest colour of the 6x6x6 cube, which more terminals have than true colour.
inline std::string on_colour(std::string_view text, Colour colour) {
  const auto level = [&](int shift) {
    return std::max(0, (static_cast<int>(colour >> shift & 0xFF) - 35) / 40);
  };
  return fmt::format("\x1B[30;48;5;{}m{}\x1B[0m", 16 + 36 * level(16) + 6 * level(8) + level(0),
                     text);
}

}  // namespace gridtally::render
