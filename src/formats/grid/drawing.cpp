#include "formats/grid/drawing.hpp"

#include "text/typed.hpp"

#include <map>

namespace gridtally {
namespace {

bool has_digit(std::string_view text) { return text.find_first_of("0123456789") != text.npos; }
bool is_long(std::string_view cell) { return cell.size() > 1 && !is_one_character(cell); }
bool is_alphanumeric(std::string_view cell) {
  return std::ranges::all_of(
      cell, [](char c) { return std::isalnum(static_cast<u8>(c)) != 0 || c == '_'; });
}

bool is_all_named(std::string_view text, const GridRules& rules) {
  return text.find_first_not_of(rules.named) == text.npos;
}

// One pass over the rows: how they are spaced, and in how many of them each cell occurs.
class Survey {
 public:
  Survey(const Reading& reading, const GridRules& rules)
      : rules_(rules), rows_(std::ssize(reading.rows)) {
    Tokens cells;
    for (const Line& line : reading.rows) {
      cut(line.text, reading, rules, cells);
      widest_padded = std::max(widest_padded, std::ssize(cells));
      narrowest_padded = std::min(narrowest_padded, std::ssize(cells));
      drop_empty_tail(cells);
      if (widths.empty() || (uneven == nullptr && std::ssize(cells) != widths[0]))
        uneven = widths.empty() ? nullptr : &line;
      widths.push_back(std::ssize(cells));
      take_row(cells, line);
    }
  }

  // Named, or in more than half of the rows.
  bool is_usual(std::string_view cell) const {
    return is_known(cell) || 2 * rows_with(cell) > rows_;
  }
  bool is_known(std::string_view cell) const {
    return cell.empty() || rules_.is_named(cell) || rules_.is_mark(cell);
  }
  Index rows_with(std::string_view cell) const {
    const auto found = uses.find(cell);
    return found == uses.end() ? 0 : found->second.rows;
  }
  template <class Test>
  bool has_cell(Test test) const {
    return std::ranges::any_of(uses, [&](const auto& use) { return test(use.first); });
  }
  bool draws_blanks() const {
    return has_cell([&](std::string_view cell) { return !is_known(cell); });
  }

  struct Use {
    Index rows = 0;
    Index copies = 0;
    const Line* last = nullptr;
    std::string_view first;  // where it stands
  };
  std::map<std::string_view, Use> uses;
  std::vector<Index> widths;
  const Line* uneven = nullptr;  // the first row that is not as wide as the top one
  Index widest_padded = 0, narrowest_padded = INT64_MAX;
  const Line* with_blank = nullptr;  // the first row that has an empty cell before another
  bool has_neighbours = false;       // two cells that are not empty, side by side
  bool has_single_gap = false;
  Index spaced_rows = 0;  // with three cells or more, and none beside another

 private:
  void take_row(const Tokens& cells, const Line& line) {
    Index filled = 0;
    bool touches = false;
    Use* use = nullptr;
    for (std::size_t at = 0; at < cells.size(); ++at) {
      if (cells[at].empty()) {
        if (with_blank == nullptr) with_blank = &line;
        has_single_gap |= at > 0 && !cells[at - 1].empty() && !cells[at + 1].empty();
        continue;
      }
      ++filled;
      touches |= at > 0 && !cells[at - 1].empty();
      if (use == nullptr || cells[at] != cells[at - 1])
        use = &uses.try_emplace(cells[at], Use{.first = cells[at]}).first->second;
      use->rows += std::exchange(use->last, &line) != &line ? 1 : 0;
      ++use->copies;
    }
    has_neighbours |= touches;
    spaced_rows += !touches && filled > 2 ? 1 : 0;
  }

