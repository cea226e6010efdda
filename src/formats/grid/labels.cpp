#include "formats/grid/labels.hpp"

#include "text/typed.hpp"

#include <charconv>
#include <set>

namespace gridtally {
namespace {

// A run of so many is no coincidence. A shorter one needs more evidence.
constexpr Index kLongRun = 4;

// Of a whole number, or of a letter in the alphabet.
std::optional<i64> ordinal_of(std::string_view cell) {
  constexpr i64 kLetters = INT32_MAX;  // so that no number follows a letter
  if (cell.size() == 1 && std::isalpha(static_cast<u8>(cell[0])) != 0) return kLetters + cell[0];
  i32 number = 0;
  if (!is_digits(cell) || std::from_chars(cell.begin(), cell.end(), number).ec != std::errc())
    return {};
  return number;
}

// Whether each is one more than the last, or each one less.
bool is_run(std::span<const std::string_view> cells) {
  if (cells.empty() || !ordinal_of(cells[0])) return false;
  i64 step = 0;
  for (std::size_t at = 1; at < cells.size(); ++at) {
    const auto before = ordinal_of(cells[at - 1]), here = ordinal_of(cells[at]);
    if (!before || !here) return false;
    if (at == 1) step = *here - *before;
    if (*here - *before != step || std::abs(step) != 1) return false;
  }
  return true;
}

bool is_first_label(std::string_view cell) {
  return cell == "0" || cell == "1" || cell == "A" || cell == "a";
}

class Edges {
 public:
  Edges(const Reading& reading, const GridRules& rules) : reading_(reading), rules_(rules) {}

  Tokens row(Index r) const {
    Tokens cells;
    cut(reading_.rows[r].text, reading_, rules_, cells);
    if (rules_.is_drawing()) drop_empty_tail(cells);
    return cells;
  }

  // Nothing as soon as it is plain that they are no run. -1 is the last cell of each row.
  Tokens run_down(Index c, Index first_row = 0) const {
    Tokens cells;
    for (Index r = first_row; r < std::ssize(reading_.rows); ++r) {
      const Tokens all = row(r);
      if (std::ssize(all) <= std::max<Index>(c, 0)) return {};
      cells.push_back(c < 0 ? all.back() : all[c]);
      if (!is_run(std::span(cells).last(std::min<std::size_t>(cells.size(), 3)))) return {};
    }
    return cells;
  }

  // Whether an edge counts from 0, 1 or A, or down to there, unlike the line next to it.
  bool is_numbering(const Tokens& edge, const Tokens& next) const {
    if (edge.size() < 2 || !is_run(edge) ||
        (is_run(next) && next.size() == edge.size() && !rules_.is_drawing()))
      return false;
    if (!is_first_label(edge.front()) && !is_first_label(edge.back())) return false;
    if (std::ssize(edge) >= kLongRun) return true;
    return rules_.is_drawing() &&
           std::ranges::any_of(edge, [&](std::string_view cell) { return is_alone(cell); }) &&
           (edge.size() > 2 || !rules_.is_named(edge[0]) || !is_digits(edge[0]) ||
            edge[1] != "0") &&
           !(edge.size() == 2 && is_bit(edge[0]) && is_bit(edge[1]));
  }

  // As pandas and spreadsheets write them: an empty corner, and a run along both edges.
  bool has_empty_corner() const {
    const Tokens top = row(0);
    if (top.size() < 2 || !top[0].empty() || reading_.rows.size() < 2) return false;
    const auto labels = std::span(top).subspan(
        std::ranges::find_if_not(top, &std::string_view::empty) - top.begin());
    return is_run(labels) && is_first_label(labels[0]) &&
           (!run_down(0, 1).empty() || labels.size() > 2);
  }

