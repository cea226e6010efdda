#include "engine/dense/sweep.hpp"

#include "base/tuning.hpp"
#include "engine/dense/counts.hpp"
#include "run/rounds.hpp"

#include <algorithm>

namespace gridtally::dense {

// The kept passes, and then the others as they are compiled.
class Sweep::Cursor {
 public:
  explicit Cursor(const Sweep& sweep)
      : kept_(sweep.kept_), compiler_(sweep.rest_.value_or(sweep.scout_)) {}

  bool has_to_compile() const { return kept_.empty() && !compiler_.has_ended(); }
  // Null after the last.
  std::shared_ptr<const Pass> next() {
    if (has_to_compile()) return std::make_shared<const Pass>(compiler_.next());
    if (kept_.empty()) return nullptr;
    return std::exchange(kept_, kept_.subspan(1))[0];
  }

 private:
  std::span<const std::shared_ptr<const Pass>> kept_;
  Compiler compiler_;
};

Sweep::Sweep(const Automaton& automaton, Modulus mod, Context& context)
    : automaton_(automaton), mod_(mod), context_(context), scout_(automaton, context) {}

void Sweep::look_ahead(double most_work) {
  constexpr double kShareOfMemory = 0.1, kBytesPerProgram = 300, kAdditionsLikeAProduct = 5;
  if (!rest_ && (kept_bytes_ >= tuning().dense.kept_bytes ||
                 !context_.has_room(kept_bytes_ / kShareOfMemory)))
    rest_ = scout_;
  Pass pass = scout_.next(most_work);
  if (!mod_) bound_.follow(pass, automaton_.weights);

  const auto size_of = [](std::span<const BlockSize> blocks) {
    return static_cast<double>(Layout(blocks, 1, kStripColumns).size());
  };
  const double before = size_of(pass.before), after = size_of(pass.after);
  sizes_.compiling.insert(sizes_.compiling.end(), pass.work.begin(), pass.work.end());
  sizes_.counts.resize(pass.end, std::max(before, after));
  sizes_.moved += before + after;
  sizes_.terms = pass.terms;
  sizes_.largest = std::max(sizes_.largest, Layout(pass.after, pass.terms, kStripColumns).size());
  double bytes = 0;
  for (std::size_t block = 0; block < pass.programs.size(); ++block) {
    const Program& program = pass.programs[block];
    const auto instructions = static_cast<double>(program.instructions.size());
    const auto weighs = [&](Instruction each) { return program.factors[each.factor].weight != 0; };
    const double products =
        automaton_.weights.size() == 1 ? 0 : std::ranges::count_if(program.instructions, weighs);
    sizes_.additions += (instructions + kAdditionsLikeAProduct * products) *
                        round_up(pass.before[block].columns, kStripColumns);
    bytes += kBytesPerProgram + sizeof(Instruction) * instructions;
    for (const Outlet& outlet : program.outlets) bytes += sizeof(u32) * outlet.registers.size();
  }
  if (rest_) return;
  kept_bytes_ += bytes;
  kept_.push_back(std::make_shared<const Pass>(std::move(pass)));
}

// The order of the saved words is part of the checkpoint format.
template <class Number>
std::vector<u64> Sweep::terms_modulo(u64 modulus) const {
  Counts<Number> counts(modulus, automaton_.weights, has_seen_all() ? sizes_.largest : 0, context_);
  Cursor cursor(*this);
  std::shared_ptr<const Pass> pass = cursor.next();
  Resumable progress(context_, /*shared=*/true);
  progress.restore([&](Reader& saved) {
    const Index end = saved.word();
    while (pass && pass->end < end) pass = cursor.next();
    Reader::require(pass && pass->end == end && saved.word() == pass->checksum);
    counts.restore(*pass, saved);
    context_.advance(end);
    pass = cursor.next();
  });
  while (pass) {
    std::shared_ptr<const Pass> following;
    const auto look = [&] { following = cursor.next(); };
    const auto work = [&] { counts.take(*pass, kept_bytes_); };
    if (cursor.has_to_compile()) {
      context_.both(look, work);
    } else {
      look();
      work();
    }
    context_.advance(pass->end - pass->begin);
    progress.reached([&](Writer& out) {
      out.word(pass->end);
      out.word(pass->checksum);
      counts.save(out);
    });
    pass = std::move(following);
  }
  return counts.terms();
}

Tally Sweep::count(double most_bits) {
  constexpr double kSecondsPerMovedNumber = 1e-9;
  const auto terms_for = [this](u64 modulus) {
    return fits_narrow_words(modulus) ? terms_modulo<u32>(modulus) : terms_modulo<u64>(modulus);
  };
  std::vector<mpz_class> terms;
  if (mod_) {
    context_.expect(automaton_.steps);
    for (const u64 term : terms_for(*mod_)) terms.emplace_back(term);
  } else {
    while (!has_seen_all()) look_ahead();
    const PrimeJob job{.count_bits = std::max(std::min(most_bits, bound_.bits()), 1.0),
                       .prime_bits = kPrimeBits,
                       .bytes_each = 2.0 * sizeof(u32) * sizes_.largest,
                       .seconds_each = kSecondsPerMovedNumber * sizes_.moved * sizes_.terms};
    context_.expect(job.primes() * automaton_.steps);
    const auto residues = [&](u64 prime) {
      std::vector<u64> own = terms_for(prime);
      own.resize(sizes_.terms);
      for (u64& term : own) term %= prime;
      return own;
    };
    terms = counts_by_primes(job, sizes_.terms, residues, context_);
  }
  Tally tally;
  for (Index term = automaton_.least_tally; term < std::ssize(terms); ++term)
    if (terms[term] != 0) tally[term] = std::move(terms[term]);
  return tally;
}

}  // namespace gridtally::dense
