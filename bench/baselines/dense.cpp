// Domino tilings of a board with holes, exact, by FLINT's dense determinant of Kasteleyn's matrix.
// Usage: dense < board, where the board is rows of '.' and '#'.
#include <iostream>
#include <string>
#include <vector>

#include <flint/fmpz.h>
#include <flint/fmpz_mat.h>

int main() {
  std::vector<std::string> rows;
  for (std::string row; std::cin >> row;) rows.push_back(row + '#');
  const std::size_t height = rows.size(), width = rows[0].size();
  rows.emplace_back(width, '#');

  std::vector<long> number(height * width);
  std::vector<long> sizes(2);
  for (std::size_t r = 0; r < height; ++r)
    for (std::size_t c = 0; c < width; ++c)
      if (rows[r][c] == '.') number[r * width + c] = sizes[(r + c) % 2]++;
  if (sizes[0] != sizes[1]) return std::cout << "0\n" ? 0 : 1;

  fmpz_mat_t matrix;
  fmpz_mat_init(matrix, sizes[0], sizes[1]);
  for (std::size_t r = 0; r < height; ++r) {
    long sign = 1;
    for (std::size_t c = 0; c < width; ++c) {
      if (rows[r][c] != '.') continue;
      const auto join = [&](std::size_t other, long value) {
        const long here = number[r * width + c], there = number[other];
        const bool black = (r + c) % 2 == 0;
        fmpz_set_si(fmpz_mat_entry(matrix, black ? here : there, black ? there : here),
                    black ? value : -value);
      };
      if (rows[r][c + 1] == '.') join(r * width + c + 1, 1);
      if (rows[r + 1][c] == '.') join((r + 1) * width + c, sign);
      sign = -sign;
    }
  }
  fmpz_t count;
  fmpz_init(count);
  fmpz_mat_det(count, matrix);
  fmpz_abs(count, count);
  fmpz_print(count);
  std::cout << '\n';
}
