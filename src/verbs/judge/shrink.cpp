// Delta debugging (Zeller and Hildebrandt, 2002): try to take away each half, then each quarter,
// and so on down to single things, and begin again while that gains anything. Runs of two and
// three are tried as well, since an answer often depends on a parity or on an area.
#include "verbs/judge/shrink.hpp"

#include <gridtally/spray.hpp>

#include "lattice/cells.hpp"

namespace gridtally::verbs {
namespace {

using contest::Case;
using contest::Test;

struct Stretch {
  Index begin, length;

  bool contains(Index place) const { return place >= begin && place < begin + length; }
  // Where a place of what is left was before.
  Index origin_of(Index place) const { return place < begin ? place : place + length; }
};

Case without_lines(const Case& each, Stretch rows, Stretch columns) {
  const Index height = each.board.rows() - rows.length;
  const Index width = each.board.columns() - columns.length;
  if (each.board.is_rectangle()) return {Board::rectangle(height, width)};
  Cells cells(height, width);
  for (Index r = 0; r < height; ++r)
    for (Index c = 0; c < width; ++c)
      cells(r, c) = each.board.open(rows.origin_of(r), columns.origin_of(c)) ? 1 : 0;
  return {Board(std::move(cells))};
}

Index walls_of(const Case& each) {
  if (each.board.is_rectangle()) return 0;
  return each.board.rows() * each.board.columns() - count_open(each.board).get_si();
}

Case without_walls(const Case& each, Stretch walls) {
  Cells cells(each.board.rows(), each.board.columns());
  for (Index i = 0, wall = 0; i < cells.size(); ++i) {
    const auto [row, column] = cell_at(cells, i);
    cells[i] = each.board.open(row, column) || walls.contains(wall++) ? 1 : 0;
  }
  return {Board(std::move(cells))};
}

Case without_sprayers(const Case& each, Stretch sprayers) {
  Numbers plan = spray::solve(each.field, {.base = each.base}).plan;
  for (Index sprayer = 0; i64 & strength : plan.values())
    if (strength != 0 && sprayers.contains(sprayer++)) strength = 0;
  return contest::case_of_plan(plan, each.base);
}

class Shrinker {
 public:
  Shrinker(Test first, const std::function<bool(const Test&)>& still_fails,
           const std::function<bool()>& must_stop)
      : test(std::move(first)), still_fails_(still_fails), must_stop_(must_stop) {}

  // False if it has gained nothing.
  bool go_round(contest::Layout layout) {
    has_gained_ = false;
    take_away([&] { return std::ssize(test); }, 1,
              [](Test& less, Stretch cases) {
                less.erase(less.begin() + cases.begin, less.begin() + cases.begin + cases.length);
              });
    for (std::size_t i = 0; i < test.size(); ++i) {
      if (layout == contest::Layout::kField) {
        take_away([&] { return test[i].sprayers; }, 1,
                  [&](Test& less, Stretch some) { less[i] = without_sprayers(less[i], some); });
        continue;
      }
      take_away([&] { return test[i].board.rows(); }, 1,
                [&](Test& less, Stretch rows) { less[i] = without_lines(less[i], rows, {}); },
                test[i].board.is_rectangle());
      take_away([&] { return test[i].board.columns(); }, 1,
                [&](Test& less, Stretch some) { less[i] = without_lines(less[i], {}, some); },
                test[i].board.is_rectangle());
      take_away([&] { return walls_of(test[i]); }, 0,
                [&](Test& less, Stretch walls) { less[i] = without_walls(less[i], walls); });
    }
    return has_gained_;
  }

  Test test;

 private:
  // There are count() things, of which `least` must stay. If they `are_alike`, it is all the same
  // which of them go.
  void take_away(const std::function<Index()>& count, Index least,
                 const std::function<void(Test&, Stretch)>& remove, bool are_alike = false) {
    constexpr Index kShort = 4;
    for (Index length = count() - least; length > 0;
         length = length > kShort ? (length + 1) / 2 : length - 1)
      for (Index begin = 0; begin + length <= count() && count() - length >= least;) {
        if (must_stop_()) return;
        Test less = test;
        remove(less, {begin, length});
        if (still_fails_(less)) {
          test = std::move(less);
          has_gained_ = true;
        } else if (are_alike) {
          break;
        } else {
          begin += length > kShort ? length : 1;
        }
      }
  }

  const std::function<bool(const Test&)>& still_fails_;
  const std::function<bool()>& must_stop_;
  bool has_gained_ = false;
};

}  // namespace

Test shrunk(Test test, const contest::Format& format,
            const std::function<bool(const Test&)>& still_fails,
            const std::function<bool()>& must_stop) {
  Shrinker shrinker(std::move(test), still_fails, must_stop);
  while (shrinker.go_round(format.layout)) {
  }
  return std::move(shrinker.test);
}

}  // namespace gridtally::verbs
