// Solves all-on Lights Out on an n by n board by M4RI's dense elimination of the whole system.
// Usage: lightsout N, for a side whose system is regular.
#include <iostream>
#include <string>

#include <m4ri/m4ri.h>

int main(int, char** argv) {
  const int side = std::stoi(argv[1]), cells = side * side;
  mzd_t* system = mzd_init(cells, cells + 1);
  for (int cell = 0; cell < cells; ++cell) {
    for (const int other : {cell, cells}) mzd_write_bit(system, cell, other, 1);
    if (cell % side > 0) mzd_write_bit(system, cell, cell - 1, 1);
    if (cell % side + 1 < side) mzd_write_bit(system, cell, cell + 1, 1);
    if (cell >= side) mzd_write_bit(system, cell, cell - side, 1);
    if (cell + side < cells) mzd_write_bit(system, cell, cell + side, 1);
  }
  // With full rank, the last column is the only solution.
  if (mzd_echelonize(system, 1) != cells) return 1;
  for (int cell = 0; cell < cells; ++cell)
    std::cout << mzd_read_bit(system, cell, cells) << (cell % side + 1 < side ? ' ' : '\n');
}
