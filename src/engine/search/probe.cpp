#include "engine/search/probe.hpp"

namespace gridtally::cover::backtrack {
namespace {

// A dive that stands for so many nodes has said enough.
constexpr double kBeyondReach = 1e30;
// Each step of a dive reads its whole path, so a very deep one is cut short.
constexpr std::size_t kDeepest = 2000;

}  // namespace

Path branches_at(const Path& path, const Matrix& matrix, Walk& walk) {
  if (!path.empty() || matrix.roots.empty()) return walk.branches();
  Path roots;
  for (const Roots::Root& root : matrix.roots) roots.push_back(root.option);
  return roots;
}

Probe::Probe(const Matrix& matrix, Branching branching)
    : matrix_(&matrix), branching_(std::move(branching)), walk_(branching_.new_walk(nullptr)) {}

void Probe::dive_for(double seconds, const Workers& workers) {
  while (dives_ == 0 || spent_ < seconds) {
    workers.check();
    const double whole = dive();
    ++dives_;
    sum_ += whole;
    sum_of_squares_ += whole * whole;
  }
}

double Probe::node_seconds() const {
  constexpr double kLeast = 1e-9;
  return std::max(sum_ / std::max(sum_of_nodes_, 1.0), kLeast);
}

bool Probe::is_steady() const {
  constexpr double kLeastDives = 10, kMostError = 0.3;  // standard, and relative
  const double relative_variance = sum_of_squares_ / (sum_ * sum_) - 1 / dives_;
  if (was_cut_short_ || dives_ < kLeastDives) return false;
  return sum_ == 0 || relative_variance < kMostError * kMostError;
}

// At each node it tries a few branches at random, and goes on down one of those that are open.
double Probe::dive() {
  constexpr double kSecondsOfANode = 1e-7, kSecondsOfATry = 1e-8;  // besides the steps themselves
  Path path;
  double nodes = 1;  // that the one in hand stands for
  double seconds = 0;
  spent_ += kSecondsOfANode;
  while (walk_->go_to(path) == Node::kOpen) {
    if (nodes > kBeyondReach || path.size() > kDeepest) {
      was_cut_short_ = true;
      break;
    }
    Path branches = branches_at(path, *matrix_, *walk_);
    const Index tries = std::min(std::ssize(branches), branching_.tries);
    if (tries == 0) break;
    nodes *= 1.0 * branches.size() / tries;
    random_.shuffle(branches);
    u32 chosen = kNone;
    Index open = 0;
    path.emplace_back();
    for (const u32 option : std::span(branches).first(tries)) {
      path.back() = option;
      if (walk_->go_to(path) == Node::kOpen) {
        chosen = option;
        ++open;
      }
      seconds += nodes * walk_->step_seconds();
      sum_of_nodes_ += nodes;
      spent_ += kSecondsOfATry + walk_->step_seconds();
    }
    spent_ += kSecondsOfANode;
    if (open == 0) break;
    nodes *= open;
    path.back() = chosen;
  }
  return seconds;
}

}  // namespace gridtally::cover::backtrack
