// Thresholds so low that small cases take the routes of large ones.
#pragma once

#include "arith/random.hpp"
#include "base/tuning.hpp"

namespace gridtally::test {

// The program's thresholds, with the engines' checks on.
inline Tuning checked_defaults() { return {.check_invariants = true}; }

// Lowers each threshold with a chance of so many in four. The thresholds are drawn apart, since a
// low one can hide the route behind another.
inline Tuning lowered_tuning(u64 quarters, u64 seed) {
  Random random(seed);
  const auto lower = [&](auto& threshold, std::initializer_list<int> choices) {
    if (random.below(4) < quarters) threshold = choices.begin()[random.below(choices.size())];
  };
  Tuning low = checked_defaults();
  lower(low.narrow_modulus_bits, {0, 3});
  lower(low.task_cells, {0, 8});

  lower(low.sweep.large_frontier, {0, 0, 3, 20});
  lower(low.sweep.least_key_words, {1, 1, 1, 2, 4, 16});
  lower(low.sweep.least_limbs, {1, 2, 3, 4, 5});
  lower(low.sweep.most_fixed_limbs, {0, 2, 4});
  lower(low.sweep.chunk_states, {1, 3, 40});
  lower(low.sweep.cut_states, {0, 8});
  lower(low.sweep.least_task_keys, {1, 4, 30});
  lower(low.sweep.most_task_keys, {1, 4, 30});
  low.sweep.least_task_keys = std::min(low.sweep.least_task_keys, low.sweep.most_task_keys);
  lower(low.sweep.huge_frontier, {0, 16});
  lower(low.sweep.packed_key_bits, {0, 2, 6, 42});
  lower(low.sweep.packed_sources, {1, 3});
  lower(low.sweep.halved_stretches, {1, 4});
  lower(low.sweep.halved_stretches_per_move, {0, 1});
  lower(low.sweep.freed_bytes, {0});
  lower(low.sweep.scan_block, {1, 2, 5});
  lower(low.sweep.vector_scan_block, {8, 16});
  lower(low.sweep.parted_merge, {0, 8});
  lower(low.sweep.exchange_words, {1, 20});
  lower(low.sweep.least_beams, {1, 2});

  lower(low.eliminate.leaf_area, {1, 2, 6});
  lower(low.eliminate.panel, {1, 2, 5});
  lower(low.eliminate.task_entries, {0, 10});
  lower(low.eliminate.large_node_entries, {0, 10});
  low.eliminate.task_entries =
      std::min(low.eliminate.task_entries, low.eliminate.large_node_entries);
  lower(low.eliminate.front_task_entries, {1, 8});
  lower(low.eliminate.parallel_lines, {0});

  lower(low.profile.inner_bits, {4, 5});
  lower(low.profile.block_bits, {4, 5, 6});
  lower(low.profile.run_bits, {0, 1, 2});
  low.profile.run_bits = std::min(low.profile.run_bits, low.profile.block_bits - 2);

  lower(low.arith.parallel_product_limbs, {0, 4});
  lower(low.arith.parallel_remainder_primes, {0, 4});
  lower(low.arith.remainder_leaf_primes, {1, 2, 3});
  lower(low.arith.large_unit_bytes, {0});
  lower(low.arith.summed_modes, {0, 2});

  lower(low.search.whole_board_cells, {0});
  lower(low.search.window_cells, {1, 2, 5});
  lower(low.search.patchwork_cells, {0});
  lower(low.search.patch_side, {3, 4, 6});
  lower(low.search.remembered_class_bytes, {0, 400});

  lower(low.optimum.first_round_microseconds, {1, 30});
  lower(low.optimum.kept_layer_bytes, {0, 100});
  lower(low.optimum.window_items, {1, 2, 5});
  lower(low.optimum.window_breadth, {1, 4});

  lower(low.enumerate.first_column_handicap, {0, 0, 0, 1'000'000'000});
  lower(low.enumerate.short_lists_handicap, {0, 1'000'000'000});
  lower(low.enumerate.probing, {0});
  lower(low.enumerate.least_words, {1, 2, 4, 8});
  lower(low.enumerate.window_columns, {1, 3});
  lower(low.enumerate.least_tasks, {1, 2, 5});
  lower(low.enumerate.stretch_nodes, {1, 3, 50});
  lower(low.enumerate.round_microseconds, {0});
  lower(low.enumerate.memo_seconds, {0});
  lower(low.enumerate.nodes_a_look, {0, 1});

  lower(low.light.band_cells, {0, 150});
  lower(low.light.strip_words, {1, 2});

  lower(low.lightsout.walsh_block_bits, {5, 6});
  lower(low.lightsout.large_block_cells, {0, 10});
  lower(low.lightsout.task_blocks, {1, 2});
  lower(low.lightsout.single_block_cells, {0, 10});
  lower(low.lightsout.narrow_score_cells, {0});

  lower(low.spray.wide_range, {0, 2});
  lower(low.spray.patience, {0});
  lower(low.spray.lattice_cells, {0, 3});
  lower(low.spray.narrow_range_bits, {0});

  lower(low.akari.few_solutions, {0, 1, 3});
  lower(low.akari.look_ahead_cells, {0});

  lower(low.find.first_share, {1, 50});
  lower(low.find.restart_nodes, {1, 5});
  lower(low.find.skyline_restart_nodes, {1, 5});
  lower(low.find.large_board_cells, {0});
  lower(low.find.head_start, {0, 10});
  lower(low.find.filled_pieces, {0});
  lower(low.find.smallest_window_pieces, {1});
  lower(low.find.largest_window_cells, {0, 12});
  lower(low.find.skyline_piece_cells, {0});
  lower(low.find.work_before_sweep, {1, 5000});

  lower(low.sweep.most_split_marks, {0, 0, 1, 4});
  lower(low.sweep.radix_keys, {1, 3});
  lower(low.sweep.owned_states, {0, 0, 8});
  lower(low.sweep.folded_states, {0});
  lower(low.sweep.probed_states, {0});
  lower(low.sweep.probe_states, {1, 30});
  lower(low.light.surveyed_states, {0});
  lower(low.eliminate.floating_panel, {1, 2, 5});
  lower(low.eliminate.floating_task_rows, {1, 3});
  lower(low.dimer.floating_cells, {0});
  lower(low.dimer.swept_wrap_side, {0});
  lower(low.dimer.least_precision, {0, 0, 1, 2});

  lower(low.planner.first_microseconds, {1});
  lower(low.planner.unnoticed_seconds, {0});
  lower(low.planner.trusted_seconds, {0});
  lower(low.planner.last_seconds, {0});
  lower(low.planner.last_lost_seconds, {0});
  lower(low.planner.first_survey_states, {0});
  lower(low.planner.part_options, {1});

  lower(low.planner.fixed_costs_for_dense, {0});
  lower(low.dense.longest_pass, {1, 2, 3, 5});
  lower(low.dense.columns_like_a_program, {-1, -1, 0, 1000});
  lower(low.dense.cached_bytes, {0});
  lower(low.dense.kept_bytes, {0, 1000});
  return low;
}

}  // namespace gridtally::test
