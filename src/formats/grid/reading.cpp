#include "formats/grid/reading.hpp"

#include "formats/grid/drawing.hpp"
#include "formats/grid/labels.hpp"
#include "text/typed.hpp"

namespace gridtally {
namespace {

using Lines = std::span<const Line>;

// They settle the separator, unless the grid is a drawing. A later row that differs is an error.
constexpr std::size_t kFirstRows = 4;
constexpr Index kPastAllRows = INT64_MAX / 2;

// Tries every reading of some lines.
class Trial {
 public:
  Trial(Lines lines, const GridRules& rules, Scope scope)
      : lines_(lines), rules_(rules), scope_(scope) {}

  std::variant<Reading, ReadFault> run() {
    Lines rest = from_first_filled(lines_);
    if (!rest.empty() && declares_separator(rest[0])) {
      scope_.separator = rest[0].text.back();
      rest = from_first_filled(rest.subspan(1));
    }
    if (rest.empty())
      return ReadFault{lines_.empty() ? "" : lines_.back().text.end(), "there are no cells"};
    const std::size_t most_titles = rules_.is_numbers ? 2 : 1;  // the second names the columns
    for (Reading reading; !rest.empty(); rest = from_first_filled(rest.subspan(1))) {
      try_sizes(reading, rest);
      // Labels read like a title, but no size follows them.
      if (rules_.has_labels && !passed_.empty() && (rest.size() < 2 || !size_line(rest[1].text)))
        break;
      if (reading.titles.size() == most_titles || !reads_like_title(rest[0].text, rules_)) break;
      reading.titles.push_back(rest[0]);
    }
    return verdict();
  }

 private:
  Lines from_first_filled(Lines lines) const {
    while (!lines.empty() && is_blank(lines[0].text, rules_)) lines = lines.subspan(1);
    return lines;
  }

  Lines filled_part(Lines lines) const {
    lines = from_first_filled(lines);
    while (!lines.empty() && is_blank(lines.back().text, rules_))
      lines = lines.first(lines.size() - 1);
    return lines;
  }

  // Under its size, a drawing may begin and end with rows of spaces.
  Lines rows_under(const SizeLine& size, Lines lines) const {
    const Lines filled = filled_part(lines);
    if (!rules_.is_drawing() || filled.empty()) return filled;
    const auto is_wall = [](const Line& line) {
      return !line.text.empty() && !is_fence(line.text);
    };
    auto begin = filled.begin(), end = filled.end();
    while (end - begin < size.rows && begin != lines.begin() && is_wall(begin[-1])) --begin;
    while (end - begin < size.rows && end != lines.end() && is_wall(*end)) ++end;
    return {begin, end};
  }

  void try_sizes(Reading reading, Lines rest) {
    const std::optional<SizeLine> size = size_line(rest[0].text);
    if (scope_.size == Scope::Size::kRequired && !size)
      note_fault({rest[0].text.data(), "expected the line 'H W'", rest[0].number});
    if (scope_.size != Scope::Size::kRequired) {
      reading.rows = filled_part(rest);
      try_separators(reading);
    }
    // Where semicolons separate, `1,5` is one number.
    const bool is_decimal = scope_.separator != kNoSeparator && scope_.separator != ',' &&
                            separator_of(rest[0].text) == ',';
    if (!size || is_decimal || scope_.size == Scope::Size::kNone) return;
    reading.size = size;
    reading.size_text = rest[0];
    reading.rows = rows_under(*size, rest.subspan(1));
    if (!reading.rows.empty())
      try_separators(reading);
    else if (size->form != SizeLine::kLoneNumber || !rules_.is_mark("0"))
      note_fault(
          {rest[0].text.data(), "there are no rows after the 'H W' line", rest[0].number + 1});
  }

