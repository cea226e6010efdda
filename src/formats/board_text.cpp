// The first lines settle the reading, since no title or size can pass for a row of these marks.
// Every later line is held to that reading, and one that differs is an error wherever it stands.
#include "formats/board_text.hpp"

#include "formats/pack.hpp"

namespace gridtally {
namespace {

class PlainRows {
 public:
  PlainRows(TextReader& text, GridRules rules, Scope::Size size, Context& context,
            OtherMarks others)
      : text_(text), rules_(std::move(rules)), context_(context), others_(others) {
    const std::vector<Line> lines = text.peek_first_lines(true);
    auto outcome = reading_of(lines, rules_, {.is_whole = false, .size = size});
    if (const auto* fault = std::get_if<ReadFault>(&outcome))
      text.reject_at(fault->where, fault->cause);
    reading_ = std::get<Reading>(std::move(outcome));
    for (const Line& title : reading_.titles) warn_of_title(text, title, context);
    size_text_ = reading_.size_text.text;
    text.skip_through(std::exchange(reading_.rows, {})[0].number - 1);
  }

  bool operator()(BitRows& band) {
    const Index height = band_height(reading_.columns);
    band.reset(height, reading_.columns);
    band.rows = 0;
    for (take_bare_rows(band, height); band.rows < height && take_row(band);)
      take_bare_rows(band, height);
    return band.rows > 0;
  }

 private:
  // Takes rows that are nothing but cells and a line end straight from the buffer.
  void take_bare_rows(BitRows& band, Index height) {
    const bool may_be_bare =
        reading_.separator == kNoSeparator && reading_.indent.empty() && !rules_.has_labels;
    const Index wanted = height - band.rows;
    if (!may_be_bare || blank_line_ != 0 || wanted == 0) return;
    const std::size_t width = band.columns;
    const std::string_view text = text_.peek(wanted * (width + 2));
    std::size_t at = 0;
    Index taken = 0;
    for (; taken < wanted && at + width + 2 <= text.size(); ++taken) {
      const std::size_t end = at + width + (text[at + width] == '\r' ? 1 : 0);
      u64* const bits = band.row(band.rows + taken);
      if (text[end] != '\n' ||
          !pack_plain_row(text.substr(at, width), bits, context_.vector_bits())) {
        std::fill_n(bits, band.words(), 0);
        break;
      }
      at = end + 1;
    }
    text_.skip(at, taken);
    rows_ += taken;
    band.rows += taken;
  }

  // False at the end.
  bool take_row(BitRows& band) {
    std::optional<Line> line = text_.next();
    for (; line && is_blank_row(line->text); line = text_.next())
      if (blank_line_ == 0) blank_line_ = line->number;
    if (!line) {
      check_size();
      return false;
    }
    if (blank_line_ != 0) text_.reject({"", blank_line_}, kBlankLineInside);
    if (const auto fault = cut_checked(*line, reading_, rules_, cells_))
      text_.reject(*line, fault->where, fault->cause);
    for (Index c = 0; c < reading_.columns; ++c) {
      const char mark = cells_[c][0];
      band.set(band.rows, c, mark != '#' && mark != '|');
      if (mark == '.' || mark == '#') continue;
      std::vector<Cell>& list = mark == '*'   ? *others_.lamps
                                : mark == '?' ? *others_.bare
                                              : *others_.bars;
      list.push_back({rows_, c});
      context_.require_memory(4.0 * sizeof(Cell) * list.size(), "the board");
    }
    ++band.rows;
    ++rows_;
    return true;
  }

  // A placement of lamps is printed under its value, and should read back.
  void check_size() const {
    if (!reading_.size ||
        (reading_.size->rows == rows_ && reading_.size->columns == reading_.columns))
      return;
    const bool has_lamps = others_.lamps != nullptr && !others_.lamps->empty();
    if (reading_.size->form != SizeLine::kLoneNumber || !has_lamps)
      text_.reject({"", reading_.size_text.number},
                   size_fault(size_text_, rows_, reading_.columns));
  }

  TextReader& text_;
  GridRules rules_;
  Context& context_;
  OtherMarks others_;
  Reading reading_;
  std::string size_text_;
  Index rows_ = 0;
  Index blank_line_ = 0;  // the first, once there is one
  Tokens cells_;
};

}  // namespace

RowSource plain_rows(TextReader& text, const GridRules& rules, Scope::Size size, Context& context,
                     OtherMarks others) {
  return PlainRows(text, rules, size, context, others);
}

}  // namespace gridtally
