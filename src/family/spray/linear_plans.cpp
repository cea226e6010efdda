// Solves the segment equations of a field (lattice/segment_equations.hpp) by sparse elimination.
//
// One solution gives the forms' constants, and each vector of the kernel a parameter. If there is
// no solution, elimination gives a sum of equations in which the unknowns cancel and the readings
// do not, and the readings in that sum are the contradiction.
//
// One prime is enough. A plan within the range gives each cell a value between two known bounds,
// and a reading outside them is refused at once. The prime is larger than their difference, so a
// value and a reading that agree modulo it are equal.
//
// Time: n^1.5 for n cells. Memory: n log n. To each, add the terms of the forms.
#include "family/spray/linear_plans.hpp"

#include "arith/primes.hpp"
#include "base/tuning.hpp"
#include "lattice/segment_equations.hpp"

namespace gridtally::spray {
namespace {

using eliminate::Sparse;

// A prime for 32-bit lanes or for whole words, and the spans of values that are safely below each.
constexpr int kNarrowPrimeBits = 30;
constexpr int kWidePrimeBits = 62;
constexpr i128 kNarrowSpan = i128{1} << 28;
constexpr i128 kWideSpan = i128{1} << 61;

// A term and its entry among the users, with the slack of growing vectors.
constexpr double kBytesPerKernelTerm = 40;

// The matrix names its values by their places in a table, which starts at this value.
constexpr Index kLeastCoefficient = -1;

std::vector<u32> gaps_of(const Numbers& field) {
  std::vector<u32> gaps;
  for (Index i = 0; i < field.size(); ++i)
    if (field[i] == kUnknown) gaps.push_back(i);
  return gaps;
}

class FieldSystem {
 public:
  FieldSystem(const Numbers& field, i64 base, Context& context)
      : field_(field),
        base_(base),
        context_(context),
        equations_(open_cells(field), Wrap::kNone, gaps_of(field)),
        matrix_(dissected()) {}

  template <class Word>
  LinearPlans solve(u64 prime) const {
    const eliminate::Ring<Word> ring({prime, 1, prime}, context_.vector_bits());
    std::vector<Word> table;
    for (Index value = kLeastCoefficient; value <= std::max(field_.rows(), field_.columns());
         ++value)
      table.push_back(ring.from(value));
    context_.expect(eliminate::work_of(matrix_));
    const auto factors = eliminate::factorise<Word>(matrix_, table, ring, eliminate::Goal::kSolve,
                                                    context_, /*reports=*/true);
    const eliminate::Solver<Word> solver(matrix_, factors, ring, context_);
    const auto solution = solver.solve(right_side(ring));
    LinearPlans plans{.prime = prime};
    if (solution.violated.empty()) {
      plans.forms = constant_forms(solution.values, ring);
      add_parameters(plans.forms, solver, ring);
      return plans;
    }
    // A reading is in the equations of its two segments, just as their totals are in its strength.
    for (const auto& entry : on_cells(solver.cokernel_vector(solution.violated[0]), ring))
      plans.contradiction.push_back(entry.first);
    return plans;
  }

 private:
  eliminate::Matrix dissected() const {
    const auto emit = [this](const eliminate::Box& box, std::vector<eliminate::Entry>& entries) {
      const auto append = [&](u32 equation, u32 unknown, Index coefficient) {
        entries.push_back({equation, unknown, static_cast<u32>(coefficient - kLeastCoefficient)});
      };
      for (Index r = box.top; r < box.bottom; ++r)
        for (Index c = box.left; c < box.right; ++c)
          equations_.for_each_entry(r * field_.columns() + c, append);
    };
    return eliminate::dissect({0, field_.rows(), 0, field_.columns()}, equations_.equations(),
                              equations_.unknowns(), equations_.most_entries(), emit, context_);
  }

