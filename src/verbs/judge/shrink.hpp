// Making a test smaller while a solution still fails it.
#pragma once

#include "formats/contest/format.hpp"

#include <functional>

namespace gridtally::verbs {

// Takes away cases, rows, columns, walls and sprayers, for as long as `still_fails` says so. It
// stops early once `must_stop` does.
contest::Test shrunk(contest::Test test, const contest::Format& format,
                     const std::function<bool(const contest::Test&)>& still_fails,
                     const std::function<bool()>& must_stop);

}  // namespace gridtally::verbs
