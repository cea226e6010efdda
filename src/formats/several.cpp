// The forms of such a file:
//
//     ..#         2         <- their number    2 11      2x3
//     #..         2 3       <- `H W`           4 11      4x3:aBd4e
//                 ..#                          0 0       [[1,0],[0,1]]
//     ...         #..
//     .#.         1 2
//                 ..
//                 0 0       <- the end
//
// Where digits are cells, each line of numbers could be a row too. So the file is cut in every way,
// with its first line as the number of boards or not, and with sizes or without. A way passes if
// the reader of grids takes each of its boards, and those that pass must agree.
#include "formats/several.hpp"

#include "formats/akari.hpp"
#include "formats/grid/brackets.hpp"
#include "formats/grid/reading.hpp"
#include "formats/image/image.hpp"
#include "text/suggest.hpp"
#include "text/typed.hpp"

namespace gridtally {
namespace {

Index count_any_of(std::string_view line, std::string_view marks) {
  return std::ranges::count_if(line, [&](char c) { return marks.find(c) != std::string::npos; });
}

Index brackets_opened(std::string_view line) {
  return count_any_of(line, "[({") - count_any_of(line, "])}");
}

// A flat `[1, 0, 1]` is not one: it is a row, as a program prints them.
bool opens_matrix(std::string_view line) {
  const auto opening = opening_of(line);
  if (!opening) return false;
  const std::size_t quoted_mark = std::string_view("'#'").size();
  const bool lists_rows =
      is_string(opening->first_cell) && opening->first_cell.size() > quoted_mark;
  return lists_rows || brackets_opened(line) > 0 || count_any_of(line, "[({;") > 1;
}

// The lines of one board.
struct Cutting {
  enum class Kind {
    kRows,
    kSized,   // rows under their size
    kListed,  // a shape, an ID, a link or a matrix
    kSides,   // `H W` in a file of nothing else, which stands for a shape
  };
  Kind kind = Kind::kRows;
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t header = 0;  // the size, which may be under a title

  // Two ways to cut a file agree if these do.
  std::pair<std::size_t, std::size_t> rows() const {
    return {kind == Kind::kSized ? header + 1 : begin, end};
  }
};

// One way to cut the file.
struct Layout {
  std::optional<Index> stated;  // the number of boards
  std::vector<Cutting> boards = {};
  std::size_t sound = 0;  // so many of the first boards pass

  bool has_sizes() const {
    return std::ranges::count(boards, Cutting::Kind::kSized, &Cutting::kind) > 0;
  }
  bool passes() const {
    return sound > 0 && sound == boards.size() && stated.value_or(sound) == std::ssize(boards);
  }
  std::size_t sound_lines() const { return sound == 0 ? 0 : boards[sound - 1].end; }
};

class SeveralSplitter {
 public:
  SeveralSplitter(TextReader& text, const SeveralRules& rules, Context& context)
      : text_(text),
        rules_(rules),
        grid_(rules.grid),
        context_(context),
        lines_(text.peek_all_lines()) {
    constexpr double kBytesPerLine = 8.0 * sizeof(Cutting) + 2.0 * sizeof(OneOfSeveral);
    context.require_memory(2.0 * text.peek_all().size() + kBytesPerLine * lines_.size(),
                           "the boards");
    for (const Line& line : lines_) longest_ = std::max(longest_, std::ssize(line.text));
  }