  auto less_reading(const Residues& ring) const {
    return [this, &ring](u64 value, Index place) {
      return ring.subtract(value, ring.from(field_[place] - base_));
    };
  }

  // With every unknown 0, the residuals are the equations' constants, which change sides.
  std::vector<u64> right_side(const Residues& ring) const {
    std::vector<u64> constants = equations_.residuals(
        ring, [](Index /*unknown*/) { return u64{0}; }, less_reading(ring),
        [](Index /*place*/, u64 /*strength*/) {});
    for (u64& constant : constants) constant = ring.negate(constant);
    return constants;
  }

  std::vector<Form> constant_forms(std::span<const u64> unknowns, const Residues& ring) const {
    std::vector<Form> forms;
    equations_.residuals(
        ring, [&](Index i) { return unknowns[i]; }, less_reading(ring),
        [&](u32 place, u64 strength) { forms.push_back({.cell = place, .constant = strength}); });
    return forms;
  }

  template <class Word>
  void add_parameters(std::vector<Form>& forms, const eliminate::Solver<Word>& solver,
                      const Residues& ring) const {
    std::vector<u32> form_at(field_.size());
    for (u32 f = 0; f < forms.size(); ++f) form_at[forms[f].cell] = f;
    std::vector<std::vector<u32>> users;
    double terms = 0;
    for (const auto& column : solver.loose_columns()) {
      const u32 parameter = users.size();
      users.emplace_back();
      for (const auto& [place, value] : on_cells(solver.kernel_vector(column), ring)) {
        forms[form_at[place]].terms.emplace_back(parameter, value);
        users[parameter].push_back(form_at[place]);
      }
      terms += users[parameter].size();
      context_.require_memory(kBytesPerKernelTerm * terms, "the kernel",
                              "fewer missing readings would help");
    }
    make_parameters_strengths(forms, std::move(users), ring, context_);
  }

  // The change in the strengths, by place, that this change in the unknowns makes.
  Sparse on_cells(const Sparse& unknowns, const Residues& ring) const {
    Sparse summands;
    for (const auto& entry : unknowns)
      equations_.for_each_cell_with(entry.first,
                                    [&](u32 place) { summands.emplace_back(place, entry.second); });
    std::ranges::sort(summands);
    Sparse sums;
    for (const auto& [place, value] : summands) {
      if (sums.empty() || sums.back().first != place) sums.emplace_back(place, 0);
      sums.back().second = ring.add(sums.back().second, value);
    }
    std::erase_if(sums, [](const auto& entry) { return entry.second == 0; });
    return sums;
  }

  const Numbers& field_;
  i64 base_;
  Context& context_;
  SegmentEquations equations_;
  eliminate::Matrix matrix_;
};

}  // namespace

LinearPlans linear_plans(const Numbers& field, const Options& options, Prime which,
                         Context& context) {
  const i128 largest_cross = field.rows() + field.columns() - 1;
  const i128 least = largest_cross * std::min<i64>(options.lowest, 0);
  const i128 most = largest_cross * std::max<i64>(options.highest, 0);
  for (u32 i = 0; i < field.size(); ++i)
    if (is_number(field[i]) && (field[i] - options.base > most || field[i] - options.base < least))
      return {.contradiction = {i}};
  if (most - least >= kWideSpan)
    throw OverLimit("with walls or gaps, the range times the rows and columns is limited to 2^61");
  const FieldSystem system(field, options.base, context);
  // Lattice reduction needs a prime well above the range.
  const i64 narrow_range = i64{1} << tuning().spray.narrow_range_bits;
  const bool is_narrow =
      most - least < kNarrowSpan && options.highest - options.lowest < narrow_range;
  Primes supply(is_narrow ? kNarrowPrimeBits : kWidePrimeBits);
  if (which == Prime::kOther) supply.next();
  return is_narrow ? system.solve<u32>(supply.next()) : system.solve<u64>(supply.next());
}

}  // namespace gridtally::spray
