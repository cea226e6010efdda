// A placement in one pass over the board, for a deadline that comes before any method has one. It
// needs no graph of the lamps, and takes time in proportion to the cells that its lamps reach.
#include "family/light/optimum/optimum.hpp"

namespace gridtally::light {
namespace {

class Placer {
 public:
  Placer(const Optimum& question, const Cells& cells)
      : question_(question),
        cells_(cells),
        forwards_(cells, question.manner.stencil, question.manner.wrap),
        backwards_(cells, question.manner.stencil.reversed(), question.manner.wrap),
        is_free_(cells),
        is_dark_(cells) {}

  bool is_free(u32 place) const { return is_free_[place] != 0; }
  bool is_dark(u32 place) const { return is_dark_[place] != 0; }

  void put(u32 place) {
    lamps.push_back(cell_at(cells_, place));
    is_free_[place] = 0;
    if (!question_.manner.total) is_dark_[place] = 0;
    for (const u32 other : forwards_.from(place)) {
      is_dark_[other] = 0;
      if (question_.apart) is_free_[other] = 0;
    }
    if (question_.apart)
      for (const u32 other : backwards_.from(place)) is_free_[other] = 0;
  }

  // The last in reading order, since the cells before the dark one are lit already.
  std::optional<u32> site_to_light(u32 dark) {
    std::optional<u32> site;
    if (!question_.manner.total && is_free(dark)) site = dark;
    for (const u32 other : backwards_.from(dark))
      if (is_free(other)) site = std::max(site.value_or(0), other);
    return site;
  }

  std::vector<Cell> lamps;

 private:
  const Optimum& question_;
  const Cells& cells_;
  Reacher forwards_, backwards_;
  Cells is_free_, is_dark_;
};

}  // namespace

std::optional<Placement> greedy_placement(const Optimum& question, const Context& context) {
  Context untimed(
      {.threads = 1, .max_memory = context.run().max_memory, .cancel = context.run().cancel});
  const Cells cells = cells_of(question.board, untimed);
  Placer placer(question, cells);
  for (const Cell lamp : question.manner.given) {
    const u32 place = lamp.row * cells.columns() + lamp.column;
    if (!placer.is_free(place)) return {};
    placer.put(place);
  }
  // The others can stand only on free cells, and each lights only so many of the dark ones.
  Index room = 0;
  for (u32 place = 0; place < cells.size(); ++place)
    if (question.fewest ? placer.is_dark(place) : placer.is_free(place)) ++room;
  const Index most_lit = question.manner.stencil.most_cells(cells.size() + 1);
  const Index bound =
      std::ssize(placer.lamps) + (question.fewest ? ceil_div(room, most_lit) : room);

  for (u32 place = 0; place < cells.size(); ++place) {
    if (!(question.fewest ? placer.is_dark(place) : placer.is_free(place))) continue;
    untimed.check();
    const std::optional<u32> site = question.fewest ? placer.site_to_light(place) : place;
    if (!site) return {};
    placer.put(*site);
  }
  std::ranges::sort(placer.lamps);
  require_placement(cells, placer.lamps, question.manner, question.apart,
                    /*partial=*/!question.fewest, context);
  return Placement{std::ssize(placer.lamps), bound, std::move(placer.lamps), {"greedy", ""}};
}

}  // namespace gridtally::light
