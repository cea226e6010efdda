// The steps of one pass as tables from rank to rank, and the programs that follow from them.
#pragma once

#include "engine/dense/pass.hpp"
#include "engine/dense/ranks.hpp"
#include "run/context.hpp"

#include <span>

namespace gridtally::dense {

inline constexpr u32 kNoRank = UINT32_MAX;

// A word at the end of a pass, by its rank, and the register that has its counts.
struct Result {
  u32 rank, held_in;
};

// Throws OverLimit unless each could have a register.
void require_few_words(Index words);

// A pass takes more work to compile than it was given.
struct OutOfWork : std::exception {};

class Tables {
 public:
  // For the words that the steps from `begin` up to `end` reach from these. Throws OverLimit if
  // there are too many words or factors, and OutOfWork.
  Tables(const Automaton& automaton, Ranks first, Index begin, Index end, double most_work,
         const Context& context);

  const std::vector<Word>& last_words() const { return last_.words(); }
  // On any way through the pass.
  Index highest_tally() const { return highest_tally_; }
  // By step: its words and transitions.
  const std::vector<double>& work() const { return work_; }
  // For a block whose rows have these ranks, some of which may be equal, or kNoRank. It leaves the
  // outlets.
  std::vector<Result> write(std::span<const u32> rows, Program& program);

 private:
  struct Arc {
    u32 to, factor;
  };
  struct Table {
    std::vector<u32> starts{0};  // by rank before the step
    std::vector<Arc> arcs;
  };

  void add_step(const Automaton& automaton, Index step, double most_work);
  u32 place_of(const Factor& factor);
  void drop_dead_ends();

  std::vector<Table> tables_;
  std::vector<Factor> factors_{1};
  std::vector<double> work_;
  Ranks last_;
  Index highest_tally_ = 0;
  std::vector<u32> held_in_;  // for `write`: a 0 for each rank of any step
};

}  // namespace gridtally::dense
