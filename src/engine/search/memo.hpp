// The numbers of solutions below positions that a count has finished with.
//
// Two ways to lay the same pieces on the same cells leave the same puzzle. A sweep merges all of
// them, and needs the memory to do so. This table has a fixed size, and forgets what took least
// work. Whole keys are compared, so forgetting costs only time. All threads share it.
#pragma once

#include "base/base.hpp"

#include <atomic>
#include <optional>
#include <span>

namespace gridtally::cover::backtrack {

class Memo {
 public:
  struct Entry {
    u64 solutions;
    u32 nodes;  // that it took to find them
  };
  using Key = std::span<const u64>;  // never all zero

  Memo(Index key_words, double bytes)
      : stride_(round_up(kHeadWords + kWays * (1 + key_words), kLineWords)),
        buckets_(std::max<u64>(bytes / sizeof(u64) / stride_, 1)),
        words_(buckets_ * stride_) {}

  static u64 hash(Key key) {
    constexpr u64 kOdd = 0x9e3779b97f4a7c15;
    u64 mixed = 0;
    for (const u64 word : key) {
      const u128 product = u128{mixed ^ word} * kOdd;
      mixed = static_cast<u64>(product >> 64) ^ static_cast<u64>(product);
    }
    return mixed;
  }

  std::optional<Entry> find(Key key, u64 hash) {
    const Bucket bucket(*this, hash, key.size());
    for (Index way = 0; way < kWays && bucket.is_held; ++way)
      if (bucket.has(way, key)) return Entry{*bucket.solutions(way), bucket.nodes(way)};
    return {};
  }

  void keep(Key key, u64 hash, Entry entry) {
    const Bucket bucket(*this, hash, key.size());
    if (!bucket.is_held) return;
    const Index way = bucket.nodes(0) <= bucket.nodes(1) ? 0 : 1;
    bucket.set_nodes(way, entry.nodes);
    *bucket.solutions(way) = entry.solutions;
    std::ranges::copy(key, bucket.solutions(way) + 1);
  }

 private:
  static constexpr Index kWays = 2, kHeadWords = 2, kLineWords = 8;

  // A lock, a word with the nodes of both ways, and then each way's solutions and key. A thread
  // that finds it locked goes on without it.
  struct Bucket {
    Bucket(Memo& memo, u64 hash, Index key_size)
        : words(&memo.words_[static_cast<u64>(u128{hash} * memo.buckets_ >> 64) * memo.stride_]),
          key_words(key_size),
          is_held(std::atomic_ref(words[0]).exchange(1, std::memory_order_acquire) == 0) {}
    ~Bucket() {
      if (is_held) std::atomic_ref(words[0]).store(0, std::memory_order_release);
    }
    Bucket(const Bucket&) = delete;
    Bucket& operator=(const Bucket&) = delete;

    u32 nodes(Index way) const { return words[1] >> 32 * way; }
    void set_nodes(Index way, u32 now) const { words[1] ^= u64{nodes(way) ^ now} << 32 * way; }
    u64* solutions(Index way) const { return words + kHeadWords + way * (1 + key_words); }
    bool has(Index way, Key key) const {
      u64 difference = 0;
      for (Index word = 0; word < key_words; ++word)
        difference |= solutions(way)[1 + word] ^ key[word];
      return difference == 0;
    }

    u64* words;
    Index key_words;
    bool is_held;
  };

  Index stride_;
  u64 buckets_;
  Buffer<u64> words_;
};

}  // namespace gridtally::cover::backtrack
