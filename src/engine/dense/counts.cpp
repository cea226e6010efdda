// A strip is copied into the registers, which fit the second-level cache on all but huge boards.
// The whole pass is run there, and the results are written out transposed, so that the next pass
// reads its strips from end to end. Each count thus crosses the memory bus twice in a pass, however
// many steps that has.
#include "engine/dense/counts.hpp"

#include "arith/modular.hpp"
#include "base/tuning.hpp"

#include <algorithm>
#include <atomic>
#include <memory>

namespace gridtally::dense {

Layout::Layout(std::span<const BlockSize> blocks, Index terms, Index line)
    : sizes(blocks.begin(), blocks.end()), terms(terms), strip_columns(terms == 1 ? line : 1) {
  for (const BlockSize& block : blocks)
    starts.push_back(starts.back() + block.rows * round_up(block.columns, strip_columns) * terms);
}

template <class Number>
void Counts<Number>::Room::reserve(Index size, Index likely_most) {
  if (size + kLine<Number> <= std::ssize(buffer_)) return;
  buffer_ = Buffer<Number>();
  buffer_ = Buffer<Number>(std::max(size, likely_most) + kLine<Number>);
  void* start = buffer_.data();
  std::size_t bytes = buffer_.size() * sizeof(Number);
  data_ = static_cast<Number*>(std::align(kLine<Number> * sizeof(Number), 0, start, bytes));
}

// One pass, which threads share strip by strip.
template <class Number>
class Counts<Number>::Work {
 public:
  Work(const Counts& counts, const Pass& pass)
      : after(pass.after, pass.terms, kLine<Number>),
        counts_(counts),
        pass_(pass),
        kernels_(kernels_for<Number>(counts.context_.vector_bits())),
        width_(round_up(pass.terms, kLine<Number>)),
        streams_(sizeof(Number) * after.size() > tuning().dense.cached_bytes) {
    for (Index block = 0; block < std::ssize(pass.before); ++block) {
      registers_ = std::max(registers_, pass.programs[block].registers);
      add_multipliers(pass.programs[block]);
      if (pass.programs[block].outlets.empty()) continue;
      for (Index column = 0; column < pass.before[block].columns; column += after.strip_columns)
        strips_.push_back({block, column});
    }
  }

  // For one thread's registers.
  Index room() const { return registers_ * (zeros_ + width_); }

  // Takes strips until none is left.
  void run(Room& room_in_hand) {
    if (next_ >= std::ssize(strips_)) return;
    room_in_hand.reserve(room(), 2 * room());
    const Registers<Number> registers{room_in_hand.data() + zeros_, width_, zeros_ + width_};
    std::fill_n(room_in_hand.data(), zeros_ == 0 ? width_ : room(), 0);
    for (Index i = 0; (i = next_++) < std::ssize(strips_);) {
      counts_.context_.check();
      const auto [block, column] = strips_[i];
      load(block, column, registers);
      kernels_.run(pass_.programs[block].instructions, multipliers_[block].data(), counts_.modulus_,
                   registers);
      for (const Outlet& outlet : pass_.programs[block].outlets)
        store(outlet, column, pass_.before[block].columns, registers);
    }
  }

  const Layout after;

 private:
  struct Strip {
    Index block, column;
  };

  void add_multipliers(const Program& program) {
    std::vector<Multiplier<Number>>& own = multipliers_.emplace_back();
    for (const auto& [weight, tally] : program.factors) {
      const u64 reduced = residue(counts_.weights_[weight], counts_.modulus_);
      const u128 quotient = (u128{reduced} << 8 * sizeof(Number)) / counts_.modulus_;
      own.push_back({static_cast<Number>(reduced), static_cast<Number>(quotient), tally});
      // A tally that leads nowhere may be above every term.
      if (tally < pass_.terms) zeros_ = std::max(zeros_, round_up(tally, kLine<Number>));
    }
  }

  void load(Index block, Index column, const Registers<Number>& registers) const {
    const Layout& before = counts_.layout_;
    const Number* const from = counts_.layer_.data() + before.place(block, 0, column);
    const Index rows = before.sizes[block].rows;
    if (after.terms == 1) {
      std::copy_n(from, rows * kLine<Number>, registers[1]);
      return;
    }
    for (Index row = 0; row < rows; ++row) {
      const Number* const terms = from + row * before.strip_columns * before.terms;
      std::fill(std::copy_n(terms, before.terms, registers[row + 1]), registers[row + 1] + width_,
                0);
    }
  }

  void store(const Outlet& outlet, Index column, Index columns,
             const Registers<Number>& registers) const {
    Number* const to =
        counts_.spare_.data() + after.place(outlet.block, outlet.first_row + column, 0);
    const Index stride = after.sizes[outlet.block].rows * after.strip_columns * after.terms;
    const auto names =
        std::span(outlet.registers).first(after.strips(outlet.block) * after.strip_columns);
    if (after.terms == 1) {
      kernels_.transpose(registers[0], names, std::min(columns - column, kLine<Number>), to, stride,
                         streams_);
      return;
    }
    for (Index i = 0; i < std::ssize(names); ++i)
      std::copy_n(registers[names[i]], after.terms, to + i * stride);
  }

  const Counts& counts_;
  const Pass& pass_;
  Kernels<Number> kernels_;
  Index width_;
  bool streams_;
  Index zeros_ = 0, registers_ = 0;
  std::vector<std::vector<Multiplier<Number>>> multipliers_;  // by block
  std::vector<Strip> strips_;
  std::atomic<Index> next_ = 0;
};

template <class Number>
Counts<Number>::Counts(Number modulus, std::span<const mpz_class> weights, Index most,
                       Context& context)
    : modulus_(modulus),
      weights_(weights),
      most_(most),
      context_(context),
      layout_(std::vector<BlockSize>{{1, 1}}, 1, kLine<Number>),
      registers_(context.threads()) {
  layer_.reserve(layout_.size(), most_);
  layer_.data()[0] = 1;
}

template <class Number>
void Counts<Number>::take(const Pass& pass, double other_bytes) {
  Work work(*this, pass);
  const Index larger = std::max(layout_.size(), work.after.size());
  const Index threads = larger < tuning().task_cells ? 1 : std::ssize(registers_);
  context_.require_memory(other_bytes + sizeof(Number) * (2.0 * larger + threads * work.room()),
                          "the dense sweep, so far,", "a narrower board or more memory would help");
  // Pages cost nothing until they are written.
  spare_.reserve(work.after.size(), most_ != 0 ? most_ : work.after.size() * 3 / 2);
  context_.for_each(threads, [&](Index thread) { work.run(registers_[thread]); });
  std::swap(layer_, spare_);
  layout_ = work.after;
}

template <class Number>
std::vector<u64> Counts<Number>::terms() const {
  if (layout_.sizes.empty()) return {};
  return {layer_.data(), layer_.data() + layout_.terms};
}

template <class Number>
void Counts<Number>::save(Writer& out) const {
  out.word(layout_.size());
  out.array(std::span(layer_.data(), layout_.size()));
}

template <class Number>
void Counts<Number>::restore(const Pass& pass, Reader& saved) {
  layout_ = Layout(pass.after, pass.terms, kLine<Number>);
  Reader::require(saved.word() == static_cast<u64>(layout_.size()));
  context_.require_memory(sizeof(Number) * layout_.size(), "the checkpoint");
  layer_.reserve(layout_.size(), most_);
  saved.array(std::span(layer_.data(), layout_.size()));
}

template class Counts<u32>;
template class Counts<u64>;

}  // namespace gridtally::dense