  void try_separators(Reading reading) {
    if (rules_.has_labels) {
      if (reading.rows.size() == 1)
        return note_fault({reading.rows[0].text.data(), "there are only labels"});
      reading.rows = reading.rows.subspan(1);
    }
    const Lines seen = rules_.is_drawing()
                           ? reading.rows
                           : reading.rows.first(std::min(reading.rows.size(), kFirstRows));
    const auto has = [&](char mark) {
      return !rules_.is_named({&mark, 1}) && std::ranges::any_of(seen, [&](const Line& line) {
        const std::string_view text = mark == '\t' ? trimmed(line.text) : line.text;
        return text.find(mark) != std::string_view::npos;
      });
    };
    bool is_table = false;
    for (const char separator : {'\t', ';', ','}) {
      const bool is_declared = separator == scope_.separator;
      if (!is_declared && (scope_.separator != kNoSeparator || !has(separator))) continue;
      is_table |= has(separator);
      attempt(reading, separator);
    }
    if (rules_.is_drawing() && is_table) return;
    const bool is_spaced = std::ranges::any_of(seen, [](const Line& line) {
      const std::string_view text = trimmed(line.text);
      return text.find(' ') != text.npos || text.find(kNoBreakSpace) != text.npos;
    });
    const bool splits_at_spaces = !rules_.is_named(" ");
    // Rows that pass as spaced are not joined just because a title is in doubt.
    const std::size_t before = passed_.size();
    if (is_spaced && splits_at_spaces && attempt(reading, ' ') && passed_.size() == before &&
        !reading.size)
      return;
    if (rules_.is_drawing())
      for (Reading& joined : joined_readings(reading, rules_)) attempt(joined, kNoSeparator);
    else if (!rules_.marks.empty())
      attempt(reading, kNoSeparator);
    // A single column has no separator. In a drawing, that matters if a number is named.
    const bool names_number = rules_.named.size() > 1 && parse_decimal(rules_.named);
    if (!is_spaced && !is_table && (!rules_.is_drawing() || names_number)) attempt(reading, ' ');
  }

  // Whether the rows pass by themselves, whatever stands around them.
  bool attempt(Reading reading, char separator) {
    reading.separator = separator;
    std::optional<ReadFault> fault = rules_.is_drawing() ? fault_in_drawing(reading, rules_)
                                                         : fault_in_rows(reading, kFirstRows);
    const bool rows_pass = !fault;
    if (!fault) fault = fault_in_heading(reading);
    if (!fault) fault = fault_in_padding(reading);
    if (!fault && scope_.is_whole && !reading.size && !rules_.size)
      fault = fault_of_labels(reading, rules_);
    // A number that is not even the width was not meant as the size.
    const bool is_far_fetched = reading.size && reading.size->form == SizeLine::kLoneNumber &&
                                reading.size->columns != reading.columns &&
                                scope_.size == Scope::Size::kOptional;
    if (!fault)
      passed_.push_back(std::move(reading));
    else if (!is_far_fetched)
      note_fault(
          {fault->where, fault->cause, fault->progress == 0 ? kPastAllRows : fault->progress});
    return rows_pass;
  }

  // Sets the reading's width and indent.
  std::optional<ReadFault> fault_in_rows(Reading& reading, std::size_t most_rows) {
    cut(reading.rows[0].text, reading, rules_, cells_);
    reading.columns = std::max<Index>(std::ssize(cells_), 1);
    reading.indent = indent_of(reading.rows[0].text);
    for (const Line& line : reading.rows.first(std::min(reading.rows.size(), most_rows)))
      if (auto fault = cut_checked(line, reading, rules_, cells_)) return fault;
    return {};
  }

  std::optional<ReadFault> fault_in_heading(const Reading& reading) {
    if (reading.size && !agrees(*reading.size, reading))
      return ReadFault{
          reading.size_text.text.data(),
          scope_.is_whole
              ? size_fault(reading.size_text.text, std::ssize(reading.rows), reading.columns)
              : fmt::format("the rows have {} cells, and this 'H W' line says {}", reading.columns,
                            reading.size->columns)};
    if (rules_.size && !agrees(*rules_.size, reading))
      return ReadFault{reading.rows[0].text.data(),
                       board_size_fault(std::ssize(reading.rows), reading.columns, *rules_.size)};
    if (auto fault = rules_.has_labels ? fault_in_labels(reading) : std::nullopt) return fault;
    if (reading.size) return {};  // no row stands above it
    for (const Line& title : reading.titles) {
      split(title.text, separator_of(title.text), cells_);
      drop_empty_tail(cells_);
      // A spreadsheet's line could be the labels itself, above a row with a fault in it.
      if (rules_.has_labels && reading.separator != ' ' &&
          separator_of(title.text) == reading.separator && std::ssize(cells_) >= reading.columns)
        return ReadFault{
            title.text.data(),
            fmt::format("this could be a title or the labels; remove a title{}", kOrSkip),
            title.number};
      // Letters may be cells. But if all of the board's rows are there, words above them are none.
      const bool is_above_whole_board = rules_.size && reading.separator == kNoSeparator &&
                                        trimmed(title.text).find(' ') != std::string_view::npos;
      if (rules_.has_labels || is_above_whole_board) continue;
      if (rules_.is_numbers && is_too_like_a_row(cells_, kPastAllRows, rules_))
        return too_like_a_row(title);
      cut(title.text, reading, rules_, cells_);
      if (is_too_like_a_row(cells_, reading.columns, rules_) ||
          (rules_.is_drawing() && !is_caption(title, reading, rules_)))
        return too_like_a_row(title);
    }
    return {};
  }

