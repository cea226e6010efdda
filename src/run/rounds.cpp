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

constexpr u64 kNoResidue = UINT64_MAX;  // for a prime that does not serve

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
  Rounds(const PrimeJob& job, const CountModulo& count, Context& context)
      : job_(job),
        count_(count),
        context_(context),
        cluster_(context.cluster()),
        hand_(cluster_),
        lanes_(job.at_once(context)),
        supply_(job.prime_bits, job.prime_step) {}

  mpz_class run() {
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
    return Remainders(primes_, context_).combine(residues_);
  }

 private:
  double missing_primes() const {
    constexpr double kAboveZero = 1e-9;  // so that a round is never empty
    return (job_.count_bits + 1 - bits_) / job_.prime_bits + kAboveZero;
  }

  std::string name_of(u64 prime) const {
    return fmt::format("{}/{}", context_.units().path, pinned::prime(prime));
  }

  // False if the checkpoint had every residue already.
  bool run_round(u64 wanted) {
    const std::vector<u64> primes = supply_.next(wanted, context_);
    Checkpoint* const checkpoint = context_.checkpoint();
    std::vector<u64> residues(primes.size());
    std::vector<u64> open;  // the places of the residues that are still to be found
    for (u64 i = 0; i < primes.size(); ++i) {
      const auto known =
          checkpoint == nullptr ? std::nullopt : checkpoint->recall(name_of(primes[i]));
      if (known) {
        residues[i] = std::stoull(*known);
        context_.advance(0);
      } else {
        open.push_back(i);
      }
    }
    compute(primes, open, residues);
    for (const u64 i : open)
      if (checkpoint != nullptr)
        checkpoint->remember(name_of(primes[i]), std::to_string(residues[i]));
    for (u64 i = 0; i < primes.size(); ++i) {
      if (residues[i] == kNoResidue) continue;
      primes_.push_back(primes[i]);
      residues_.push_back(residues[i]);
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
    std::vector<u64> own(hand_.size(std::ssize(open)));
    context_.for_each_in_order(
        std::ssize(own),
        [&](Index i) {
          const u64 prime = primes[open[hand_.part(i)]];
          if (alone && context_.checkpoint() != nullptr)
            units.path = fmt::format("{}/p{}", path, prime);
          own[i] = count_(prime).value_or(kNoResidue);
          if (alone && context_.checkpoint() != nullptr)
            context_.checkpoint()->remember(units.path, std::to_string(own[i]));
        },
        lanes_);
    units.in_parallel = false;
    units.path = path;
    const std::vector<Cluster::Words> all =
        cluster_ == nullptr ? std::vector<Cluster::Words>(1, own) : cluster_->gather(own);
    for (u64 i = 0; i < open.size(); ++i) residues[open[i]] = all[i % all.size()][i / all.size()];
  }

  const PrimeJob& job_;
  const CountModulo& count_;
  Context& context_;
  Cluster* cluster_;
  Hand hand_;
  Index lanes_;  // primes at once, on this rank
  Primes supply_;
  std::vector<u64> primes_;
  std::vector<u64> residues_;
  double bits_ = 0;  // of the product of the primes
};

}  // namespace

mpz_class count_by_primes(const PrimeJob& job, const CountModulo& count, Context& context) {
  return Rounds(job, count, context).run();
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
