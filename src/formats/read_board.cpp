#include "formats/board_text.hpp"
#include "light/sum.hpp"

namespace gridtally {
namespace {

RowSource any_rows(TextReader& text, const Input& input, Context& context) {
  RowSource rows = is_image(text.peek(4)) ? rows_of(Board(read_image(text, context)))
                   : input.cells.empty()
                       ? plain_rows(text, MarkReader::Rules::Header::kOptional, context)
                       : drawn_rows(text, input.cells, context);
  // A board of nothing but wall is nearly always a drawing in other characters.
  return [rows, &text, any_open = false](BitRows& band) mutable {
    const bool more = rows(band);
    any_open =
        any_open || (more && std::ranges::any_of(band.bits, [](u64 word) { return word != 0; }));
    if (!more && !any_open)
      text.reject(
          {"", 1},
          "the board has no open cell; name the open cells with --cells, such as --cells '#'");
    return more;
  };
}

}  // namespace

Board read_board(const Input& input, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  return collect(any_rows(text, input, context), context);
}

Count light::sum(const Input& input, const SumOptions& options, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  return sum_of_rows(any_rows(text, input, context), options, context);
}

}  // namespace gridtally
