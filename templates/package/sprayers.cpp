// Less the base, a cell's yield is the strengths in its row, and those in its column, less its own.
// So a row's sum has its own strengths kSide - 1 times, and all the strengths once.
#include <iostream>
#include <vector>

constexpr int kSide = 8;
constexpr bool kHasCases = false;

void solve() {
  long long base = 0, sprayers = 0, whole = 0;
  std::cin >> base >> sprayers;
  std::vector<std::vector<long long>> field(kSide, std::vector<long long>(kSide));
  std::vector<long long> rows(kSide), columns(kSide);
  for (int r = 0; r < kSide; ++r)
    for (int c = 0; c < kSide; ++c) {
      std::cin >> field[r][c];
      field[r][c] -= base;
      rows[r] += field[r][c];
      columns[c] += field[r][c];
      whole += field[r][c];
    }
  whole /= 2 * kSide - 1;
  for (int r = 0; r < kSide; ++r)
    for (int c = 0; c < kSide; ++c) {
      const long long strength = (rows[r] + columns[c] - 2 * whole) / (kSide - 1) - field[r][c];
      std::cout << "-.+"[strength + 1] << (c + 1 < kSide ? ' ' : '\n');
    }
}

int main() {
  std::ios::sync_with_stdio(false);
  int tests = 1;
  if (kHasCases) std::cin >> tests;
  for (; tests > 0; --tests) solve();
}
