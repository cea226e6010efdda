// Prints 12988816, 52 and -1.
#include <gridtally/gridtally.hpp>

#include <iostream>
#include <sstream>

int main() try {
  using namespace gridtally;
  std::cout << tile::count(Board::rectangle(8, 8)).value << '\n';

  std::istringstream drawing("..#\n#..\n");
  std::cout << light::sum(read_board({drawing}), {.mod = 1'000'000'007}).value << '\n';

  Numbers plan(3, 5);
  plan(1, 2) = -1;
  std::cout << spray::solve(spray::apply(plan)).plan(1, 2) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