  const GridRules& rules_;
  Index rows_;
};

bool has_strange_word(std::string_view line, const Survey& survey) {
  if (!has_word(line)) return false;
  Tokens characters;
  split_characters(line, characters);
  std::string strange;
  for (const std::string_view each : characters) strange += survey.is_usual(each) ? " " : each;
  return has_word(strange);
}

class DrawingTest {
 public:
  DrawingTest(Reading& reading, const GridRules& rules)
      : reading_(reading), rules_(rules), survey_(reading, rules) {
    reading.columns = std::ranges::max(survey_.widths);
    if (reading.size && reading.columns < reading.size->columns &&
        reading.size->columns <= survey_.widest_padded)
      reading.columns = reading.size->columns;
  }

  std::optional<ReadFault> first_fault() {
    if (auto fault = fault_in_spacing()) return ReadFault{fault->where, fault->cause, kBadSpacing};
    if (auto fault = fault_in_cells()) return fault;
    if (auto fault = fault_in_widths()) return fault;
    if (!reading_.size || rules_.has_labels)
      if (auto fault = fault_at_edges()) return fault;
    if (reading_.columns == 0) return ReadFault{reading_.rows[0].text.data(), "there are no cells"};
    if (rules_.needs_named_cell &&
        !survey_.has_cell([&](auto cell) { return rules_.is_named(cell); }))
      return ReadFault{reading_.rows[0].text.data(),
                       "there is no open cell; are the characters of open cells mistyped?"};
    return {};
  }

 private:
  // A reading with the wrong separator says least about what the user meant.
  static constexpr Index kBadSpacing = 1;

  bool is_joined() const { return reading_.separator == kNoSeparator; }

  std::optional<ReadFault> fault_in_spacing() const {
    const Line& top = reading_.rows[0];
    if (reading_.separator == ' ') {
      if (survey_.uneven != nullptr) return uneven_row();
      const auto is_shifted = [&](const Line& line) {
        return indent_of(line.text) != indent_of(top.text);
      };
      const auto shifted = std::ranges::find_if(reading_.rows, is_shifted);
      if (shifted != reading_.rows.end() && !rules_.has_labels && !survey_.has_cell(is_long))
        return ReadFault{shifted->text.data(),
                         "this row is indented unlike the first; indent them alike"};
    }
    if (!is_joined() || survey_.with_blank == nullptr) return {};
    const bool has_other_digits = survey_.has_cell(
        [&](std::string_view cell) { return has_digit(cell) && !survey_.is_known(cell); });
    const bool looks_spaced =
        (!survey_.has_neighbours && (survey_.has_single_gap || survey_.draws_blanks())) ||
        2 * survey_.spaced_rows > std::ssize(reading_.rows);
    const bool is_doubtful =
        reading_.is_spaced_out ? survey_.draws_blanks() : looks_spaced && !reading_.size;
    if (!is_doubtful && !has_other_digits && !rules_.has_labels) return {};
    return ReadFault{
        survey_.with_blank->text.data(),
        "the spaces here could be cells or stand between cells; draw every cell with a "
        "mark, without staggering the rows"};
  }

  ReadFault uneven_row(std::string_view advice = "make them alike") const {
    const Line& line = *survey_.uneven;
    const Index row = &line - reading_.rows.data();
    return {line.text.data(), fmt::format("{}; {}, or remove the line that is no row{}",
                                          width_fault(survey_.widths[row], survey_.widths[0]),
                                          advice, row == 1 ? kOrSkip : "")};
  }

