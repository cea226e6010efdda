// An exact count from its residues, and a product from its factors, in rounds.
//
// The parts do not depend on each other, so a round deals them out like cards: of k ranks, rank r
// takes parts r, r + k, r + 2k and so on, and shares them among its threads. The ranks then tell
// each other their results, so that all hold the same state, which a checkpoint can save.
//
// Without a checkpoint there is nothing to stop for, and a round takes all that it can. With one,
// the first round has a part for each thread, and rounds double for as long as they are quick.
#include "run/rounds.hpp"

#include "arith/product.hpp"
#include "arith/remainders.hpp"
#include "arith/words.hpp"
#include "base/tuning.hpp"
#include "run/snapshot/pinned.hpp"
#include "run/unit.hpp"

#include <fmt/ranges.h>

#include <sstream>

namespace gridtally {

double PrimeJob::primes() const {
  constexpr double kShortfall = 0.01;  // in bits: the primes lie a little below their power of two
  return std::ceil((count_bits + 1) / (prime_bits - kShortfall));
}

Index PrimeJob::at_once(const Context& context) const {
  if (bytes_each > tuning().arith.large_unit_bytes ||
      (context.checkpoint() != nullptr && seconds_each > context.run().checkpoint_every))
    return 1;
  Index lanes = static_cast<Index>(std::min<double>(primes(), context.threads()));
  while (lanes > 1 && !context.has_room(bytes_each * lanes)) --lanes;
  return lanes;
}

namespace {

// Long enough to hide the wait at a round's end, and short enough that a stop soon finds a state to
// save.
constexpr std::chrono::milliseconds kShortestRound{20};

// This process's share of the parts of a round.
class Hand {
 public:
  explicit Hand(const Cluster* cluster)
      : ranks_(cluster == nullptr ? 1 : cluster->size()),
        rank_(cluster == nullptr ? 0 : cluster->rank()) {}

  Index ranks() const { return ranks_; }
  Index size(Index parts) const { return (parts + ranks_ - 1 - rank_) / ranks_; }
  // Which part of the round is the i-th of this hand.
  Index part(Index i) const { return i * ranks_ + rank_; }

 private:
  Index ranks_;
  Index rank_;
};

// Works through the primes in rounds. After each, every rank has all the residues so far.
class Rounds {
 public:
  Rounds(const PrimeJob& job, Index counts, const CountsModulo& count, Context& context)
      : job_(job),
        count_(count),
        context_(context),
        cluster_(context.cluster()),
        hand_(cluster_),
        lanes_(job.at_once(context)),
        supply_(job.prime_bits, job.prime_step),
        residues_(counts) {}

  std::vector<mpz_class> run() {
    constexpr double kMostPrimes = 1e6;  // to a round, which bounds its lists
    Resumable progress(context_, true);
    for (double each = 1; bits_ <= job_.count_bits + 1;) {
      const Context::Clock::time_point start = Context::Clock::now();
      const double most = progress.active() ? each * lanes_ * hand_.ranks() : kMostPrimes;
      u64 primes = std::ceil(std::min(missing_primes(), most));
      if (cluster_ != nullptr) primes = cluster_->first(primes);
      if (!run_round(primes)) continue;
      progress.reached({});  // the residues are in the checkpoint already, by name
      if (Context::Clock::now() - start < kShortestRound) each *= 2;
    }
    const Remainders remainders(primes_, context_);
    std::vector<mpz_class> counts;
    counts.reserve(residues_.size());
    for (const std::vector<u64>& own : residues_) counts.push_back(remainders.combine(own));
    return counts;
  }

 private:
  double missing_primes() const {
    constexpr double kAboveZero = 1e-9;  // so that a round is never empty
    return (job_.count_bits + 1 - bits_) / job_.prime_bits + kAboveZero;
  }

  // Those of one prime, in a list that has them for several.
  std::span<u64> of_prime(std::vector<u64>& residues, Index place) const {
    return std::span(residues).subspan(place * residues_.size(), residues_.size());
  }
  static std::string as_text(std::span<const u64> residues) {
    return fmt::to_string(fmt::join(residues, " "));
  }

  std::string name_of(u64 prime) const {
    return fmt::format("{}/{}", context_.units().path, pinned::prime(prime));
  }

  // False if the checkpoint had every residue already.
  bool run_round(u64 wanted) {
    const std::vector<u64> primes = supply_.next(wanted, context_);
    Checkpoint* const checkpoint = context_.checkpoint();
    std::vector<u64> residues(primes.size() * residues_.size());
    std::vector<u64> open;  // the places of the residues that are still to be found
    for (u64 i = 0; i < primes.size(); ++i) {
      const auto known =
          checkpoint == nullptr ? std::nullopt : checkpoint->recall(name_of(primes[i]));
      if (known) {
        std::istringstream text(*known);
        for (u64& residue : of_prime(residues, i)) Reader::require(!(text >> residue).fail());
        context_.advance(0);
      } else {
        open.push_back(i);
      }
    }
    compute(primes, open, residues);
    for (const u64 i : open)
      if (checkpoint != nullptr)
        checkpoint->remember(name_of(primes[i]), as_text(of_prime(residues, i)));
    for (u64 i = 0; i < primes.size(); ++i) {
      const std::span<const u64> own = of_prime(residues, i);
      if (own[0] == kNoResidue) continue;
      primes_.push_back(primes[i]);
      for (std::size_t count = 0; count < own.size(); ++count)
        residues_[count].push_back(own[count]);
      bits_ += std::log2(primes[i]);
    }
    return !open.empty();
  }

