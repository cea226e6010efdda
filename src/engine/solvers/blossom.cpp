// Edmonds's method (Paths, trees, and flowers, 1965). From each free vertex, a tree of alternating
// paths grows breadth first until it meets another free one. Vertices at an even depth are outer.
// An edge between two of those closes an odd cycle, a blossom, which can be gone round either way:
// so all of it becomes outer, and counts from then on as one vertex, its base.
//
// A tree that meets no free vertex is of no use to any later one, and is left out.
//
// Time: at worst the vertices times the edges. On a board the trees are mostly small.
#include "engine/solvers/blossom.hpp"

#include "base/pace.hpp"

namespace gridtally {
namespace {

class Blossoms {
 public:
  explicit Blossoms(const Adjacency& edges)
      : edges_(edges),
        partner_(edges.size(), kNobody),
        parent_(edges.size(), kNobody),
        base_(edges.size()),
        state_(edges.size(), kUnseen),
        visit_(edges.size()) {
    std::iota(base_.begin(), base_.end(), 0);
  }

  GeneralMatching match(Context& context) && {
    std::vector<bool> is_inner(edges_.size());
    Pace pace(context);
    for (u32 root = 0; root < edges_.size(); ++root) {
      if (partner_[root] != kNobody || state_[root] == kLeftOut) continue;
      const bool is_matched = grow_from(root);
      pace.spend(1 + std::ssize(tree_) * std::ssize(edges_[root]));
      for (const u32 v : tree_) {
        is_inner[v] = !is_matched && state_[v] == kInner;
        state_[v] = is_matched ? kUnseen : kLeftOut;
        base_[v] = v;
      }
    }
    return {std::move(partner_), std::move(is_inner)};
  }

 private:
  static constexpr u32 kNobody = Matching::kFree;
  enum State : u8 { kUnseen, kOuter, kInner, kLeftOut };

  u32 base_of(u32 v) {
    while (base_[v] != v) v = base_[v] = base_[base_[v]];
    return v;
  }

  void make_outer(u32 v) {
    state_[v] = kOuter;
    queue_.push_back(v);
  }

  // The two walk towards the root in turn, until one comes where the other has been.
  u32 common_base(u32 a, u32 b) {
    for (++visits_;; std::swap(a, b)) {
      if (a == kNobody) continue;
      a = base_of(a);
      if (std::exchange(visit_[a], visits_) == visits_) return a;
      a = partner_[a] == kNobody ? kNobody : parent_[partner_[a]];
    }
  }

  // One side of a blossom. Its outer vertices get a parent too, for the way round the other side.
  void shrink(u32 v, u32 across, u32 base) {
    while (base_of(v) != base) {
      parent_[v] = across;
      across = partner_[v];
      if (state_[across] == kInner) make_outer(across);
      for (const u32 member : {v, across})
        if (base_of(member) == member) base_[member] = base;
      v = parent_[across];
    }
  }

  void flip_path_to(u32 free) {
    while (free != kNobody) {
      const u32 before = parent_[free];
      partner_[free] = before;
      free = std::exchange(partner_[before], free);
    }
  }

  bool grow_from(u32 root) {
    tree_ = {root};
    queue_.clear();
    make_outer(root);
    // NOLINTNEXTLINE(modernize-loop-convert): it grows
    for (std::size_t head = 0; head < queue_.size(); ++head)
      for (const u32 v = queue_[head]; const u32 other : edges_[v]) {
        if (state_[other] == kOuter && base_of(other) != base_of(v)) {
          const u32 base = common_base(v, other);
          shrink(v, other, base);
          shrink(other, v, base);
        }
        if (state_[other] != kUnseen) continue;
        parent_[other] = v;
        if (partner_[other] == kNobody) {
          flip_path_to(other);
          return true;
        }
        state_[other] = kInner;
        make_outer(partner_[other]);
        tree_.insert(tree_.end(), {other, partner_[other]});
      }
    return false;
  }

  const Adjacency& edges_;
  std::vector<u32> partner_, parent_, base_;
  std::vector<State> state_;
  std::vector<u64> visit_;
  u64 visits_ = 0;
  std::vector<u32> tree_, queue_;
};

}  // namespace

GeneralMatching maximum_general_matching(const Adjacency& edges, Context& context) {
  return Blossoms(edges).match(context);
}

// An edge of a matching meets the barrier, or lies within one of the parts that it leaves.
Index tutte_berge_bound(const Adjacency& edges, const std::vector<bool>& barrier) {
  Index bound = std::count(barrier.begin(), barrier.end(), true);
  std::vector<bool> is_seen = barrier;
  for (u32 start = 0; start < edges.size(); ++start) {
    if (is_seen[start]) continue;
    is_seen[start] = true;
    Index size = 0;
    for (std::vector<u32> waiting{start}; !waiting.empty(); ++size) {
      const u32 v = waiting.back();
      waiting.pop_back();
      for (const u32 other : edges[v]) {
        if (!is_seen[other]) waiting.push_back(other);
        is_seen[other] = true;
      }
    }
    bound += size / 2;
  }
  return bound;
}

}  // namespace gridtally
