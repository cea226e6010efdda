// The steps of one pass as tables from rank to rank, and the programs that follow from them.
#pragma once

#include "engine/dense/pass.hpp"
#include "engine/dense/ranks.hpp"
#include "run/context.hpp"

#include <span>

namespace gridtally::dense {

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
  // For the words that the pass's steps reach from these. It notes its factors and its work in the
  // pass. Throws OverLimit if there are too many words or factors, and OutOfWork.
  Tables(const Automaton& automaton, Ranks first, double most_work, Pass& pass,
         const Context& context);

  const std::vector<Word>& last_words() const { return last_.words(); }
  // On any way through the pass.
  Index highest_tally() const { return highest_tally_; }
  // For a block whose rows have these ranks, some of which may be equal. It leaves the outlets.
  std::vector<Result> write(std::span<const u32> rows, Program& program) const;

 private:
  struct Arc {
    u32 to, factor;
  };
  struct Table {
    std::vector<u32> starts{0};  // by rank before the step
    std::vector<Arc> arcs;
    Index words_after = 0;
  };

  void add_step(const Automaton& automaton, Index step, double most_work,
                std::vector<Factor>& factors);
  void drop_dead_ends(std::span<const Factor> factors);

  Index first_words_;
  std::vector<Table> tables_;
  Ranks last_;
  Index highest_tally_ = 0;
};

}  // namespace gridtally::dense
