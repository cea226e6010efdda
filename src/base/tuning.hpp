// Every size at which the code changes its method. No count depends on any of them.
//
// The program always runs with the defaults. Brute force cannot reach most of them, so the tests
// lower them, and a board of a dozen cells then takes the routes that only large ones would. A new
// threshold belongs here and in tests/any_tuning.hpp. Read it once, outside any hot loop.
#pragma once

#include "base/base.hpp"

namespace gridtally {

struct Tuning {
  // Whether the engines check their callers' contracts and their own invariants as they go. A
  // breach throws std::logic_error.
  bool check_invariants = false;

  // A modulus of up to so many bits is worked in 32-bit lanes. At most 31, so that a sum fits.
  int narrow_modulus_bits = 31;
  // Cells to a task of a plain loop over a grid, so that the task is worth starting.
  Index task_cells = 1 << 16;

  struct Sweep {
    // From so many states, pruning saves more than it costs to compile.
    Index large_frontier = 2000;
    // Keys and counts are as short as they can be. More words take the code for wider ones.
    int least_key_words = 1;
    int least_limbs = 1;
    // Longer counts are summed by GMP, whose call then costs less than the sum. At most 4.
    int most_fixed_limbs = 4;
    // States that are allocated and freed together. At most 2^kChunkBits.
    Index chunk_states = 1 << 13;
    // Fewer states are stepped as one task, since sampling them would cost more than it saves.
    Index cut_states = 1024;
    // New keys to a task: enough to be worth starting, and few enough to stay in the cache.
    Index least_task_keys = 2048;
    Index most_task_keys = 8192;
    // From so many states a task may be twice as large, since each has more chunks to search.
    Index huge_frontier = 1 << 20;
    // A candidate packs into one word if its task's keys span so many bits, and come from so many
    // stretches of chunks. At most what kSourceBits leaves for each.
    int packed_key_bits = 42;
    Index packed_sources = 512;
    // A task that does not pack is halved if it scans more stretches than both of these allow.
    Index halved_stretches = 64;
    Index halved_stretches_per_move = 4;
    // A larger input is freed as it is used up. For a smaller one, the bookkeeping does not pay.
    double freed_bytes = 16 << 20;
    // Keys that one test of their common top bits may pass over. The second is for the vector
    // scan, and is a multiple of 8.
    Index scan_block = 64;
    Index vector_scan_block = 128;
    // A shorter merge is made in one part, since finding the parts takes binary searches.
    Index parted_merge = 64;
    // An option that meets more marks whose values do not matter forgets them, and is not split
    // into a move for each way in which they stand.
    Index most_split_marks = 2;
    // A shorter run is sorted by comparisons, which need no tally. At least 1.
    Index radix_keys = 128;
    // Words that a rank sends in one round, which bounds the memory of the messages.
    Index exchange_words = 1 << 19;
    // From so many states on a rank, it pays to look for owners that will last for several steps.
    Index owned_states = 20'000;
    // From so many states in all, as cover::load_of guesses them, a symmetric board is folded. From
    // the second, diagonals are tried on a smaller board that has as many states as the third.
    double folded_states = 1e5, probed_states = 3e7, probe_states = 1e5;
    // Beam searches for an order that are tried even where the sweep costs less than they do.
    int least_beams = 0;
  } sweep;

  // All but the last two are part of the checkpoint format.
  struct Dense {
    // Steps, from 1 to 255. Half a row of any board that fits in memory has fewer.
    Index longest_pass = 64;
    // Writing a block's program takes as long as running it on so many columns. If this is
    // negative, no blocks are merged.
    Index columns_like_a_program = 48;
    // A larger layer is written past the caches, which saves reading what it replaces.
    double cached_bytes = 12 << 20;
    // Programs are kept from one prime to the next while they take less.
    double kept_bytes = 512 << 20;
  } dense;

