// The multifrontal method (Duff and Reid, ACM Transactions on Mathematical Software 9, 1983).
//
// The tree of matrix.hpp is walked from the leaves up. Each node assembles a dense front, as drawn
// in front.hpp, eliminates the lines that have no entry outside the node, and passes up the rest.
// So all the arithmetic is dense, and the two halves of a node can be worked on at the same time.
// Modulo a prime power nothing is rounded, so any unit serves as a pivot.
//
// Time: a box of n cells has a front of about sqrt(n) lines, so the whole takes n^1.5, most of it
// near the root. Memory: linear for a determinant, and n log n if the records are kept.
#include "engine/eliminate/factors.hpp"

#include "arith/dense.hpp"
#include "base/tuning.hpp"
#include "engine/eliminate/checks.hpp"
#include "run/unit.hpp"

#include <array>

namespace gridtally::eliminate {
namespace {

bool is_one_task(const Matrix::Node& node) {
  return node.is_leaf() || node.size() < tuning().eliminate.task_entries;
}

// Roughly proportional to time: a task's entries, or a larger node's dense work.
double work_at(const Matrix::Node& node) {
  constexpr double kDenseWeight = 1e-4;  // it sets only the pace of the progress that is shown
  const double entries = node.size();
  return is_one_task(node) ? entries : kDenseWeight * entries * std::sqrt(entries);
}

template <class Word>
class Factoriser {
 public:
  Factoriser(const Matrix& matrix, std::span<const Word> table, const Ring<Word>& ring, Goal goal,
             Context& context, bool reports)
      : matrix_(matrix),
        table_(table),
        ring_(ring),
        goal_(goal),
        context_(context),
        reports_(reports) {}

  Factors<Word> run() {
    factors_.is_skew = goal_ == Goal::kPfaffian;
    if (keeps_records(goal_)) factors_.records.resize(matrix_.nodes.size());
    factors_.pivots.reserve(std::min(matrix_.rows.size(), matrix_.columns.size()));
    if (!keeps_records(goal_) && reports_ && context_.checkpoint() != nullptr) run_resumably();
    factors_.rest = run_task(matrix_.nodes.size() - 1);
    factors_.singular = singular_;
    return std::move(factors_);
  }

 private:
  // What one thread gathers over a small subtree, so that it takes the lock only once.
  struct Task {
    u64 product = 1;
    std::vector<Pivot> pivots;
    Record<Word> scratch;  // for the places, if no records are kept
  };

  // Takes the large nodes one after another, so that the state between them is just the rests that
  // wait for their parents. Each still uses all threads.
  void run_resumably() {
    const Index large_node = tuning().eliminate.large_node_entries;
    Resumable progress(context_);
    u64 next = 0;
    progress.restore([&](Reader& saved) { next = load(saved); });
    for (; next < matrix_.nodes.size() && progress.active() && !singular_; ++next) {
      if (matrix_.nodes[next].size() < large_node) continue;
      Front<Word> rest = run_task(next);
      if (singular_) break;
      finished_[next] = std::move(rest);
      progress.reached([&](Writer& out) { save(next + 1, out); });
    }
  }

  void save(u64 next_node, Writer& out) const {
    out.word(next_node);
    out.word(matrix_.nodes.size());
    out.word(factors_.product);
    out.list(factors_.pivots);
    out.word(finished_.size());
    for (const auto& [node, rest] : finished_) {
      out.word(node);
      out.list(rest.rows.labels);
      out.list(rest.columns.labels);
      out.word(rest.rows.outer);
      out.word(rest.columns.outer);
      for (Index i = 0; i < rest.rows.size(); ++i)
        out.array(std::span(rest.row(i), rest.columns.size()));
    }
  }

