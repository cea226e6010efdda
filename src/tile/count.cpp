#include <gridtally/tile.hpp>

#include "arith/modular.hpp"
#include "tile/profile.hpp"

namespace gridtally::tile {

Count count(const Board& whole, const Options& options, const Run& run) {
  require_valid(options.mod);
  require_known_method(options.method, {"profile"});
  const bool monominoes =
      options.pieces == "monomino,domino" || options.pieces == "domino,monomino";
  if (!monominoes && options.pieces != "domino")
    throw BadInput("the pieces must be 'domino' or 'monomino,domino'");
  Context context(run);
  const Board board = cropped(whole, context);
  context.admit(profile_cost(board, monominoes, options.mod, context),
                "a narrower board would help");
  Cells cells = cells_of(board, context);
  if (cells.columns() > cells.rows()) cells = transposed(cells);
  Count count{count_by_profile(cells, monominoes, options.mod, context), {"profile", ""}};
  if (run.verify) {
    // A row of wall on top changes every row's polarity, and stops the board from folding.
    Cells shifted(cells.rows() + 1, cells.columns());
    std::ranges::reverse_copy(cells.values(), &shifted(1, 0));
    count.route.verified_by = "profile from the other end";
    if (count_by_profile(shifted, monominoes, options.mod, context) != count.value)
      throw VerifyFailed("the profile from the other end disagrees");
  }
  return count;
}

}  // namespace gridtally::tile