  // Where cells are separated, a cell may be a number or a word, but not a run of marks.
  std::optional<ReadFault> fault_in_cells() const {
    const bool has_named_word = survey_.rows_with(rules_.named) > 0;
    for (const auto& [cell, use] : survey_.uses) {
      if (cell.size() == 1 && std::iscntrl(static_cast<u8>(cell[0])) != 0 && !rules_.is_named(cell))
        return ReadFault{use.first.data(),
                         in_quotes(cell) + " is a control character: this is not text"};
      if (cell.starts_with("\xEF\xBC") && !rules_.is_named(cell) && has_digit(rules_.named))
        return ReadFault{use.first.data(),
                         in_quotes(cell) + " is a full-width character; write the plain one"};
      if (!is_long(cell) || cell == rules_.named) continue;
      const bool is_number = parse_decimal(cell) && !(cell[0] == '0' && is_digits(cell));
      const bool is_word = is_alphanumeric(cell) && !is_digits(cell) &&
                           (cell.find_first_of(rules_.named) == cell.npos ||
                            (has_named_word && is_long(rules_.named)));
      if (!is_number && !is_word)
        return ReadFault{
            use.first.data(),
            in_quotes(cell) + " could be one cell or several; separate all the cells, or none",
            kBadSpacing};
    }
    return {};
  }

  // Rows may end early, as long as none of them could be something else than a row.
  std::optional<ReadFault> fault_in_widths() const {
    for (const Line& line : reading_.rows)
      if (is_blank(line.text, rules_) && (!reading_.size || is_fence(line.text)))
        return ReadFault{line.text.data(),
                         fmt::format("{}; {}", kBlankLineInside, if_it_is_cells())};
    const bool is_padded = !is_joined() && survey_.narrowest_padded == survey_.widest_padded;
    if (survey_.uneven == nullptr || (is_padded && !survey_.draws_blanks())) return {};
    if (!reading_.size)
      for (const Line& line : reading_.rows)
        if (has_strange_word(line.text, survey_)) return stands_out(line);
    const bool has_numbers = survey_.has_cell([&](std::string_view cell) {
      return is_long(cell) || (has_digit(cell) && !rules_.is_mark(cell));
    });
    const bool has_blank_walls = is_joined() && !survey_.draws_blanks();
    if (has_numbers && !has_blank_walls) return uneven_row();
    if (reading_.size) return {};
    if (!rules_.may_be_ragged) return uneven_row("put the line 'H W' above");
    Tokens cells;
    for (const Line* edge : {&reading_.rows.front(), &reading_.rows.back()}) {
      cut(edge->text, reading_, rules_, cells);
      std::erase(cells, "");
      if (std::ranges::none_of(cells, [&](auto cell) { return survey_.is_usual(cell); }))
        return stands_out(*edge);
    }
    return {};
  }

  std::string if_it_is_cells() const {
    return fmt::format("if it is part of the grid, put the line {}x{} above the rows",
                       reading_.rows.size(), reading_.columns);
  }

  ReadFault stands_out(const Line& line) const {
    return {line.text.data(),
            fmt::format("{} is unlike the other rows; {}, and if not, remove it{}",
                        in_quotes(trimmed(line.text)), if_it_is_cells(),
                        &line == reading_.rows.data() ? kOrSkip : "")};
  }

  std::optional<ReadFault> fault_at_edges() const {
    const auto& rows = reading_.rows;
    if (is_framed())
      return ReadFault{rows[0].text.data(),
                       "the grid has a frame, which could be cells or not; remove it"};
    if (rows.size() == 1 || reading_.size || reading_.columns == 0) return {};
    Tokens cells;
    for (const Line* edge : {&rows.front(), &rows.back()}) {
      cut(edge->text, reading_, rules_, cells);
      if (starts_with_size(*edge, cells) || is_foreign(cells)) return stands_out(*edge);
    }
    // Labels are in the first column or the last. An unknown separator fills every second.
    Tokens first, last, between;
    bool is_parted = is_joined();
    for (const Line& line : rows) {
      cut(line.text, reading_, rules_, cells);
      first.push_back(cells.empty() ? "" : cells[0]);
      last.push_back(std::ssize(cells) < reading_.columns ? "" : cells[reading_.columns - 1]);
      for (std::size_t at = 1; is_parted && at < cells.size(); at += 2) {
        between.push_back(cells[at]);
        is_parted = cells[at] == between[0];
      }
    }
    if (reading_.columns < 3 ||
        !(is_foreign(first) || is_foreign(last) || (is_parted && is_foreign(between))))
      return {};
    return ReadFault{rows[0].text.data(),
                     fmt::format("a column is unlike the others; {}, and if not, remove it; or if "
                                 "the columns have names too, say that the grid has labels",
                                 if_it_is_cells())};
  }

