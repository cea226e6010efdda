// A named piece of a long count, which a checkpoint can hold finished or half done.
#pragma once

#include "run/context.hpp"
#include "run/snapshot/checkpoint.hpp"

#include <gridtally/count.hpp>

namespace gridtally {

// Counts by some number, with a line for each number that occurs. A line may be 0 modulo a modulus,
// so only an exact count of 0 shows that its number does not occur.
using Tally = std::map<i64, mpz_class>;

// Every line stays.
Tally reduced(Tally tally, Modulus mod);
// For exact counts.
Tally without_zeros(Tally tally);
// A count that is not split by any number, as its one line.
Tally as_one_line(const Tally& tally);

// The result that the checkpoint has under this name, or else that of `compute`, which is then
// saved. Names nest, and they are part of the checkpoint format. Not for parallel use.
Tally tally_once(const std::string& name, Context& context, const std::function<Tally()>& compute);
mpz_class count_once(const std::string& name, Context& context,
                     const std::function<mpz_class()>& compute);
// A choice that could come out otherwise on another rank or after a restart, and must not.
u64 choose_once(const std::string& name, Context& context, u64 choice);

// The state of the unit in hand. While this lives, a stop waits a little for the next `reached`.
class Resumable {
 public:
  // With `shared`, all ranks call it together.
  explicit Resumable(Context& context, bool shared = false);
  ~Resumable();

  bool active() const { return checkpoint_ != nullptr; }
  bool restore(const std::function<void(Reader&)>& read);
  // A point at which the state is whole. Saves if that is due or the run is stopping, and then
  // stops.
  void reached(const std::function<void(Writer&)>& write);

 private:
  bool may_be_last_chance();

  Context& context_;
  Checkpoint* checkpoint_;
  Context::Clock::time_point step_start_ = Context::Clock::now();
  Context::Clock::duration longest_step_{};
};

// Whether the run may work in a way that older snapshots do not know. A new snapshot gets this
// mark, and one that is resumed must have it.
bool is_new_or_marked(const char* mark, const Context& context);

}  // namespace gridtally
