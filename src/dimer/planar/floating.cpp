// The count is a sum of terms: one determinant, or on a torus one for each sector.
//
// A sector may be singular, as one of every plain torus is, and then has no inverse to work with.
// But all that is wanted of it is linear in the weight of each domino. So it is the mean of two
// matrices, in which one domino weighs up to a half less and as much more, and those are
// regular, or can be split once again. On a large torus they are still nearly singular, and have
// larger errors. But they are then a small part of the count, and their errors weigh as little.
#include "dimer/planar/floating.hpp"

#include "arith/random.hpp"
#include "base/tuning.hpp"
#include "dimer/planar/kasteleyn.hpp"
#include "dimer/planar/seam_term.hpp"
#include "engine/eliminate/floating/floating.hpp"

namespace gridtally::dimer {
namespace {

using eliminate::FloatingFactors;
using eliminate::Precision;

// The tolerance on a share, with room for four sectors and for the rounding of the last pass.
constexpr double kShareTolerance = 2e-10;
// Samples and logarithms have checks of their own, for which these factors are only a start.
constexpr double kLooseTolerance = 1e-8;

std::vector<Precision> precisions() {
  std::vector<Precision> all{Precision::kDouble, Precision::kDoubled};
  all.erase(all.begin(), all.begin() + tuning().dimer.least_precision);
  return all;
}

// The terms of a region's count, at one precision.
class Terms {
 public:
  // `size` is the term's signed part of the count, over that of the first term.
  using Visit = std::function<void(double size, std::unique_ptr<FloatingFactors>)>;

  Terms(const Kasteleyn& kasteleyn, const Kasteleyn::Block& block, Precision precision,
        double tolerance, Context& context)
      : kasteleyn_(kasteleyn),
        block_(block),
        precision_(precision),
        tolerance_(tolerance),
        context_(context) {}

  // False if one fails its check, or if they cancel.
  bool for_each(const Visit& visit) {
    constexpr double kMostCancellation = 4;
    const bool is_alone = kasteleyn_.sectors().size() == 1;
    for (const Kasteleyn::Sector sector : kasteleyn_.sectors()) {
      const double factor = is_alone ? 1 : sector.is_subtracted() ? -0.5 : 0.5;
      const eliminate::FloatingProblem problem{
          .matrix = block_.matrix, .values = kasteleyn_.values(sector), .tolerance = tolerance_};
      if (!add(problem, factor, is_alone ? std::vector<u32>() : entries_to_split(), visit))
        return false;
    }
    return sizes_ <= kMostCancellation * std::abs(total_) &&
           share_errors_ <= kMostCancellation * tolerance_ * std::abs(total_);
  }

  // After that.
  double total() const { return total_; }
  long double log_count() const {
    const long double log_size = log_first_.value_or(0) + std::log(std::abs(total_));
    return kasteleyn_.is_skew() ? log_size / 2 : log_size;
  }
  double log_error() const { return errors_ / std::abs(total_); }

 private:
  // Two dominoes, one above the other, serve both halves of a plain torus's null space. Where
  // weights of 0 leave no such pair, a few that share no cell are as good.
  std::vector<u32> entries_to_split() const {
    const std::vector<Placement>& all = block_.dominoes;
    for (u32 upper = 0; upper < all.size(); ++upper) {
      const Placement below{all[upper].row + 1, all[upper].column, kHorizontal};
      if (all[upper].shape != kHorizontal || below.row == kasteleyn_.whole().bottom) continue;
      if (kasteleyn_.allows(below))
        return {upper, static_cast<u32>(std::ranges::find(all, below) - all.begin())};
    }
    constexpr std::size_t kMostApart = 4, kTries = 40;
    const auto& entries = block_.matrix.entries;
    Random random(0);  // evenly spaced ones could keep time with the null space's waves
    std::vector<u32> apart;
    for (std::size_t i = 0; i < kTries && apart.size() < std::min(kMostApart, all.size()); ++i) {
      const auto next = static_cast<u32>(random.below(all.size()));
      const auto shares_a_cell = [&](u32 taken) {
        return entries[taken].row == entries[next].row ||
               entries[taken].column == entries[next].column;
      };
      if (std::ranges::none_of(apart, shares_a_cell)) apart.push_back(next);
    }
    return apart;
  }

