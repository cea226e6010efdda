// A file has shapes, and problems that name some of them as pieces and one as the result:
//
//     <puzzle version="2">
//       <gridType type="0"/>
//       <shapes> <voxel x="3" y="1" z="1" type="0">#+_</voxel> ... </shapes>
//       <problems><problem>
//         <shapes> <shape id="1" count="2"/> <shape id="2" min="0" max="1"/> </shapes>
//         <result id="0"/>
//         <bitmap> <pair piece="0" result="0"/> </bitmap>
//
// A shape's cubes go along x, then y, then z: # is filled, + may be, and _ is empty. Digits after a
// cube are its colour, from 1. A pair names colours that fit, from 0.
#include "formats/burr_tools.hpp"

#include "family/tile/pieces/pieces.hpp"
#include "lattice/cells.hpp"
#include "text/typed.hpp"

#include <zlib.h>
#include <pugixml.hpp>

#include <array>

namespace gridtally::tile {
namespace {

constexpr std::string_view kGzipStart = "\x1F\x8B";
constexpr std::size_t kMostUnpackedBytes = 64 << 20;

[[noreturn]] void refuse_size(const std::string& name) {
  fail<OverLimit>(
      "{}: a BurrTools file is limited to {} MiB, unpacked; save it without its solutions", name,
      kMostUnpackedBytes >> 20);
}

std::string unpacked(std::string_view packed, const std::string& name) {
  constexpr int kGzipWindow = 16 + MAX_WBITS;
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data())),
                  .avail_in = static_cast<uInt>(packed.size())};
  if (inflateInit2(&stream, kGzipWindow) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, inflateEnd);
  std::string text;
  std::array<char, 1 << 16> block;
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      fail<BadInput>("{}: the gzipped file is damaged or cut short", name);
    text.append(block.data(), block.size() - stream.avail_out);
    if (text.size() > kMostUnpackedBytes) refuse_size(name);
  }
  return text;
}

struct Cube {
  Point at;  // row, column and layer
  bool is_optional = false;
  int colour = 0;
};

struct Voxels {
  Point size;
  std::vector<Cube> cubes;  // that are not empty
};

class BurrToolsReader {
 public:
  BurrToolsReader(const std::string& xml, std::string name, Context& context)
      : name_(std::move(name)), context_(context) {
    if (const pugi::xml_parse_result parsed = document_.load_buffer(xml.data(), xml.size());
        !parsed)
      reject(
          fmt::format("it is no sound XML: {}, at byte {}", parsed.description(), parsed.offset));
    root_ = document_.child("puzzle");
    if (!root_) reject("it is not a file of BurrTools, which begins with <puzzle>");
    if (number(root_, "version") > 2) reject("it is of a version after 2, which is not known here");
    require_cubes();
    for (const pugi::xml_node shape : root_.child("shapes").children("voxel"))
      shapes_.push_back(shape);
  }

  Puzzle read(std::optional<Index> wanted) const {
    const pugi::xml_node problem = problem_numbered(wanted);
    if (!problem.child("result")) reject("the problem has no result shape");
    Puzzle puzzle = board_of(voxels_of(problem.child("result")));
    Options& options = puzzle.options;
    for (const pugi::xml_node use : problem.child("shapes").children("shape"))
      options.drawn.push_back(piece_of(use));
    if (options.drawn.empty()) reject("the problem has no pieces");
    for (const pugi::xml_node pair : problem.child("bitmap").children("pair"))
      options.colours.fits.emplace(number(pair, "piece", kMostColours) + 1,
                                   number(pair, "result", kMostColours) + 1);
    const auto has_range = [](const Piece& piece) { return piece.most != piece.least; };
    if (problem.attribute("maxHoles") && std::ranges::any_of(options.drawn, has_range))
      options.most_bare = number(problem, "maxHoles");
    if (kinds_of(options, {}, Lattice::kCube).size() < options.drawn.size())
      context_.warn(name_ +
                    ": some of its pieces are alike, and are taken as copies of one piece; "
                    "BurrTools would tell them apart");
    return puzzle;
  }

 private:
  static constexpr Index kMostColours = 63;

  [[noreturn]] void reject(std::string_view cause) const { fail<BadInput>("{}: {}", name_, cause); }

  Index number(pugi::xml_node node, const char* attribute, Index highest = UINT32_MAX) const {
    const std::string_view digits = node.attribute(attribute).value();
    if (!is_digits(digits))
      reject(fmt::format("<{}> needs a whole number as its {}", node.name(), attribute));
    return parse_integer(digits, fmt::format("{}: the {} of <{}>", name_, attribute, node.name()),
                         0, highest);
  }

  void require_cubes() const {
    constexpr std::array kGrids{"cubes", "triangular prisms", "spheres", "rhombic tetrahedra",
                                "tetrahedra and octahedra"};
    const pugi::xml_node grid = root_.child("gridType");
    if (const Index type = grid ? number(grid, "type") : 0; type != 0)
      reject(fmt::format("its grid is of {}, and only cubes are read",
                         type < std::ssize(kGrids) ? kGrids.at(type) : "an unknown kind"));
  }

