// The matrix of a reduced system, found by running it.
//
// The residuals are an affine function of the unknowns, and one pass over the board evaluates it:
// by the chase (chase.hpp), by the segments (lattice/segment_equations.hpp), or cell by cell. So
// the matrix has as its columns the residuals of a dark board at the unit vectors, and the
// constants are those of the lit board at 0.
//
// Time: a pass for every 512 unknowns with two states, and for every 32 with more. A full rectangle
// or cylinder takes a single chase. Memory, for each thread: 64 bytes an unknown and a few rows.
#include "family/lightsout/reduction.hpp"

#include "base/pace.hpp"
#include "family/lightsout/lanes.hpp"
#include "family/lightsout/puzzle.hpp"

#include <set>

namespace gridtally::lightsout {

Adjacency reached_from_each(const Lights& lights, const Options& options, Context& context) {
  if (options.any_reach) return presses_reaching(lights, options, context).reversed(lights.size());
  const Index height = lights.rows();
  const Index width = lights.columns();
  const Index steps = options.reach == Reach::kLines ? std::max(height, width) : 1;
  Adjacency reached;
  for (Index place = 0; place < lights.size(); ++place) {
    std::set<u32> cells;
    for (const Cell step : {Cell{0, 1}, Cell{1, 0}, Cell{0, -1}, Cell{-1, 0}}) {
      Cell at = cell_at(lights, place);
      for (Index taken = 0; taken <= steps; ++taken) {
        if (!lights.contains(at.row, at.column) || lights(at.row, at.column) == kMissing) break;
        cells.insert(at.row * width + at.column);
        at = {at.row + step.row, at.column + step.column};
        if (options.wrap != Wrap::kNone) at.column = (at.column + width) % width;
        if (options.wrap == Wrap::kTorus) at.row = (at.row + height) % height;
      }
    }
    reached.add_vertex(std::vector(cells.begin(), cells.end()));
  }
  return reached;
}

Reduction::Reduction(const Lights& lights, WideChase chase)
    : lights_(lights), wide_chase_(std::move(chase)), size_(wide_chase_->size()) {}

Reduction::Reduction(const Lights& lights, Adjacency reached)
    : lights_(lights),
      reached_(std::move(reached)),
      size_(lights.size() - std::ranges::count(lights.values(), kMissing)) {}

Reduction::Reduction(const Lights& lights, Reach reach, bool wraps_across, bool wraps_down)
    : lights_(lights) {
  // On a side of 1 or 2 a wrap reaches nothing new.
  wraps_across = wraps_across && lights.columns() > 2;
  wraps_down = wraps_down && lights.rows() > 2;
  if (reach == Reach::kNeighbours) {
    size_ = chase_.emplace(lights, wraps_across, wraps_down).size();
    return;
  }
  Wrap wrap = wraps_across ? Wrap::kCylinder : Wrap::kNone;
  if (wraps_down) wrap = Wrap::kTorus;
  size_ = segments_.emplace(cells_of(lights), wrap).unknowns();
}

// The arguments are those of Chase::residuals.
template <class Lanes, class Unknown, class PlusLight, class Press>
std::vector<typename Lanes::Value> Reduction::evaluate(const Lanes& lanes, Unknown unknown,
                                                       PlusLight plus_light, Press press) const {
  using Value = typename Lanes::Value;
  if (chase_) return chase_->residuals(lanes, unknown, plus_light, press);
  if (wide_chase_) return wide_chase_->residuals(lanes, unknown, plus_light, press);
  // The presses in a cell's cross must sum to minus its light, so that is its reading.
  if (segments_) return segments_->residuals(lanes, unknown, plus_light, press);

  std::vector<Value> added(lights_.size());
  Index unknowns = 0;
  for (Index i = 0; i < lights_.size(); ++i) {
    if (lights_[i] == kMissing) continue;
    const Value times = unknown(unknowns++);
    press(i, times);
    if (reached_.size() == 0) continue;
    for (const u32 place : reached_[i]) added[place] = lanes.add(added[place], times);
  }
  std::vector<Value> found;
  for (Index i = 0; i < lights_.size(); ++i)
    if (lights_[i] != kMissing) found.push_back(plus_light(added[i], i));
  return found;
}

std::vector<u32> Reduction::residuals(std::span<const u32> unknowns, int states, bool lit,
                                      Lights* presses) const {
  const OneLane lane{static_cast<u32>(states)};
  const auto unknown = [&](Index i) { return unknowns[i]; };
  const auto plus_light = [&](u32 value, Index place) {
    return lit ? lane.add(value, lane.from(lights_[place])) : value;
  };
  const auto press = [&](Index place, u32 times) {
    if (presses != nullptr) (*presses)[place] = static_cast<std::int16_t>(times);
  };
  if (presses != nullptr) *presses = lights_;  // for its missing cells
  return evaluate(lane, unknown, plus_light, press);
}

template <class Lanes>
void Reduction::columns_in_batches(const Lanes& lanes, Context& context,
                                   const EmitColumn& emit) const {
  using Value = typename Lanes::Value;
  context.expect(size_);
  context.for_ranges(size_, Lanes::kLanes, [&](Index begin, Index end) {
    const auto unit = [&](Index i) {
      return i >= begin && i < end ? Lanes::unit(i - begin) : Value{};
    };
    const auto dark = [](const Value& value, Index /*place*/) { return value; };
    const auto found = evaluate(lanes, unit, dark, [](Index /*place*/, const Value& /*times*/) {});
    std::vector<u32> column(size_);
    for (Index j = begin; j < end; ++j) {
      for (Index i = 0; i < size_; ++i) column[i] = Lanes::get(found[i], j - begin);
      emit(j, column);
    }
    context.advance(end - begin);
  });
}

// In a regular chase, each row of presses is a polynomial in A applied to the first, where A is the
// adjacency matrix of a row. So the system's matrix is one too, and commutes with A. The unit
// vectors obey e(j+1) = A e(j) - e(j-1), and hence so do the columns. On a cylinder it is simpler
// still: each column is the one before, turned by a cell.
void Reduction::columns_from_the_first(const Chase& chase, int states, Context& context,
                                       const EmitColumn& emit) const {
  Pace pace(context);
  const OneLane lane{static_cast<u32>(states)};
  std::vector<u32> column(size_);
  column[0] = 1;
  column = residuals(column, states, /*lit=*/false, nullptr);
  std::vector<u32> other(size_);  // the column before, which is overwritten by the one after
  for (Index j = 0; j < size_; ++j) {
    pace.spend(size_);
    emit(j, column);
    if (chase.wraps_across()) {
      std::ranges::rotate_copy(column, column.end() - 1, other.begin());
    } else {
      for (Index i = 0; i < size_; ++i) {
        const u32 left = i > 0 ? column[i - 1] : 0;
        const u32 right = i + 1 < size_ ? column[i + 1] : 0;
        other[i] = lane.add(lane.add(left, right), lane.negate(other[i]));
      }
    }
    column.swap(other);
  }
}

void Reduction::for_each_column(int states, Context& context, const EmitColumn& emit) const {
  if (chase_ && chase_->is_regular())
    columns_from_the_first(*chase_, states, context, emit);
  else if (states == 2)
    columns_in_batches(BitLanes(), context, emit);
  else
    columns_in_batches(ModularLanes{static_cast<std::int16_t>(states)}, context, emit);
}

double Reduction::seconds_for_columns(int states) const {
  constexpr double kSecondsPerEntry = 3e-9;  // to unpack and emit
  constexpr double kSecondsPerCell = 5e-9;   // in one pass, whatever its lanes
  const Index lanes = states == 2 ? BitLanes::kLanes : ModularLanes::kLanes;
  const Index passes = chase_ && chase_->is_regular() ? 1 : ceil_div(size_, lanes);
  const double pass =
      kSecondsPerCell * (lights_.size() + (wide_chase_ ? wide_chase_->links() / 2.0 : 0));
  return kSecondsPerEntry * size_ * size_ + pass * passes;
}

double Reduction::bytes() const {
  return wide_chase_ ? sizeof(BitLanes::Value) * lights_.size() : 0;
}

}  // namespace gridtally::lightsout