  // As `2x3` and `2 3 1` do.
  bool starts_with_size(const Line& line, const Tokens& cells) const {
    const auto size = size_line(line.text);
    if (size && size->form == SizeLine::kProduct && size->rows > 0) return true;
    return !is_joined() && cells.size() > 2 && &line == reading_.rows.data() &&
           cells[0] == std::to_string(reading_.rows.size() - 1) &&
           cells[1] == std::to_string(reading_.columns);
  }

  // Whether these cells alone have words, or most of them occur nowhere else: several letters or
  // numbers, as labels are, or a symbol where walls have another mark, as in a line of dashes.
  bool is_foreign(const Tokens& cells) const {
    std::map<std::string_view, Index> own;
    for (const std::string_view cell : cells)
      if (!survey_.is_known(cell)) ++own[cell];
    std::erase_if(own,
                  [&](auto& each) { return survey_.uses.at(each.first).copies != each.second; });
    const auto is_word = [](std::string_view cell) { return is_long(cell) && has_word(cell); };
    Index copies = 0;
    bool has_words = false, has_letter = false;
    for (const auto& [cell, count] : own) {
      copies += count;
      has_words |= is_word(cell);
      has_letter |= is_alphanumeric(cell) && !is_digits(cell);
    }
    if (has_words &&
        !survey_.has_cell([&](auto cell) { return is_word(cell) && !own.contains(cell); }))
      return true;
    if (2 * copies <= std::ssize(cells)) return false;
    if (own.size() > 1) return has_letter || survey_.uses.size() <= own.size() + 2;
    return copies == std::ssize(cells) && own.begin()->first.find_first_of("|:&-=_>") == 0 &&
           !is_long(own.begin()->first) && survey_.has_cell([&](auto cell) {
             return !survey_.is_known(cell) && !own.contains(cell);
           });
  }

  // By lines of `+---+` or of box-drawing characters, or by bars or brackets at both ends of a row.
  bool is_framed() const {
    const auto is_side = [&](std::string_view text) {
      const bool is_box = text.starts_with("\xE2\x94") || text.starts_with("\xE2\x95");
      return (is_box || text.find_first_of("|[](){}\"'") == 0) && !rules_.is_named(text);
    };
    Tokens ends;
    Index with_sides = 0;
    for (const Line& line : reading_.rows) {
      if (is_rule(line.text)) return true;
      if (!is_joined() && reading_.separator != ' ')
        split(line.text, reading_.separator, ends);
      else
        split_characters(trimmed(line.text), ends);
      with_sides += !ends.empty() && is_side(ends.front()) && is_side(ends.back()) ? 1 : 0;
    }
    return 2 * with_sides >= std::ssize(reading_.rows);
  }

  bool is_rule(std::string_view line) const {
    if (line.starts_with("+-") && line.ends_with("-+") && !rules_.is_named("+")) return true;
    return line.find_first_not_of("+-=_|:,; \t") == line.npos && line.size() > 2 &&
           line.find_first_of("-=") != line.npos && line.find_first_of("+=|") != line.npos &&
           line.find_first_of(rules_.named) == line.npos;
  }

