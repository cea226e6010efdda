#pragma once

#include <map>
#include <string_view>

namespace gridtally::verbs {

// The files of templates/package by path, such as "/check.py". cmake/embed.cmake defines it.
const std::map<std::string_view, std::string_view>& package_templates();

}  // namespace gridtally::verbs
