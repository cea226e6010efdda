#include "formats/tilings.hpp"

namespace gridtally {
namespace {

// PARI/GP's parser nests each term of a sum, and gives up past some thousands.
std::string as_sum(const std::vector<mpz_class>& coefficients) {
  constexpr std::size_t kTermsPerGroup = 500;
  std::string text = "(";
  std::size_t terms = 0;
  for (std::size_t power = 0; power < coefficients.size(); ++power) {
    const mpz_class size = abs(coefficients[power]);
    if (size == 0) continue;
    if (terms % kTermsPerGroup == 0 && terms > 0) text += ") + (";
    const bool negative = coefficients[power] < 0;
    text += terms++ % kTermsPerGroup == 0 ? (negative ? "-" : "") : negative ? " - " : " + ";
    if (size != 1 || power == 0) text.append(size.get_str()).append(power == 0 ? "" : "*");
    if (power > 0) text += power == 1 ? "x" : fmt::format("x^{}", power);
  }
  return terms == 0 ? "0" : terms > kTermsPerGroup ? fmt::format("({}))", text) : text + ")";
}

}  // namespace

std::string as_formula(const tile::GeneratingFunction& function) {
  return fmt::format("{}/{}", as_sum(function.numerator), as_sum(function.denominator));
}

void write_function(JsonObject& json, const tile::GeneratingFunction& function) {
  json.text("gf", as_formula(function));
  const auto write = [&](std::string_view name, const std::vector<mpz_class>& coefficients) {
    std::ostream& out = json.key(name);
    write_json_array(out, std::ssize(coefficients),
                     [&](Index i) { out << '"' << coefficients[i].get_str() << '"'; });
  };
  write("numerator", function.numerator);
  write("denominator", function.denominator);
}

void write_piece_fields(JsonObject& json, const tile::Layout& layout,
                        const tile::Placement& piece) {
  json.text("name", layout.shapes[piece.shape].name);
  json.cells("cells", layout.cells(piece), layout.board);
  // With colours, two orientations may have the same cells. They come one after the other.
  const auto is_twin = [&](std::size_t other) {
    return other < layout.shapes.size() &&
           layout.shapes[other].cells == layout.shapes[piece.shape].cells &&
           layout.shapes[other].name == layout.shapes[piece.shape].name;
  };
  if (layout.wrap == Wrap::kNone && !is_twin(piece.shape - 1) && !is_twin(piece.shape + 1)) return;
  json.key("at") << fmt::format("[{},{}]", piece.row, piece.column);
  json.integer("orientation", layout.shapes[piece.shape].orientation);
}

void write_pieces(JsonObject& json, const tile::Layout& tiling) {
  std::ostream& out = json.key("pieces");
  write_json_array(out, std::ssize(tiling.placements), [&](Index i) {
    JsonObject piece(out);
    write_piece_fields(piece, tiling, tiling.placements[i]);
    piece.close();
  });
}

void write_probabilities_csv(std::ostream& out, const tile::Probabilities& probabilities) {
  const tile::Layout& layout = probabilities.layout;
  out << "name,cells,probability\n";
  std::vector<std::string> starts;  // by shape
  starts.reserve(layout.shapes.size());
  for (const tile::Shape& shape : layout.shapes) starts.push_back(csv_cell(shape.name) + ",\"[");
  std::string line;
  for (std::size_t i = 0; i < layout.placements.size(); ++i) {
    line = starts[layout.placements[i].shape];
    for (const Cell cell : layout.cells(layout.placements[i])) {
      append_cell(line, cell, layout.board);
      line += ',';
    }
    line.back() = ']';
    if (probabilities.fractions.empty())
      fmt::format_to(std::back_inserter(line), "\",{}\n", probabilities.values[i]);
    else
      line += "\"," + probabilities.fractions[i].get_str() + '\n';
    out << line;
  }
}

void write_probabilities_json(std::ostream& out, const tile::Probabilities& probabilities,
                              const std::function<void(JsonObject&)>& end) {
  for (std::size_t i = 0; i < probabilities.values.size(); ++i) {
    JsonObject json(out);
    write_piece_fields(json, probabilities.layout, probabilities.layout.placements[i]);
    json.real("probability", probabilities.values[i]);
    if (!probabilities.fractions.empty())
      json.text("fraction", probabilities.fractions[i].get_str());
    end(json);
  }
}

}  // namespace gridtally
