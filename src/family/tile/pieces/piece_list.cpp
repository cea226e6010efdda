#include "family/tile/pieces/piece_list.hpp"

#include "text/tokens.hpp"
#include "text/typed.hpp"

namespace gridtally::tile {
namespace {

// A file's name may have colons of its own, so only a number after the last one is a supply.
std::size_t colon_after_file(std::string_view item) {
  const std::size_t colon = item.find_last_not_of("0123456789._eE^+-*");
  const bool has_supply = item[colon] == ':' && std::isdigit(static_cast<u8>(item.back())) != 0;
  return has_supply ? colon : std::string_view::npos;
}

// Spaces mean nothing in a list, so a drawing that has them for gaps would be another piece.
void refuse_spaces_as_gaps(std::string_view part) {
  const std::string_view drawing = trimmed(part.substr(0, part.find(':')));
  const Tokens rows = parts_of(drawing, '/');
  const auto is_wider = [&](std::string_view row) { return row.size() > rows[0].size(); };
  const bool could_be_indented = part.starts_with(' ') && std::ranges::any_of(rows, is_wider);
  if (could_be_indented || drawing.find(' ') != std::string_view::npos)
    fail<BadInput>("the spaces in {} could be gaps; draw gaps as . and leave no spaces",
                   in_quotes(part));
}

}  // namespace

bool is_piece_mark(std::string_view character) {
  return !trimmed(character).empty() && character.find_first_of(".,;:\"/-_=~") != 0;
}

std::vector<Cell> cells_drawn_in(std::string_view text) {
  Tokens characters;
  split_characters(text, characters);
  // A bar that is not the only mark stands between layers.
  auto mark = std::ranges::find_if(
      characters, [](std::string_view each) { return each != "|" && is_piece_mark(each); });
  if (mark == characters.end()) mark = std::ranges::find(characters, "|");
  if (mark == characters.end()) return {};
  // `L` and `22` are more likely parts of names.
  const bool could_be_name = characters.size() == 1 ? text != "#" : is_digits(text);
  if (could_be_name) return {};
  std::vector<Cell> cells;
  Cell at;
  for (const std::string_view character : characters) {
    if (character == *mark)
      cells.push_back(at);
    else if (character != "." && character != "/" && character != "|")
      return {};
    const bool ends_layer = character == "|" && *mark != "|";
    at.column = ends_layer ? round_up(at.column + 1, kLayer) : at.column + 1;
    if (character == "/") at = {at.row + 1, 0};
  }
  return cells;
}

std::vector<ListedPiece> parse_piece_list(std::string_view list) {
  std::vector<ListedPiece> pieces;
  for (const std::string_view part : parts_of(list, ',')) {
    const std::string_view text = trimmed(part);
    if (text.empty()) throw BadInput("an item of the list of pieces is empty");
    const bool is_taken_out = text.starts_with('-');
    std::string item(trimmed(text.substr(is_taken_out ? 1 : 0)));
    const bool is_file = item.starts_with('@');
    if (!is_file) std::erase(item, ' ');
    const std::size_t colon = is_file ? colon_after_file(item) : item.find(':');
    pieces.push_back({text, item.substr(0, colon), std::nullopt, is_taken_out});
    if (!cells_drawn_in(pieces.back().name).empty()) refuse_spaces_as_gaps(part);
    if (colon == std::string::npos) continue;
    if (is_taken_out)
      fail<BadInput>("{} takes out every copy of a piece; leave out its supply", in_quotes(text));
    pieces.back().supply = item.substr(colon + 1);
  }
  return pieces;
}

void parse_supply(std::string_view text, Piece& piece) {
  constexpr Index kLargestSupply = 1'000'000'000'000'000'000;
  std::tie(piece.least, piece.most) =
      parse_range(text, fmt::format("the supply of '{}'", piece.name), 0, kLargestSupply);
}

}  // namespace gridtally::tile
