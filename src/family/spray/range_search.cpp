// A search for the values of the parameters at which every form is within the range.
//
// It tries each value for one strength, which eliminates a parameter, and gives up where a form can
// no longer be in range. Three things keep it small.
//
// - Forms that share no parameter, even through others, are parts that are searched apart. Walls
//   leave many small choices far from each other, and their times then add where they would
//   multiply.
// - A part that has been met before is looked up, so the plans form a graph and not a tree.
// - A missing reading makes many cells depend on the same parameters, with coefficients that look
//   random modulo the prime. No form is then out of range until the last parameter is fixed, so
//   trying values is hopeless. But there is then hardly room for two answers, and lattice reduction
//   fixes those parameters at once.
//
// Time: at worst the range to the power of the parameters in a part. Memory: the forms at each
// level, the graph, and the parts that are remembered while there is room.
#include "family/spray/range_search.hpp"

#include "arith/lattice.hpp"
#include "arith/random.hpp"
#include "base/adjacency.hpp"
#include "base/tuning.hpp"

#include <unordered_map>

namespace gridtally::spray {
namespace {

// The search recurses, and this keeps it well within a thread's stack.
constexpr int kDeepest = 1500;
// What visiting a form costs beside its terms, as so many terms.
constexpr double kWorkPerForm = 4;

// What a level of the search holds while those below it run: its forms, and their key.
double bytes_of_level(const std::vector<Form>& forms) {
  constexpr double kPerForm = 2 * sizeof(Form) + 48;  // two copies, their allocations and the key
  constexpr double kPerTerm = 3 * sizeof(std::pair<u32, u64>);
  double bytes = 0;
  for (const Form& form : forms) bytes += kPerForm + kPerTerm * form.terms.size();
  return bytes;
}

// The forms that share the commonest `key`, among those with two or more in their class.
template <class Key>
std::vector<u32> commonest(const std::vector<Form>& forms, Key key) {
  std::vector<std::pair<u64, u32>> keyed;
  for (u32 f = 0; f < forms.size(); ++f) keyed.emplace_back(key(forms[f]), f);
  std::ranges::sort(keyed);
  std::vector<u32> best;
  for (auto first = keyed.begin(), last = first; first != keyed.end(); first = last) {
    last = std::find_if(first, keyed.end(),
                        [&](const auto& entry) { return entry.first != first->first; });
    if (last - first <= std::max<Index>(std::ssize(best), 1)) continue;
    best.resize(last - first);
    std::transform(first, last, best.begin(), [](const auto& entry) { return entry.second; });
  }
  return best;
}

// The same for forms that have the same parameters.
u64 hash_of_parameters(const Form& form) {
  u64 hash = 0;
  for (const auto& term : form.terms) hash = scramble(hash + term.first + 1);
  return hash;
}

// The same for parallel forms, whose terms are multiples of each other's.
u64 hash_of_direction(const Form& form, const Residues& ring) {
  const u64 inverse = ring.inverse(form.terms[0].second);
  u64 hash = 0;
  for (const auto& [parameter, factor] : form.terms)
    hash = scramble(scramble(hash + parameter + 1) + ring.multiply(factor, inverse));
  return hash;
}

// The strength to try values for. Fixing one of many parallel forms settles them all. Without any,
// it is a parameter of the shortest form that has two or more, since that is the nearest to a test.
Form strength_to_try(const std::vector<Form>& forms, const Residues& ring) {
  const std::vector<u32> parallel =
      commonest(forms, [&](const Form& form) { return hash_of_direction(form, ring); });
  if (!parallel.empty()) return forms[parallel[0]];
  const Form& shortest = *std::ranges::min_element(forms, {}, [](const Form& form) {
    return form.terms.size() == 1 ? SIZE_MAX : form.terms.size();
  });
  return {.cell = 0, .constant = 0, .terms = {{shortest.terms[0].first, 1}}};
}

}  // namespace

// Each parameter is a strength, and so in the range. Where the coefficients are small, that bounds
// the form as an integer. Once the bounds could wrap round the prime, they tell nothing.
bool RangeSearch::could_be_in_range(const Form& form) const {
  i128 least = centred(form.constant);
  i128 most = least;
  const i128 half = ring_.modulus() / 2;
  for (const auto& term : form.terms) {
    const i128 factor = centred(term.second);
    least += factor * (factor > 0 ? options_.lowest : options_.highest);
    most += factor * (factor > 0 ? options_.highest : options_.lowest);
    if (least < -half || most > half) return true;
  }
  return most >= options_.lowest && least <= options_.highest;
}

PlanGraph::Id RangeSearch::solve(std::vector<Form> forms, int depth) {
  context_.check();
  if (work_left_ < 0) throw OutOfWork();
  PlanGraph::Strengths fixed;
  std::unordered_map<u32, u32> first_user;
  Components joined(std::ssize(forms));
  for (u32 f = 0; f < forms.size(); ++f) {
    work_left_ -= kWorkPerForm + forms[f].terms.size();
    if (!could_be_in_range(forms[f])) return PlanGraph::kEmpty;
    if (forms[f].terms.empty()) fixed.emplace_back(forms[f].cell, centred(forms[f].constant));
    for (const auto& term : forms[f].terms)
      joined.join(f, first_user.emplace(term.first, f).first->second);
  }
  if (depth > kDeepest && work_left_ < HUGE_VAL) throw OutOfWork();
  if (depth > kDeepest)
    fail<OverLimit>(
        "a search of all plans is limited to {} free strengths that depend on each other",
        kDeepest);
  const double held_above = held_bytes_;
  held_bytes_ += bytes_of_level(forms);
  context_.require_memory(graph_.bytes() + remembered_bytes_ + held_bytes_, "the search",
                          "fewer missing readings or a narrower range of strengths would help");
  std::map<u32, std::vector<Form>> groups;
  for (u32 f = 0; f < forms.size(); ++f)
    if (!forms[f].terms.empty()) groups[joined[f]].push_back(std::move(forms[f]));
  forms = {};
  std::vector<PlanGraph::Id> parts;
  for (auto& group : groups) {
    parts.push_back(solve_part(std::move(group.second), depth));
    if (parts.back() == PlanGraph::kEmpty) break;
  }
  held_bytes_ = held_above;
  return graph_.all_of(std::move(fixed), parts);
}

PlanGraph::Id RangeSearch::solve_part(std::vector<Form> forms, int depth) {
  if (fix_by_lattice(forms)) return solve(std::move(forms), depth + 1);
  std::vector<u64> key;
  for (const Form& form : forms) {
    key.insert(key.end(), {form.cell | form.terms.size() << 32, form.constant});
    for (const auto& [parameter, factor] : form.terms) key.insert(key.end(), {parameter, factor});
  }
  if (const auto found = remembered_.find(key); found != remembered_.end()) return found->second;
  const PlanGraph::Id id = branch(forms, depth);
  constexpr double kBytesPerEntry = 100;  // beside its key
  constexpr double kRoomWanted = 4;  // so that what is remembered takes a quarter of the memory
  remembered_bytes_ += kBytesPerEntry + 1.0 * sizeof(u64) * key.size();
  if (!context_.has_room(kRoomWanted * remembered_bytes_)) {
    remembered_.clear();
    remembered_bytes_ = 0;
  }
  remembered_[std::move(key)] = id;
  return id;
}

PlanGraph::Id RangeSearch::branch(const std::vector<Form>& forms, int depth) {
  const Form pivot = strength_to_try(forms, ring_);
  const u32 parameter = pivot.terms[0].first;
  std::vector<PlanGraph::Id> choices;
  mpz_class found = 0;
  // Outwards from 0, so that the plan printed is a plain one.
  const i64 middle = std::clamp<i64>(0, options_.lowest, options_.highest);
  i64 up = middle;
  i64 down = middle - 1;
  while ((up <= options_.highest || down >= options_.lowest) && (finds_all_ || found < 2)) {
    const bool rise =
        down < options_.lowest || (up <= options_.highest && up - middle <= middle - down);
    const i64 value = rise ? up++ : down--;
    const Form by = pivot.solved(parameter, ring_.from(value), ring_);
    std::vector<Form> rest = forms;
    for (Form& form : rest) form.substitute(parameter, by, ring_);
    const PlanGraph::Id id = solve(std::move(rest), depth + 1);
    if (id == PlanGraph::kEmpty) continue;
    choices.push_back(id);
    found += graph_.size(id);
  }
  return graph_.any_of(std::move(choices));
}

// Takes some parameters, and some forms in just those, called checks. As the parameters run over
// the integers, they and the checks run over a shifted lattice, with these rows for a prime p:
//
//     parameters   checks
//       1 . .      a a a a      the coefficients of each parameter
//       . 1 .      b b b b
//       . . 1      c c c c
//       . . .      p . . .      a check is known only modulo p
//       . . .      . p . .      and so on
//
// A plan is a point of it with every coordinate in the range, and so near the range's middle. If
// only one point can be that near, the parameters are fixed at it. Whether it is in range is then
// found as for any other values. False if nothing was fixed.
bool RangeSearch::fix_by_lattice(std::vector<Form>& forms) {
  constexpr Index kMostParameters = 150;   // reduction takes more than the cube of this
  constexpr Index kSpareChecks = 4;        // beyond one a parameter; each one thins the lattice
  constexpr i64 kSmallCoefficient = 1000;  // with only such, the lattice has short vectors
  if (std::ssize(forms) < tuning().spray.lattice_cells) return false;
  std::vector<u32> group = commonest(forms, hash_of_parameters);
  if (group.empty()) return false;
  const eliminate::Sparse support = forms[group[0]].terms;
  const Index parameters = std::ssize(support);
  const Index wanted_checks = parameters + kSpareChecks;
  const Index checks = std::min(std::ssize(group), wanted_checks);
  const auto is_small = [&](const auto& term) {
    return std::abs(centred(term.second)) < kSmallCoefficient;
  };
  if (parameters > kMostParameters || 2 * checks < wanted_checks ||
      std::ranges::all_of(support, is_small))
    return false;

  Random(1).shuffle(group);  // cells side by side tend to have related forms
  const Index dimension = parameters + checks;
  work_left_ -= 2.0 * std::pow(dimension, 3);
  const i64 middle = std::midpoint(options_.lowest, options_.highest);
  Grid<i64> basis(dimension, dimension);
  std::vector<i64> offset(dimension, -middle);
  for (Index i = 0; i < parameters; ++i) basis(i, i) = 1;
  for (Index j = parameters; j < dimension; ++j) {
    const Form& check = forms[group[j - parameters]];
    if (!std::ranges::equal(check.terms, support, {}, &std::pair<u32, u64>::first,
                            &std::pair<u32, u64>::first))
      return false;  // two hashes were equal by chance
    for (Index i = 0; i < parameters; ++i) basis(i, j) = centred(check.terms[i].second);
    basis(j, j) = ring_.modulus();
    offset[j] += centred(check.constant);
  }
  const mpz_class farthest = options_.highest - middle;
  const auto point = only_short_point(std::move(basis), offset, farthest * farthest * dimension);
  if (!point) return false;

  for (Form& form : forms)
    std::erase_if(form.terms, [&](const auto& term) {
      const Index i =
          std::ranges::lower_bound(support, std::pair(term.first, u64{0})) - support.begin();
      if (i == parameters || support[i].first != term.first) return false;
      const u64 value = ring_.from((*point)[i] + middle);
      form.constant = ring_.add(form.constant, ring_.multiply(term.second, value));
      return true;
    });
  return true;
}

}  // namespace gridtally::spray
