#include "engine/search/matrix.hpp"

#include "base/invariant.hpp"
#include "model/colours.hpp"
#include "model/steps.hpp"

#include <algorithm>
#include <optional>

namespace gridtally::cover::backtrack {
namespace {

// The matrix before its columns have their last numbers. Here the columns that are met at most once
// come first, as the steps come to them. Then come the supplies, the other items, and any that are
// added. An option's number is the cover's, or one past those, which stands for leaving a column.
class Draft {
 public:
  Draft(const Cover& cover, const Order& order)
      : of_item(cover.size(), kNone), cover_(cover), own_column_(cover.options.size(), kNone) {
    add_single_columns(Steps(cover, order));
    first_supply = ranges.size();
    for (const Supply& supply : cover.supplies) add_column(supply.range);
    add_counted_items();
    sort_options();
    choose_leading(order);
  }

  // The supplies that must be used need some of the leading columns, and all other options share
  // what is left. That spare room is one more column. Without it, a walk with twelve pentominoes
  // and any number of monominoes would try every way to lay too many monominoes.
  // False if there is not even room for those supplies.
  bool bound_by_area() {
    smallest_.assign(cover_.supplies.size(), kMany);
    for (const u32 option : options) {
      const std::optional<u32> supply = needed_supply(option);
      if (!supply) return true;
      if (*supply != kNone) smallest_[*supply] = std::min(smallest_[*supply], area(option));
    }
    const Index whole = std::ranges::count(is_leading, true);
    Index spare = whole;
    for (u32 supply = 0; supply < smallest_.size(); ++supply) {
      const Index least = cover_.supplies[supply].range.least;
      if (least == 0) continue;
      if (least > spare / smallest_[supply]) return false;
      spare -= least * smallest_[supply];
    }
    if (spare == whole) return true;

    for (u32 supply = 0; supply < smallest_.size(); ++supply) {
      Range& range = ranges[first_supply + supply];
      if (range.least > 0)
        range.most = std::min(range.most, range.least + spare / smallest_[supply]);
    }
    spare_column_ = add_column({0, spare});
    return true;
  }

  u32 add_column(Range range) {
    ranges.push_back(range);
    is_leading.push_back(false);
    return ranges.size() - 1;
  }

  u32 origin(u32 option) const { return option < own_column_.size() ? option : kNone; }

  // Replaces `columns` by the option's, ascending. Leaving a column is no option unless it leads.
  void list_columns(u32 option, std::vector<u32>& columns) const {
    columns.clear();
    for_each_single(option, [&](u32 column) { columns.push_back(column); });
    if (origin(option) != kNone) {
      for (const u32 supply : cover_.charges[option]) draw(first_supply + supply, columns);
      for (const u32 item : cover_.options[option])
        for (const u32 column : counted_[item]) draw(column, columns);
      std::ranges::sort(columns);
    } else if (!is_leading[columns[0]]) {
      return columns.clear();
    }
    if (spare_column_ == kNone) return;
    const u32 supply = needed_supply(option).value_or(kNone);
    const Index waste = area(option) - (supply == kNone ? 0 : smallest_[supply]);
    columns.insert(columns.end(), waste, spare_column_);
  }

  std::vector<Range> ranges;     // by column
  std::vector<bool> is_leading;  // by column
  std::vector<u32> of_item;      // by item: its column, or kNone if it is free
  u32 first_supply = 0;
  std::vector<u32> options;  // those that may be of use, by their first column

 private:
  void add_single_columns(const Steps& steps) {
    std::vector<bool> is_listed(cover_.size());
    for (const u32 item : steps.lead) is_listed[item] = true;
    const auto is_single = [&](u32 item) { return cover_.items[item].most == 1; };
    const auto number = [&](u32 item) {
      if (is_single(item) && of_item[item] == kNone) of_item[item] = add_column(cover_.items[item]);
    };
    for (Index step = 0; step < steps.size(); ++step) {
      number(steps.lead[step]);
      for (const u32 option : steps.options[step]) {
        for (const u32 item : cover_.options[option])
          if (!is_listed[item]) number(item);
        if (std::ranges::none_of(cover_.options[option], is_single))
          own_column_[option] = add_column({0, 1});
      }
    }
    for (u32 item = 0; item < cover_.size(); ++item) number(item);
  }

  // A relayed item's column is met by the options of its relays.
  void add_counted_items() {
    Adjacency met_through;
    met_through.starts.assign(ranges.size() + 1, 0);
    for (u32 item = 0; item < cover_.size(); ++item) {
      const Range& range = cover_.items[item];
      if (range.most == 1 || range.is_free()) continue;
      of_item[item] = add_column(range);
      met_through.add_vertex(cover_.is_relayed(item) ? cover_.relays_of(item)
                                                     : std::span<const u32>(&item, 1));
    }
    counted_ = met_through.reversed(cover_.size());
  }

  void sort_options() {
    const u32 own = own_column_.size();
    Adjacency firsts;
    for (u32 option = 0; option < own + first_supply; ++option) {
      u32 first = kNone;
      for_each_single(option, [&](u32 column) { first = std::min(first, column); });
      if (option < own ? !is_too_much(cover_, option) : ranges[first].least == 0)
        firsts.targets.push_back(first);
      firsts.end_vertex();
    }
    options = firsts.reversed(first_supply).targets;
  }

