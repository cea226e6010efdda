// Turns an automaton into passes, one after another. It works on halves of states, and never on a
// count, so it takes about the square root of the sweep's time.
#pragma once

#include "engine/dense/tables.hpp"

#include <memory>

namespace gridtally::dense {

// A copy goes on from the same place.
class Compiler {
 public:
  // Both must outlive this.
  Compiler(const Automaton& automaton, Context& context);

  // At the last step, or once no state is left.
  bool has_ended() const { return pass_ + 1 == std::ssize(*turns_) || blocks_.empty(); }
  // Throws OverLimit if a half has too many states. After OutOfWork it may be asked again.
  Pass next(double most_work = HUGE_VAL);

 private:
  // The states of a block are those that one of its rows makes with one of its columns.
  struct Words {
    std::vector<Word> rows, columns;
  };

  // A word that a block has reached, in its two parts, and the register that has its counts.
  struct Reached {
    Automaton::Halves halves;
    u32 held_in;
  };
  using ByBlock = std::vector<std::vector<Reached>>;

  std::vector<BlockSize> sizes() const;
  std::vector<std::vector<Index>> groups_of_blocks() const;
  Automaton::Turn turn_after(const Pass& pass) const;
  void for_each(Index count, const std::function<void(Index)>& task) const;
  ByBlock write_programs(const Automaton::Handover& handover, double most_work, Pass& pass) const;
  void transpose(const ByBlock& reached, const Automaton::Handover& handover, double most_work,
                 Pass& pass);

  const Automaton* automaton_;
  Context* context_;
  std::shared_ptr<const std::vector<Index>> turns_;
  Index pass_ = 0;
  Index terms_ = 1;
  Word waiting_ = 0;  // the live bits of the columns
  std::vector<Words> blocks_{{{0}, {0}}};
};

}  // namespace gridtally::dense
