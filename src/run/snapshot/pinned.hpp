// The words and numbers that released snapshots hold. None may change, or those would not resume.
//
// A snapshot also means something only with the same numbering of items, order of steps and tree of
// search. Those are code in the families and the engines, and docs/snapshots.md lists it.
#pragma once

#include "base/base.hpp"

#include <optional>
#include <string_view>

namespace gridtally::pinned {

// The names of choices. A choice of method is its place in its ladder.

inline constexpr const char* kMethod = "method";
// For a question that was first made plainer, as one layer of cubes is made squares.
inline constexpr const char* kPlainerMethod = "plainer method";
// Whether an exact cover is swept.
inline constexpr const char* kSweeps = "sweeps";

// Whether sweeps carry a tally in their counts. A snapshot that does not say has it in the keys.
inline constexpr const char* kTerms = "terms";
// Whether a search may branch by short lists. In a snapshot that does not say, it may not.
inline constexpr const char* kShortLists = "short lists";

inline std::string dense_order(std::string_view path) { return fmt::format("{}/order", path); }
inline std::string method_of_symmetry(std::string_view role, int symmetry) {
  return fmt::format("{} of symmetry {}", role, symmetry);
}
inline std::string gave_way(std::string_view role) { return fmt::format("{} gave way", role); }
inline std::string check_of(std::string_view role, std::size_t tried) {
  return fmt::format("{}, check {}", role, tried);
}
inline std::string by_orbits(std::string_view path) { return fmt::format("{}/by orbits", path); }

// The names of units of work.

inline constexpr const char* kFolded = "folded";
inline constexpr const char* kDense = "dense";
inline constexpr const char* kSearch = "search";
inline constexpr const char* kNullity = "nullity";

inline std::string prime(u64 value) { return fmt::format("p{}", value); }
inline std::string prime_power(u64 value) { return fmt::format("q{}", value); }
inline std::string orbits(std::size_t term) { return fmt::format("orbits{}", term); }
inline std::string resultant(std::size_t term) { return fmt::format("term{}", term); }
inline std::string band(Index height, Index length) {
  return fmt::format("band {} {}", height, length);
}
inline std::string part(std::size_t place) { return fmt::format("part {}", place); }
inline std::string search_of_part(std::size_t place) { return fmt::format("search {}", place); }
inline std::string amounts(Index least, Index most) {
  return fmt::format("from {} to {}", least, most);
}

inline std::string cover_count(std::string_view method, bool is_check) {
  return fmt::format("{}{}", method, is_check ? ", as a check" : "");
}
inline std::string automaton_count(std::string_view method, Index symmetry, u64 modulus,
                                   bool detour) {
  return fmt::format("{} of symmetry {} mod {}{}", method, symmetry, modulus,
                     detour ? ", as a detour" : "");
}
inline std::string lamp_count(std::string_view method, u64 modulus, bool is_check) {
  return is_check ? fmt::format("{} mod {}, as a check", method, modulus) : std::string(method);
}
// Under its plain name, a snapshot may hold a result of the recurrence that pruning spoiled.
inline std::string tiling_count(std::string_view method, std::optional<int> symmetry, u64 modulus,
                                bool is_check) {
  const std::string name = symmetry                 ? fmt::format("symmetry {}", *symmetry)
                           : method == "recurrence" ? "recurrence 2"
                                                    : std::string(method);
  return fmt::format("{} mod {}{}", name, modulus,
                     is_check ? fmt::format(", checked by {}", method) : "");
}

// Sizes.

inline constexpr Index kOrbitsPerTask = 32;
// Of a resultant: three doublings' worth.
inline constexpr std::size_t kProductsKept = 12;

}  // namespace gridtally::pinned
