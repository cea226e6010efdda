// Dense elimination of the inner lines of one front.
//
// A step subtracts the pivot's column times its row from all of the front. Done at once, that would
// read the front, and reduce every value modulo m, for a single product. So steps are gathered in a
// panel, and subtracted together when it is full: one pass and one reduction then serve sixteen
// products. Meanwhile the true front is
//
//     the stored values - the sum over t < depth of lower(t) times upper(t),
//
// where lower(t) is the column of step t, and upper(t) its row times R / pivot. A row or a column
// is brought up to date only when it is about to be a pivot's.
//
// Time: the steps times the area of the front. Memory: the panel, which is a few rows and columns.
#include "base/tuning.hpp"
#include "engine/eliminate/front.hpp"

namespace gridtally::eliminate {
namespace {

template <class Word>
class Pivoting {
 public:
  Pivoting(Front<Word>& front, const Ring<Word>& ring, Record<Word>* record, Context& context)
      : front_(front),
        ring_(ring),
        record_(record),
        context_(context),
        height_(stride_for(front.rows.size())),
        panel_((most_depth_ + 1) * (height_ + front.stride)) {}

  // One pass over the rows is enough. A row whose inner values are all multiples of the prime has
  // only such multiples added to it by later steps, so it will find no pivot in this front.
  u64 run(std::vector<Pivot>& pivots, bool is_skew) {
    u64 product = 1;
    for (Index i = rows() - 1; i >= front_.rows.outer && columns() > front_.columns.outer; --i) {
      update_row(i);
      const Word* const row = front_.row(i);
      Index j = columns() - 1;
      while (j >= front_.columns.outer && !ring_.is_unit(row[j])) --j;
      if (j < front_.columns.outer) continue;
      product = ring_.multiply(product, row[j]);
      pivots.push_back({front_.rows.labels[i], front_.columns.labels[j]});
      pivot_on(i, j);
      if (is_skew) pivot_on_mirror_of(pivots.back());
      i = std::min(i, rows());
    }
    flush();
    return product;
  }

 private:
  Index rows() const { return front_.rows.size(); }
  Index columns() const { return front_.columns.size(); }
  Word* lower(Index t) { return panel_.data() + t * height_; }
  Word* spare_column() { return lower(most_depth_); }
  Word* upper(Index t) { return panel_.data() + (most_depth_ + 1) * height_ + t * front_.stride; }

  static void drop(Lines& lines, Index place) {
    lines.labels[place] = lines.labels.back();
    lines.labels.pop_back();
  }

  void subtract_panel(Index begin_row, Index end_row) {
    ring_.subtract_products({.target = front_.row(begin_row),
                             .target_stride = front_.stride,
                             .rows = end_row - begin_row,
                             .columns = columns(),
                             .factor = lower(0) + begin_row,
                             .factor_stride = height_,
                             .source = upper(0),
                             .source_stride = front_.stride,
                             .depth = depth_});
  }

  // The row may stay in the front, so the panel must then forget what it owed it.
  void update_row(Index i) {
    if (depth_ > 0) subtract_panel(i, i + 1);
    for (Index t = 0; t < depth_; ++t) lower(t)[i] = 0;
  }

  // Moves row i, which is up to date, and column j from the front to the panel. The last row and
  // column take their places, in the front and in the panel alike.
  void pivot_on(Index i, Index j) {
    Word* const row = front_.row(i);
    const Word inverse = ring_.inverse(row[j]);
    drop(front_.rows, i);
    drop(front_.columns, j);
    const Index last_row = rows();
    const Index last_column = columns();

    row[j] = row[last_column];
    ring_.scale(upper(depth_), row, columns(), inverse);
    if (i != last_row) {
      std::copy_n(front_.row(last_row), last_column + 1, row);
      for (Index t = 0; t < depth_; ++t) lower(t)[i] = lower(t)[last_row];
    }

    Word* const column = lower(depth_);
    Word* const values = front_.row(0);
    const Index stride = front_.stride;
    for (Index k = 0; k < last_row; ++k)
      column[k] = std::exchange(values[k * stride + j], values[k * stride + last_column]);
    // The column lies along a row of the panel, so `lower` and `upper` change parts.
    if (depth_ > 0)
      ring_.subtract_products({.target = column,
                               .rows = 1,
                               .columns = rows(),
                               .factor = upper(0) + j,
                               .factor_stride = stride,
                               .source = lower(0),
                               .source_stride = height_,
                               .depth = depth_});
    for (Index t = 0; t < depth_; ++t) upper(t)[j] = upper(t)[last_column];

    if (record_ != nullptr) keep_step({static_cast<u32>(i), static_cast<u32>(j), inverse});
    if (++depth_ == most_depth_) flush();
  }

  // The diagonal is 0, so a step leaves the mirror image of its pivot as it was.
  void pivot_on_mirror_of(const Pivot& pivot) {
    const auto place_of = [](const Lines& lines, u32 label) {
      return std::ranges::find(lines.labels, label) - lines.labels.begin();
    };
    const Index i = place_of(front_.rows, pivot.column);
    update_row(i);
    pivot_on(i, place_of(front_.columns, pivot.row));
  }

  void keep_step(const typename Record<Word>::Step& step) {
    record_->steps.push_back(step);
    std::vector<Word>& kept = record_->multipliers;
    ring_.scale(spare_column(), lower(depth_), rows(), step.inverse);
    kept.insert(kept.end(), spare_column(), spare_column() + rows());
    kept.insert(kept.end(), upper(depth_), upper(depth_) + columns());
  }

  void flush() {
    constexpr Index kTasksWorthSharing = 4;
    constexpr Index kKernelRows = 8;  // the widest kernel takes so many rows at once
    if (depth_ == 0) return;
    const Index task_entries = tuning().eliminate.front_task_entries;
    if (rows() * columns() < kTasksWorthSharing * task_entries)
      subtract_panel(0, rows());
    else
      context_.for_ranges(rows(), round_up(1 + task_entries / columns(), kKernelRows),
                          [&](Index begin, Index end) { subtract_panel(begin, end); });
    depth_ = 0;
  }

  Front<Word>& front_;
  const Ring<Word>& ring_;
  Record<Word>* record_;
  Context& context_;
  const Index most_depth_ = tuning().eliminate.panel;
  Index height_;  // the stride of the panel's columns
  Buffer<Word> panel_;
  Index depth_ = 0;  // the steps in the panel
};

}  // namespace

template <class Word>
u64 eliminate_inner(Front<Word>& front, const Ring<Word>& ring, std::vector<Pivot>& pivots,
                    Record<Word>* record, bool is_skew, Context& context) {
  if (record != nullptr) {
    record->rows = front.rows.labels;
    record->columns = front.columns.labels;
    const Index steps = std::min(front.rows.inner(), front.columns.inner());
    record->multipliers.reserve(steps * (front.rows.size() + front.columns.size() - steps));
  }
  return Pivoting<Word>(front, ring, record, context).run(pivots, is_skew);
}

template u64 eliminate_inner(Front<u32>&, const Ring<u32>&, std::vector<Pivot>&, Record<u32>*, bool,
                             Context&);
template u64 eliminate_inner(Front<u64>&, const Ring<u64>&, std::vector<Pivot>&, Record<u64>*, bool,
                             Context&);

}  // namespace gridtally::eliminate
