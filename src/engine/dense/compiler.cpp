#include "engine/dense/compiler.hpp"

#include "arith/random.hpp"
#include "base/invariant.hpp"
#include "base/pace.hpp"
#include "base/tuning.hpp"
#include "engine/dense/blocks.hpp"
#include "engine/dense/turns.hpp"
#include "run/snapshot/archive.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>

namespace gridtally::dense {
namespace {

// For a row that is all zeros, since its block has gaps.
constexpr Word kNoWord = ~Word{0};
// Work is counted in words of the tables. So many looks at an entry take as long as making one.
constexpr double kLooksLikeAWord = 10;

// The results of one block that hand over the same bits.
struct Band {
  Index block;
  Word handed;
  std::vector<Result> results;  // ranked by the bits that they keep
};

Automaton::Handover handover_of_bits(const Automaton::Turn& turn) {
  return {[kept = turn.kept](Word word) {
            return Automaton::Halves{word & kept, word & ~kept};
          },
          [](Word handed, Word waiting) { return handed | waiting; }};
}

}  // namespace

Compiler::Compiler(const Automaton& automaton, Context& context)
    : automaton_(&automaton), context_(&context) {
  ensure(std::ssize(automaton.footprints) == automaton.steps, "every step has a footprint");
  ensure(automaton.steps == 0 || automaton.footprints.back().alive == 0, "no bit outlives the end");
  ensure(automaton.weights[0] == 1, "the first weight is 1");
  turns_ = std::make_shared<const std::vector<Index>>(choose_turns(automaton, context));
}

std::vector<BlockSize> Compiler::sizes() const {
  std::vector<BlockSize> all;
  all.reserve(blocks_.size());
  for (const Words& block : blocks_)
    all.push_back({std::ssize(block.rows), std::ssize(block.columns)});
  return all;
}

// On all threads, if the blocks have rows enough.
void Compiler::for_each(Index count, const std::function<void(Index)>& task) const {
  constexpr Index kCellsLikeARow = 64;
  Index rows = 0;
  for (const Words& block : blocks_) rows += std::ssize(block.rows);
  context_->for_each_in_order(count, task,
                              rows * kCellsLikeARow < tuning().task_cells ? 1 : INT64_MAX);
}

// Blocks that have a word in common share their tables. The groups with most rows come first.
std::vector<std::vector<Index>> Compiler::groups_of_blocks() const {
  Components joined(std::ssize(blocks_));
  Ranks seen;
  std::vector<u32> first_block;  // by rank
  // A few of the words tell. Where they do not, some tables are made twice.
  const auto is_looked_at = [](Word word) { return scramble(word ^ word >> 64) % 16 == 0; };
  for (u32 block = 0; block < blocks_.size() && blocks_.size() > 1; ++block)
    for (const Word word : blocks_[block].rows) {
      if (word == kNoWord || !is_looked_at(word)) continue;
      if (seen[word] == first_block.size()) first_block.push_back(block);
      joined.join(block, first_block[seen[word]]);
    }
  std::vector<std::vector<Index>> groups(blocks_.size());
  for (u32 block = 0; block < blocks_.size(); ++block) groups[joined[block]].push_back(block);
  std::erase_if(groups, [](const std::vector<Index>& group) { return group.empty(); });
  std::ranges::stable_sort(groups, std::greater(), [&](const std::vector<Index>& group) {
    return group.size() * blocks_[group[0]].rows.size();
  });
  return groups;
}

Compiler::ByBlock Compiler::write_programs(const Automaton::Handover& handover, double most_work,
                                           Pass& pass) const {
  const std::vector<std::vector<Index>> groups = groups_of_blocks();
  ByBlock reached(blocks_.size());
  pass.programs.resize(blocks_.size());
  pass.work.resize(pass.end - pass.begin);
  std::mutex noting;
  for_each(std::ssize(groups), [&](Index group) {
    Ranks first(blocks_[groups[group][0]].rows.size());
    Adjacency rows;
    for (const Index block : groups[group]) {
      for (const Word word : blocks_[block].rows)
        rows.targets.push_back(word == kNoWord ? kNoRank : first[word]);
      rows.end_vertex();
    }
    Tables tables(*automaton_, std::move(first), pass.begin, pass.end, most_work, *context_);
    std::vector<Automaton::Halves> halves(tables.last_words().size());
    std::ranges::transform(tables.last_words(), halves.begin(), handover.split);
    // Each further block goes through the tables again.
    const double again = (std::ssize(groups[group]) - 1) *
                         std::reduce(tables.work().begin(), tables.work().end()) / kLooksLikeAWord;
    if (again > most_work) throw OutOfWork();
    for (Index place = 0; const Index block : groups[group]) {
      context_->check();
      for (const auto [rank, held_in] : tables.write(rows[place++], pass.programs[block]))
        reached[block].push_back({halves[rank], held_in});
    }
    const std::lock_guard lock(noting);
    std::ranges::transform(pass.work, tables.work(), pass.work.begin(), std::plus());
    pass.work.back() += again;
    if (std::reduce(pass.work.begin(), pass.work.end()) > most_work) throw OutOfWork();
    pass.terms = std::max(pass.terms, terms_ + tables.highest_tally());
  });
  return reached;
}

Pass Compiler::next(double most_work) {
  Pass pass{.begin = (*turns_)[pass_], .end = (*turns_)[pass_ + 1], .before = sizes()};
  const Automaton::Turn turn = turn_after(pass);
  const Automaton::Handover handover =
      automaton_->handover ? automaton_->handover(turn) : handover_of_bits(turn);
  transpose(write_programs(handover, most_work, pass), handover, most_work, pass);

  ++pass_;
  waiting_ = turn.kept;
  terms_ = pass.terms = std::min(pass.terms, Index{automaton_->most_tally} + 1);
  pass.after = sizes();
  Writer words;
  for (const Words& block : blocks_) {
    words.list(block.rows);
    words.list(block.columns);
  }
  pass.checksum = words.checksum();
  return pass;
}

Automaton::Turn Compiler::turn_after(const Pass& pass) const {
  Automaton::Turn turn{.step = pass.end, .waiting = waiting_};
  if (pass.end == automaton_->steps) return turn;
  turn.kept = automaton_->footprints[pass.end - 1].alive & ~waiting_;
  for (Index step = pass.end; step < (*turns_)[pass_ + 2]; ++step)
    turn.kept &= ~automaton_->footprints[step].touched;
  return turn;
}

// What a row keeps becomes a column. What it hands over, with each old column, becomes a row.
void Compiler::transpose(const ByBlock& reached, const Automaton::Handover& handover,
                         double most_work, Pass& pass) {
  Ranks kept;
  std::vector<Band> bands;
  for (Index block = 0; block < std::ssize(reached); ++block) {
    Ranks handed;
    const std::size_t first = bands.size();
    for (const auto& [halves, held_in] : reached[block]) {
      const std::size_t band = first + handed[halves.handed];
      if (band == bands.size()) bands.push_back({block, halves.handed});
      bands[band].results.push_back({kept[halves.kept], held_in});
    }
  }
  Adjacency columns_of;
  std::vector<Index> heights;
  for (const Band& band : bands) {
    for (const Result& result : band.results) columns_of.targets.push_back(result.rank);
    columns_of.end_vertex();
    heights.push_back(std::ssize(blocks_[band.block].columns));
  }

  double work_left = most_work - std::reduce(pass.work.begin(), pass.work.end());
  Pace pace(*context_);
  const auto spend = [&](double looks) {
    pace.spend(static_cast<i64>(looks));
    pass.work.back() += looks / kLooksLikeAWord;
    if (work_left -= looks / kLooksLikeAWord; work_left < 0) throw OutOfWork();
  };
  const std::vector<Block> made = blocks_of(columns_of, heights, kept.size(), spend);
  std::vector<Words> next(made.size());
  std::vector<u32> held_in(kept.size(), 0);
  for (Index place = 0; place < std::ssize(made); ++place) {
    const Block& block = made[place];
    spend(1.0 * block.bands.size() * block.columns.size());
    for (const u32 column : block.columns) next[place].columns.push_back(kept.words()[column]);
    for (Index rows = 0; const u32 own : block.bands) {
      const Band& band = bands[own];
      Outlet outlet{place, rows};
      for (const Result& result : band.results) held_in[result.rank] = result.held_in;
      for (const u32 column : block.columns) outlet.registers.push_back(held_in[column]);
      for (const Result& result : band.results) held_in[result.rank] = 0;
      outlet.registers.resize(round_up(std::ssize(block.columns), kStripColumns));
      pass.programs[band.block].outlets.push_back(std::move(outlet));
      require_few_words(rows += heights[own]);
    }
  }
  for_each(std::ssize(made), [&](Index place) {
    std::vector<Word> rows;
    for (const u32 own : made[place].bands)
      for (const Word waiting : blocks_[bands[own].block].columns)
        rows.push_back(handover.join(bands[own].handed, waiting).value_or(kNoWord));
    next[place].rows = std::move(rows);
  });
  blocks_ = std::move(next);
}

}  // namespace gridtally::dense
