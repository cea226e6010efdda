#include "family/light/draw.hpp"

#include "arith/modular.hpp"
#include "family/light/sum.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace gridtally::light {
namespace {

constexpr double kSecondsToDrawACell = 3e-8, kBytesToDrawACell = 40;

std::vector<Cell> cells_without_lamps(const Counting& question, Context& context) {
  const Cells cells = cells_of(question.board, context);
  const Cells given = marked(cells, question.manner.given);
  std::vector<Cell> left;
  for (Index i = 0; i < cells.size(); ++i)
    if (cells[i] > given[i]) left.push_back(cell_at(cells, i));
  return left;
}

// So many of the first numbers, in a random order.
std::vector<Index> any_of_first(Index numbers, Index wanted, Random& random) {
  std::vector<Index> all(numbers);
  std::iota(all.begin(), all.end(), 0);
  random.shuffle(all);
  all.resize(wanted);
  return all;
}

// A number of lamps by its total weight, and then as many rows and as many columns, paired at
// random.
Draw rooks_apart(const Counting& question, Context& context) {
  Counting by_lamps = question;
  by_lamps.by_lamps = true;
  Tally tally = Climb(count_ladder(), by_lamps, "formula", context).answer();
  const mpq_class weight = question.weight();
  mpz_class total = 0;
  for (auto& [lamps, ways] : tally) {
    ways *= power_of(weight.get_num(), lamps, {}) *
            power_of(weight.get_den(), tally.rbegin()->first - lamps, {});
    total += ways;
  }
  if (total == 0) return {};
  return [tally, total, board = question.board](Random& random) {
    auto line = tally.begin();
    for (mpz_class rank = random.below(total); rank >= line->second; ++line) rank -= line->second;
    const std::vector<Index> rows = any_of_first(board.rows(), line->first, random);
    const std::vector<Index> columns = any_of_first(board.columns(), line->first, random);
    std::vector<Cell> lamps;
    for (Index i = 0; i < line->first; ++i) lamps.push_back({rows[i], columns[i]});
    return lamps;
  };
}

// A lamp anywhere in each line of the longer way. On a square, either way will do, and a placement
// that both ways give is taken half as often.
Draw fewest_rooks(const Board& board) {
  return [rows = board.rows(), columns = board.columns()](Random& random) {
    const Index lines = std::min(rows, columns), length = std::max(rows, columns);
    while (true) {
      const bool is_by_rows = rows == columns ? random.below(2) == 0 : rows < columns;
      std::vector<Cell> lamps;
      std::set<Index> crossed;
      for (Index line = 0; line < lines; ++line) {
        const Index place = random.between(0, length - 1);
        crossed.insert(place);
        lamps.push_back(is_by_rows ? Cell{line, place} : Cell{place, line});
      }
      if (std::ssize(crossed) < length || random.below(2) == 0) return lamps;
    }
  };
}

// With the chance W / (1 + W).
bool has_lamp(const mpq_class& weight, Random& random) {
  if (weight == 1) return random.next() % 2 != 0;
  return random.below(mpz_class(weight.get_num() + weight.get_den())) < weight.get_num();
}

// Any set of so many cells, or of any number.
Draw any_lamps(std::vector<Cell> cells, std::optional<Index> lamps, const mpq_class& weight = 1) {
  return [cells = std::move(cells), lamps, weight](Random& random) {
    std::vector<Cell> chosen = cells;
    if (!lamps) {
      std::erase_if(chosen, [&](Cell /*cell*/) { return !has_lamp(weight, random); });
      return chosen;
    }
    random.shuffle(chosen);
    chosen.resize(*lamps);
    return chosen;
  };
}

Draw by_formula(const Counting& question, Context& context) {
  const std::optional<cover::Range> lamps = question.further_lamps();
  if (!lamps) return {};
  if (!question.is_free() && !question.is_single())
    return question.options.apart ? rooks_apart(question, context) : fewest_rooks(question.board);
  if (question.is_single() && tally_by_formula(question, context).empty()) return {};
  const std::vector<Cell> cells = cells_without_lamps(question, context);
  if (question.is_single())
    return any_lamps(cells, question.keep() == sweep::Keep::kMost ? std::ssize(cells) : 0);
  if (question.options.lamps) return any_lamps(cells, lamps->least);
  return any_lamps(cells, {}, question.weight());
}

}  // namespace

std::optional<Offer<Draw>> offer_draws_by_formula(const Counting& question, Context& context) {
  if (!question.options.apart && !question.is_free() && question.keep() == sweep::Keep::kAll)
    return {};
  return Offer<Draw>{
      {kSecondsToDrawACell * area(question.board), kBytesToDrawACell * area(question.board)},
      [&] { return by_formula(question, context); }};
}

// Tosses a coin for each cell, until all are lit. To be lit makes other cells no less likely to be
// (Harris's inequality), so a try succeeds at least as often as if the cells were independent.
std::optional<Offer<Draw>> offer_rejection(const Counting& question, Context& context) {
  const Cost once =
      cost_of_marks_reached(question.board, question.manner.stencil, question.manner.wrap)
          .then({kSecondsToDrawACell * area(question.board),
                 kBytesToDrawACell * area(question.board)});
  context.require("rejection", once);
  const double bare = 1 / (1 + question.weight().get_d());
  double tries = 1;
  for (const ReachClass& group : census_of(question.board, question.manner, false, context).dark) {
    if (group.reach == 0) return {};
    tries *= std::pow(1 - std::pow(bare, group.reach.get_d()), -group.cells.get_d());
  }
  // One sweep serves all the samples that are drawn, and these tries are made for each.
  constexpr double kUsualSamples = 10;
  const auto work = [&]() -> Draw {
    return [&, toss = any_lamps(cells_without_lamps(question, context), {}, question.weight()),
            cells = cells_of(question.board, context)](Random& random) {
      while (true) {
        context.check();
        std::vector<Cell> lamps = toss(random), all = lamps;
        all.insert(all.end(), question.manner.given.begin(), question.manner.given.end());
        if (inspect(cells, all, question.manner, context).dark.empty()) return lamps;
      }
    };
  };
  return Offer<Draw>{once.times(kUsualSamples * std::min(tries, 1e100)), work};
}

}  // namespace gridtally::light
