// The input of Knuth's programs DLX1, DLX2 and DLX3:
//
//     | a comment
//     a b 2|c 1:3|d | x y      the items: primary ones, with any multiplicity, and then secondary
//     a c x                    an option a line
//     b x:red y:blue           with a colour for any of its secondary items
//
// A name may hold any character but a space, a colon and a bar. So commas and quotes mean nothing.
// A matrix of 0 and 1 is read too, with an option a row.
#include <gridtally/cover.hpp>

#include "formats/grid/brackets.hpp"
#include "formats/grid/grid.hpp"
#include "formats/grid/json.hpp"
#include "text/suggest.hpp"
#include "text/typed.hpp"

#include <charconv>
#include <set>
#include <unordered_map>

namespace gridtally::cover {
namespace {

constexpr std::size_t kNotThere = std::string_view::npos;

void split_words(std::string_view line, Tokens& words) {
  words.clear();
  for (line = trimmed(line); !line.empty(); line = trimmed(line.substr(words.back().size()))) {
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    words.push_back(word.substr(0, word.find(kNoBreakSpace)));
  }
}

bool is_comment(std::string_view line) {
  return trimmed(line).starts_with('|') || trimmed(line).starts_with("//");
}

// `1`, or `1.0` as a table of floats has it. `01` is two cells.
std::optional<bool> bit_in(std::string_view cell) {
  if (cell == "0") return false;
  if (cell == "1") return true;
  if (is_digits(cell)) return {};
  const mpq_class value = parse_decimal(cell).value_or(-1);
  if (value == 0) return false;
  return value == 1 ? std::optional(true) : std::nullopt;
}

GridRules matrix_rules(const Input& input) {
  GridRules rules = rules_of_marks("01", "");
  rules.is_cell = [](std::string_view cell) { return bit_in(cell).has_value(); };
  rules.keys = {"matrix", "options", "grid"};
  rules.blank = "0";
  rules.is_numbers = true;
  rules.has_labels = input.labels;
  rules.lone_number = GridRules::LoneNumber::kWidth;
  return rules;
}

// Lines of 0 and 1, under at most one other line. They could be items and options too, but only
// if the first names no item twice and the others name no more.
bool is_plain_matrix(TextReader& text) {
  std::vector<Line> lines = text.peek_all_lines();
  std::erase_if(lines, [](const Line& line) {
    return is_blank_row(line.text) || declares_separator(line) || is_comment(line.text);
  });
  const auto is_bits = [](const Line& line) {
    return line.text.find_first_not_of("01.eE+ ,;\t\"") == kNotThere &&
           line.text.find_first_of("01") < line.text.find_first_of(".eE+");
  };
  if (lines.empty() || !std::all_of(lines.begin() + 1, lines.end(), is_bits)) return false;
  const bool has_heading =
      lines.size() > 1 && (size_line(lines[0].text) || separator_of(lines[1].text) != kNoSeparator);
  if (!is_bits(lines[0]) && !has_heading) return false;
  Tokens items, words;
  split_words(lines[0].text, items);
  const std::set<std::string_view> names(items.begin(), items.end());
  bool are_as_wide = true;
  for (const Line& line : lines) {
    split_words(line.text, words);
    const std::set<std::string_view> named(words.begin(), words.end());
    if (named.size() < words.size() || !std::ranges::includes(names, named)) return true;
    are_as_wide &= words.size() == items.size();
  }
  if (are_as_wide && is_bits(lines[0]) &&
      (items.size() == 1 || std::ranges::all_of(items, is_one_character)))
    text.reject(lines[0],
                "this could be a row of a matrix or the names of the items; put the size of the "
                "matrix above it, as 2x3, or give the items other names");
  return false;
}

// Names may hold brackets, as `(0,1)` does, so the first cell of a matrix must stand in two.
bool is_bracketed_matrix(TextReader& text, const GridRules& rules) {
  const std::vector<Line> lines = text.peek_first_lines();
  if (lines.empty() || is_comment(lines[0].text) || !starts_with_matrix(text, rules)) return false;
  const std::string_view top = trimmed(lines[0].text);
  const auto opening = opening_of({top.begin(), lines.back().text.end()});
  if (!opening || starts_json_object(top)) return true;
  const std::string_view before(opening->value.begin(), opening->first_cell.begin());
  const bool is_nested =
      std::ranges::count_if(before, [](char c) { return c == '[' || c == '(' || c == '{'; }) > 1;
  return is_nested || top.find(';') != kNotThere || top.find(", ") != kNotThere;
}

// The items are named by their columns, from 0.
Instance instance_of(const GridText& grid, Context& context) {
  grid.require_room(sizeof(u32), context);
  Instance instance;
  for (Index c = 0; c < grid.columns(); ++c) instance.items.push_back({std::to_string(c)});
  Tokens cells;
  for (Index r = 0; r < grid.rows(); ++r) {
    context.check();
    grid.cut_row(r, cells);
    std::vector<u32>& option = instance.options.emplace_back();
    for (u32 c = 0; c < cells.size(); ++c)
      if (bit_in(cells[c]).value_or(false)) option.push_back(c);
    if (option.empty())
      grid.reject(r, cells[0], "starts a row with no 1, which is no option; remove it");
  }
  return instance;
}

class DlxReader {
 public:
  DlxReader(TextReader& text, Context& context) : text_(text), context_(context) {}

  Instance read() {
    if (!next_line())
      text_.reject_end("there is no line of items; write their names, and then an option a line");
    read_items();
    while (next_line()) read_option();
    if (!instance_.colours.empty()) instance_.colours.resize(instance_.options.size());
    if (instance_.options.empty())
      context_.note(fmt::format("{}: there is a line of items, and no option", text_.name()));
    return std::move(instance_);
  }

