// The states that a stretch of the layer fits lie all over it, so each costs a binary search, and
// that is mostly a wait for memory. A batch of searches therefore goes in step, and their waits
// overlap. Of two states that fit, only the larger looks for the other.
#include "engine/sweep/join.hpp"

#include "arith/words.hpp"
#include "base/tuning.hpp"
#include "engine/sweep/exchange.hpp"
#include "run/cluster.hpp"

#include <mutex>

namespace gridtally::sweep {
namespace {

template <int kWords>
class Joiner {
  using K = Key<kWords>;

 public:
  Joiner(const Layer& layer, const Fit& fit, Context& context)
      : layer_(layer),
        needs_{fit.needs.mask.narrowed<kWords>(), fit.needs.match.narrowed<kWords>()},
        images_(ceil_div(std::ssize(fit.images), 8)),
        context_(context),
        totals_(2 * layer.used_terms - 1) {
    for (std::size_t place = 0; place < fit.images.size(); ++place)
      for (u32 byte = 0; byte < 256 && fit.images[place] >= 0; ++byte)
        if ((byte >> place % 8 & 1) != 0) images_[place / 8][byte].add_at(fit.images[place], 1);
    for (const Chunk& chunk : layer.chunks) firsts_.push_back(keys(chunk)[0]);
  }

  std::vector<mpz_class> alone() {
    context_.for_each(std::ssize(layer_.chunks), [&](Index c) {
      Cluster::Words requests;
      ask(
          layer_.chunks[c], [&](const K& /*key*/) -> auto& { return requests; });
      answer(requests);
    });
    return totals_;
  }

  // A request goes to the rank that would hold its key.
  std::vector<mpz_class> among(Cluster& cluster) {
    const Index round_words = tuning().sweep.exchange_words;
    for (auto chunk = layer_.chunks.begin(); cluster.most(layer_.chunks.end() - chunk) > 0;) {
      std::vector<Cluster::Words> to_each(cluster.size());
      for (Index words = 0; chunk != layer_.chunks.end() && words < round_words; ++chunk) {
        ask(
            *chunk, [&](const K& key) -> auto& {
              return to_each[rank_of_key(key.words.data(), kWords, cluster.size())];
            });
        words += chunk->size * request_words();
      }
      for (const Cluster::Words& requests : cluster.exchange(to_each))
        context_.for_ranges(std::ssize(requests) / request_words(), 1 << kChunkBits,
                            [&](Index begin, Index end) {
                              answer(std::span(requests).subspan(begin * request_words(),
                                                                 (end - begin) * request_words()));
                            });
    }
    const u64* const own = mpz_limbs_read(totals_[0].get_mpz_t());
    mpz_class sum = 0;
    for (const auto& part : cluster.gather({own, own + mpz_size(totals_[0].get_mpz_t())}))
      sum += number_from_words(part);
    return {sum};
  }

 private:
  static constexpr Index kBatch = 32;

  static const K* keys(const Chunk& chunk) { return reinterpret_cast<const K*>(chunk.data.get()); }
  // A request is the key that is sought, how often the pair counts, and the asker's count.
  Index request_words() const { return kWords + 1 + layer_.limbs; }

  K partner_of(const K& key) const {
    const K free = ~key & ~needs_.mask;
    K partner = needs_.match;
    for (std::size_t byte = 0; byte < images_.size(); ++byte)
      partner = partner + images_[byte][free.words[byte / 8] >> byte % 8 * 8 & 255];
    return partner;
  }

  template <class ListFor>
  void ask(const Chunk& chunk, ListFor list_for) const {
    for (Index i = 0; i < chunk.size; ++i) {
      const K& key = keys(chunk)[i];
      if (!needs_.holds(key)) continue;
      const K partner = partner_of(key);
      if (key < partner) continue;
      Cluster::Words& list = list_for(partner);
      for (const u64 word : partner.words) list.push_back(word);
      list.push_back(partner == key ? 1 : 2);
      for (int limb = 0; limb < layer_.limbs; ++limb)
        list.push_back(layer_.count_at(chunk, i)[limb]);
    }
  }