  std::vector<OneOfSeveral> split_all() {
    std::size_t first = next_filled(0);
    if (first < lines_.size() && declares_separator(lines_[first])) {
      declaration_ = fmt::format("{}\n", lines_[first].text);
      first = next_filled(first + 1);
    }
    if (is_file_title(first)) {
      warn_of_title(text_, lines_[first], context_);
      first = next_filled(first + 1);
    }
    if (first >= lines_.size()) text_.reject_at(nullptr, "there are no boards");
    Layout layout = best_layout(first);
    if (!rules_.is_whole_file)
      layout.boards.resize(layout.sound);
    else if (layout.stated && layout.sound == layout.boards.size() && !layout.passes())
      text_.reject(
          lines_[first],
          fmt::format(
              "this says that {} boards follow, and there are {}; mend the number, or remove it",
              *layout.stated, layout.boards.size()));
    std::vector<OneOfSeveral> boards;
    for (const Cutting& cutting : layout.boards) boards.push_back(board_of(cutting));
    return boards;
  }

 private:
  using Kind = Cutting::Kind;

  // What a line is. There may be none at `i`.

  bool is_gap(std::size_t i) const {
    if (i >= lines_.size()) return true;
    // In a drawing, a spreadsheet's empty row could be one of wall, which its reader judges.
    const bool has_cells = grid_.is_drawing() && count_any_of(lines_[i].text, ",;") > 0;
    return is_blank(lines_[i].text, grid_) && !has_cells;
  }

  std::size_t next_filled(std::size_t i) const {
    while (i < lines_.size() && is_gap(i)) ++i;
    return i;
  }

  std::optional<SizeLine> size_at(std::size_t i) const {
    return i < lines_.size() ? size_line(lines_[i].text) : std::nullopt;
  }

  bool is_end_mark(std::size_t i) const {
    const auto size = size_at(i);
    return size && size->form == SizeLine::kPair && size->rows == 0 && size->columns == 0 &&
           next_filled(i + 1) >= lines_.size();
  }

  bool is_code_or_shape(std::size_t i) const {
    return !is_gap(i) &&
           (is_shape(bare_line(lines_[i].text)) || akari::is_code(bare_line(lines_[i].text)));
  }

  bool is_listed(std::size_t i) const {
    if (is_gap(i)) return false;
    if (!grid_.is_drawing()) return is_code_or_shape(i) || opens_matrix(lines_[i].text);
    // A drawing may have an `x` between digits, and brackets among its marks.
    if (is_code_or_shape(i)) return is_gap(i + 1) || is_code_or_shape(i + 1);
    return count_any_of(trimmed(lines_[i].text).substr(0, 1), "[{") > 0 &&
           opens_matrix(lines_[i].text) && count_any_of(grid_.named, "[]") == 0;
  }

  bool is_title(std::size_t i) const {
    return !is_gap(i) && has_word(lines_[i].text) && !is_listed(i) &&
           shape_meant_by(trimmed(lines_[i].text)).empty();
  }

  // A title straight above rows is that board's, and its reader judges it. One above a list must
  // not be an entry with a slip in it, as `aztek:3` is.
  bool is_file_title(std::size_t i) const {
    if (grid_.is_drawing() || !is_title(i)) return false;
    const std::string_view line = bare_line(lines_[i].text);
    if (count_any_of(line, " ") == 0 && count_any_of(line, "0123456789") > 0) return false;
    if (is_gap(i + 1) || is_listed(i + 1)) return true;
    return size_at(i + 1) && (!is_row(i + 1) || is_grid(i, i + 2, Scope::Size::kNone));
  }

  bool is_grid(std::size_t begin, std::size_t end, Scope::Size size) const {
    const char separator = declaration_.empty() ? kNoSeparator : declaration_.end()[-2];
    const auto outcome = reading_of(std::span(lines_).subspan(begin, end - begin), grid_,
                                    {.size = size, .separator = separator});
    const auto* const reading = std::get_if<Reading>(&outcome);
    if (reading == nullptr) return std::get<ReadFault>(outcome).is_ambiguous;
    Tokens cells;
    return grid_.is_drawing() || std::ranges::none_of(reading->rows, [&](const Line& line) {
             return cut_checked(line, *reading, grid_, cells).has_value();
           });
  }