  std::optional<ReadFault> fault_in_labels(const Reading& reading) {
    const Line& header = reading.rows.data()[-1];
    if (reading.separator == kNoSeparator) {
      split_characters(bare_line(header.text), cells_);
      std::erase(cells_, " ");
    } else {
      // An empty corner shows the line of labels, which is no row.
      split(reading.rows[0].text, reading.separator, cells_);
      if (cells_[0].empty() || cells_.size() == 1)
        return ReadFault{cells_[0].data(), "this row has no label"};
      split(reading.rows.back().text, reading.separator, cells_);
      const std::string_view last_row = cells_[0];
      split(header.text, reading.separator, cells_);
      drop_empty_tail(cells_);
      for (const std::string_view label : {last_row, cells_.empty() ? last_row : cells_.back()})
        if (const std::string word = in_lower_case(label);
            word.starts_with("total") || word == "sum")
          return ReadFault{label.data(),
                           in_quotes(label) + " labels a line of totals; remove that line"};
    }
    if (std::ssize(cells_) == reading.columns || std::ssize(cells_) == reading.columns + 1)
      return {};
    return ReadFault{header.text.data(),
                     fmt::format("this line has {} labels, and the rows have {} cells",
                                 cells_.size(), reading.columns)};
  }

  ReadFault too_like_a_row(const Line& title) const {
    const auto stranger = std::ranges::find_if_not(cells_, [&](std::string_view cell) {
      return rules_.is_drawing() ? rules_.is_named(cell) : rules_.is_cell(cell);
    });
    const std::string_view odd = stranger == cells_.end() ? title.text : *stranger;
    return {
        odd.data(),
        fmt::format(
            "{} is too like a row to be skipped as a title, and too unlike the others "
            "to be one; mend or remove it{}{}",
            in_quotes(trimmed(title.text)),
            rules_.is_drawing() ? "" : fmt::format(". {} {}", in_quotes(odd), rules_.is_no_cell),
            kOrSkip)};
  }

  bool agrees(const SizeLine& size, const Reading& reading) const {
    using LoneNumber = GridRules::LoneNumber;
    const LoneNumber meaning =
        size.form == SizeLine::kLoneNumber ? rules_.lone_number : LoneNumber::kSide;
    if (meaning == LoneNumber::kAnything) return true;
    return size.columns == reading.columns && (meaning == LoneNumber::kWidth || !scope_.is_whole ||
                                               size.rows == std::ssize(reading.rows));
  }

