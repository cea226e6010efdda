// The broken profile: go cell by cell, with a count for each set of the next cells that are
// covered.
#include <algorithm>
#include <iostream>
#include <vector>

constexpr unsigned long long kModulus = 9901;
constexpr bool kHasCases = false;

void solve() {
  int rows = 0, columns = 0;
  std::cin >> rows >> columns;
  if (rows < columns) std::swap(rows, columns);
  std::vector<unsigned long long> ways(std::size_t{1} << columns), next(ways.size());
  ways[0] = 1 % kModulus;
  for (int cell = 0; cell < rows * columns; ++cell) {
    std::fill(next.begin(), next.end(), 0);
    for (std::size_t covered = 0; covered < ways.size(); ++covered) {
      if (ways[covered] == 0) continue;
      const auto add_to = [&](std::size_t set) {
        next[set] = (next[set] + ways[covered]) % kModulus;
      };
      // A bare cell takes a domino downwards, or one to the right.
      add_to(covered / 2 + (covered % 2 == 0 ? ways.size() / 2 : 0));
      if (covered % 4 == 0 && cell % columns + 1 < columns) add_to(covered / 2 + 1);
    }
    ways.swap(next);
  }
  std::cout << ways[0] << '\n';
}

int main() {
  std::ios::sync_with_stdio(false);
  int tests = 1;
  if (kHasCases) std::cin >> tests;
  for (; tests > 0; --tests) solve();
}
