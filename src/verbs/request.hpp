// One use of a verb: its input, and the values of its options. Every front end makes these.
#pragma once

#include <gridtally/cover.hpp>
#include <gridtally/tile.hpp>

#include "verbs/options.hpp"

#include <map>

namespace gridtally::verbs {

// What a program holds as arrays, and hands over in place of text to be read.
struct Arrays {
  // At most one of these four stands for the input.
  std::optional<Board> board;
  std::optional<Numbers> numbers;   // a field, a plan, or the states of Lights Out
  std::optional<Grid<char>> marks;  // an Akari puzzle
  std::shared_ptr<const cover::Instance> instance;
  // Each takes the place of a bare `@` in the option's list.
  std::vector<tile::Piece> pieces;
  std::optional<tile::Weights> weights;
  std::optional<std::vector<std::vector<Cell>>> given, banned;  // with tile::kLayer for a layer
  // A rule's value by those of its window. Each takes the place of an expression that is a bare
  // `@`.
  using Table = std::map<std::vector<i64>, i64>;
  std::vector<std::shared_ptr<const Table>> tables;
};

inline std::string name_in_messages(const std::string& file) {
  return file == "-" ? "standard input" : file;
}

class Request {
 public:
  // A shape, or a name for `open`.
  std::string input;
  Arrays arrays;
  Run run;
  // The only way to a file, so a front end decides what names mean. "-" is standard input.
  std::function<std::shared_ptr<std::istream>(const std::string&)> open;
  // What the front end's user calls an option.
  std::string (*word_for)(const Option&) = [](const Option& row) { return std::string(row.name); };

  // Set if the output is a terminal: clears what the front end has drawn there.
  std::function<void()> before_output;
  bool in_colour = false;
  // Where the text of a proof or a best so far goes.
  std::ostream* evidence = nullptr;

  // Throws BadInput unless it is a value of the option's type, and within its bounds.
  void set(const Option& option, const Given& given = {});
  bool has(const Option& option) const { return values_.contains(option.name); }

  template <class Of>
  std::optional<typename Of::Value> given(const Typed<Of>& option) const {
    if (!has(option)) return {};
    return std::get<typename Of::Value>(values_.at(option.name));
  }
  // The given value, or else the row's default, or else 0 or empty.
  template <class Of>
  typename Of::Value value(const Typed<Of>& option) const {
    if (auto chosen = given(option)) return std::move(*chosen);
    if (option.otherwise.empty()) return {};
    return std::get<typename Of::Value>(
        value_of(option, std::string(option.otherwise), option.name));
  }
  // For a row whose choices are in the order of the enumeration.
  template <class Enumeration>
  Enumeration choice(const Typed<Choice>& option) const {
    return static_cast<Enumeration>(value(option).place);
  }

  // The given seed, or a fresh one, which is noted.
  u64 seed() const;
  void note(std::string_view text) const;
  void warn(std::string_view text) const;
  // The input's name and all other text from the user, which a message may repeat.
  std::vector<std::string_view> texts() const;

  // Throws BadInput if standard input is named twice, since it can be read only once.
  void require_one_standard_input(const std::vector<Option>& options) const;

  // Calls use(Input) on the named file.
  template <class Use>
  auto read(const std::string& name, Use use) const {
    const auto stream = open(name);
    const bool is_the_input = name == input;
    return use(Input{.stream = *stream,
                     .name = name_in_messages(name),
                     .cells = value(kCells),
                     .cell_size = given(kCellSize).value_or(0),
                     .invert = has(kInvert),
                     .lattice = choice<Lattice>(kLattice),
                     .skip = is_the_input ? value(kSkip) : 0,
                     .labels = is_the_input && has(kLabels)});
  }
  std::optional<Lattice> lattice() const;
  Board board() const;
  // Throws BadInput if a file gave the board another lattice than the request names.
  void require_lattice_of(const Board& read) const;
  // An input that must be a shape.
  Board shape() const;
  // An input that must be RxC.
  Board rectangle() const;

 private:
  std::map<std::string_view, Value> values_;
};

// Sets the run's budgets from the options. The clock of the time limit starts here.
void apply_budgets(Request& request);

}  // namespace gridtally::verbs