  struct Eliminate {
    // A box of so many cells is one dense front. In smaller ones, assembly outweighs arithmetic.
    Index leaf_area = 40;
    // Pivots that are subtracted at once, which is as many products as a 64-bit sum holds.
    Index panel = 16;
    // A subtree of fewer entries is one task, so that a task is worth starting.
    Index task_entries = 1 << 12;
    // A checkpoint may be saved after a node of so many entries. Smaller ones are quick to redo.
    // At least task_entries, since a task does not look for saved fronts inside itself.
    Index large_node_entries = 1 << 19;
    // Entries to a task of a front's update, at least 1. From four such tasks, threads share it.
    Index front_task_entries = 1 << 15;
    // From so many rows, measuring the columns beside them is worth a second thread.
    Index parallel_lines = 1 << 14;
    // In floating point: the rows that are exchanged before the others are brought up to date, and
    // the rows of a product to a task.
    Index floating_panel = 24;
    Index floating_task_rows = 128;
  } eliminate;

  struct Dimer {
    // From so many cells, floating point is worth its check. A smaller board is done exactly at
    // once.
    double floating_cells = 1000;
    // A wrap with a side up to this is sampled by the sweep.
    Index swept_wrap_side = 8;
    // The precisions below this one are passed over: 1 for pairs of doubles, and 2 for exact
    // numbers.
    int least_precision = 0;
  } dimer;

  // Sizes of blocks, as powers of two. A block holds a vector, so the first two are at least 4.
  struct Profile {
    int inner_bits = 12;  // the first-level cache
    int block_bits = 16;  // the second-level cache; at most 16
    int run_bits = 6;     // the shortest run worth gathering; at most block_bits - 2
  } profile;

  struct Arith {
    // The halves of a product, or of a tree of remainders, are worth a thread each from here.
    Index parallel_product_limbs = 1024;
    Index parallel_remainder_primes = 512;
    // So many primes are combined one by one, which is quicker than a tree of tiny numbers.
    Index remainder_leaf_primes = 16;
    // The work for one prime keeps all threads busy by itself if it needs more memory than this.
    double large_unit_bytes = 32 << 20;
    // With more modes, a closed form's size is bounded roughly, since summing them would be slow.
    Index summed_modes = 1 << 20;
  } arith;

  struct Search {
    // On a board of more cells, only a window just ahead is weighed, or the lists of options would
    // be as long as the board.
    Index whole_board_cells = 400;
    Index window_cells = 48;
    // A rectangle of so many cells is first cut into blocks with sides short enough to search.
    Index patchwork_cells = 200;
    Index patch_side = 24;
    // Listing up to symmetry remembers the classes that it has begun, while they take no more.
    double remembered_class_bytes = 64 << 20;
  } search;

  // Work is counted in units of about five nanoseconds.
  struct Find {
    // The work of each racer in the first round, at least 1. An easy problem needs no more.
    i64 first_share = 1 << 16;
    // The nodes of the shortest run of a search that restarts, at least 1: of a cover, and of a
    // skyline.
    i64 restart_nodes = 500;
    i64 skyline_restart_nodes = 20'000;
    // From so many cells, a fill is tried before the placements are listed.
    double large_board_cells = 400;
    // Its work until then, for each cell and shape.
    double head_start = 1000;
    // A board for fewer pieces, all of them limited, is too small for a fill to help.
    Index filled_pieces = 40;
    // A smaller window seldom has another tiling, and a larger one is too hard to search.
    Index smallest_window_pieces = 3;
    Index largest_window_cells = 400;
    // With a piece of so many cells, a skyline's nodes are far cheaper than a cover's.
    Index skyline_piece_cells = 12;
    // A race that has done so much is worth the pricing of a sweep. At least 1.
    double work_before_sweep = 1e8;
  } find;

  struct Optimum {
    // The modelled time of an engine's first turn. A shorter one would be mostly setting up.
    double first_round_microseconds = 2000;
    // A sweep keeps all its layers while they take less, and so need not make them twice.
    double kept_layer_bytes = 32 << 20;
    // The first windows that are repaired: a few pieces across, and swept in about a millisecond.
    Index window_items = 41;
    Index window_breadth = 200;
  } optimum;