  // Returns the next node.
  u64 load(Reader& saved) {
    const u64 next_node = saved.word();
    Reader::require(saved.word() == matrix_.nodes.size());
    factors_.product = saved.word();
    saved.list(factors_.pivots);
    for (u64 rests = saved.word(); rests > 0; --rests) {
      Front<Word>& rest = finished_[saved.word()];
      saved.list(rest.rows.labels);
      saved.list(rest.columns.labels);
      rest.rows.outer = saved.word();
      rest.columns.outer = saved.word();
      rest.stride = rest.columns.size();
      rest.values.resize(rest.rows.size() * rest.stride);
      saved.array(std::span(rest.values));
    }
    return next_node;
  }

  // The rest of a node that starts a task.
  Front<Word> run_task(u32 index) {
    {
      const std::lock_guard lock(mutex_);
      if (auto done = finished_.extract(index)) return std::move(done.mapped());
    }
    Task task;
    Front<Word> front = visit(index, task);
    context_.advance(reports_ ? work_at(matrix_.nodes[index]) : 0);
    const std::lock_guard lock(mutex_);
    factors_.product = ring_.multiply(factors_.product, task.product);
    factors_.pivots.insert(factors_.pivots.end(), task.pivots.begin(), task.pivots.end());
    return front;
  }

  Front<Word> visit(u32 index, Task& task) {
    const Matrix::Node& node = matrix_.nodes[index];
    std::array<Front<Word>, 2> halves;
    if (singular_) return {};
    if (!is_one_task(node))
      context_.both([&] { halves[0] = run_task(node.first_half); },
                    [&] { halves[1] = run_task(node.second_half); });
    else if (!node.is_leaf())
      halves = {visit(node.first_half, task), visit(node.second_half, task)};
    if (singular_) return {};
    Record<Word>* const record = factors_.records.empty() ? nullptr : &factors_.records[index];
    Front<Word> front =
        assemble<Word>(matrix_, node, table_, {halves.data(), node.is_leaf() ? 0U : 2U}, ring_,
                       record != nullptr ? *record : task.scratch, context_);
    halves = {};
    task.product = ring_.multiply(task.product, eliminate_inner(front, ring_, task.pivots, record,
                                                                factors_.is_skew, context_));
    if (tuning().check_invariants) check_rest(front, matrix_, node, ring_);
    settle_delayed(front);
    return front;
  }

  // Keeps delayed lines from swelling the fronts above. They have units only where they cross outer
  // lines, and one that has none there either is dead: no later step can give it one.
  //
  // A solve is modulo a prime, so there a dead line is all 0, and is dropped. In a determinant each
  // dead row is a factor of the prime, and so is each delayed row beyond the number of outer
  // columns, which bounds their rank. The same goes for columns. With as many factors as the
  // modulus has, the determinant is 0. A Pfaffian is its root, and so takes twice as many.
  void settle_delayed(Front<Word>& front) {
    Lines& rows = front.rows;
    Lines& columns = front.columns;
    Index dead_rows = 0;
    Index dead_columns = 0;
    const auto is_unit = [&](Word value) { return ring_.is_unit(value); };
    for (Index i = rows.outer; i < rows.size(); ++i) {
      if (std::any_of(front.row(i), front.row(i) + columns.outer, is_unit)) continue;
      ++dead_rows;
      if (goal_ == Goal::kSolve) rows.labels[i] = kNone;
    }
    for (Index j = columns.outer; j < columns.size(); ++j) {
      Index i = 0;
      while (i < rows.outer && !is_unit(front.row(i)[j])) ++i;
      if (i < rows.outer) continue;
      ++dead_columns;
      if (goal_ == Goal::kSolve) columns.labels[j] = kNone;
    }
    const Index excess = std::max(rows.inner() - columns.outer, columns.inner() - rows.outer);
    const Index enough = factors_.is_skew ? 2 * ring_.exponent() - 1 : ring_.exponent();
    if (goal_ != Goal::kSolve && std::max({dead_rows, dead_columns, excess}) >= enough)
      singular_ = true;
  }

