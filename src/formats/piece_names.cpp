#include "formats/piece_names.hpp"

#include "family/tile/pieces/piece_list.hpp"
#include "formats/grid/heading.hpp"
#include "text/typed.hpp"

#include <array>

namespace gridtally::tile {
namespace {

// A space is part of a name.
Tokens fields_of_name(std::string_view line) {
  Tokens fields;
  split(trimmed(line), separator_of(line) == ' ' ? kNoSeparator : separator_of(line), fields);
  return fields;
}

// Whether a number stands apart, as in `bar 2`, `2x bar`, `bar(2)` or `Lx2`. It does not in `L5`,
// `hex2`, `bar 1x4` or `piece 3`.
bool has_count_in_name(std::string_view name) {
  constexpr std::array kNumbered{"piece", "shape", "tile",   "part", "block",
                                 "no",    "no.",   "number", "#"};
  std::string spaced;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const auto is_joined_to = [&](std::size_t other) {
      return other < name.size() &&
             (std::islower(static_cast<u8>(name[other])) != 0 || is_digits(name.substr(other, 1)));
    };
    const bool is_times =
        name[at] == 'x' && at > 0 && !(is_joined_to(at - 1) && is_joined_to(at + 1));
    const bool is_sign = std::string_view("*=()[]\xC3\x97").find(name[at]) != name.npos;
    spaced += is_times || is_sign ? ' ' : name[at];
  }
  spaced = in_lower_case(spaced);
  Tokens words;
  split(spaced, ' ', words);
  for (std::size_t at = 0; at < words.size() && words.size() > 1; ++at)
    if (is_digits(words[at]) && (at == 0 || std::ranges::count(kNumbered, words[at - 1]) == 0))
      return true;
  return false;
}

}  // namespace

bool is_numbered_header(std::string_view line) {
  line = bare_line(line);
  const bool is_closed = !line.empty() && line.find_last_of(":.)") == line.size() - 1;
  if (is_closed) line.remove_suffix(1);
  const std::size_t space = line.find(' ');
  if (space == line.npos) return is_closed && is_digits(line);
  return is_digits(line.substr(space + 1)) && has_word(line) &&
         std::isalpha(static_cast<u8>(line[0])) != 0;
}

// The name is the first field, and the supply may follow any.
Piece piece_named(const TextReader& text, std::string_view line, Index rows) {
  const Tokens fields = fields_of_name(line);
  Piece piece{std::string(trimmed(fields[0].substr(0, fields[0].rfind(':'))))};
  const auto size = size_line(line);
  if (size && size->rows == rows) return piece;
  if (line.find(':') == line.npos && has_count_in_name(piece.name))
    text.reject_at(
        line.data(),
        in_quotes(piece.name) +
            " could be a name with a supply; write name:supply, or end the name with a colon");
  bool is_supplied = false;
  for (const std::string_view& field : fields) {
    const std::size_t colon = field.rfind(':');
    if (colon == field.npos && &field != fields.data() && is_digits(field.substr(0, 1)))
      text.reject_at(field.data(),
                     in_quotes(field) + " could be a supply or a remark; write name:supply");
    if (colon == field.npos || field.ends_with(':')) continue;
    if (std::exchange(is_supplied, true)) text.reject_at(&field[colon], "a second supply");
    try {
      parse_supply(trimmed(field.substr(colon + 1)), piece);
    } catch (const BadInput& fault) {
      text.reject_at(&field[colon], fault.what());
    }
  }
  return piece;
}

void skip_title_of_pieces(const TextReader& text, const Line& title, Context& context) {
  for (const std::string_view field : fields_of_name(title.text)) {
    const std::size_t colon = field.rfind(':');
    if (colon == field.npos) continue;
    // The colon of "at 10:30" is no supply's.
    const bool is_time = field.find(' ') < colon && is_digits(field.substr(colon - 1, 1));
    if (!is_time && is_digits(trimmed(field.substr(colon + 1)).substr(0, 1)))
      text.reject_at(&field[colon],
                     "this could be a title, or a name with a supply; put the drawing straight "
                     "under it, or remove the colon");
  }
  warn_of_title(text, title, context);
}

}  // namespace gridtally::tile