  Reading& reading_;
  const GridRules& rules_;
  Survey survey_;
};

// The spaces and tabs that all the rows start with.
std::string_view common_indent(std::span<const Line> rows) {
  std::optional<std::string_view> indent;
  for (const Line& line : rows)
    if (!trimmed(line.text).empty()) {
      const std::string_view own = indent_of(line.text);
      indent =
          indent ? std::string_view(own.begin(), std::ranges::mismatch(own, *indent).in1) : own;
    }
  return indent.value_or("");
}

bool has_space_after_each(const Reading& reading) {
  Tokens characters;
  bool has_any = false;
  for (const Line& line : reading.rows) {
    const std::string_view row =
        line.text.substr(std::min(reading.indent.size(), line.text.size()));
    split_characters(row, characters);
    for (std::size_t at = 1; at < characters.size(); at += 2)
      if (!trimmed(characters[at]).empty()) return false;
    has_any |= !trimmed(row.substr(characters.empty() ? 0 : characters[0].size())).empty();
  }
  return has_any;
}

}  // namespace

std::vector<Reading> joined_readings(Reading reading, const GridRules& rules) {
  std::vector<Reading> all;
  const auto add = [&](std::string_view indent) {
    reading.indent = indent;
    reading.is_spaced_out = false;
    all.push_back(reading);
    reading.is_spaced_out = true;
    if (!rules.is_named(" ") && !rules.has_labels && has_space_after_each(reading))
      all.push_back(reading);
  };
  const std::string_view indent = rules.has_labels ? "" : common_indent(reading.rows);
  if (!indent.empty()) add(indent);
  if (indent.find('\t') == indent.npos || rules.is_named("\t")) add("");
  return all;
}

std::optional<ReadFault> fault_in_drawing(Reading& reading, const GridRules& rules) {
  return DrawingTest(reading, rules).first_fault();
}

bool is_caption(const Line& line, const Reading& reading, const GridRules& rules) {
  const Survey survey(reading, rules);
  Tokens cells;
  cut(line.text, reading, rules, cells);
  // A run of '#' opens a comment or a Markdown heading.
  const auto start = std::span(cells).first(std::min(std::ssize(cells), reading.columns));
  const bool starts_with_row =
      start.size() > 1 && std::ranges::count(start, "#") < std::ssize(start) &&
      std::ranges::all_of(
          start, [&](auto cell) { return survey.is_known(cell) || survey.rows_with(cell) > 0; });
  return !starts_with_row && has_strange_word(line.text, survey);
}

bool draws_blanks(const Reading& reading, const GridRules& rules) {
  return Survey(reading, rules).draws_blanks();
}

void drop_outdone_readings(std::vector<Reading>& passed, const GridRules& rules) {
  if (passed.size() < 2) return;
  bool has_size = false, has_plain_size = false, has_table = false, has_indent = false;
  for (const Reading& reading : passed) {
    const Survey survey(reading, rules);
    // A size of one row is too easily met.
    has_size |= reading.size && reading.rows.size() > 1;
    // Its digits are plainly no marks, if no row has them and the rows have other marks for wall.
    const auto is_in_size = [&](std::string_view cell) {
      return has_digit(cell) && reading.size_text.text.find(cell) != cell.npos;
    };
    has_plain_size |= reading.size && !rules.has_labels && !survey.has_cell(is_in_size) &&
                      !is_in_size(rules.named) &&
                      (survey.draws_blanks() || !survey.has_cell(has_digit)) &&
                      rules.marks.size() <= 1;
    has_table |= reading.separator == ' ' && reading.columns > 1 &&
                 survey.has_cell([&](std::string_view cell) {
                   return !is_all_named(cell, rules) || (is_long(cell) && cell == rules.named);
                 });
    // Where every cell has a mark, spaces are none.
    has_indent |= !reading.indent.empty() && !rules.is_named(" ") && survey.with_blank == nullptr &&
                  survey.uneven == nullptr && survey.draws_blanks();
  }
  std::erase_if(passed, [&](const Reading& reading) {
    if (!reading.size && (has_plain_size || (has_size && Survey(reading, rules).uneven != nullptr)))
      return true;
    return reading.separator == kNoSeparator &&
           (has_table || (has_indent && reading.indent.empty()));
  });
}

}  // namespace gridtally
