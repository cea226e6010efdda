// Moves that forget bits. Such a move does not keep the keys in order, and sends several to one.
//
// So the keys that it sends into a range lie in many stretches. Say that it forgets the second bit
// and the last, and the range is 1000 to 1001:
//
//     key            0110  1000  1001  1010  1011  1100  1101  1110
//     what is left   0010  1000  1000  1010  1010  1000  1000  1010
//                          ^^^^^^^^^^              ^^^^^^^^^^
//
// They are found by halving. The first and the last key of a stretch bound what is left of all its
// keys, so most halves are passed over whole. The time goes with the stretches that there are, and
// not with the ways in which the forgotten bits could stand.
#pragma once

#include "engine/sweep/candidates.hpp"
#include "engine/sweep/schedule.hpp"

#include <span>

namespace gridtally::sweep {

// The keys that a move applies to, and that are from `from` up to `to` once it has forgotten.
template <class K>
struct Sought {
  const KeyMove<K>& move;
  K from, to;

  enum class Share { kNone, kSome, kAll };

  // Of the sorted keys from `first` to `last`. kAll speaks only of the range.
  Share share_of(const K& first, const K& last) const {
    const K shared = common_prefix(first, last);
    if (!((first & move.needs.mask & shared) == (move.needs.match & shared))) return Share::kNone;
    // Above the highest forgotten bit in which the keys can differ, they stay in order.
    const K ordered = common_prefix(move.forgotten & ~shared, K());
    const K least = first & ordered & ~move.forgotten;
    const K most = ((last & ordered) + ~ordered) & ~move.forgotten;
    if (most < from || !(least < to)) return Share::kNone;
    return least < from || !(most < to) ? Share::kSome : Share::kAll;
  }

  // Calls visit(chunk), in order, for each chunk that may have some. A narrower range gets no other
  // chunk than a wider one does.
  template <class First, class Last, class Visit>
  void in_chunks(Index begin, Index end, First first_of, Last last_of, Visit visit) const {
    if (share_of(first_of(begin), last_of(end - 1)) == Share::kNone) return;
    if (end - begin == 1) return visit(begin);
    in_chunks(begin, (begin + end) / 2, first_of, last_of, visit);
    in_chunks((begin + end) / 2, end, first_of, last_of, visit);
  }

  // Calls visit(begin, end), in order, for stretches that hold all of them. One of up to `block`
  // keys may hold others too.
  template <class KeyAt, class Visit>
  void in_stretches(Index begin, Index end, Index block, KeyAt key_at, Visit visit) const {
    const Share share = share_of(key_at(begin), key_at(end - 1));
    if (share == Share::kNone) return;
    if (share == Share::kAll || end - begin <= block) return visit(begin, end);
    in_stretches(begin, (begin + end) / 2, block, key_at, visit);
    in_stretches((begin + end) / 2, end, block, key_at, visit);
  }
};

template <class K>
void sort_candidates(std::span<Spelled<K>> run) {
  std::sort(run.begin(), run.end());
}

// A radix sort, from the lowest digit up, over the bits in which the keys differ.
void sort_candidates(std::span<Packed> run);

}  // namespace gridtally::sweep