  // Those of the order that must be met, and then the first of any option that has none of them.
  void choose_leading(const Order& order) {
    for (const u32 item : order)
      if (cover_.items[item].is_exactly_once()) is_leading[of_item[item]] = true;
    for (const u32 option : options) {
      if (origin(option) == kNone || area(option) > 0) continue;
      u32 first = kNone;
      for_each_single(option, [&](u32 column) { first = std::min(first, column); });
      is_leading[first] = true;
      ranges[first].least = 1;
    }
  }

  // The option's columns that are met at most once, and are no supplies. It has one at least.
  template <class Visit>
  void for_each_single(u32 option, Visit visit) const {
    if (origin(option) == kNone) return visit(option - own_column_.size());
    if (own_column_[option] != kNone) return visit(own_column_[option]);
    for (const u32 item : cover_.options[option])
      if (of_item[item] < first_supply) visit(of_item[item]);
  }

  // A column with no upper bound is named only as often as can matter.
  void draw(u32 column, std::vector<u32>& columns) const {
    const Range& range = ranges[column];
    if (range.is_free()) return;
    if (range.most == kMany && range.least == 1 && std::ranges::count(columns, column) != 0) return;
    columns.push_back(column);
  }

  Index area(u32 option) const {
    Index leading = 0;
    for_each_single(option, [&](u32 column) { leading += is_leading[column] ? 1 : 0; });
    return leading;
  }

  // Among the supplies that must be used: the one that it draws on once, or kNone. Nothing if it
  // draws more.
  std::optional<u32> needed_supply(u32 option) const {
    u32 needed = kNone;
    if (origin(option) == kNone) return needed;
    for (const u32 supply : cover_.charges[option]) {
      if (cover_.supplies[supply].range.least == 0) continue;
      if (needed != kNone) return {};
      needed = supply;
    }
    return needed;
  }

