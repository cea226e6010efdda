#include "engine/search/enumerate/form.hpp"

#include "engine/search/find/colour_bound.hpp"
#include "engine/search/find/exact_form.hpp"

namespace gridtally::cover::enumerate {
namespace {

bool colours_allow(const ExactForm& exact) {
  std::vector<Range> to_come = exact.supplies;
  for (Range& range : to_come) {
    range.most = std::min(range.most, exact.items());
    if (!exact.valuations.empty() && range.least > range.most) return false;
  }
  return std::ranges::all_of(exact.valuations, [&](const std::vector<i32>& colours) {
    return ColourBound(exact, colours).allows(to_come);
  });
}

// The form before its columns are numbered. They are the exact form's items, then its supplies, and
// then any that are added here.
class Draft {
 public:
  Draft(const Cover& cover, const Order& order, const ExactForm& exact)
      : ranges(exact.items()),
        is_leading(exact.items()),
        exact_(exact),
        own_supplies_(cover.supplies.size()) {
    for (u32 option = 0; option < exact.options.size(); ++option)
      if (exact.origin[option] == kNone) ranges[exact.options[option][0]].least = 0;
    choose_leading(cover, order);
    ranges.insert(ranges.end(), exact.supplies.begin(), exact.supplies.end());
  }

  // The supplies that must be used need some of the leading columns, and all other options share
  // what is left. That spare room is one more column. Without it, a walk with twelve pentominoes
  // and any number of monominoes would try every way to lay too many monominoes.
  // False if there is not even room for those supplies.
  bool bound_by_area() {
    std::vector<Index> smallest(own_supplies_, kMany);
    for (u32 option = 0; option < exact_.options.size(); ++option) {
      const std::optional<u32> supply = needed_supply(option);
      if (!supply) return true;
      if (*supply != kNone) smallest[*supply] = std::min(smallest[*supply], area(option));
    }
    const Index whole = std::ranges::count(is_leading, true);
    Index spare = whole;
    for (u32 supply = 0; supply < own_supplies_; ++supply) {
      const Index least = exact_.supplies[supply].least;
      if (least == 0) continue;
      if (least > spare / smallest[supply]) return false;
      spare -= least * smallest[supply];
    }
    if (spare == whole) return true;

    for (u32 option = 0; option < exact_.options.size(); ++option) {
      const u32 supply = needed_supply(option).value_or(kNone);
      if (supply == kNone)
        waste_.push_back(area(option));
      else
        waste_.push_back(area(option) - smallest[supply]);
    }
    for (u32 supply = 0; supply < own_supplies_; ++supply) {
      Range& range = ranges[exact_.items() + supply];
      if (range.least > 0)
        range.most = std::min(range.most, range.least + spare / smallest[supply]);
    }
    spare_column_ = add_column({0, spare});
    return true;
  }

  u32 add_column(Range range) {
    ranges.push_back(range);
    return ranges.size() - 1;
  }

  // Appends an option's columns. Leaving an item is no option unless that item leads.
  void list_columns(u32 option, std::vector<u32>& columns) const {
    const std::span<const u32> items = exact_.options[option];
    if (exact_.origin[option] == kNone && !is_leading[items[0]]) return;
    columns.insert(columns.end(), items.begin(), items.end());
    for (const u32 supply : exact_.charges[option]) {
      const u32 column = exact_.items() + supply;
      const Range& range = ranges[column];
      const bool is_idle = range.most == kMany && range.least <= (columns.back() == column ? 1 : 0);
      if (!is_idle) columns.push_back(column);
    }
    if (!waste_.empty()) columns.insert(columns.end(), waste_[option], spare_column_);
  }

  std::vector<Range> ranges;     // by column
  std::vector<bool> is_leading;  // by item

 private:
  // Those of the order that must be met, and then the first of any option that has none of them.
  void choose_leading(const Cover& cover, const Order& order) {
    for (const u32 item : order)
      if (cover.items[item].is_exactly_once()) is_leading[exact_.of_item[item]] = true;
    for (u32 option = 0; option < exact_.options.size(); ++option) {
      if (exact_.origin[option] == kNone || area(option) > 0) continue;
      is_leading[exact_.options[option][0]] = true;
      ranges[exact_.options[option][0]].least = 1;
    }
  }

  Index area(u32 option) const {
    return std::ranges::count_if(exact_.options[option],
                                 [&](u32 item) -> bool { return is_leading[item]; });
  }

  // Among the cover's supplies that must be used: the one that it draws on once, or kNone. Nothing
  // if it draws more.
  std::optional<u32> needed_supply(u32 option) const {
    u32 needed = kNone;
    for (const u32 supply : exact_.charges[option]) {
      if (supply >= own_supplies_ || exact_.supplies[supply].least == 0) continue;
      if (needed != kNone) return {};
      needed = supply;
    }
    return needed;
  }

