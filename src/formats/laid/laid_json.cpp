// Any number of JSON values, one after another. In them a list of two integers is a cell, and a
// list of cells is a piece. An object stands for its "pieces" or its "cells". So these all say the
// same:
//
//     {"pieces":[{"name":"domino","cells":[[0,0],[0,1]]}],"method":"matching"}
//     {"name":"domino","cells":[[0,0],[0,1]],"probability":0.5}
//     [[[0,0],[0,1]]]
#include "formats/laid/laid.hpp"
#include "text/typed.hpp"

#include <nlohmann/json.hpp>

#include <sstream>

namespace gridtally::tile {
namespace {

using LaidValue = nlohmann::json;

class LaidJson {
 public:
  LaidJson(TextReader& text, const Board& board, const std::string& noun, Context& context)
      : text_(text), all_(text.peek_all()), board_(board), noun_(noun), context_(context) {}

  CellLists read() {
    constexpr double kBytesPerCharacter = 24;  // of parsed cells
    context_.require_memory(kBytesPerCharacter * all_.size(), "the pieces");
    // Python prints a cell as (0, 1). No string that is read here is changed by this.
    std::string source(all_);
    std::ranges::replace(source, '(', '[');
    std::ranges::replace(source, ')', ']');
    std::istringstream stream(std::move(source));
    for (; skip_to_value(); start_ = stream.tellg()) {
      stream.seekg(static_cast<std::streamoff>(start_));
      take(next_value(stream), 0);
    }
    return std::move(pieces_);
  }

 private:
  // Past spaces, commas and Markdown's fences. False at the end.
  bool skip_to_value() {
    constexpr std::string_view kBetween = " \t\r\n,\x1A";
    start_ = all_.find_first_not_of(kBetween, start_);
    while (start_ != all_.npos && all_.substr(start_).starts_with("```"))
      start_ = all_.find_first_not_of(kBetween, all_.find_first_of("\r\n", start_));
    return start_ != all_.npos;
  }

  LaidValue next_value(std::istream& stream) const {
    LaidValue value;
    try {
      stream >> value;
    } catch (const LaidValue::parse_error& fault) {
      const std::size_t at = start_ + fault.byte - 1;
      if (at >= all_.size()) reject("this list or object is cut short");
      text_.reject_at(&all_[at], "this is out of place; check the commas, quotes and brackets");
    } catch (const LaidValue::out_of_range&) {
      reject("a number here is too large");
    }
    return value;
  }

  static bool is_cell(const LaidValue& value) {
    return value.is_array() && !value.empty() &&
           std::all_of(value.begin(), value.end(), std::mem_fn(&LaidValue::is_primitive));
  }

  void take(const LaidValue& value, int depth) {
    constexpr int kDeepest = 8;  // a piece in a list of tilings is at 4
    if (depth == kDeepest) reject("the lists are nested too deeply");
    context_.check();
    if (value.is_object()) {
      if (!value.contains(noun_ + 's') && !value.contains("cells"))
        reject(fmt::format(R"(an object here has neither "{}s" nor "cells")", noun_));
      for (const std::string& key : {noun_ + 's', std::string("cells")})
        if (value.contains(key)) take(value[key], depth + 1);
    } else if (value.is_primitive() || is_cell(value)) {
      reject(
          fmt::format("{0} stands where {1}s should; a {1} is a list of cells, as in [[0,0],[0,1]]",
                      in_quotes(value.dump()), noun_));
    } else if (std::none_of(value.begin(), value.end(), is_cell)) {
      for (const LaidValue& each : value) take(each, depth + 1);
    } else {
      std::vector<Cell>& cells = pieces_.emplace_back();
      for (const LaidValue& each : value) cells.push_back(cell_in(each));
    }
  }

  Cell cell_in(const LaidValue& list) const {
    if (!is_cell(list))
      reject(fmt::format("a list has both cells and {0}s; put each {0} in its own", noun_));
    const bool is_solid = board_.lattice() == Lattice::kCube;
    std::vector<Index> numbers;
    // Some programs write 3 as 3.0 or "3".
    for (const LaidValue& each : list) {
      const auto number = parse_decimal(each.is_string() ? each.get<std::string>() : each.dump());
      if (number && number->get_den() == 1 && number->get_num().fits_slong_p())
        numbers.push_back(number->get_num().get_si());
    }
    if (numbers.size() != list.size() || numbers.size() != (is_solid ? 3 : 2))
      reject(fmt::format("a cell is [row, column{}] in whole numbers, and not {}",
                         is_solid ? ", layer" : "", in_quotes(list.dump())));
    const std::optional<Cell> cell = cell_with(numbers, board_);
    if (!cell) reject(fmt::format("the cell {} is off the board", list.dump()));
    return *cell;
  }

  [[noreturn]] void reject(std::string_view cause) const { text_.reject_at(&all_[start_], cause); }

  TextReader& text_;
  std::string_view all_;
  const Board& board_;
  const std::string& noun_;
  Context& context_;
  std::size_t start_ = 0;  // of the value in hand
  CellLists pieces_;
};

}  // namespace

CellLists read_laid_json(TextReader& text, const Board& board, Context& context,
                         const std::string& noun) {
  return LaidJson(text, board, noun, context).read();
}

}  // namespace gridtally::tile
