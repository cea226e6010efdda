// With K open cells, a cell that s of them can light is dark in 2^(K-s) of the 2^K placements.
#include <iostream>
#include <string>
#include <vector>

constexpr unsigned long long kModulus = 1000000007;
constexpr bool kHasCases = false;

void solve() {
  int rows = 0, columns = 0;
  std::cin >> rows >> columns;
  std::vector<std::string> board(rows);
  for (std::string& row : board) std::cin >> row;

  // For each open cell, the lengths of its run across and its run down, less itself once.
  std::vector<std::vector<int>> reach(rows, std::vector<int>(columns, -1));
  std::size_t open = 0;
  for (int r = 0; r < rows; ++r)
    for (int begin = 0, end = 0; begin < columns; begin = ++end) {
      while (end < columns && board[r][end] == '.') ++end;
      for (int c = begin; c < end; ++c) reach[r][c] += end - begin;
      open += end - begin;
    }
  for (int c = 0; c < columns; ++c)
    for (int begin = 0, end = 0; begin < rows; begin = ++end) {
      while (end < rows && board[end][c] == '.') ++end;
      for (int r = begin; r < end; ++r) reach[r][c] += end - begin;
    }

  std::vector<unsigned long long> powers{1 % kModulus};
  while (powers.size() <= open) powers.push_back(2 * powers.back() % kModulus);
  unsigned long long sum = 0;
  for (const std::vector<int>& row : reach)
    for (const int s : row)
      if (s > 0) sum = (sum + (powers[open] + kModulus - powers[open - s]) % kModulus) % kModulus;
  std::cout << sum << '\n';
}

int main() {
  std::ios::sync_with_stdio(false);
  int tests = 1;
  if (kHasCases) std::cin >> tests;
  for (; tests > 0; --tests) solve();
}
