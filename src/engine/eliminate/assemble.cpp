// Assembling a front: finding its lines, and adding the entries or the halves' rests into it.
//
// Most fronts are small, and there this can outweigh the arithmetic, so it avoids allocations
// and branches that cannot be predicted. Time and memory are those of the front's area.
#include "engine/eliminate/front.hpp"

#include <bit>

namespace gridtally::eliminate {
namespace {

// Replaces each label by its index among the distinct ones, which are written to `seen` in the
// order in which they come. Returns their number. `table` is room for 2^bits slots.
//
// The table is open-addressed, and holds indices into `seen`. Whether a label is new cannot be
// predicted, so it is not a branch: the label is first written to the next free place of `seen`,
// and an empty slot is read as that place. A probe then ends at a match in either case.
u32 number_labels(std::vector<u32>& labels, u32* seen, u32* table, int bits) {
  constexpr u32 kGoldenRatio = 0x9E3779B1;  // of 2^32; it spreads a run of labels evenly
  const std::size_t slots = std::size_t{1} << bits;
  std::fill_n(table, slots, kNone);
  u32 distinct = 0;
  for (u32& label : labels) {
    if (label == kNone) continue;
    seen[distinct] = label;
    u32 slot = label * kGoldenRatio >> (32 - bits);
    while (seen[std::min(table[slot], distinct)] != label) slot = (slot + 1) & (slots - 1);
    label = table[slot] = std::min(table[slot], distinct);
    distinct += static_cast<u32>(label == distinct);
  }
  return distinct;
}

// Columns of a half that stay side by side in the front.
struct Stretch {
  u32 from;  // in the half
  u32 to;    // in the front
  u32 length;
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

// Adds a half's rest into the front, at the given places. Only a row that `is_shared` has values
// there already, and any other is simply copied.
template <class Word, class IsShared>
void add_rest(Front<Word>& front, const Front<Word>& rest, std::span<const u32> row_places,
              std::span<const u32> column_places, Word modulus, IsShared is_shared) {
  constexpr std::size_t kShortStretch = 8;  // below this, a call to copy costs more than it saves
  static thread_local std::vector<Stretch> stretches;
  find_stretches(column_places, stretches);
  const bool scattered = kShortStretch * stretches.size() > column_places.size() &&
                         std::ranges::find(column_places, kNone) == column_places.end();
  for (Index i = 0; i < rest.rows.size(); ++i) {
    if (row_places[i] == kNone) continue;
    Word* const to = front.row(row_places[i]);
    const Word* const from = rest.row(i);
    if (is_shared(rest.rows.labels[i]))
      add_row<Word>(to, from, stretches, modulus);
    else if (scattered)
      for (std::size_t j = 0; j < column_places.size(); ++j) to[column_places[j]] = from[j];
    else
      for (const Stretch& stretch : stretches)
        std::copy_n(from + stretch.from, stretch.length, to + stretch.to);
  }
}

}  // namespace

Lines place_lines(std::vector<u32>& wanted, const std::vector<Matrix::Extent>& extents,
                  const Matrix::Node& node) {
  constexpr std::size_t kSlotsPerLabel = 4;  // so that probes seldom collide
  const int bits = std::bit_width(kSlotsPerLabel * wanted.size() + 1);
  const std::size_t slots = std::size_t{1} << bits;
  static thread_local std::vector<u32> scratch;
  if (scratch.size() < slots + 2 * wanted.size()) scratch.resize(slots + 2 * wanted.size());
  u32* const seen = scratch.data() + slots;
  u32* const places = seen + wanted.size();
  const u32 distinct = number_labels(wanted, seen, scratch.data(), bits);

  // Outer lines fill the places from the front, and inner ones from the back.
  Lines lines{std::vector<u32>(distinct)};
  u32 outer = 0;
  u32 inner = distinct;
  for (u32 i = 0; i < distinct; ++i) {
    const u32 is_inner = extents[seen[i]].inside(node);
    inner -= is_inner;
    places[i] = outer + is_inner * (inner - outer);
    outer += 1 - is_inner;
    lines.labels[places[i]] = seen[i];
  }
  lines.outer = outer;
  for (u32& index : wanted)
    if (index != kNone) index = places[index];
  return lines;
}

template <class Word>
Front<Word> assemble(const Matrix& matrix, const Matrix::Node& node, std::span<const Word> table,
                     std::span<const Front<Word>> halves, const Ring<Word>& ring,
                     Record<Word>& record, Context& context) {
  // These hold labels at first, and then places.
  std::vector<u32>& rows = record.row_places;
  std::vector<u32>& columns = record.column_places;
  const auto entries =
      std::span(matrix.entries).subspan(node.begin, halves.empty() ? node.size() : 0);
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
  front.stride = stride_for(front.columns.size());
  context.require_memory(2.0 * sizeof(Word) * front.rows.size() * front.stride, "elimination");
  front.values.resize(front.rows.size() * front.stride);

  for (std::size_t e = 0; e < entries.size(); ++e) {
    Word& value = front.row(rows[e])[columns[e]];
    value = ring.add(value, table[entries[e].value]);
  }
  std::span<const u32> row_places = rows;
  std::span<const u32> column_places = columns;
  for (const Front<Word>& half : halves) {
    const bool is_second = &half != halves.data();
    const auto is_shared = [&](u32 row) {
      return is_second && matrix.rows[row].first < matrix.nodes[node.second_half].begin;
    };
    add_rest<Word>(front, half, row_places, column_places.first(half.columns.size()),
                   ring.modulus(), is_shared);
    row_places = row_places.subspan(half.rows.size());
    column_places = column_places.subspan(half.columns.size());
  }
  return front;
}

template Front<u32> assemble(const Matrix&, const Matrix::Node&, std::span<const u32>,
                             std::span<const Front<u32>>, const Ring<u32>&, Record<u32>&, Context&);
template Front<u64> assemble(const Matrix&, const Matrix::Node&, std::span<const u64>,
                             std::span<const Front<u64>>, const Ring<u64>&, Record<u64>&, Context&);

}  // namespace gridtally::eliminate
