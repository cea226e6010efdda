// The order of a series' terms. An array is read by antidiagonals, and a triangle by rows:
//
//     mxn from 1:   (1,1)  (1,2) (2,1)  (1,3) (2,2) (3,1) ...     as (m,n)
//
// Either way, the terms are numbered on from the first n.
#include "verbs/series/series.hpp"

#include <deque>
#include <filesystem>

namespace gridtally::verbs {
namespace {

// The boards in turn.
class BoardWalk {
 public:
  BoardWalk(const BoardPattern& pattern, Index from, Index to)
      : pattern_(pattern), from_(from), to_(to), m_(from), n_(from) {}

  bool is_done() const { return m_ - from_ + n_ > to_; }
  Board board() const { return pattern_.at(n_, m_); }
  std::string name() const {
    return pattern_.has_m() ? fmt::format("m{}n{}", m_, n_) : fmt::format("n{}", n_);
  }

  void advance(Index steps = 1) {
    if (!pattern_.has_m()) n_ += steps;
    for (; pattern_.has_m() && steps > 0 && !is_done(); --steps) {
      const bool ends_a_diagonal = n_ == from_;
      n_ = ends_a_diagonal ? m_ + 1 : n_ - 1;
      m_ = ends_a_diagonal ? from_ : m_ + 1;
    }
  }

 private:
  BoardPattern pattern_;
  Index from_, to_;
  Index m_, n_;
};

// A term that is only a best so far would pass for the optimum in a b-file.
Count proven_optimum(const Board& board, const Sequence& sequence, const Run& run) {
  if (count_open(board) == 0) return {0, {"direct", run.verify ? "its definition" : ""}};
  const auto [value, bound, route] = sequence.optimum(board, run);
  if (value != bound)
    fail<OverLimit>("the time limit has passed; the next term is from {} to {}",
                    std::min(value, bound), std::max(value, bound));
  return {value, route};
}

std::deque<Count> terms_on(const Board& board, const Sequence& sequence, const Run& run) {
  if (sequence.optimum) return {proven_optimum(board, sequence, run)};
  if (!sequence.row) return {sequence.count(board, run)};
  Distribution row = sequence.row(board, run);
  std::deque<Count> terms(row.counts.empty() ? 1 : row.counts.rbegin()->first + 1,
                          Count{0, row.route});
  for (auto& [k, count] : row.counts) terms[k].value = std::move(count);
  return terms;
}

// Prices the last boards, which are the dearest, until the others can be left out.
void report_cost(BoardWalk walk, const Sequence& sequence, const Run& run) {
  constexpr Index kMostBoards = 100'000, kMostPriced = 12;
  struct Priced : std::exception {};
  std::vector<BoardWalk> all;
  for (; !walk.is_done() && std::ssize(all) < kMostBoards; walk.advance()) all.push_back(walk);
  Estimate total{"direct", walk.is_done() ? 0 : kUnknownTime};
  double last = 0;
  Run pricing = run;
  pricing.on_estimate = [&](const Estimate& one) {
    if (total.method == "direct") total.method = one.method;
    total.bytes = std::max(total.bytes, one.bytes);
    last = one.seconds;
    throw Priced();
  };
  const Index priced = std::min(kMostPriced, std::ssize(all));
  for (Index i = 1; i <= priced; ++i) {
    try {
      terms_on(all.end()[-i].board(), sequence, pricing);
    } catch (const Priced&) {
      total.seconds += last;
    } catch (const NoSolution&) {
      last = 0;
    }
  }
  total.seconds += last * (std::ssize(all) - priced) / 2;
  run.on_estimate(total);
}

}  // namespace

// Each board has a checkpoint folder of its own, which keeps its result too.
Stream<tile::Term> numbered_terms(const Request& request, const BoardPattern& pattern,
                                  const Sequence& sequence, Index first_wanted) {
  const Index from = request.value(kFrom), to = request.value(kTo);
  const Index skipped = sequence.row ? 0 : std::max<Index>(first_wanted - from, 0);
  const Run& run = request.run;
  const bool is_plain =
      !sequence.row && !pattern.has_m() && run.checkpoint.empty() && run.cluster == nullptr;
  if (sequence.terms && is_plain) return sequence.terms(std::min(from + skipped, to), to, run);

  BoardWalk walk(pattern, from, to);
  walk.advance(skipped);
  if (run.on_estimate) report_cost(walk, sequence, run);
  return [=, &run, waiting = std::deque<Count>(),
          number = from + skipped]() mutable -> std::optional<tile::Term> {
    if (waiting.empty()) {
      if (walk.is_done()) return {};
      Run own = run;
      if (!run.checkpoint.empty())
        own.checkpoint = std::filesystem::path(run.checkpoint) / walk.name();
      try {
        waiting = terms_on(walk.board(), sequence, own);
      } catch (const NoSolution& reason) {
        fail<NoSolution>("term {} has no optimum: {}", number, reason.what());
      }
      walk.advance();
    }
    tile::Term term{number++, std::move(waiting.front())};
    waiting.pop_front();
    return term;
  };
}

}  // namespace gridtally::verbs