  const Cover& cover_;
  std::vector<u32> own_column_;  // by option of the cover, or kNone if it needs none
  Adjacency counted_;            // by item: the columns past the supplies that meeting it meets
  std::vector<Index> smallest_;  // by supply that must be used: the least area of its options
  u32 spare_column_ = kNone;
};

// The options that a search may take, in the draft's columns.
struct Listing {
  Adjacency options;
  std::vector<u32> origin;
};

// A ban is a column that its options share with its roots, so it needs room for as many of those
// options as a solution can have. That is one.
Listing list_options(Draft& draft, const Cover& cover, const Roots& symmetric) {
  const u32 first_ban = draft.ranges.size();
  for (std::size_t ban = 0; ban < symmetric.bans.size(); ++ban) draft.add_column({0, 1});
  std::vector<u32> ban_of_root(symmetric.bans.empty() ? 0 : cover.options.size(), kNone);
  for (const Roots::Root& root : symmetric.roots)
    if (root.ban != kNone) ban_of_root[root.option] = root.ban;

  Listing listing;
  std::vector<u32> columns;
  for (const u32 option : draft.options) {
    const u32 origin = draft.origin(option);
    if (std::ranges::binary_search(symmetric.passed_over, origin)) continue;
    draft.list_columns(option, columns);
    for (u32 ban = 0; ban < symmetric.bans.size() && origin != kNone; ++ban)
      if (ban_of_root[origin] == ban || std::ranges::binary_search(symmetric.bans[ban], origin))
        columns.push_back(first_ban + ban);
    bool is_possible = !columns.empty();
    for_each_distinct(
        columns, [&](u32 column, i32 times) { is_possible &= times <= draft.ranges[column].most; });
    if (!is_possible) continue;
    listing.options.add_vertex(columns);
    listing.origin.push_back(origin);
  }
  return listing;
}

// Fills in the matrix's columns. Returns their numbers by column of the draft: kNone for one that
// nothing meets and nothing need meet.
std::vector<u32> number_columns(const Draft& draft, const Adjacency& options, Matrix& matrix) {
  std::vector<bool> is_met(draft.ranges.size());
  for (const u32 column : options.targets) is_met[column] = true;
  std::vector<u32> numbers(draft.ranges.size(), kNone);
  const auto number_those = [&](const auto& belongs) {
    for (u32 column = 0; column < numbers.size(); ++column) {
      if (numbers[column] != kNone || !belongs(column)) continue;
      numbers[column] = matrix.ranges.size();
      matrix.ranges.push_back(draft.ranges[column]);
      matrix.is_item.push_back(column < draft.first_supply);
    }
    return matrix.ranges.size();
  };
  matrix.leading = number_those([&](u32 column) { return draft.is_leading[column]; });
  matrix.once = number_those([&](u32 column) { return draft.ranges[column].is_exactly_once(); });
  number_those([&](u32 column) { return is_met[column] || draft.ranges[column].least > 0; });
  for (u32 column = matrix.once; column < matrix.columns(); ++column)
    if (matrix.ranges[column].least > 0) matrix.needy.push_back(column);
  return numbers;
}

void add_options(Listing listing, std::span<const u32> numbers, const Cover& cover,
                 Matrix& matrix) {
  for (u32& column : listing.options.targets) column = numbers[column];
  Adjacency firsts;
  const auto begin = listing.options.targets.begin();
  for (Index option = 0; option < listing.options.size(); ++option) {
    std::sort(begin + listing.options.starts[option], begin + listing.options.starts[option + 1]);
    firsts.add_vertex(listing.options[option].first(1));
  }
  Adjacency by_first = firsts.reversed(matrix.leading);
  matrix.first_option = std::move(by_first.starts);
  matrix.options.targets.reserve(listing.options.targets.size());
  for (const u32 option : by_first.targets) {
    const u32 origin = listing.origin[option];
    matrix.options.add_vertex(listing.options[option]);
    matrix.origin.push_back(origin);
    matrix.urgency.push_back(origin == kNone || cover.urgency.empty() ? 0 : cover.urgency[origin]);
  }
}

void add_words(const Adjacency& lists, Matrix& matrix) {
  for (Index list = 0; list < lists.size(); ++list) {
    std::vector<OptionWord>& words = matrix.words;
    for (const u32 option : lists[list]) {
      if (words.size() == matrix.word_starts.back() || words.back().index != option / 64)
        words.push_back({option / 64, 0});
      words.back().bits |= u64{1} << option % 64;
    }
    matrix.word_starts.push_back(words.size());
  }
}

// `item_of` goes by column, and has kNone for one that is no item.
void add_colours(const Cover& cover, std::span<const u32> item_of, Matrix& matrix) {
  const std::vector<u32> highest = highest_colours(cover);
  u32 lists = 0;
  for (const u32 item : item_of) {
    matrix.highest_colours.push_back(item == kNone ? kNoColour : highest[item]);
    matrix.first_colour_list.push_back(matrix.columns() + lists);
    lists += matrix.highest_colours.back();
  }
  Adjacency given;  // by option: the lists that it is in
  for (u32 option = 0; option < matrix.options.size(); ++option) {
    for (const u32 column : matrix.options[option]) {
      const u32 colour = matrix.ranges[column].is_coloured() && item_of[column] != kNone
                             ? cover.colour(matrix.origin[option], item_of[column])
                             : kNoColour;
      matrix.colours.push_back(colour);
      if (colour != kNoColour)
        given.targets.push_back(matrix.first_colour_list[column] - matrix.columns() + colour - 1);
    }
    given.end_vertex();
  }
  add_words(given.reversed(lists), matrix);
}

void add_neighbours(const Cover& cover, std::span<const u32> item_of,
                    std::span<const u32> column_of, Matrix& matrix) {
  for (const u32 item : item_of.first(matrix.leading)) {
    if (item < cover.neighbours.size())
      for (const u32 other : cover.neighbours[item])
        if (column_of[other] < matrix.leading)
          matrix.neighbours.targets.push_back(column_of[other]);
    matrix.neighbours.end_vertex();
  }
}

void add_roots(const Cover& cover, const Roots& symmetric, Matrix& matrix) {
  if (symmetric.roots.empty()) return;
  std::vector<u32> number_of(cover.options.size(), kNone);
  for (u32 option = 0; option < matrix.origin.size(); ++option)
    if (matrix.origin[option] != kNone) number_of[matrix.origin[option]] = option;
  for (const Roots::Root& root : symmetric.roots)
    if (number_of[root.option] != kNone)
      matrix.roots.push_back({number_of[root.option], root.multiple});
  std::ranges::sort(matrix.roots, {}, &Roots::Root::option);
  matrix.is_refuted = matrix.roots.empty();
}

}  // namespace

Matrix::Matrix(const Cover& cover, const Order& order, const Roots* symmetric) : sums(cover) {
  ensure(cover.alone_on.empty(), "a search is given no option that must be alone");
  Draft draft(cover, order);
  is_refuted = symmetric != nullptr && (!sums.allows() || !draft.bound_by_area());
  if (is_refuted) return;
  const Roots none;
  Listing listing = list_options(draft, cover, symmetric == nullptr ? none : *symmetric);
  const std::vector<u32> numbers = number_columns(draft, listing.options, *this);
  add_options(std::move(listing), numbers, cover, *this);
  add_words(options.reversed(columns()), *this);

  for (u32 supply = 0; supply < cover.supplies.size(); ++supply)
    of_supply.push_back(numbers[draft.first_supply + supply]);
  std::vector<u32> column_of(cover.size(), kNone), item_of(columns(), kNone);
  for (u32 item = 0; item < cover.size(); ++item) {
    if (draft.of_item[item] != kNone) column_of[item] = numbers[draft.of_item[item]];
    if (column_of[item] != kNone) item_of[column_of[item]] = item;
  }
  if (!cover.colours.empty()) add_colours(cover, item_of, *this);
  if (symmetric == nullptr) return;
  add_neighbours(cover, item_of, column_of, *this);
  add_roots(cover, *symmetric, *this);
}

}  // namespace gridtally::cover::backtrack
