#include "engine/dense/compiler.hpp"

#include "base/invariant.hpp"
#include "engine/dense/blocks.hpp"
#include "engine/dense/turns.hpp"
#include "run/snapshot/archive.hpp"

#include <algorithm>

namespace gridtally::dense {
namespace {

// The results of one block that hand over the same bits.
struct Band {
  Index block;
  Word handed;
  std::vector<Result> results;  // ranked by the bits that they keep
};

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

Pass Compiler::next(double most_work) {
  Pass pass{.begin = (*turns_)[pass_], .end = (*turns_)[pass_ + 1], .before = sizes()};
  Ranks first;
  std::vector<std::vector<u32>> rows(blocks_.size());
  for (std::size_t block = 0; block < blocks_.size(); ++block)
    for (const Word word : blocks_[block].rows) rows[block].push_back(first[word]);
  const Tables tables(*automaton_, std::move(first), most_work, pass, *context_);

  pass.programs.resize(blocks_.size());
  std::vector<std::vector<Result>> results;
  for (std::size_t block = 0; block < blocks_.size(); ++block) {
    context_->check();
    results.push_back(tables.write(rows[block], pass.programs[block]));
  }
  transpose(tables.last_words(), results, pass);

  ++pass_;
  terms_ = std::min(terms_ + tables.highest_tally(), Index{automaton_->most_tally} + 1);
  pass.terms = terms_;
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
  Automaton::Turn turn{.waiting = waiting_};
  if (pass.end == automaton_->steps) return turn;
  turn.kept = automaton_->footprints[pass.end - 1].alive & ~waiting_;
  for (Index step = pass.end; step < (*turns_)[pass_ + 2]; ++step)
    turn.kept &= ~automaton_->footprints[step].touched;
  return turn;
}

// What a row keeps becomes a column. What it hands over, with each old column, becomes a row.
void Compiler::transpose(const std::vector<Word>& words,
                         std::span<const std::vector<Result>> results, Pass& pass) {
  const Automaton::Turn turn = turn_after(pass);
  Ranks kept(words.size()), handed;
  std::vector<std::pair<u32, u32>> halves;  // by rank
  halves.reserve(words.size());
  for (const Word word : words) {
    const Automaton::Halves parted = automaton_->split(turn, word);
    halves.emplace_back(kept[parted.kept], handed[parted.handed]);
  }

  std::vector<Band> bands;
  std::vector<Index> band_of(handed.size(), -1);
  for (Index block = 0; block < std::ssize(results); ++block)
    for (const Index first = std::ssize(bands); const auto [rank, held_in] : results[block]) {
      const auto [column, message] = halves[rank];
      if (band_of[message] < first) {
        band_of[message] = std::ssize(bands);
        bands.push_back({block, handed.words()[message]});
      }
      bands[band_of[message]].results.push_back({column, held_in});
    }
  Adjacency columns_of;
  std::vector<Index> heights;
  for (const Band& band : bands) {
    for (const Result& result : band.results) columns_of.targets.push_back(result.rank);
    columns_of.end_vertex();
    heights.push_back(std::ssize(blocks_[band.block].columns));
  }

  std::vector<Words> next;
  std::vector<u32> held_in(kept.size(), 0);
  for (const Block& block : blocks_of(columns_of, heights, kept.size())) {
    context_->check();
    Words made;
    for (const u32 column : block.columns) made.columns.push_back(kept.words()[column]);
    for (const u32 place : block.bands) {
      const Band& band = bands[place];
      Outlet outlet{std::ssize(next), std::ssize(made.rows)};
      for (const Result& result : band.results) held_in[result.rank] = result.held_in;
      for (const u32 column : block.columns) outlet.registers.push_back(held_in[column]);
      for (const Result& result : band.results) held_in[result.rank] = 0;
      outlet.registers.resize(round_up(std::ssize(block.columns), kStripColumns));
      pass.programs[band.block].outlets.push_back(std::move(outlet));
      for (const Word waiting : blocks_[band.block].columns)
        made.rows.push_back(automaton_->join(turn, band.handed, waiting));
      require_few_words(std::ssize(made.rows));
    }
    next.push_back(std::move(made));
  }
  blocks_ = std::move(next);
  waiting_ = turn.kept;
}

}  // namespace gridtally::dense