 private:
  // Moves on to the next that is neither blank nor a comment.
  bool next_line() {
    while (const std::optional<Line> line = text_.next()) {
      line_ = *line;
      split_words(line_.text, words_);
      if (!words_.empty() && !is_comment(line_.text) && !is_fence(line_.text)) return true;
    }
    return false;
  }

  void read_items() {
    constexpr double kBytesPerItem = 250;
    context_.require_memory(kBytesPerItem * static_cast<double>(words_.size()), "the items");
    items_line_ = line_.number;
    instance_.items.reserve(words_.size());  // so that `places_` can refer to the names
    bool is_past_bar = false;
    for (std::string_view word : words_) {
      if (word.starts_with('|')) {
        if (std::exchange(is_past_bar, true))
          reject(word, "a second |; one parts the primary items from the secondary ones");
        word.remove_prefix(1);
        if (word.empty()) continue;
      }
      const Item& item = instance_.items.emplace_back(item_of(word, is_past_bar));
      if (!places_.emplace(item.name, places_.size()).second)
        reject(word,
               fmt::format("the item {} is named twice; if this line is a title, begin it with |",
                           in_quotes(item.name)));
    }
    last_option_of_.assign(instance_.items.size(), -1);
  }

  Item item_of(std::string_view word, bool is_secondary) const {
    const std::size_t bar = word.find('|');
    const std::string_view name = word.substr(bar + 1);
    if (name.empty() || name.find_first_of(":|") != kNotThere) reject_item(word);
    if (bar == kNotThere) return {.name = std::string(name), .is_secondary = is_secondary};
    const std::string_view bounds = word.substr(0, bar);
    const std::size_t colon = bounds.find(':');
    Item item{std::string(name), bound_in(bounds.substr(0, colon), word),
              bound_in(bounds.substr(colon + 1), word)};
    if (is_secondary)
      reject(word,
             "a secondary item has no multiplicity; for at most N times, put 0:N|name among "
             "the primary items");
    if (item.least > item.most)
      reject(word, in_quotes(word) + " has an empty range; the lower bound comes first");
    return item;
  }

  Index bound_in(std::string_view digits, std::string_view word) const {
    if (!is_digits(digits)) reject_item(word);
    Index bound = INT64_MAX;  // for any number past it
    std::from_chars(digits.begin(), digits.end(), bound);
    return bound;
  }

  void read_option() {
    constexpr double kBytesPerOption = 80, kBytesPerEntry = 8;
    bytes_ += kBytesPerOption + kBytesPerEntry * static_cast<double>(words_.size());
    context_.require_memory(bytes_, "the options");
    const Index number = std::ssize(instance_.options);
    std::vector<u32>& option = instance_.options.emplace_back();
    option.reserve(words_.size());
    for (const std::string_view word : words_) {
      const std::string_view name = word.substr(0, word.find(':'));
      const auto found = places_.find(name);
      if (found == places_.end()) reject_stranger(name.empty() ? word : name);
      if (std::exchange(last_option_of_[found->second], number) == number)
        reject(word, fmt::format("the item {} is twice in this option", in_quotes(name)));
      option.push_back(found->second);
      if (name != word) read_colour(word, instance_.items[found->second]);
    }
  }

  // Of the item that has just been added to the last option.
  void read_colour(std::string_view word, const Item& item) {
    const std::string_view colour = word.substr(item.name.size() + 1);
    if (colour.empty() || colour.find_first_of(":|") != kNotThere)
      reject(word, in_quotes(word) + " is not an item with a colour; write it as x:red");
    if (!item.is_secondary)
      reject(word, fmt::format("{} is a primary item, and takes no colour; put it after the | of "
                               "line {}",
                               in_quotes(item.name), items_line_));
    instance_.colours.resize(instance_.options.size());
    std::vector<std::string>& colours = instance_.colours.back();
    if (colours.empty()) bytes_ += static_cast<double>(sizeof(std::string) * (words_.size() + 1));
    colours.resize(words_.size());
    colours[instance_.options.back().size() - 1] = colour;
  }

  [[noreturn]] void reject_item(std::string_view word) const {
    reject(word, in_quotes(word) +
                     " is not an item; write name, 2|name or 1:3|name, and leave "
                     "spaces around the | before the secondary items");
  }

  [[noreturn]] void reject_stranger(std::string_view word) const {
    if (word.starts_with('|'))
      reject(word, "an option has no costs or remarks; put a comment on a line of its own");
    Tokens names;
    for (const Item& item : instance_.items) names.emplace_back(item.name);
    std::string advice = did_you_mean(word, names);
    if (word.find_first_of(",;") != kNotThere)
      advice = "; put spaces between items";
    else if (advice.empty() || instance_.options.size() == 1)
      advice = "; add it there, or begin a line that is a title or a comment with |";
    reject(word, fmt::format("{} is not among the items of line {}{}", in_quotes(word), items_line_,
                             advice));
  }

  [[noreturn]] void reject(std::string_view word, std::string_view cause) const {
    text_.reject(line_, word.data(), cause);
  }

  TextReader& text_;
  Context& context_;
  Line line_;
  Tokens words_;
  Instance instance_;
  Index items_line_ = 0;
  std::unordered_map<std::string_view, u32> places_;
  std::vector<Index> last_option_of_;  // by item
  double bytes_ = 0;
};

}  // namespace

Instance read(const Input& input, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  const GridRules rules = matrix_rules(input);
  if (input.labels || is_plain_matrix(text) || is_bracketed_matrix(text, rules))
    return instance_of({text, rules, context}, context);
  return DlxReader(text, context).read();
}

}  // namespace gridtally::cover
