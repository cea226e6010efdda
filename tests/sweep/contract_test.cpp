// Rules that break the contract, and layers that break the invariants, are caught.
#include "engine/sweep/checks.hpp"
#include "support.hpp"

namespace gridtally::test {
namespace {

using RuleSteps = std::vector<std::vector<sweep::Move>>;

// Of a rule with two items of one bit.
std::string breach_of(const RuleSteps& steps, const RuleSteps& pruned) {
  const sweep::Rule rule{{1, 1}, 0, std::ssize(steps), [&](Index step, bool prune) {
                           return (prune ? pruned : steps)[step];
                         }};
  Tuning pruning = checked_defaults();
  pruning.sweep.large_frontier = 0;
  const ScopedTuning tuned(pruning);
  Context context({});
  return message_of<std::logic_error>([&] { sweep::Sweep(rule, {}, context).finish(); });
}

std::string breach_of(const RuleSteps& steps) { return breach_of(steps, steps); }

// Of a layer with keys of four bits, and counts of three.
std::string breach_of_layer(const std::vector<u64>& keys_then_counts, Modulus mod) {
  sweep::Layer layer{.count_bits = 3};
  layer.chunks.push_back(layer.new_chunk(std::ssize(keys_then_counts) / 2));
  std::ranges::copy(keys_then_counts, layer.chunks[0].data.get());
  return message_of<std::logic_error>([&] { sweep::check_layer(layer, 4, mod); });
}

}  // namespace

TEST(SweepContract, NamesWhatARuleBreaks) {
  const sweep::Move raise{.adds = {{0, 1}}};
  const sweep::Move lower{.needs = {{0, 1}}, .adds = {{0, -1}}};
  const sweep::Move stranger{.adds = {{2, 1}}};
  const sweep::Move too_large{.needs = {{0, 2}}};
  const sweep::Move twice{.needs = {{0, 0}, {0, 0}}};
  const sweep::Move other{.needs = {{1, 0}}};
  const mpz_class minus_one = -1;
  const sweep::Move negative{.weight = &minus_one};
  EXPECT_EQ(breach_of({{raise}, {lower}}), "");
  EXPECT_EQ(breach_of({{raise}}), "an item's last step brings it back to 0");
  EXPECT_EQ(breach_of({{raise}, {raise}, {lower}}), "a move keeps each item within its bits");
  EXPECT_EQ(breach_of({{stranger}}), "a move names only the rule's items");
  EXPECT_EQ(breach_of({{too_large}}), "a pattern's values fit their items");
  EXPECT_EQ(breach_of({{twice}}), "a pattern names an item only once");
  EXPECT_EQ(breach_of({{negative}}), "no weight is negative");
  EXPECT_EQ(breach_of({{raise}, {lower}}, {{other}, {lower}}),
            "pruning puts no new item on the frontier");
}

TEST(SweepContract, NamesWhatALayerBreaks) {
  EXPECT_EQ(breach_of_layer({1, 15, 7, 7}, {}), "");
  EXPECT_EQ(breach_of_layer({1, 1, 7, 7}, {}), "the keys ascend");
  EXPECT_EQ(breach_of_layer({1, 16, 7, 7}, {}), "a key has only the frontier's bits");
  EXPECT_EQ(breach_of_layer({1, 15, 7, 8}, {}), "a count is within its bound");
  EXPECT_EQ(breach_of_layer({1, 15, 6, 7}, 7), "a count is reduced");
}

}  // namespace gridtally::test
