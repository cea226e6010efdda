// Finds the single readings whose change would make a plan fit a field without walls.
//
// Let the changed field have a plan of total S. The change is then S (H+W-1) - sum(d). Rows other
// than the changed one fix S modulo W-1, and columns fix it modulo H-1. Every strength is linear in
// S, so the range of strengths cuts S down to an interval. Each S in it with the right residues is
// a repair. The formulas are those of totals.cpp.
//
// Time: a pass over the field for each suspect cell that the earlier ones' witnesses do not rule
// out. Usually one row and one column are suspect. Memory: the sums of the lines.
#include "family/spray/field.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

namespace gridtally::spray {
namespace {

constexpr Index kMostShown = 8;          // a few lines of a terminal
constexpr double kMostCellVisits = 3e8;  // seconds, which is enough to spend on a message

i128 floor_div(i128 a, i128 b) { return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0); }
i128 floor_mod(i128 a, i128 b) { return a - floor_div(a, b) * b; }

// A line that may hold the wrong reading, and the residue that all other lines share.
struct Suspect {
  Index line;
  i128 residue;
};

// The lines without which all the others have one residue.
std::vector<Suspect> suspects(const std::vector<i128>& sums, Index modulus) {
  std::vector<Suspect> found;
  const auto residue = [&](Index i) { return floor_mod(sums[i], modulus); };
  const auto agreeing = [&](Index with) {
    return std::ranges::count_if(
        sums, [&](i128 sum) { return floor_mod(sum, modulus) == residue(with); });
  };
  const Index like_first = agreeing(0);
  const Index like_second = agreeing(1);
  for (Index i = 0; i < std::ssize(sums); ++i) {
    const Index other = i == 0 ? 1 : 0;
    const Index others =
        (i == 0 ? like_second : like_first) - (residue(i) == residue(other) ? 1 : 0);
    if (others == std::ssize(sums) - 1) found.push_back({i, residue(other)});
  }
  return found;
}

class Repairs {
 public:
  Repairs(const Numbers& field, const Options& options, Context& context)
      : field_(field),
        options_(options),
        context_(context),
        sums_(totals_of(field, options.base, context)),
        h_(field.rows() - 1),
        w_(field.columns() - 1),
        period_(std::lcm(h_, w_)) {}

  std::string in_words() {
    const auto columns = suspects(sums_.columns, h_);
    for (const Suspect& row : suspects(sums_.rows, w_))
      for (const Suspect& column : columns)
        if (!stopped()) try_cell(row, column);
    if (found_.empty())
      return stopped() ? "the search for one wrong reading was cut short"
                       : "no change of one reading would make a plan fit";
    if (found_.size() == 1 && !stopped()) return "a plan would fit with " + found_[0];
    return fmt::format("a plan would fit with any one of these: {}{}", fmt::join(found_, "; "),
                       stopped() ? "; and perhaps others" : "");
  }

 private:
  struct Interval {
    i128 low;
    i128 high;
  };

  bool stopped() const { return std::ssize(found_) >= kMostShown || visits_ > kMostCellVisits; }

  // (H-1)(W-1) times the strength at `at` is constant + slope S, once `changed` is changed.
  std::pair<i128, i128> line_of(Cell at, Cell changed) const {
    const bool same_row = at.row == changed.row;
    const bool same_column = at.column == changed.column;
    // How many times the change of the reading is in that multiple of the strength.
    const i128 share =
        (same_row ? h_ : 0) + (same_column ? w_ : 0) - (same_row && same_column ? h_ * w_ : 0);
    const i128 reading = i128{field_(at.row, at.column)} - options_.base;
    return {h_ * sums_.rows[at.row] + w_ * sums_.columns[at.column] - reading * h_ * w_ -
                share * sums_.all,
            share * (h_ + w_ + 1) - (h_ + w_)};
  }

  // Returns whether any total is left.
  bool narrow(Interval& totals, Cell at, Cell changed) {
    ++visits_;
    const auto [constant, slope] = line_of(at, changed);
    i128 low = i128{options_.lowest} * h_ * w_ - constant;
    i128 high = i128{options_.highest} * h_ * w_ - constant;
    if (slope == 0) return low <= 0 && high >= 0;
    if (slope < 0) std::swap(low, high);
    totals = {std::max(totals.low, -floor_div(-low, slope)),
              std::min(totals.high, floor_div(high, slope))};
    return totals.low <= totals.high;
  }

  // The cells that ruled out one candidate tend to rule out the next, so they are asked first.
  std::optional<Interval> totals_in_range(Cell changed) {
    Interval totals{i128{options_.lowest} * field_.size(), i128{options_.highest} * field_.size()};
    for (const Cell witness : witnesses_)
      if (!narrow(totals, witness, changed)) return {};
    context_.check();
    for (Index i = 0; i < field_.size(); ++i) {
      const Interval before = totals;
      const bool left = narrow(totals, cell_at(field_, i), changed);
      if (!left || totals.low != before.low || totals.high != before.high)
        witnesses_.push_back(cell_at(field_, i));
      if (!left) return {};
    }
    return totals;
  }

  bool has_sources(Cell changed, i128 total) {
    if (!options_.sources) return true;
    context_.check();
    visits_ += field_.size();
    Index sources = 0;
    for (Index i = 0; i < field_.size(); ++i) {
      const auto [constant, slope] = line_of(cell_at(field_, i), changed);
      sources += constant + slope * total != 0 ? 1 : 0;
    }
    return sources == *options_.sources;
  }

  void try_cell(const Suspect& row, const Suspect& column) {
    const Cell changed{row.line, column.line};
    const auto totals = totals_in_range(changed);
    if (!totals) return;
    i128 residue = row.residue;
    while (residue < period_ && residue % h_ != column.residue) residue += w_;
    if (residue >= period_) return;
    // Outwards from the present total, so that the smallest changes come first.
    const i128 middle = std::clamp(sums_.all / (h_ + w_ + 1), totals->low, totals->high);
    i128 up = middle + floor_mod(residue - middle, period_);
    i128 down = up - period_;
    while (!stopped() && (up <= totals->high || down >= totals->low)) {
      const bool rise = down < totals->low || (up <= totals->high && up - middle <= middle - down);
      const i128 total = rise ? up : down;
      if (rise)
        up += period_;
      else
        down -= period_;
      const i64 reading = field_(changed.row, changed.column);
      if (has_sources(changed, total))
        found_.push_back(fmt::format("{} at {} (not {})",
                                     reading + total * (h_ + w_ + 1) - sums_.all, describe(changed),
                                     reading));
    }
  }

  const Numbers& field_;
  const Options& options_;
  Context& context_;
  Totals sums_;
  Index h_;       // H - 1
  Index w_;       // W - 1
  Index period_;  // of the totals that have the right residues
  std::vector<Cell> witnesses_;
  std::vector<std::string> found_;
  double visits_ = 0;
};

}  // namespace

std::string suggest_repairs(const Numbers& field, const Options& options, Context& context) {
  // The products above reach a few times the largest value * cells^2 * side, and must fit 127 bits.
  const double side = std::max(field.rows(), field.columns());
  i64 largest = std::max({std::abs(options.lowest), std::abs(options.highest), i64{1}});
  for (const i64 reading : field.values())
    largest = std::max(largest, std::abs(reading - options.base));
  if (8.0 * largest * field.size() * field.size() * side > 0x1p126)
    return "the values are too large to search for one wrong reading";
  return Repairs(field, options, context).in_words();
}

}  // namespace gridtally::spray
