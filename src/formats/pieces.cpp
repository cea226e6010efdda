#include "tile/pieces.hpp"

#include "formats/marks.hpp"

namespace gridtally::tile {
namespace {

// Adds a row of the drawing. Its cells stand side by side, or between commas, semicolons or tabs.
void read_row(const TextReader& text, const Line& line, Index row, Piece& piece) {
  Tokens cells;
  const char separator = line.text.starts_with('\t') ? '\t' : separator_of(line.text);
  separator == ' ' || separator == kNoSeparator ? split_characters(line.text, cells)
                                                : split(line.text, separator, cells);
  for (Index c = 0; c < std::ssize(cells); ++c) {
    if (cells[c] == "#")
      piece.cells.push_back({row, c});
    else if (cells[c] != "." && !trimmed(cells[c]).empty())
      text.reject(line, cells[c].data(),
                  in_quotes(cells[c]) + " is not part of a drawing in # and .");
  }
}

}  // namespace

std::vector<Piece> read_pieces(const Input& input, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  const Index first = first_lines(text)[0].number;
  std::vector<Piece> pieces;
  Piece piece;
  Index start = 0, row = 0;
  bool spaced = true, has_space = false;
  const auto close = [&] {
    if (start == 0) return;
    if (piece.cells.empty() && (start != first || row > 0))
      text.reject({"", start}, "a piece with no # in it");
    if (piece.cells.empty()) note_title(text, {piece.name, start}, context);
    if (spaced && has_space)
      text.reject({"", start},
                  "these spaces could be gaps or separators; draw gaps as . and leave no spaces");
    if (piece.name.empty()) piece.name = fmt::format("piece{}", pieces.size() + 1);
    if (!piece.cells.empty()) pieces.push_back(piece);
    piece = {}, start = row = 0, spaced = true, has_space = false;
  };
  while (const auto line = text.next()) {
    if (line->number < first || is_blank_row(line->text)) {
      close();
      continue;
    }
    Tokens cells;
    split(line->text, separator_of(line->text) == ' ' ? kNoSeparator : separator_of(line->text),
          cells);
    const bool is_drawing = cells[0].empty() || cells[0][0] == '#' || cells[0][0] == '.';
    if (!is_drawing && start == first && row == 0) close();  // the line before was a title
    if (start == 0) start = line->number;
    if (is_drawing || start != line->number) {
      const std::string_view bare(line->text.data(), trimmed(line->text).end());
      for (std::size_t i = 1; i < bare.size(); i += 2) spaced &= bare[i] == ' ', has_space = true;
      read_row(text, *line, row++, piece);
      context.require_memory(50.0 * piece.cells.size() + 200.0 * pieces.size(), "the pieces");
      continue;
    }
    const std::size_t colon = cells[0].rfind(':');
    piece.name = trimmed(cells[0].substr(0, colon));
    try {
      if (colon != std::string_view::npos) parse_supply(trimmed(cells[0].substr(colon + 1)), piece);
    } catch (const BadInput& fault) {
      text.reject(*line, &cells[0][colon], fault.what());
    }
  }
  close();
  if (pieces.empty()) text.reject_end("there are no drawings in #");
  return pieces;
}

}  // namespace gridtally::tile