  // A prime that is worked on alone is a unit of its own, so its work can save a state half way.
  // Primes that are worked on side by side must keep away from the checkpoint and the cluster.
  void compute(const std::vector<u64>& primes, const std::vector<u64>& open,
               std::vector<u64>& residues) {
    Context::Units& units = context_.units();
    const std::string path = units.path;
    const bool alone = lanes_ == 1 && cluster_ == nullptr;
    units.in_parallel = !alone;
    const Index dealt = hand_.size(std::ssize(open));
    std::vector<u64> own(dealt * residues_.size());
    context_.for_each_in_order(
        dealt,
        [&](Index i) {
          const u64 prime = primes[open[hand_.part(i)]];
          if (alone && context_.checkpoint() != nullptr)
            units.path = fmt::format("{}/p{}", path, prime);
          std::ranges::copy(count_(prime), of_prime(own, i).begin());
          if (alone && context_.checkpoint() != nullptr)
            context_.checkpoint()->remember(units.path, as_text(of_prime(own, i)));
        },
        lanes_);
    units.in_parallel = false;
    units.path = path;
    std::vector<Cluster::Words> all =
        cluster_ == nullptr ? std::vector<Cluster::Words>(1, own) : cluster_->gather(own);
    for (u64 i = 0; i < open.size(); ++i)
      std::ranges::copy(of_prime(all[i % all.size()], i / all.size()),
                        of_prime(residues, open[i]).begin());
  }

  const PrimeJob& job_;
  const CountsModulo& count_;
  Context& context_;
  Cluster* cluster_;
  Hand hand_;
  Index lanes_;  // primes at once, on this rank
  Primes supply_;
  std::vector<u64> primes_;
  std::vector<std::vector<u64>> residues_;  // by count, and by prime
  double bits_ = 0;                         // of the product of the primes
};

}  // namespace

mpz_class count_by_primes(const PrimeJob& job, const CountModulo& count, Context& context) {
  const auto residues = [&](u64 prime) { return std::vector{count(prime).value_or(kNoResidue)}; };
  return std::move(counts_by_primes(job, 1, residues, context)[0]);
}

std::vector<mpz_class> counts_by_primes(const PrimeJob& job, Index counts,
                                        const CountsModulo& residues, Context& context) {
  return Rounds(job, counts, residues, context).run();
}

u64 count_by_prime_powers(u64 modulus, const std::function<u64(const PrimePower&)>& count,
                          Context& context) {
  std::vector<u64> moduli;
  std::vector<u64> residues;
  for (const PrimePower& power : factor(modulus)) {
    const std::string name = pinned::prime_power(power.value);
    moduli.push_back(power.value);
    residues.push_back(count_once(name, context, [&] { return count(power); }).get_ui());
  }
  return Remainders(moduli, context).combine(residues).get_ui();
}

mpz_class shared_product(Index count, const std::function<mpz_class(Index)>& factor,
                         Context& context) {
  Cluster* const cluster = context.cluster();
  const Hand hand(cluster);
  Resumable progress(context, true);
  Index done = 0;
  std::vector<mpz_class> products;  // one for each round and rank
  progress.restore([&](Reader& saved) {
    done = saved.word();
    const u64 size = saved.word();
    Reader::require(done >= 0 && done <= count && size <= static_cast<u64>(done * hand.ranks()));
    while (products.size() < size) {
      Cluster::Words words;
      saved.list(words);
      products.push_back(number_from_words(words));
    }
  });
  for (Index each = 1; done < count;) {
    const Context::Clock::time_point start = Context::Clock::now();
    Index round =
        progress.active() ? std::min(count - done, each * hand.ranks() * context.threads()) : count;
    if (cluster != nullptr) round = cluster->first(round);
    std::vector<mpz_class> own(hand.size(round));
    context.for_each_in_order(std::ssize(own),
                              [&](Index i) { own[i] = factor(done + hand.part(i)); });
    mpz_class product = product_of(own, context);
    if (cluster == nullptr)
      products.push_back(std::move(product));
    else
      std::ranges::transform(cluster->gather(words_of(product)), std::back_inserter(products),
                             number_from_words);
    done += round;
    progress.reached([&](Writer& out) {
      out.word(done);
      out.word(products.size());
      for (const mpz_class& each_product : products) out.list(words_of(each_product));
    });
    if (Context::Clock::now() - start < kShortestRound) each *= 2;
  }
  return product_of(products, context);
}

}  // namespace gridtally
