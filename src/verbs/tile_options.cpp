// From a request to the options of the library's `tile`.
#include "family/tile/pieces/piece_list.hpp"
#include "formats/laid/laid.hpp"
#include "text/typed.hpp"
#include "verbs/families/solutions.hpp"
#include "verbs/tile.hpp"

#include <fmt/ranges.h>

namespace gridtally::verbs {
namespace {

void read_piece_file(const Request& request, const PieceList::File& file, tile::Options& options) {
  const auto read = [&](const Input& input) { return tile::read_pieces(input, request.run); };
  for (tile::Piece& piece : request.read(file.name, read)) {
    if (file.supply) tile::parse_supply(*file.supply, piece);
    options.drawn.push_back(std::move(piece));
  }
}

// From cells that have tile::kLayer for a layer.
tile::CellLists in_drawing(tile::CellLists pieces, const Board& board) {
  for (std::vector<Cell>& cells : pieces)
    for (Cell& cell : cells) {
      if (board.lattice() != Lattice::kCube) break;
      const std::optional<Cell> found =
          cell_with(geometry_of(Lattice::kCube).point_of(cell), board);
      if (!found) throw BadInput("a given or banned piece has a cell that is off the board");
      cell = *found;
    }
  return pieces;
}

tile::Puzzle puzzle_in_input(const Request& request) {
  if (request.arrays.board || is_shape(request.input)) {
    if (request.has(kProblem)) throw BadInput("only a BurrTools file takes the problem's number");
    return {request.board(), {}};
  }
  tile::Puzzle read = request.read(request.input, [&](const Input& input) {
    return tile::read_puzzle(input, request.given(kProblem), request.run);
  });
  request.require_lattice_of(read.board);
  return read;
}

// The bits are in the order of the option's choices.
tile::Rules rules_of(u64 chosen) {
  return {
      .tatami = (chosen & 1) != 0, .fault_free = (chosen & 2) != 0, .maximal = (chosen & 4) != 0};
}

}  // namespace

// Drawn pieces come after the named ones, unless something is taken out. Then the order matters, so
// a file leaves the number of its pieces in its place.
void add_pieces(const Request& request, tile::Options& options) {
  const std::string list = request.value(kPieces).text;
  const std::vector<tile::ListedPiece> items = tile::parse_piece_list(list);
  const bool keeps_order = std::ranges::any_of(items, &tile::ListedPiece::is_taken_out);
  auto held = request.arrays.pieces.begin();
  std::vector<std::string> names;
  for (const tile::ListedPiece& item : items) {
    if (!item.is_file()) {
      names.emplace_back(item.text);
      continue;
    }
    const std::size_t before = options.drawn.size();
    if (item.text == "@" && held != request.arrays.pieces.end())
      options.drawn.push_back(*held++);
    else
      read_piece_file(request, {item.name.substr(1), item.supply}, options);
    if (keeps_order)
      names.push_back(
          fmt::format("{}@{}", item.is_taken_out ? "-" : "", options.drawn.size() - before));
  }
  options.pieces = fmt::to_string(fmt::join(names, ","));
}

tile::Orient orient_on(Lattice lattice, const Request& request) {
  if (lattice == Lattice::kCube && !request.has(kOrient)) return tile::Orient::kOneSided;
  return request.choice<tile::Orient>(kOrient);
}

tile::Options tile_options(const Request& request, Lattice lattice) {
  tile::Options options{.pieces = "",
                        .orient = orient_on(lattice, request),
                        .distinct = group_from(request),
                        .wrap = request.choice<Wrap>(kWrap),
                        .weights = request.arrays.weights,
                        .mod = request.given(kMod),
                        .method = request.value(kMethod),
                        .gaps = request.has(kGaps),
                        .rules = rules_of(request.value(kRule)),
                        .piece_weights = request.value(kWeight),
                        .lattice = lattice};
  add_pieces(request, options);
  if (request.has(kWeights))
    options.weights = request.read(request.value(kWeights), [&](const Input& input) {
      return tile::read_weights(input, request.run);
    });
  return options;
}

tile::Puzzle tile_puzzle(const Request& request) {
  tile::Puzzle read = puzzle_in_input(request);
  const Board& board = read.board;
  tile::Options options = tile_options(request, board.lattice());
  options.may_stay_bare = std::move(read.options.may_stay_bare);
  if (!read.options.drawn.empty()) {
    if (request.has(kPieces) && request.value(kPieces).text != kPieces.otherwise)
      fail<BadInput>("a BurrTools file has its own pieces; leave out {}",
                     request.word_for(kPieces));
    // The counts that its files store keep mirror images apart.
    if (request.has(kDistinct) && !request.has(kGroup)) options.distinct = Group::kRotations;
    options.pieces.clear();
    options.drawn = std::move(read.options.drawn);
    options.most_bare = read.options.most_bare;
    options.colours = std::move(read.options.colours);
  }
  const auto laid = [&](const Typed<Path>& option, const std::optional<tile::CellLists>& array) {
    if (!request.has(option)) return in_drawing(array.value_or(tile::CellLists()), board);
    return request.read(request.value(option), [&](const Input& input) {
      return tile::read_laid_pieces(input, board, options, request.run);
    });
  };
  options.given = laid(kGiven, request.arrays.given);
  options.banned = laid(kBan, request.arrays.banned);
  return {board, std::move(options)};
}

std::vector<Option> with_pieces(std::string_view methods, std::initializer_list<Option> more) {
  std::vector<Option> options{kLattice, kPieces, kOrient, kWrap,   kGiven,
                              kBan,     kGaps,   kRule,   kProblem};
  options.insert(options.end(), more);
  options.insert(options.end(), {kCells, kMethod.with({methods})});
  return options;
}

}  // namespace gridtally::verbs