  const ExactForm& exact_;
  u32 own_supplies_;
  std::vector<Index> waste_;  // by option, or empty: how much of the spare room it takes
  u32 spare_column_ = kNone;
};

// The options that a walk may take, in the draft's columns.
struct Listing {
  Adjacency options;
  std::vector<u32> origin;
};

// A ban is a column that its options share with its roots, so it needs room for as many of those
// options as a solution can have. That is one.
Listing list_options(Draft& draft, const ExactForm& exact, const Cover& cover,
                     const Roots& symmetric) {
  const u32 first_ban = draft.ranges.size();
  for (std::size_t ban = 0; ban < symmetric.bans.size(); ++ban) draft.add_column({0, 1});
  std::vector<u32> ban_of_root(symmetric.bans.empty() ? 0 : cover.options.size(), kNone);
  for (const Roots::Root& root : symmetric.roots)
    if (root.ban != kNone) ban_of_root[root.option] = root.ban;

  Listing listing;
  std::vector<u32> columns;
  for (u32 option = 0; option < exact.options.size(); ++option) {
    const u32 origin = exact.origin[option];
    if (std::ranges::binary_search(symmetric.passed_over, origin)) continue;
    columns.clear();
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

// Fills in the form's columns. Returns their numbers by column of the draft: kNone for one that
// nothing meets and nothing need meet.
std::vector<u32> number_columns(const Draft& draft, const Adjacency& options, Form& form) {
  std::vector<bool> is_met(draft.ranges.size());
  for (const u32 column : options.targets) is_met[column] = true;
  std::vector<u32> numbers(draft.ranges.size(), kNone);
  const auto number_those = [&](const auto& belongs) {
    for (u32 column = 0; column < numbers.size(); ++column) {
      if (numbers[column] != kNone || !belongs(column)) continue;
      numbers[column] = form.ranges.size();
      form.ranges.push_back(draft.ranges[column]);
    }
    return form.ranges.size();
  };
  form.leading = number_those(
      [&](u32 column) { return column < draft.is_leading.size() && draft.is_leading[column]; });
  form.once = number_those([&](u32 column) { return draft.ranges[column].is_exactly_once(); });
  number_those([&](u32 column) { return is_met[column] || draft.ranges[column].least > 0; });
  return numbers;
}

void sort_options(Listing listing, std::span<const u32> numbers, Form& form) {
  for (u32& column : listing.options.targets) column = numbers[column];
  Adjacency firsts;
  const auto begin = listing.options.targets.begin();
  for (Index option = 0; option < listing.options.size(); ++option) {
    std::sort(begin + listing.options.starts[option], begin + listing.options.starts[option + 1]);
    firsts.add_vertex(listing.options[option].first(1));
  }
  Adjacency by_first = firsts.reversed(form.leading);
  form.first_option = std::move(by_first.starts);
  for (const u32 option : by_first.targets) {
    form.options.add_vertex(listing.options[option]);
    form.origin.push_back(listing.origin[option]);
  }
}

Adjacency leading_neighbours(const Cover& cover, const ExactForm& exact,
                             std::span<const u32> numbers, u32 leading) {
  const auto column_of = [&](u32 item) {
    return exact.of_item[item] == kNone ? kNone : numbers[exact.of_item[item]];
  };
  std::vector<u32> item_of(leading, kNone);
  for (u32 item = 0; item < cover.neighbours.size(); ++item)
    if (column_of(item) < leading) item_of[column_of(item)] = item;
  Adjacency neighbours;
  for (const u32 item : item_of) {
    if (item != kNone)
      for (const u32 other : cover.neighbours[item])
        if (column_of(other) < leading) neighbours.targets.push_back(column_of(other));
    neighbours.end_vertex();
  }
  return neighbours;
}

}  // namespace

Form::Form(const Cover& cover, const Order& order, const Roots& symmetric) {
  const ExactForm exact(cover, order);
  Draft draft(cover, order, exact);
  is_refuted = !colours_allow(exact) || !draft.bound_by_area();
  if (is_refuted) return;
  Listing listing = list_options(draft, exact, cover, symmetric);
  const std::vector<u32> numbers = number_columns(draft, listing.options, *this);
  sort_options(std::move(listing), numbers, *this);
  neighbours = leading_neighbours(cover, exact, numbers, leading);

  if (symmetric.roots.empty()) return;
  std::vector<u32> number_of(cover.options.size(), kNone);
  for (u32 option = 0; option < origin.size(); ++option)
    if (origin[option] != kNone) number_of[origin[option]] = option;
  for (const Roots::Root& root : symmetric.roots)
    if (number_of[root.option] != kNone) roots.push_back({number_of[root.option], root.multiple});
  std::ranges::sort(roots, {}, &Roots::Root::option);
  is_refuted = roots.empty();
}

}  // namespace gridtally::cover::enumerate
