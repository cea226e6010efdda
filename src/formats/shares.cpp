#include "formats/shares.hpp"

#include "family/cover/words.hpp"

#include <fmt/ranges.h>

#include <cmath>

namespace gridtally {
namespace {

// Nothing on a wall.
std::optional<std::string> fraction_at(const light::Coverage& coverage, Index row, Index column) {
  if (std::isnan(coverage.chance(row, column))) return {};
  return coverage.fractions[row * coverage.chance.columns() + column].get_str();
}

}  // namespace

void write_chances(std::ostream& out, const light::Coverage& coverage) {
  const Grid<double>& chance = coverage.chance;
  if (coverage.fractions.empty()) return write_reals(out, chance, "#");
  for (Index r = 0; r < chance.rows(); ++r)
    for (Index c = 0; c < chance.columns(); ++c)
      out << fraction_at(coverage, r, c).value_or("#") << (c + 1 < chance.columns() ? ',' : '\n');
}

void write_chances(JsonObject& json, const light::Coverage& coverage) {
  json.reals("probabilities", coverage.chance);
  if (coverage.fractions.empty()) return;
  std::ostream& out = json.key("fractions");
  write_json_array(out, coverage.chance.rows(), [&](Index r) {
    write_json_array(out, coverage.chance.columns(), [&](Index c) {
      const std::optional<std::string> fraction = fraction_at(coverage, r, c);
      out << (fraction ? json_string(*fraction) : "null");
    });
  });
}

void write_shares_csv(std::ostream& out, const cover::Instance& instance,
                      const cover::Probabilities& shares) {
  out << "index,option,probability\n";
  for (u32 option = 0; option < shares.values.size(); ++option) {
    const std::string words = fmt::to_string(fmt::join(cover::words_of(instance, option), " "));
    const std::string share = shares.fractions.empty() ? fmt::to_string(shares.values[option])
                                                       : shares.fractions[option].get_str();
    out << option << ',' << csv_cell(words) << ',' << share << '\n';
  }
}

void write_shares_json(std::ostream& out, const cover::Instance& instance,
                       const cover::Probabilities& shares,
                       const std::function<void(JsonObject&)>& end) {
  for (u32 option = 0; option < shares.values.size(); ++option) {
    const cover::Words words = cover::words_of(instance, option);
    JsonObject json(out);
    json.integer("index", option);
    write_json_array(json.key("option"), std::ssize(words),
                     [&](Index i) { out << json_string(words[i]); });
    json.real("probability", shares.values[option]);
    if (!shares.fractions.empty()) json.text("fraction", shares.fractions[option].get_str());
    end(json);
  }
}

}  // namespace gridtally