  // Whether the line above the rows has a name for each column, or for all but the first.
  bool has_names() const {
    if (reading_.titles.empty() || reading_.separator == kNoSeparator) return false;
    Tokens names;
    split(reading_.titles.back().text, reading_.separator, names);
    drop_empty_tail(names);
    return std::ssize(names) == reading_.columns || std::ssize(names) + 1 == reading_.columns;
  }

  // Whether each line is a place and its value: the first two columns, or the two after a column of
  // labels, hold every pair of their values once, or are named as coordinates.
  bool is_list_of_places() const {
    const Index rows = std::ssize(reading_.rows);
    if (reading_.columns < 3 || (!has_names() && (reading_.columns > 3 || rows < kLongRun)))
      return false;
    if (has_names()) {
      Tokens names;
      const std::string line = in_lower_case(reading_.titles.back().text);
      split(line, reading_.separator, names);
      const auto has = [&](std::string_view name) { return std::ranges::count(names, name) > 0; };
      if ((has("row") && (has("col") || has("column") || has("range"))) ||
          (has("x") && has("y") && !has("w")))
        return true;
    }
    std::set<std::string_view> firsts, seconds;
    std::set<std::pair<std::string_view, std::string_view>> pairs;
    for (Index r = 0; r < rows; ++r) {
      const Tokens cells = row(r);
      if (cells.size() < 2 || !is_digits(cells[0]) || !is_digits(cells[1]) ||
          !pairs.emplace(cells[0], cells[1]).second)
        return false;
      firsts.insert(cells[0]);
      seconds.insert(cells[1]);
      if (std::ssize(firsts) * std::ssize(seconds) > rows) return false;
    }
    return firsts.size() > 1 && seconds.size() > 1 &&
           (has_names() || (firsts.contains("2") && seconds.contains("2")));
  }

 private:
  static bool is_bit(std::string_view cell) { return cell == "0" || cell == "1"; }

  // Whether it is not named, and no other cell is the same.
  bool is_alone(std::string_view cell) const {
    if (rules_.is_named(cell) || is_bit(cell)) return false;
    Index copies = 0;
    for (Index r = 0; r < std::ssize(reading_.rows); ++r)
      copies += std::ranges::count(row(r), cell);
    return copies == 1;
  }

  const Reading& reading_;
  const GridRules& rules_;
};

}  // namespace

std::optional<ReadFault> fault_of_labels(const Reading& reading, const GridRules& rules) {
  if (rules.has_labels || (!rules.is_drawing() && reading.separator == kNoSeparator)) return {};
  const Edges edges(reading, rules);
  const Index rows = std::ssize(reading.rows);
  const auto fault = [&](Index row, std::string_view what, std::string_view remedy) {
    return ReadFault{reading.rows[row].text.data(),
                     fmt::format("{}; if not, put the line {}x{} above the rows, and if so, {}",
                                 what, rows, reading.columns, remedy)};
  };
  if (rules.is_numbers && edges.is_list_of_places())
    return fault(0, "these lines look like a row, a column and a value each",
                 "lay the values out as a grid");
  const Tokens left = edges.run_down(0);
  const bool is_under_names = edges.has_names() && !left.empty() &&
                              (rows > 2 || (is_first_label(left[0]) && left[0] <= left.back()));
  if (edges.has_empty_corner() || (is_under_names && (rows > 1 || rules.is_drawing())))
    return fault(0, "this looks like row and column numbers",
                 "remove them; or say that the grid has labels");
  if (edges.is_numbering(left, edges.run_down(1)) ||
      (reading.columns > 1 && edges.is_numbering(edges.run_down(-1), left)))
    return fault(0, "a column looks like row numbers",
                 "remove it; or label the columns too and say that the grid has labels");
  for (const Index r : {Index{0}, rows - 1})
    if (rows > 1 && edges.is_numbering(edges.row(r), edges.row(r == 0 ? 1 : r - 1)))
      return fault(r, "this line looks like column numbers",
                   fmt::format("remove it{}", r == 0 ? kOrSkip : ""));
  return {};
}

}  // namespace gridtally