  bool add(eliminate::FloatingProblem problem, double factor, std::span<const u32> to_split,
           const Visit& visit) {
    // Scaling mends any matrix sooner or later, but a singular one.
    constexpr int kMostPasses = 40, kPassesBeforeSplitting = 3;
    constexpr double kToleranceOfSplit = 1e-5;
    problem.most_passes = to_split.empty() ? kMostPasses : kPassesBeforeSplitting;
    if (to_split.empty() && !problem.factors.empty()) problem.last_tolerance = kToleranceOfSplit;
    if (auto factors = factorise_floating(problem, precision_, context_)) {
      if (!log_first_) log_first_ = factors->log_size;
      const double size = factor * (factors->is_negative ? -1 : 1) *
                          static_cast<double>(std::exp(factors->log_size - *log_first_));
      total_ += size;
      sizes_ += std::abs(size);
      errors_ += std::abs(size) * factors->log_error;
      share_errors_ += std::abs(size) * factors->share_error;
      visit(size, std::move(factors));
      return std::isfinite(size);
    }
    if (to_split.empty()) return false;
    // Equal changes at every depth could cancel, and leave a term singular.
    const double change = 0.5 - static_cast<double>(problem.factors.size()) / 16;
    problem.factors.emplace_back(to_split[0], 1 - change);
    if (!add(problem, factor / 2, to_split.subspan(1), visit)) return false;
    problem.factors.back().second = 1 + change;
    return add(problem, factor / 2, to_split.subspan(1), visit);
  }

  const Kasteleyn& kasteleyn_;
  const Kasteleyn::Block& block_;
  Precision precision_;
  double tolerance_;
  Context& context_;
  std::optional<long double> log_first_;
  double total_ = 0, sizes_ = 0, errors_ = 0, share_errors_ = 0;
};

// The probes say nothing of the pass that finds the shares, but each line's must sum to 1.
bool sum_to_one(const std::vector<double>& shares, const eliminate::Matrix& matrix) {
  for (const auto line : {&eliminate::Entry::row, &eliminate::Entry::column}) {
    std::vector<double> sums(matrix.rows.size());
    for (std::size_t e = 0; e < shares.size(); ++e) sums[matrix.entries[e].*line] += shares[e];
    if (!std::ranges::all_of(sums, [](double sum) { return std::abs(sum - 1) <= kShareTolerance; }))
      return false;
  }
  return std::ranges::all_of(shares, [](double share) { return share >= -kShareTolerance; });
}

// A region with one sector, ready to be sampled.
class Plane {
 public:
  Plane(const Kasteleyn& kasteleyn, Precision precision, Context& context)
      : block_(kasteleyn.block(kasteleyn.whole(), {}, true, context)), context_(context) {
    const eliminate::Matrix& matrix = block_.matrix;
    // After a seam that was drawn wrongly, what is left may have no tiling.
    if (matrix.rows.size() != matrix.columns.size() ||
        std::ranges::any_of(matrix.rows, &eliminate::Matrix::Extent::empty) ||
        std::ranges::any_of(matrix.columns, &eliminate::Matrix::Extent::empty))
      return;
    Terms(kasteleyn, block_, precision, kLooseTolerance, context)
        .for_each([&](double /*size*/, auto factors) { factors_ = std::move(factors); });
  }

  long double log_count() const { return factors_ ? factors_->log_size : NAN; }

  std::optional<std::vector<Placement>> draw(u64 seed) const {
    const auto entries =
        factors_ ? factors_->draw(seed, kSampleTolerance / 2, context_) : std::nullopt;
    if (!entries) return {};
    std::vector<Placement> dominoes;
    dominoes.reserve(entries->size());
    for (const u32 entry : *entries) dominoes.push_back(block_.dominoes[entry]);
    return dominoes;
  }

 private:
  Kasteleyn::Block block_;
  Context& context_;
  std::unique_ptr<FloatingFactors> factors_;
};

// The dominoes across the ends are drawn from the kernels of all terms together. What is left is a
// cylinder, whose count shows whether they had the right chance.
class Torus {
 public:
  Torus(const Region& region, const Kasteleyn& kasteleyn, Precision precision, Context& context)
      : region_(region), kasteleyn_(kasteleyn), precision_(precision), context_(context) {
    const Kasteleyn::Block block = kasteleyn.block(kasteleyn.whole(), {}, true, context);
    std::vector<u32> entries;
    for (u32 e = 0; e < block.dominoes.size(); ++e)
      if (block.dominoes[e].shape == kVertical &&
          block.dominoes[e].row + 1 == region.board.rows()) {
        entries.push_back(e);
        ends_.push_back(block.dominoes[e]);
      }
    Terms terms(kasteleyn, block, precision, kLooseTolerance, context);
    const auto keep = [&](double size, auto factors) {
      terms_.emplace_back(size, factors->kernel(entries, context));
    };
    if (terms.for_each(keep)) log_count_ = terms.log_count();
  }

  std::optional<std::vector<Placement>> draw(u64 seed) const {
    if (std::isnan(log_count_)) return {};
    std::vector<Placement> laid;
    long double gap = log_count_ + draw_ends(Random(seed, UINT64_MAX), laid);
    Kasteleyn cylinder = kasteleyn_;
    cylinder.settle_ends(laid);
    const Plane rest(cylinder, precision_, context_);
    gap -= rest.log_count();
    for (const Placement& domino : laid) gap -= std::log(approximate(region_.weights.of(domino)));
    auto dominoes = std::abs(gap) <= kSampleTolerance / 2 ? rest.draw(seed) : std::nullopt;
    if (dominoes) dominoes->insert(dominoes->end(), laid.begin(), laid.end());
    return dominoes;
  }

