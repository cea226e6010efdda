#include "family/array/window.hpp"

#include "base/pace.hpp"
#include "family/array/expression.hpp"
#include "lattice/reach.hpp"
#include "text/tokens.hpp"
#include "text/typed.hpp"

#include <algorithm>
#include <array>

namespace gridtally::array {
namespace {

bool has_a_number(std::string_view window) {
  const std::string name = in_lower_case(trimmed(window));
  return name.starts_with("leaper:") || name.starts_with("steps:");
}

// Such a word could also be read as letters, which nobody means.
bool names_a_reach(std::string_view window) {
  constexpr std::array kNames{"neighbours", "neighbors", "wazir",  "king",
                              "knight",     "rook",      "bishop", "queen"};
  return has_a_number(window) || window.find_first_of("*#") != window.npos ||
         std::ranges::count(kNames, in_lower_case(window)) != 0;
}

// The multisets of so many of those values.
double multisets(double size, double values) {
  return std::exp(std::lgamma(size + values) - std::lgamma(size + 1) - std::lgamma(values));
}

}  // namespace

Window::Window(const Rule& rule, const Board& board, Index values)
    : text_(rule.text), function_(rule.function) {
  constexpr double kMostLetterRows = 1 << 24, kMostReachRows = 1 << 20, kMostOperations = 2e9;
  const std::size_t colon = text_.find(':', has_a_number(text_) ? text_.find(':') + 1 : 0);
  if ((colon == text_.npos) != static_cast<bool>(function_))
    fail<BadInput>(
        fmt::runtime(function_ ? "beside a function, {} must be a window alone"
                               : "the rule {} is not WINDOW: EXPRESSION, as in 'ab: a != b'"),
        in_quotes(text_));
  const std::string_view window = trimmed(std::string_view(text_).substr(0, colon));
  std::string letters;
  if (names_a_reach(window))
    read_reach(window, board);
  else
    letters = read_letters(window, board);
  double operations = 1;
  if (!function_) {
    const Expression expression(text_, colon + 1, letters);
    operations = static_cast<double>(expression.size());
    doubt_ = expression.doubt();
    function_ = expression;
  }
  const double reached = stencil_.geometry && stencil_.walk == 1
                             ? static_cast<double>(stencil_.geometry->steps({}).size())
                             : static_cast<double>(stencil_.most_cells(INT32_MAX) - 1);
  const double rows =
      is_reach() ? values * multisets(reached, values) : std::pow(values, letters.size());
  const double most =
      std::min(is_reach() ? kMostReachRows : kMostLetterRows, kMostOperations / operations);
  if (rows > most * (1 + 1e-9))
    fail<OverLimit>(
        "the window of {} can be filled in {:.3g} ways, and the limit for this rule is {:.0f}; "
        "rules for pairs of cells, such as 'ab: a != b', would help",
        in_quotes(text_), rows, most);
}

void Window::read_reach(std::string_view name, const Board& board) {
  constexpr Index kMostCells = 128;
  stencil_ = stencil_of({std::string(name)}, board);
  if (!stencil_.axes.empty())
    fail<BadInput>("the rays of {} have no end, so it is no window; draw the cells around a '*'",
                   in_quotes(name));
  if (stencil_.most_cells(INT32_MAX) > kMostCells)
    fail<OverLimit>("a window is limited to {} cells", kMostCells);
}

std::string Window::read_letters(std::string_view drawing, const Board& board) {
  const auto reject = [&](const char* where, std::string_view cause) {
    fail<BadInput>("the rule {}, column {}: {}", in_quotes(text_), where - text_.data() + 1, cause);
  };
  std::string letters;
  Cell at;
  for (const char& mark : drawing) {
    const bool is_letter = (mark >= 'a' && mark <= 'z') || (mark >= 'A' && mark <= 'Z');
    if (!is_letter && mark != '.' && mark != '/')
      reject(&mark, "a window is letters and dots with / between its rows, or a reach");
    if (is_letter && letters.find(mark) != letters.npos)
      reject(&mark, "the window has this letter twice");
    if (is_letter) {
      letters += mark;
      offsets_.push_back(at);
    }
    at = mark == '/' ? Cell{at.row + 1, 0} : Cell{at.row, at.column + 1};
  }
  if (letters.empty()) reject(text_.data(), "the window has no letter");
  if (letters.size() > 1) require_squares(board.lattice(), "a window of letters");
  for (const Cell first = offsets_[0]; Cell & offset : offsets_) offset = offset - first;
  return letters;
}

Index Window::extent() const {
  if (is_reach()) return 2 * stencil_.extent();
  const auto [left, right] = std::ranges::minmax(offsets_, {}, &Cell::column);
  return std::max(offsets_.back().row, right.column - left.column);
}

Adjacency Window::places_on(const Cells& open, Wrap wrap, Context& context) const {
  Adjacency all;
  Reacher reacher(open, stencil_, wrap);
  Pace pace(context);
  std::vector<u32> places;
  for (u32 place = 0; place < open.size(); ++place) {
    if (open[place] == 0) continue;
    places.clear();
    if (is_reach()) {
      places.push_back(place);
      std::ranges::copy(reacher.from(place), std::back_inserter(places));
      std::sort(places.begin() + 1, places.end());
    }
    for (const Cell offset : offsets_)
      if (const std::optional<u32> other = open_place(open, cell_at(open, place), offset, wrap))
        places.push_back(*other);
    pace.spend(std::ssize(places));
    if (places.size() >= offsets_.size()) all.add_vertex(places);
  }
  return all;
}

i64 Window::operator()(std::span<i64> arguments) const {
  if (is_reach()) std::sort(arguments.begin() + 1, arguments.end());
  return function_(arguments);
}

}  // namespace gridtally::array
