// A rectangle, row by row, as a check on the closed forms: it only adds, and subtracts nothing.
//
// The columns are alike, so a state need only say how many of them hold a lamp, whether some row
// has stayed empty, and how many lamps there are if that is asked. A row puts its lamps on some of
// the used columns and some of the fresh ones. Time goes as the rows times the cube of the columns,
// and by lamps, times the cells again; for lamps that keep apart, as the cells alone.
#include "arith/modular.hpp"
#include "family/light/count.hpp"

namespace gridtally::light {
namespace {

class Rows {
 public:
  explicit Rows(const Counting& question)
      : question_(question),
        ring_(question.options.mod.value_or(1)),
        columns_(std::min(question.board.rows(), question.board.columns())),
        most_each_(question.options.apart ? 1 : columns_),
        choose_(columns_ + 1, most_each_ + 1) {
    for (Index n = 0; n <= columns_; ++n) {
      choose_(n, 0) = ring_.from(1);
      for (Index k = 1; k <= std::min(n, most_each_); ++k)
        choose_(n, k) = ring_.add(choose_(n - 1, k - 1), choose_(n - 1, k));
    }
    ways_[{0, false, 0}] = ring_.from(1);
  }

  void add_row() {
    std::map<State, u64> next;
    for (const auto& [state, ways] : ways_)
      for (Index fresh = 0; fresh <= std::min(columns_ - state.used, most_each_); ++fresh)
        for (Index old = 0; old <= (question_.options.apart ? 0 : state.used); ++old) {
          const u64 choices =
              ring_.multiply(choose_(columns_ - state.used, fresh), choose_(state.used, old));
          u64& sum = next[{state.used + fresh, state.has_empty_row || fresh + old == 0,
                           question_.is_tallied() ? state.lamps + fresh + old : 0}];
          sum = ring_.add(sum, ring_.multiply(ways, choices));
        }
    ways_ = std::move(next);
  }

  Tally tally() const {
    Tally tally;
    for (const auto& [state, ways] : ways_)
      if (question_.options.partial || state.used == columns_ || !state.has_empty_row)
        tally[state.lamps] += ways;
    return tally;
  }

 private:
  struct State {
    Index used;
    bool has_empty_row;
    Index lamps;
    friend auto operator<=>(const State&, const State&) = default;
  };

  const Counting& question_;
  Residues ring_;
  Index columns_;
  Index most_each_;  // lamps in a row
  Grid<u64> choose_;
  std::map<State, u64> ways_;
};

}  // namespace

std::optional<Cost> rows_cost(const Counting& question, Context& /*context*/) {
  constexpr double kSecondsPerTerm = 6e-8, kBytesPerState = 160;
  if (!question.board.is_rectangle() || !question.manner.is_plain()) return {};
  const double columns = std::min(question.board.rows(), question.board.columns());
  const bool apart = question.options.apart;
  const double states =
      2 * columns * (question.is_tallied() && !apart ? area(question.board) / 3 : 1);
  const double terms_each = apart ? 2 : columns * columns / 6 + columns;
  return Cost{kSecondsPerTerm * area(question.board) / columns * states * terms_each,
              kBytesPerState * states + 8 * columns * (apart ? 2 : columns)};
}

Tally tally_by_rows(const Counting& question, Context& context) {
  Rows rows(question);
  for (Index left = std::max(question.board.rows(), question.board.columns()); left > 0; --left) {
    context.check();
    rows.add_row();
  }
  return rows.tally();
}

}  // namespace gridtally::light
