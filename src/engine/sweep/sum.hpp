// Adding up the counts of candidates that share a key.
#pragma once

#include "arith/modular.hpp"
#include "base/tuning.hpp"
#include "engine/sweep/layer.hpp"

#include <span>

namespace gridtally::sweep {

// Where a stretch of candidates came from.
struct Source {
  const u64* counts;        // of the whole chunk
  const mpz_class* weight;  // of the move, if it has one
  u32 tally = 0;            // of the move
  friend bool operator==(const Source&, const Source&) = default;
};

// A candidate has key() and source(): a place in `sources`, above a place in that chunk.
struct Summation {
  std::span<const Source> sources;
  int limbs_in, limbs_out;
  Modulus mod;
  bool weighted;
  bool keeps_least;

  // Writes the counts of the distinct keys, and returns the OR of their top limbs.
  template <class Candidate>
  u64 sum(std::span<const Candidate> sorted, u64* counts) const {
    if (keeps_least) return take_least(sorted, counts);
    if (weighted || limbs_in != limbs_out) return sum_any(sorted, counts);
    if (limbs_in > tuning().sweep.most_fixed_limbs) return sum_any(sorted, counts);
    if (mod) return sum_fixed<1, true>(sorted, counts);
    switch (limbs_in) {
      case 1:
        return sum_fixed<1, false>(sorted, counts);
      case 2:
        return sum_fixed<2, false>(sorted, counts);
      case 3:
        return sum_fixed<3, false>(sorted, counts);
      case 4:
        return sum_fixed<4, false>(sorted, counts);
      default:
        return sum_any(sorted, counts);
    }
  }

  // The same for polynomials, which are laid out as in these layers. It ORs each into `all`.
  template <class Candidate>
  void sum_terms(std::span<const Candidate> sorted, const Layer& in, const Layer& out,
                 u64* __restrict counts, std::span<u64> all) const {
    const int from = in.term_limbs(), to = out.term_limbs(), terms = in.used_terms;
    const Summation of_a_term{.limbs_out = to};
    for (std::size_t i = 0; i < sorted.size(); counts += limbs_out) {
      std::fill_n(counts, limbs_out, 0);
      for (const auto key = sorted[i].key(); i < sorted.size() && sorted[i].key() == key; ++i) {
        const Source& source = sources[sorted[i].source() >> kChunkBits];
        const u64* const count = count_of(sorted[i].source(), limbs_in);
        u64* const total = counts + source.tally * to;
        if (mod)
          add_residues(total, std::span(count, terms), source.weight);
        else if (from == 1 && to == 1 && source.weight == nullptr)
          for (int term = 0; term < terms; ++term) total[term] += count[term];
        else
          for (int term = 0; term < terms; ++term)
            of_a_term.add(total + term * to, count + term * from, std::min(from, to),
                          source.weight);
      }
      for (std::size_t limb = 0; limb < all.size(); ++limb) all[limb] |= counts[limb];
    }
  }

 private:
  // Terms that occur stay from 1 to the modulus.
  void add_residues(u64* total, std::span<const u64> terms, const mpz_class* weight) const {
    const u64 m = *mod, factor = weight == nullptr ? 1 : residue(*weight, m);
    for (u64 term : terms) {
      if (factor != 1 && term != 0) term = m - Residues(m).multiply(m - term, factor);
      const u64 sum = *total + term;
      *total++ = sum > m ? sum - m : sum;
    }
  }

  const u64* count_of(u32 source, int limbs) const {
    return sources[source >> kChunkBits].counts + source % (1 << kChunkBits) * limbs;
  }

  // The usual case: no weights, and counts of a few limbs. Whether a key repeats cannot be
  // predicted, so `same` is a mask and not a branch. On a new key it moves the output on and clears
  // the total. The total is stored every time, and the last store for a key is the one that stays.
  template <int kLimbs, bool kModular, class Candidate>
  u64 sum_fixed(std::span<const Candidate> sorted, u64* __restrict counts) const {
    const Residues ring(mod.value_or(1));
    Key<kLimbs> total;
    u64 top = 0;
    auto before = sorted[0].key();
    for (const Candidate& candidate : sorted) {
      const u64 same = -static_cast<u64>(candidate.key() == before);
      before = candidate.key();
      counts += kLimbs & ~same;
      for (u64& limb : total.words) limb &= same;
      const auto count = Key<kLimbs>::load(count_of(candidate.source(), kLimbs));
      total = kModular ? Key<kLimbs>{{ring.add(total.words[0], count.words[0])}} : total + count;
      for (int i = 0; i < kLimbs; ++i) counts[i] = total.words[i];
      top |= total.words.back();
    }
    return top;
  }

  // The same with the least in place of the sum, and a sum in place of the product.
  template <class Candidate>
  u64 take_least(std::span<const Candidate> sorted, u64* __restrict costs) const {
    u64 least = UINT64_MAX;
    u64 top = 0;
    auto before = sorted[0].key();
    for (const Candidate& candidate : sorted) {
      const u64 fresh = -static_cast<u64>(!(candidate.key() == before));
      before = candidate.key();
      costs += fresh & 1;
      const mpz_class* const own = sources[candidate.source() >> kChunkBits].weight;
      const u64 cost = *count_of(candidate.source(), 1) + (own == nullptr ? 0 : own->get_ui());
      least = std::min(least | fresh, cost);
      *costs = least;
      top |= least;
    }
    return top;
  }

  template <class Candidate>
  u64 sum_any(std::span<const Candidate> sorted, u64* counts) const {
    const int limbs = std::min(limbs_in, limbs_out);  // any more are 0
    u64 top = 0;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
      const bool fresh = i == 0 || !(sorted[i].key() == sorted[i - 1].key());
      const u64* const count = count_of(sorted[i].source(), limbs_in);
      const mpz_class* const weight = sources[sorted[i].source() >> kChunkBits].weight;
      counts += fresh && i > 0 ? limbs_out : 0;
      if (fresh && weight == nullptr) {
        std::fill(std::copy_n(count, limbs, counts), counts + limbs_out, 0);
      } else {
        if (fresh) std::fill_n(counts, limbs_out, 0);
        add(counts, count, limbs, weight);
      }
      top |= counts[limbs_out - 1];
    }
    return top;
  }

  // total += count * weight. The caller has chosen limbs_out so that the sum fits.
  void add(u64* total, const u64* count, int limbs, const mpz_class* weight) const {
    if (mod) {
      const Residues ring(*mod);
      *total = ring.add(*total,
                        weight == nullptr ? *count : ring.multiply(*count, residue(*weight, *mod)));
    } else if (weight == nullptr) {
      mpn_add(total, total, limbs_out, count, limbs);
    } else {
      for (int i = 0; i < static_cast<int>(mpz_size(weight->get_mpz_t())); ++i) {
        const int size = std::min(limbs, limbs_out - i);
        const u64 carry =
            mpn_addmul_1(total + i, count, size, mpz_getlimbn(weight->get_mpz_t(), i));
        if (i + size < limbs_out)
          mpn_add_1(total + i + size, total + i + size, limbs_out - i - size, carry);
      }
    }
  }
};

}  // namespace gridtally::sweep
