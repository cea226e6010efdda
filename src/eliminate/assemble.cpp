#include "eliminate/front.hpp"

#include <bit>

namespace gridtally::eliminate {
namespace {

// Replaces each label in `wanted` by its place among the distinct ones, outer lines first.
Lines place_lines(std::vector<u32>& wanted, const std::vector<Matrix::Extent>& extents,
                  const Matrix::Node& node) {
  const int bits = std::bit_width(4 * wanted.size() + 1);
  const std::size_t slots = std::size_t{1} << bits;
  static thread_local std::vector<u32> scratch;
  if (scratch.size() < slots + 2 * wanted.size()) scratch.resize(slots + 2 * wanted.size());
  u32 *const table = scratch.data(), *const seen = table + slots,
             *const places = seen + wanted.size();
  std::fill_n(table, slots, kNone);
  // Whether a label is new, or inner, cannot be predicted, so neither is a branch. An empty slot
  // stands for the next free place, which holds the label already.
  u32 distinct = 0;
  for (u32& label : wanted) {
    if (label == kNone) continue;
    seen[distinct] = label;
    u32 slot = label * 0x9E3779B1U >> (32 - bits);
    while (seen[std::min(table[slot], distinct)] != label) slot = (slot + 1) & (slots - 1);
    label = table[slot] = std::min(table[slot], distinct);
    distinct += static_cast<u32>(label == distinct);
  }
  Lines lines{std::vector<u32>(distinct)};
  u32 outer = 0, inner = distinct;
  for (u32 i = 0; i < distinct; ++i) {
    const u32 inside = extents[seen[i]].inside(node);
    inner -= inside;
    places[i] = outer + inside * (inner - outer);
    outer += 1 - inside;
    lines.labels[places[i]] = seen[i];
  }
  lines.outer = outer;
  for (u32& index : wanted)
    if (index != kNone) index = places[index];
  return lines;
}

// Columns of a half that stay side by side in the front.
struct Stretch {
  u32 from, to, length;
};

void find_stretches(std::span<const u32> places, std::vector<Stretch>& stretches) {
  stretches.clear();
  for (u32 j = 0; j < places.size(); ++j) {
    if (places[j] == kNone) continue;
    if (j > 0 && places[j - 1] != kNone && places[j] == places[j - 1] + 1)
      ++stretches.back().length;
    else
      stretches.push_back({j, places[j], 1});
  }
}

template <class Word>
void add_row(Word* __restrict to, const Word* __restrict from, std::span<const Stretch> stretches,
             Word modulus) {
  for (const Stretch& stretch : stretches)
    for (std::size_t j = 0; j < stretch.length; ++j) {
      const Word sum = to[stretch.to + j] + from[stretch.from + j];
      to[stretch.to + j] = std::min<Word>(sum, sum - modulus);
    }
}

}  // namespace

template <class Word>
Front<Word> assemble(const Matrix& matrix, const Matrix::Node& node, std::span<const Word> table,
                     std::span<const Front<Word>> halves, const Ring<Word>& ring,
                     Record<Word>& record, Context& context) {
  std::vector<u32>&rows = record.row_places, &columns = record.column_places;
  const auto entries =
      std::span(matrix.entries).subspan(node.begin, halves.empty() ? node.end - node.begin : 0);
  rows.resize(entries.size());
  columns.resize(entries.size());
  std::ranges::transform(entries, rows.begin(), &Entry::row);
  std::ranges::transform(entries, columns.begin(), &Entry::column);
  for (const Front<Word>& half : halves) {
    rows.insert(rows.end(), half.rows.labels.begin(), half.rows.labels.end());
    columns.insert(columns.end(), half.columns.labels.begin(), half.columns.labels.end());
  }
  Front<Word> front{place_lines(rows, matrix.rows, node),
                    place_lines(columns, matrix.columns, node)};
  front.stride =
      round_up(front.columns.size(), kPad) | kPad;  // an odd multiple spreads over cache sets
  context.require_memory(2.0 * sizeof(Word) * front.rows.size() * front.stride, "elimination");
  front.values.resize(front.rows.size() * front.stride);

  for (std::size_t e = 0; e < entries.size(); ++e) {
    Word& value = front.row(rows[e])[columns[e]];
    value = ring.add(value, table[entries[e].value]);
  }
  const u32 *row_place = rows.data(), *column_place = columns.data();
  for (const Front<Word>& half : halves) {
    const std::span places(column_place, half.columns.size());
    static thread_local std::vector<Stretch> stretches;
    find_stretches(places, stretches);
    const bool scattered =
        8 * stretches.size() > places.size() && std::ranges::find(places, kNone) == places.end();
    for (Index i = 0; i < half.rows.size(); ++i, ++row_place) {
      if (*row_place == kNone) continue;
      Word* const to = front.row(*row_place);
      const Word* const from = half.row(i);
      // Only a row that both halves have needs adding to.
      const bool fresh = &half == halves.data() || matrix.rows[half.rows.labels[i]].first >=
                                                       matrix.nodes[node.second_half].begin;
      if (!fresh)
        add_row<Word>(to, from, stretches, ring.modulus());
      else if (scattered)
        for (std::size_t j = 0; j < places.size(); ++j) to[places[j]] = from[j];
      else
        for (const Stretch& stretch : stretches)
          std::copy_n(from + stretch.from, stretch.length, to + stretch.to);
    }
    column_place += places.size();
  }
  return front;
}

template Front<u32> assemble(const Matrix&, const Matrix::Node&, std::span<const u32>,
                             std::span<const Front<u32>>, const Ring<u32>&, Record<u32>&, Context&);
template Front<u64> assemble(const Matrix&, const Matrix::Node&, std::span<const u64>,
                             std::span<const Front<u64>>, const Ring<u64>&, Record<u64>&, Context&);

}  // namespace gridtally::eliminate