  // A binary search for the last of some keys that is not above the one sought.
  struct Search {
    K sought;
    const K* first = nullptr;
    Index size = 0;
  };

  static void run_in_step(std::span<Search> searches) {
    for (Index most = std::ranges::max(searches, {}, &Search::size).size; most > 1;
         most -= most / 2)
      for (Search& search : searches) {
        const Index half = search.size / 2;
        search.first += half & -static_cast<Index>(!(search.sought < search.first[half]));
        search.size -= half;
        __builtin_prefetch(search.first + search.size / 2);
      }
  }

  // Each term of `sum` has one limb more than `product`, which is room for that of two terms.
  void add_product(const u64* first, const u64* second, u64 times, std::span<u64> product,
                   u64* sum) const {
    const Index limbs = layer_.term_limbs(), terms = layer_.used_terms;
    for (Index i = 0; i < terms; ++i) {
      if (limbs == 1 && first[i] == 0) continue;
      for (Index j = 0; j < terms; ++j) {
        u64* const total = sum + (i + j) * (2 * limbs + 1);
        if (limbs == 1 && first[i] >> 63 == 0) {
          const u128 own = u128{first[i] * times} * second[j];
          const u128 low = (u128{total[1]} << 64 | total[0]) + own;
          total[0] = low;
          total[1] = low >> 64;
          total[2] += low < own ? 1 : 0;
        } else {
          mpn_mul_n(product.data(), first + i * limbs, second + j * limbs, limbs);
          total[2 * limbs] += mpn_addmul_1(total, product.data(), 2 * limbs, times);
        }
      }
    }
  }

  void answer(std::span<const u64> requests) {
    const Index limbs = layer_.term_limbs(), all = std::ssize(requests) / request_words();
    std::vector<u64> sum((2 * limbs + 1) * totals_.size()), product(2 * limbs);
    std::array<Search, kBatch> searches;
    std::array<const Chunk*, kBatch> chunks{};
    for (Index done = 0; done < all && !firsts_.empty(); done += kBatch) {
      const Index size = std::min(kBatch, all - done);
      const auto request = [&](Index i) { return &requests[(done + i) * request_words()]; };
      for (Index i = 0; i < size; ++i)
        searches[i] = {K::load(request(i)), firsts_.data(), std::ssize(firsts_)};
      run_in_step(std::span(searches).first(size));
      for (Index i = 0; i < size; ++i) {
        chunks[i] = &layer_.chunks[searches[i].first - firsts_.data()];
        searches[i] = {searches[i].sought, keys(*chunks[i]), chunks[i]->size};
      }
      run_in_step(std::span(searches).first(size));
      const auto count = [&](Index i) {
        return layer_.count_at(*chunks[i], searches[i].first - keys(*chunks[i]));
      };
      for (Index i = 0; i < size; ++i) __builtin_prefetch(count(i));
      for (Index i = 0; i < size; ++i) {
        if (!(*searches[i].first == searches[i].sought)) continue;
        add_product(request(i) + kWords + 1, count(i), request(i)[kWords], product, sum.data());
      }
    }
    const std::lock_guard lock(mutex_);
    for (std::size_t term = 0; term < totals_.size(); ++term)
      totals_[term] +=
          number_from_words(std::span(sum).subspan(term * (2 * limbs + 1), 2 * limbs + 1));
  }

  const Layer& layer_;
  Test<K> needs_;
  std::vector<std::array<K, 256>> images_;  // by byte of a key, and by its value
  std::vector<K> firsts_;                   // by chunk
  Context& context_;
  std::mutex mutex_;
  std::vector<mpz_class> totals_;
};

}  // namespace

std::vector<mpz_class> join(const Layer& layer, const Fit& fit, Context& context) {
  return with_key_words(layer.words, [&](auto words) {
    Joiner<words()> joiner(layer, fit, context);
    return context.cluster() == nullptr ? joiner.alone() : joiner.among(*context.cluster());
  });
}

}  // namespace gridtally::sweep
