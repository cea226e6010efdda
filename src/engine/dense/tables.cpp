// Most transitions only rename a state, so a program does not copy counts from row to row. A word
// is given the register of the word that it comes from, and only a second way to it, or a factor,
// takes an instruction. Registers are shared by counting their users, and the one that was freed
// last is taken first, since it is still in the cache.
#include "engine/dense/tables.hpp"

#include <algorithm>

namespace gridtally::dense {
namespace {

// Writes the instructions of one step after another.
class ProgramWriter {
 public:
  // `held_in` has a 0 for each rank, and has that again after each step.
  ProgramWriter(Index rows, std::span<u32> held_in, Program& program)
      : program_(program), users_(rows + 1, 1), held_in_(held_in) {}

  // Adds factor times that register to the word of this rank. `is_last` gives up the register.
  void add(u32 rank, u32 factor, u32 source, bool is_last) {
    u32& own = held_in_[rank];
    if (own == 0) reached_.push_back({rank, 0});
    if (own == 0 && factor == 0) {
      own = source;
      users_[source] += is_last ? 0 : 1;
      return;
    }
    if (is_last) release(source);
    if (own != 0) release(own);
    const u32 kept = std::exchange(own, take());
    program_.instructions.push_back({own, kept, source, factor});
  }

  void release(u32 used) {
    if (--users_[used] == 0) free_.push_back(used);
  }

  void end_step(std::vector<Result>& results) {
    for (Result& result : reached_) result.held_in = std::exchange(held_in_[result.rank], 0);
    results.swap(reached_);
    reached_.clear();
    program_.registers = std::ssize(users_);
  }

 private:
  u32 take() {
    if (free_.empty()) {
      require_few_words(std::ssize(users_));
      users_.push_back(1);
      return users_.size() - 1;
    }
    const u32 taken = free_.back();
    free_.pop_back();
    users_[taken] = 1;
    return taken;
  }

  Program& program_;
  std::vector<u32> users_;  // by register
  std::vector<u32> free_;   // registers
  std::span<u32> held_in_;  // by rank after the step; 0 if it has not been reached
  std::vector<Result> reached_;
};

}  // namespace

void require_few_words(Index words) {
  constexpr Index kMost = (Index{1} << kRegisterBits) - 1;
  if (words > kMost)
    fail<OverLimit>("half of the dense sweep's frontier is limited to {} states", kMost);
}

Tables::Tables(const Automaton& automaton, Ranks first, Index begin, Index end, double most_work,
               const Context& context)
    : last_(std::move(first)) {
  Index most_words = last_.size();
  for (Index step = begin; step < end; ++step) {
    context.check();
    add_step(automaton, step, most_work);
    most_work -= work_.emplace_back(tables_.back().starts.size() + tables_.back().arcs.size());
    most_words = std::max(most_words, last_.size());
  }
  drop_dead_ends();
  held_in_.resize(most_words);
}

u32 Tables::place_of(const Factor& factor) {
  const std::size_t place = std::ranges::find(factors_, factor) - factors_.begin();
  if (place >> kFactorBits != 0)
    fail<OverLimit>("a pass of the dense sweep is limited to {} weights", 1 << kFactorBits);
  if (place == factors_.size()) factors_.push_back(factor);
  return place;
}

void Tables::add_step(const Automaton& automaton, Index step, double most_work) {
  const bool is_last = step + 1 == automaton.steps;
  Table& table = tables_.emplace_back();
  table.starts.reserve(last_.size() + 1);
  table.arcs.reserve(2 * last_.size());
  Ranks next(last_.size());
  std::vector<Automaton::Transition> transitions;
  for (const Word word : last_.words()) {
    transitions.clear();
    automaton.transitions(step, word, transitions);
    for (const Automaton::Transition& each : transitions) {
      if (each.tally > automaton.most_tally || (is_last && each.next != 0)) continue;
      table.arcs.push_back({next[each.next], (each.weight | each.tally) == 0
                                                 ? 0
                                                 : place_of({each.weight, each.tally})});
    }
    table.starts.push_back(table.arcs.size());
    require_few_words(next.size());
    if (static_cast<double>(table.starts.size() + table.arcs.size()) > most_work) throw OutOfWork();
  }
  last_ = std::move(next);
}

// Backwards, with the highest tally that each word can still gain, or -1 if it leads nowhere.
void Tables::drop_dead_ends() {
  std::vector<Index> later(last_.size(), 0), gains;
  for (Index step = std::ssize(tables_) - 1; step >= 0; --step) {
    Table& table = tables_[step];
    gains.assign(table.starts.size() - 1, -1);
    u32 kept = 0;
    for (u32 rank = 0, arc = 0; rank < gains.size(); table.starts[++rank] = kept)
      for (; arc < table.starts[rank + 1]; ++arc) {
        const auto [to, factor] = table.arcs[arc];
        if (later[to] < 0) continue;
        gains[rank] = std::max(gains[rank], later[to] + factors_[factor].tally);
        table.arcs[kept++] = {to, factor};
      }
    later.swap(gains);
  }
  for (const Index gain : later) highest_tally_ = std::max(highest_tally_, gain);
}

std::vector<Result> Tables::write(std::span<const u32> rows, Program& program) {
  ProgramWriter writer(std::ssize(rows), held_in_, program);
  std::vector<Result> results;
  for (u32 row = 0; row < rows.size(); ++row)
    rows[row] == kNoRank ? writer.release(row + 1) : writer.add(rows[row], 0, row + 1, true);
  writer.end_step(results);
  for (const Table& table : tables_) {
    for (const auto [rank, held_in] : results) {
      const u32 begin = table.starts[rank], end = table.starts[rank + 1];
      if (begin == end) writer.release(held_in);
      for (u32 arc = begin; arc < end; ++arc)
        writer.add(table.arcs[arc].to, table.arcs[arc].factor, held_in, arc + 1 == end);
    }
    writer.end_step(results);
  }
  program.factors = factors_;
  program.instructions.shrink_to_fit();
  return results;
}

}  // namespace gridtally::dense
