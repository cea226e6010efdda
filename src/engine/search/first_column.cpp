// The fast path of the search, as in the quick puzzle solvers: always fill the first bare place.
//
// Its tree is several times as large as that of the fewest options, but a node is a few dozen
// instructions on words (engine/search/tables.hpp), and there is nothing to undo. It needs an order
// in which each option's columns lie close together, as the cells of a piece do.
#include "engine/search/tables.hpp"
#include "engine/search/walk.hpp"

#include <bit>

namespace gridtally::cover::backtrack {
namespace {

static_assert(std::endian::native == std::endian::little, "a position is read by its bytes");

template <std::size_t kWords, std::size_t kLeadingWords>
class FirstColumn {
 public:
  static constexpr bool kHasKey = true;

  FirstColumn(const Matrix& matrix, std::shared_ptr<const Tables> tables)
      : owner_(std::move(tables)),
        tables_(*owner_),
        leading_(matrix.leading),
        levels_(matrix.leading + 2),
        top_(levels_.data()) {}

  Node open() { return push({}); }

  u32 next_branch() {
    Level& level = *top_;
    while (level.to_try == 0) {
      const u32 next = tables_.groups[level.group].next;
      if (next == kNone) return kNone;
      look_up(level, next);
    }
    const u32 option = tables_.groups[level.group].first_option + std::countr_zero(level.to_try);
    level.to_try &= level.to_try - 1;
    return option;
  }

  void rewind() { look_up(*top_, top_->first_bare); }

  Node take(u32 option) {
    const u64* const step = &tables_.steps[2 * kWords * option];
    Bits bits;
    for (std::size_t word = 0; word < kWords; ++word)
      bits[word] = (top_->bits[word] + step[word]) | step[kWords + word];
    return push(bits);
  }

  void take_back() { --top_; }

  double step_seconds() const {
    constexpr double kStep = 1e-8, kEachLook = 7e-10, kEachWord = 3e-9;
    return kStep + kEachLook * tables_.looks + kEachWord * kLeadingWords;
  }

  std::span<const u64, kWords> key() const { return top_->bits; }
  u32 stage() const { return top_->first_bare; }

 private:
  using Bits = std::array<u64, kWords>;

  struct Level {
    Bits bits;
    u64 to_try;  // of the group
    u32 group;
    u32 first_bare;
  };

  static u8 byte_of(const Bits& bits, Index place) {
    return static_cast<u8>(std::as_bytes(std::span(bits))[place]);
  }

  void look_up(Level& level, u32 group) const {
    const Index looks = tables_.looks;
    const u8* const bytes = &tables_.byte_of[group * looks];
    const u64* const allowed = &tables_.allowed[group * looks * Tables::kByteValues];
    u64 fitting = ~u64{0};
    for (Index look = 0; look < looks; ++look)
      fitting &= allowed[look * Tables::kByteValues + byte_of(level.bits, bytes[look])];
    level.to_try = fitting;
    level.group = group;
  }

  // Not 0 if a bare column has lost all its partners.
  u64 isolated(const Bits& bits) const {
    std::array<u64, kLeadingWords> has_partner{};
    for (const Tables::Partners& partners : tables_.partners) {
      const int up = partners.distance, down = 64 - up;
      for (std::size_t word = 0; word < kLeadingWords; ++word) {
        const bool is_last = word + 1 == kLeadingWords;
        const u64 above = bits[word] >> up | (is_last ? 0 : bits[word + 1] << down);
        const u64 pairs = ~(bits[word] | above) & partners.lower[word];
        has_partner[word] |= pairs | pairs << up;
        if (!is_last) has_partner[word + 1] |= pairs >> down;
      }
    }
    u64 alone = 0;
    for (std::size_t word = 0; word < kLeadingWords; ++word)
      alone |= tables_.needs_partner[word] & ~(bits[word] | has_partner[word]);
    return alone;
  }

  // Not 0 if a field is wrong, and can no longer change.
  u64 overdue(const Bits& bits, u32 first_bare) const {
    const u64* const due = &tables_.dues[2 * kWords * first_bare];
    u64 wrong = 0;
    for (std::size_t word = 0; word < kWords; ++word)
      wrong |= (bits[word] & due[word]) ^ due[kWords + word];
    return wrong;
  }

  static u32 first_zero(const Bits& bits) {
    std::size_t word = 0;
    while (word + 1 < kLeadingWords && bits[word] == ~u64{0}) ++word;
    return 64 * word + std::countr_one(bits[word]);
  }

  Node push(const Bits& bits) {
    const u32 first_bare = first_zero(bits);
    const u64 faults = isolated(bits) | overdue(bits, first_bare);
    Level& level = top_[1];
    level.bits = bits;
    if (first_bare == leading_) [[unlikely]]
      return faults == 0 && has_enough(level.bits) ? Node::kSolved : Node::kDead;
    level.first_bare = first_bare;
    look_up(level, first_bare);
    // One test for all the ways to be dead, since the processor cannot foresee any of them.
    const u64 branches = level.to_try | ~tables_.groups[first_bare].next;
    if ((faults == 0 ? branches : 0) == 0) return Node::kDead;
    ++top_;
    return Node::kOpen;
  }

  bool has_enough(const Bits& bits) const {
    return std::ranges::all_of(tables_.loose, [&](const Tables::Field& field) {
      return field.value_in(byte_of(bits, field.bit / 8)) >= field.least;
    });
  }

  std::shared_ptr<const Tables> owner_;
  const Tables& tables_;
  u32 leading_;
  std::vector<Level> levels_;  // the first is not used
  Level* top_;
};

template <std::size_t kWords, std::size_t kLeadingWords = kWords>
std::unique_ptr<Walk> walk_in_words(const Matrix& matrix, std::shared_ptr<const Tables> tables,
                                    Memo* memo) {
  using Stack = FirstColumn<kWords, kLeadingWords>;
  return std::make_unique<Walker<Stack>>(Stack(matrix, std::move(tables)), matrix, memo);
}

}  // namespace

std::optional<Branching> by_first_column(const Matrix& matrix, double most_bytes) {
  std::optional<Tables> built = Tables::of(matrix, most_bytes);
  if (!built) return {};
  const auto tables = std::make_shared<const Tables>(std::move(*built));
  const auto new_walk = [&matrix, tables](Memo* memo) {
    if (tables->words == 1) return walk_in_words<1>(matrix, tables, memo);
    if (tables->leading_words == 1) return walk_in_words<2, 1>(matrix, tables, memo);
    if (tables->words == 2) return walk_in_words<2>(matrix, tables, memo);
    if (tables->words == 4) return walk_in_words<4>(matrix, tables, memo);
    return walk_in_words<Tables::kMostWords>(matrix, tables, memo);
  };
  constexpr Index kTries = 16;
  return Branching{
      .new_walk = new_walk, .key_words = tables->words, .bytes = tables->bytes(), .tries = kTries};
}

}  // namespace gridtally::cover::backtrack
