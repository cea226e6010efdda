#pragma once

#include <map>
#include <string_view>

namespace gridtally::serve {

// The files of apps/serve/page by path, such as "/index.html". cmake/embed.cmake defines it.
const std::map<std::string_view, std::string_view>& assets();

}  // namespace gridtally::serve