  pugi::xml_node problem_numbered(std::optional<Index> wanted) const {
    const auto listed = root_.child("problems").children("problem");
    const std::vector<pugi::xml_node> all(listed.begin(), listed.end());
    if (all.empty()) reject("it has shapes, but no problem");
    if (wanted.value_or(1) < 1 || wanted.value_or(1) > std::ssize(all))
      reject(fmt::format("the problem's number must be from 1 to {}", all.size()));
    if (!wanted && all.size() > 1)
      context_.warn(fmt::format(
          "{}: this is the first of its {} problems; for another, give the problem's number", name_,
          all.size()));
    return all[wanted.value_or(1) - 1];
  }

  pugi::xml_node shape_named_by(pugi::xml_node use) const {
    const Index id = number(use, "id");
    if (id >= std::ssize(shapes_))
      reject(fmt::format("the problem's <{}> is no shape of the file", use.name()));
    return shapes_[id];
  }

  Voxels voxels_of(pugi::xml_node use) const {
    constexpr Index kLongestSide = 1 << 16;
    const pugi::xml_node shape = shape_named_by(use);
    const std::string what = fmt::format("shape S{}", number(use, "id") + 1);
    const Index x = number(shape, "x", kLongestSide), y = number(shape, "y", kLongestSide);
    Voxels voxels{{y, x, number(shape, "z", kLongestSide)}, {}};
    const Index all = x * y * voxels.size[2];
    const bool has_colours = root_.child("colors").child("color");
    Index place = 0;
    bool is_empty = true;
    for (const char mark : std::string_view(shape.child_value())) {
      if (std::isspace(static_cast<u8>(mark)) != 0) continue;
      if (std::isdigit(static_cast<u8>(mark)) != 0) {
        if (is_empty || !has_colours) continue;
        int& colour = voxels.cubes.back().colour;
        colour = 10 * colour + mark - '0';
        if (colour > kMostColours) reject(what + " has a colour above 63");
        continue;
      }
      if (mark != '#' && mark != '+' && mark != '_')
        reject(fmt::format("{} has {}, which is not #, + or _", what, in_quotes({&mark, 1})));
      is_empty = mark == '_';
      if (!is_empty && place < all)
        voxels.cubes.push_back({{place / x % y, place % x, place / x / y}, mark == '+'});
      if (++place > all) break;
    }
    if (place != all) reject(what + " has another number of cubes than its sides give");
    if (voxels.cubes.empty()) reject(what + " is empty");
    return voxels;
  }

  static Puzzle board_of(const Voxels& result) {
    const auto [rows, columns, layers] = result.size;
    Cells cells(rows, layers * (columns + 1) - 1);
    Options options{.pieces = "", .orient = Orient::kOneSided};
    for (const Cube& cube : result.cubes) {
      const Cell cell{cube.at[0], cube.at[1] + cube.at[2] * (columns + 1)};
      cells(cell.row, cell.column) = 1;
      if (cube.is_optional) options.may_stay_bare.push_back(cell);
      if (cube.colour != 0) options.colours.of_cells[cell] = cube.colour;
    }
    return {{std::move(cells), Lattice::kCube, layers}, std::move(options)};
  }

  // BurrTools shows its shapes as S1, S2 and so on. A capital would be the letter of them all.
  Piece piece_of(pugi::xml_node use) const {
    Piece piece{fmt::format("s{}", number(use, "id") + 1)};
    const bool is_counted = use.attribute("count");
    piece.least = number(use, is_counted ? "count" : "min");
    piece.most = number(use, is_counted ? "count" : "max");
    for (const Cube& cube : voxels_of(use).cubes) {
      if (cube.is_optional) reject("the piece " + piece.name + " has a variable cube");
      piece.cells.push_back({cube.at[0], cube.at[1] + cube.at[2] * kLayer});
      piece.colours.push_back(cube.colour);
    }
    if (std::ranges::max(piece.colours) == 0) piece.colours.clear();
    return piece;
  }

  std::string name_;
  Context& context_;
  pugi::xml_document document_;
  pugi::xml_node root_;
  std::vector<pugi::xml_node> shapes_;
};

}  // namespace

bool is_burr_tools_file(TextReader& text) {
  constexpr std::size_t kEnoughBytes = 64;
  std::string_view start = text.peek(kEnoughBytes);
  if (start.starts_with(kGzipStart)) return true;
  if (start.starts_with(kByteOrderMark)) start.remove_prefix(kByteOrderMark.size());
  start.remove_prefix(std::min(start.find_first_not_of(" \t\r\n"), start.size()));
  return start.starts_with("<?xml") || start.starts_with("<puzzle");
}

Puzzle read_burr_tools(TextReader& text, std::optional<Index> problem, Context& context) {
  const std::string_view bytes = text.peek(kMostUnpackedBytes + 1);
  if (bytes.size() > kMostUnpackedBytes) refuse_size(text.name());
  const std::string xml =
      bytes.starts_with(kGzipStart) ? unpacked(bytes, text.name()) : std::string(bytes);
  return BurrToolsReader(xml, text.name(), context).read(problem);
}

}  // namespace gridtally::tile