  bool is_row(std::size_t i) const {
    if (!grid_.is_drawing()) return !grid_.has_labels && is_grid(i, i + 1, Scope::Size::kNone);
    return count_any_of(grid_.named, "0123456789") > 0 || grid_.is_mark("0");
  }

  // Cutting.

  Layout best_layout(std::size_t first) const {
    std::vector<Layout> all;
    const auto number = size_at(first);
    const bool may_count = number && number->form == SizeLine::kLoneNumber;
    for (const bool counts : {true, false})
      for (const bool takes_sizes : {true, false}) {
        if (counts && !may_count) continue;
        // A file that states its number of boards is a contest's, whose boards have their sizes.
        if (!takes_sizes && (!all.back().has_sizes() || (counts && all.back().passes()))) continue;
        all.push_back({counts ? std::optional(number->rows) : std::nullopt});
        walk(first + (counts ? 1 : 0), takes_sizes, all.back());
      }
    std::vector<const Layout*> passed;
    for (const Layout& layout : all)
      if (layout.passes()) passed.push_back(&layout);
    for (const Layout* other : passed)
      if (!std::ranges::equal(passed[0]->boards, other->boards, {}, &Cutting::rows, &Cutting::rows))
        reject_two_ways(*passed[0], *other, first);
    if (!passed.empty()) return *passed[0];
    if (Layout sides = sides_alone(first + (may_count ? 1 : 0)); sides.passes()) {
      sides.stated = all[0].stated;
      return sides;
    }
    return std::ranges::max(all, {}, &Layout::sound_lines);
  }

  [[noreturn]] void reject_two_ways(const Layout& a, const Layout& b, std::size_t first) const {
    if (a.stated != b.stated)
      text_.reject(lines_[first],
                   fmt::format("this could be the number of boards, or part of the first; put the "
                               "true number above it, or remove it{}",
                               kOrSkip));
    text_.reject(lines_[std::ranges::find(a.boards, Kind::kSized, &Cutting::kind)->header],
                 "this could be an 'H W' line or a row; write each board's size above it, as 2x3");
  }

  Layout sides_alone(std::size_t first) const {
    Layout layout;
    for (std::size_t i = next_filled(first); i < lines_.size() && !is_end_mark(i);
         i = next_filled(i + 1)) {
      const auto size = size_at(i);
      if (!rules_.takes_shapes || !size || size->form != SizeLine::kPair || size->rows == 0 ||
          size->columns == 0)
        return {};
      layout.boards.push_back({Kind::kSides, i, i + 1, i});
    }
    layout.sound = layout.boards.size();
    return layout;
  }

  void walk(std::size_t first, bool takes_sizes, Layout& layout) const {
    std::vector<Cutting>& boards = layout.boards;
    for (std::size_t i = next_filled(first); i < lines_.size();
         i = next_filled(boards.back().end)) {
      context_.check();
      if (is_end_mark(i) && !boards.empty() && (boards.back().kind != Kind::kRows || !is_row(i)))
        break;
      const std::optional<Cutting> sized = takes_sizes ? sized_from(i) : std::nullopt;
      boards.push_back(sized ? *sized : is_listed(i) ? listed_from(i) : rows_from(i));
      // Nothing else shows where rows without a size begin.
      const bool is_cut_off =
          boards.size() > 1 && boards.back().kind == Kind::kRows && !is_gap(i - 1);
      if (layout.sound + 1 == boards.size() && !is_cut_off && is_sound(boards.back()))
        ++layout.sound;
      else if (!rules_.is_whole_file)
        return;
    }
  }

  bool is_sound(const Cutting& board) const {
    if (board.kind == Kind::kRows) return is_grid(board.begin, board.end, Scope::Size::kNone);
    return board.kind != Kind::kListed || is_gap(board.end) || is_listed(board.end) ||
           is_end_mark(board.end);
  }