  // A spreadsheet leaves empty cells around a grid. Where a blank could be meant as a cell, they
  // are told from cells only if that one is written out somewhere.
  std::optional<ReadFault> fault_in_padding(const Reading& reading) {
    if (!rules_.is_drawing() && rules_.blank.empty()) return {};
    const auto is_empty_row = [&](const Line& line) {
      return is_blank(line.text, rules_) && line.text.find_first_of(",;") != line.text.npos;
    };
    const Line* const top = reading.rows.data() - (rules_.has_labels ? 1 : 0);
    const Line* const end = reading.rows.data() + reading.rows.size();
    const Line* doubtful = nullptr;
    if (top != lines_.data() && is_empty_row(top[-1]) && !is_under_remark(reading))
      doubtful = top - 1;
    if (end != lines_.data() + lines_.size() && is_empty_row(*end)) doubtful = end;
    const auto ends_empty = [&](const Line& line) {
      const std::string_view text = trimmed(line.text);
      return (text.ends_with(',') || text.ends_with(';')) &&
             !rules_.is_named(text.substr(text.size() - 1));
    };
    const bool is_padded = !rules_.has_empty_cells && std::ranges::all_of(reading.rows, ends_empty);
    if (!doubtful && !is_padded) return {};
    if (rules_.is_drawing() ? reading.size || draws_blanks(reading, rules_)
                            : has_blank_written(reading))
      return {};
    return ReadFault{
        doubtful ? doubtful->text.data() : reading.rows[0].text.end(),
        fmt::format("a {} of empty cells, which could be part of the grid or not; {}, or remove it",
                    doubtful ? "row" : "column",
                    rules_.is_drawing() ? "put the line 'H W' above"
                                        : fmt::format("write {} there", rules_.blank))};
  }

  // Under a title that names no columns, an empty row is only a gap.
  bool is_under_remark(const Reading& reading) {
    if (reading.titles.empty()) return false;
    split(reading.titles.back().text, reading.separator, cells_);
    drop_empty_tail(cells_);
    return std::ssize(cells_) != reading.columns;
  }

  bool has_blank_written(const Reading& reading) const {
    Tokens cells;
    return !rules_.has_empty_cells && std::ranges::any_of(reading.rows, [&](const Line& line) {
      cut(line.text, reading, rules_, cells);
      return std::ranges::count(cells, rules_.blank) > 0;
    });
  }

  void note_fault(ReadFault fault) {
    if (!furthest_ || fault.progress > furthest_->progress) furthest_ = std::move(fault);
  }

  bool have_same_cells(const Reading& a, const Reading& b) {
    if (a.rows.data() != b.rows.data() || a.columns != b.columns) return false;
    Tokens others;
    return std::ranges::all_of(a.rows, [&](const Line& line) {
      cut(line.text, a, rules_, cells_);
      cut(line.text, b, rules_, others);
      drop_empty_tail(cells_);
      drop_empty_tail(others);
      return cells_ == others;
    });
  }

  std::variant<Reading, ReadFault> verdict() {
    if (rules_.is_drawing()) drop_outdone_readings(passed_, rules_);
    // The first rows could not tell these apart, so all the rows must.
    if (passed_.size() > 1 && !rules_.is_drawing())
      std::erase_if(passed_, [&](Reading& reading) {
        std::optional<ReadFault> fault = fault_in_rows(reading, SIZE_MAX);
        if (fault) note_fault({fault->where, fault->cause, kPastAllRows + fault->progress});
        return fault.has_value();
      });
    if (passed_.empty())
      return furthest_.value_or(ReadFault{lines_[0].text.data(), "there are no cells"});
    for (const Reading& other : std::span(passed_).subspan(1))
      if (!have_same_cells(passed_[0], other)) return two_meanings(passed_[0], other);
    return passed_[0];
  }

  static ReadFault two_meanings(const Reading& a, const Reading& b) {
    const auto size_of = [](const Reading& reading) {
      return fmt::format("{}x{}", reading.rows.size(), reading.columns);
    };
    const std::string cause =
        a.rows.data() == b.rows.data()
            ? fmt::format("this grid could be {} or {}; put its size on a line above it",
                          size_of(a), size_of(b))
            : fmt::format(
                  "{} could be {} or a row; if it is a row, put the line {} above it, and if not, "
                  "remove it{}",
                  in_quotes(trimmed(a.rows[0].text)), b.size ? "the 'H W' line" : "a title",
                  size_of(a), kOrSkip);
    return {.where = a.rows[0].text.data(), .cause = cause, .is_ambiguous = true};
  }

  Lines lines_;
  const GridRules& rules_;
  Scope scope_;
  std::vector<Reading> passed_;
  std::optional<ReadFault> furthest_;
  Tokens cells_;
};

}  // namespace

std::variant<Reading, ReadFault> reading_of(Lines lines, const GridRules& rules, Scope scope) {
  return Trial(lines, rules, scope).run();
}

}  // namespace gridtally