  const Matrix& matrix_;
  std::span<const Word> table_;
  const Ring<Word>& ring_;
  Goal goal_;
  Context& context_;
  bool reports_;
  Factors<Word> factors_;
  std::map<u32, Front<Word>> finished_;  // by node: rests that a parent has yet to take
  std::mutex mutex_;
  std::atomic<bool> singular_ = false;
};

double work_below(const Matrix& matrix, u32 index) {
  const Matrix::Node& node = matrix.nodes[index];
  return work_at(node) + (is_one_task(node) ? 0
                                            : work_below(matrix, node.first_half) +
                                                  work_below(matrix, node.second_half));
}

// The same as a determinant, but its sign is that of the order in which the pairs come.
template <class Word>
u64 pfaffian(const Factors<Word>& factors, const Ring<Word>& ring, Index size, Index held,
             Context& context) {
  const Front<Word>& rest = factors.rest;
  const Index delayed = size - 2 * std::ssize(factors.pivots);
  if (factors.singular || size % 2 != 0 || rest.rows.size() - held != delayed) return 0;
  std::vector<u32> order;
  for (const Pivot& pivot : factors.pivots) order.insert(order.end(), {pivot.row, pivot.column});
  Grid<u64> block(delayed, delayed);
  for (Index j = 0; j < delayed; ++j) {
    order.push_back(rest.rows.labels[held + j]);
    const Index column =
        std::ranges::find(rest.columns.labels, order.back()) - rest.columns.labels.begin();
    for (Index i = 0; i < delayed; ++i) block(i, j) = rest.row(held + i)[column];
  }
  const u64 value =
      ring.multiply(factors.product, dense_pfaffian(std::move(block), ring.modulus(), context));
  return is_odd(std::move(order)) ? ring.negate(value) : value;
}

}  // namespace

template <class Word>
Factors<Word> factorise(const Matrix& matrix, std::span<const Word> table, const Ring<Word>& ring,
                        Goal goal, Context& context, bool reports) {
  if (tuning().check_invariants) check_problem(matrix, table, ring, goal);
  return Factoriser<Word>(matrix, table, ring, goal, context, reports).run();
}

double work_of(const Matrix& matrix) { return work_below(matrix, matrix.nodes.size() - 1); }

// The product of the pivots, times the determinant of the lines that found none, with the sign of
// the permutation that pairs each row with its column. Modulo a prime power, those lines hold only
// multiples of the prime, and yet their determinant need not be 0.
template <class Word>
u64 determinant(const Matrix& matrix, const Factors<Word>& factors, const Ring<Word>& ring,
                Context& context, Index held) {
  const Front<Word>& rest = factors.rest;
  const Index size = std::ssize(matrix.rows) - held;
  if (factors.is_skew) return pfaffian(factors, ring, size, held, context);
  const Index delayed = size - std::ssize(factors.pivots);
  // A line that is neither a pivot's nor in the rest has no entry.
  if (factors.singular || matrix.rows.size() != matrix.columns.size() ||
      rest.rows.size() - held != delayed || rest.columns.size() - held != delayed)
    return 0;
  std::vector<u32> column_of(size);
  for (const Pivot& pivot : factors.pivots) column_of[pivot.row] = pivot.column;
  Grid<u64> block(delayed, delayed);
  for (Index i = 0; i < delayed; ++i) {
    column_of[rest.rows.labels[held + i]] = rest.columns.labels[held + i];
    std::copy_n(rest.row(held + i) + held, delayed, &block(i, 0));
  }
  const u64 value =
      ring.multiply(factors.product, dense_determinant(std::move(block), ring.modulus(), context));
  return is_odd(std::move(column_of)) ? ring.negate(value) : value;
}

template Factors<u32> factorise(const Matrix&, std::span<const u32>, const Ring<u32>&, Goal,
                                Context&, bool);
template Factors<u64> factorise(const Matrix&, std::span<const u64>, const Ring<u64>&, Goal,
                                Context&, bool);
template u64 determinant(const Matrix&, const Factors<u32>&, const Ring<u32>&, Context&, Index);
template u64 determinant(const Matrix&, const Factors<u64>&, const Ring<u64>&, Context&, Index);

}  // namespace gridtally::eliminate