  std::optional<Cutting> sized_from(std::size_t begin) const {
    const std::size_t header = is_title(begin) ? begin + 1 : begin;
    const auto size = size_at(header);
    // A row such as `101101` is no side, and to try it as one would take so many steps.
    if (!size || size->rows == 0 || size->rows >= std::ssize(lines_) || size->columns > longest_)
      return {};
    // In a drawing, a line of spaces is a row of wall.
    std::size_t top = header + 1;
    while (top < lines_.size() && !is_row(header) &&
           (grid_.is_drawing() ? lines_[top].text.empty() : is_gap(top)))
      ++top;
    const std::size_t end = top + size->rows + (grid_.has_labels ? 1 : 0);
    if (end > lines_.size() || !(is_gap(end) || size_at(end) || is_title(end))) return {};
    if (!is_grid(begin, end, Scope::Size::kRequired)) return {};
    return Cutting{Kind::kSized, begin, end, header};
  }

  Cutting listed_from(std::size_t begin) const {
    std::size_t end = begin + 1;
    for (Index open = brackets_opened(lines_[begin].text); open > 0 && !is_gap(end); ++end)
      open += brackets_opened(lines_[end].text);
    return {Kind::kListed, begin, end};
  }

  // With a size that is wrong, if there is one, so that the reader can say so.
  Cutting rows_from(std::size_t begin) const {
    std::size_t end = begin + (is_title(begin) && !is_gap(begin + 1) ? 2 : 1);
    while (!is_gap(end) && !(size_at(end) && !is_row(end))) ++end;
    return {Kind::kRows, begin, end};
  }

  OneOfSeveral board_of(const Cutting& cutting) const {
    const Line& top = lines_[cutting.begin];
    const std::string_view bare = bare_line(top.text);
    const SizeLine size = size_at(cutting.header).value_or(SizeLine());
    const std::string plain_size = fmt::format("{}x{}", size.rows, size.columns);
    if (cutting.kind == Kind::kSides) return {plain_size, true, top.number};
    if (cutting.kind == Kind::kListed) {
      if (!is_sound(cutting)) reject_after_listed(lines_[cutting.end]);
      if (is_shape(bare) && !rules_.takes_shapes)
        text_.reject(top, "a shape has no numbers; write out the rows");
      if (is_shape(bare)) return {std::string(bare), true, top.number};
      if (akari::is_code(bare))
        return {fmt::format("{}\n", bare), false, top.number, top.number - 1};
    }
    OneOfSeveral board{declaration_, false, top.number,
                       top.number - (declaration_.empty() ? 1 : 2)};
    // As `2x3`, the size cannot be taken for a row.
    for (std::size_t i = cutting.begin; i < cutting.end; ++i)
      board.text.append(cutting.kind == Kind::kSized && i == cutting.header ? plain_size
                                                                            : lines_[i].text) +=
          '\n';
    return board;
  }

  [[noreturn]] void reject_after_listed(const Line& line) const {
    const std::string meant = shape_meant_by(trimmed(line.text));
    text_.reject(line,
                 fmt::format("{} is not a shape, ID, link or matrix, as the line above it is; {}",
                             in_quotes(trimmed(line.text)),
                             meant.empty() ? "put a blank line before another board"
                                           : fmt::format("did you mean {}?", meant)));
  }

  TextReader& text_;
  const SeveralRules& rules_;
  const GridRules& grid_;
  Context& context_;
  std::vector<Line> lines_;
  Index longest_ = 0;        // of the lines
  std::string declaration_;  // a spreadsheet's `sep=;` line, which holds for every board
};

}  // namespace

std::vector<OneOfSeveral> split_several(const Input& input, const SeveralRules& rules,
                                        const Run& run) {
  Context context(run);
  TextReader text(input, context);
  if (is_image(text.peek(kImageSignatureBytes)))
    return {{.text = std::string(text.peek_all()), .line = 1}};
  return SeveralSplitter(text, rules, context).split_all();
}

}  // namespace gridtally