  struct Enumerate {
    // What a second of the first-column manner counts as, beside one of the fewest options.
    double first_column_handicap = 1;
    // Likewise for short lists, which have no memo. They are not probed for a search of a moment.
    double short_lists_handicap = 1.5;
    // The share of the usual dives that are made before a manner is chosen.
    double probing = 1;
    // A position is as short as it can be. More words take the code for longer ones.
    Index least_words = 1;
    // The column with fewest options is sought among so many, so that a node's time is bounded.
    Index window_columns = 4096;
    // Enough for the threads even if the probes have missed most of the tree. From 1 to 4096.
    Index least_tasks = 64;
    // Nodes between looks at the clock, and the time between points at which a count can save.
    i64 stretch_nodes = 1 << 14;
    i64 round_microseconds = 50'000;
    // A shorter search does not earn back the time that it takes to get a memo's pages.
    double memo_seconds = 0.1;
    // A look in the memo takes as long as so many nodes.
    i64 nodes_a_look = 12;
  } enumerate;

  struct Light {
    // A sweep that may take more states is worth trials of its courses, of a few milliseconds.
    double surveyed_states = 3e6;
    // Cells to a band of rows, so that it stays in the second-level cache.
    Index band_cells = 1 << 19;
    // Words of columns whose sums stay in the first-level cache. At most 12.
    Index strip_words = 12;
  } light;

  struct LightsOut {
    // A block of 2^bits scores stays in the first-level cache. From 5 to 14.
    int walsh_block_bits = 14;
    // From so many cells, filling a block outweighs its transform, so it is four times as large.
    Index large_block_cells = 2500;
    // Blocks to a task, a power of two. From so many cells, one block is long enough.
    Index task_blocks = 256;
    Index single_block_cells = 1 << 16;
    // The scores of so many cells fit 16 bits, which doubles the lanes.
    Index narrow_score_cells = INT16_MAX;
  } lightsout;

  struct Spray {
    // From so many values on, trying each for a strength is a poor plan.
    i64 wide_range = 32;
    // The share of its usual work that the search does before it hands a field to a solver.
    double patience = 1;
    // A part with fewer cells is searched sooner than its lattice is reduced.
    Index lattice_cells = 12;
    // A range of fewer bits is far enough below a 30-bit prime for lattice reduction.
    int narrow_range_bits = 10;
  } spray;

  // The budgets of the planner's trials. Times are modelled, on one thread.
  struct Planner {
    // Of the first round. At least 1.
    double first_microseconds = 2000;
    // A sweep that may take no longer has no rival, since setting one up could take as long.
    double unnoticed_seconds = 0.03;
    // The sorted sweep has the dense one for a rival if it may take so many times its fixed cost.
    double fixed_costs_for_dense = 20;
    // A search that is predicted to be shorter is tried before it is trusted.
    double trusted_seconds = 0.1;
    // Of the last round, and of the last whose work will be lost, as it is to a checkpoint.
    double last_seconds = 40, last_lost_seconds = 2.5;
    // The states that a smaller board may always take.
    double first_survey_states = 2e4;
    // A part of a cover with fewer options is not worth a plan of its own.
    Index part_options = 32;
  } planner;

  struct Akari {
    // Most puzzles have so few solutions that listing them is quicker than a sweep.
    Index few_solutions = 200;
    // Looking ahead is quadratic on a large open board, and spares a SAT solver little there.
    Index look_ahead_cells = 20'000;
  } akari;
};

namespace detail {
inline constinit Tuning current_tuning;
}

inline const Tuning& tuning() { return detail::current_tuning; }

// For tests: sets the tuning of the whole process while it lives. No work may be under way, and no
// stream open, when it is made or destroyed.
class ScopedTuning {
 public:
  explicit ScopedTuning(const Tuning& wanted)
      : before_(std::exchange(detail::current_tuning, wanted)) {}
  ~ScopedTuning() { detail::current_tuning = before_; }
  ScopedTuning(const ScopedTuning&) = delete;
  ScopedTuning& operator=(const ScopedTuning&) = delete;

 private:
  Tuning before_;
};

inline bool fits_narrow_words(u64 modulus) { return modulus >> tuning().narrow_modulus_bits == 0; }

}  // namespace gridtally