 private:
  // Returns the logarithm of the chance of its decisions.
  long double draw_ends(Random random, std::vector<Placement>& laid) const {
    std::vector<SeamTerm> terms = terms_;
    long double log_chance = 0;
    for (Index last = std::ssize(ends_) - 1; last >= 0; --last) {
      context_.check();
      double total = 0, with = 0;
      for (const SeamTerm& term : terms) {
        total += term.part();
        with += term.part_with_next();
      }
      const double chance = std::clamp(with / total, 0.0, 1.0);
      const bool is_laid = random.uniform() < chance;
      log_chance += std::log(is_laid ? chance : 1 - chance);
      if (is_laid) laid.push_back(ends_[last]);
      for (SeamTerm& term : terms) term.decide_next(is_laid, 1 / total);
    }
    return log_chance;
  }

  const Region& region_;
  const Kasteleyn& kasteleyn_;
  Precision precision_;
  Context& context_;
  std::vector<Placement> ends_;
  std::vector<SeamTerm> terms_;
  long double log_count_ = NAN;
};

void note_precision(Precision precision, const Context& context) {
  if (precision != Precision::kDouble)
    context.note("doubles did not pass the check, so the precision is raised");
}

}  // namespace

Cost floating_cost(const Region& region, const Context& context) {
  constexpr double kEliminations = 12;       // two passes, with their probes, in slower arithmetic
  constexpr double kGrowthWithFronts = 2.2;  // for each level of the tree
  const Cost once = elimination_cost(region);
  const double side = std::min(region.board.rows(), region.board.columns());
  return {kEliminations * once.seconds / context.threads(),
          once.bytes * (2 + kGrowthWithFronts * std::log2(side + 1)), 2};
}

std::optional<Shares> prob_in_floating_point(const Region& region, Context& context) {
  const Kasteleyn kasteleyn(region, context);
  Kasteleyn::Block block = kasteleyn.block(kasteleyn.whole(), {}, true, context);
  for (const Precision precision : precisions()) {
    note_precision(precision, context);
    std::vector<double> shares(block.dominoes.size());
    Terms terms(kasteleyn, block, precision, kShareTolerance, context);
    const bool is_sound = terms.for_each([&](double size, auto factors) {
      const std::vector<double> own = factors->shares(context);
      for (std::size_t e = 0; e < own.size(); ++e) shares[e] += size * own[e];
    });
    // With several terms, an error in their sizes is one in the shares.
    if (!is_sound || (kasteleyn.sectors().size() > 1 && terms.log_error() > kShareTolerance))
      continue;
    for (double& share : shares) share /= terms.total();
    if (sum_to_one(shares, block.matrix))
      return Shares{std::move(block.dominoes), std::move(shares)};
  }
  return {};
}

std::optional<double> log_in_floating_point(const Region& region, long double offset,
                                            Context& context) {
  constexpr double kRelativeTolerance = 5e-10;
  const Kasteleyn kasteleyn(region, context);
  const Kasteleyn::Block block = kasteleyn.block(kasteleyn.whole(), {}, true, context);
  for (const Precision precision : precisions()) {
    note_precision(precision, context);
    Terms terms(kasteleyn, block, precision, kLooseTolerance, context);
    if (!terms.for_each([](double /*size*/, auto /*factors*/) {})) continue;
    const long double value = terms.log_count() - offset;
    if (terms.log_error() + 0x1p-60 * offset <= kRelativeTolerance * std::abs(value))
      return static_cast<double>(value);
  }
  return {};
}

// A draw that fails is made again with the same random numbers, so it nearly always stays the same.
FloatingDraw samples_in_floating_point(const Region& region, Context& context) {
  const auto kasteleyn = std::make_shared<const Kasteleyn>(region, context);
  const auto prepared = [&region, &context, kasteleyn](Precision precision) -> FloatingDraw {
    if (kasteleyn->sectors().size() > 1)
      return [torus = std::make_shared<Torus>(region, *kasteleyn, precision, context)](u64 seed) {
        return torus->draw(seed);
      };
    return [plane = std::make_shared<Plane>(*kasteleyn, precision, context)](u64 seed) {
      return plane->draw(seed);
    };
  };
  return [prepared, &context, draws = std::map<Precision, FloatingDraw>()](u64 seed) mutable {
    std::optional<std::vector<Placement>> dominoes;
    for (const Precision precision : precisions()) {
      if (dominoes) break;
      note_precision(precision, context);
      if (!draws.contains(precision)) draws[precision] = prepared(precision);
      dominoes = draws[precision](seed);
    }
    if (dominoes) std::ranges::sort(*dominoes);
    return dominoes;
  };
}

}  // namespace gridtally::dimer
