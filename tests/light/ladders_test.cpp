// Every method of the lamps' ladders is given every set of features. It must give the answer that
// brute force does, or refuse: a method that ignored a feature would answer another question.
#include "feature_trial.hpp"
#include "formats/write.hpp"

#include <bit>
#include <set>

namespace gridtally::test {
namespace {

// Random questions for each set of features. The sets are so few that all of them are tried.
constexpr u64 kQuestionsEach = 12;

// Asks for a method by name, or for the ladder's own choice by an empty one.
using AskByName = std::function<Route(const std::string& method, const Run& run)>;

// Tries one ladder's methods, and notes the routes that checked them.
class CheckedTrial {
 public:
  void put(const AskByName& ask, u64 seed) {
    if (!methods_) methods_.emplace([&](const std::string& method) { ask(method, {}); });
    const ScopedTuning tuned(lowered_tuning(seed % 5, seed));
    // A check asks the same features of the methods that have no name, and of the detours.
    const Run run{.verify = seed % 2 == 0};
    methods_->try_each([&](const std::string& method) {
      const Route route = ask(method, run);
      EXPECT_TRUE(method.empty() || route.method == method) << route.method;
      checks_.insert(route.verified_by);
    });
  }

  void expect_that_each_answered() const {
    if (!methods_) FAIL() << "no question was put";
    methods_->expect_that_each_answered();
  }

  bool was_checked_by(std::string_view route) const {
    return std::ranges::any_of(checks_,
                               [&](const std::string& each) { return each.starts_with(route); });
  }

 private:
  std::optional<MethodTrial> methods_;
  std::set<std::string> checks_;
};

// Calls visit(features, random, seed) for each subset of so many features, several times.
template <class Visit>
void for_each_question(int features, Visit visit) {
  for (u64 seed = 0; seed < kQuestionsEach << features; ++seed) {
    const u64 set = seed / kQuestionsEach;
    SCOPED_TRACE(fmt::format("features {:b}, seed {}", set, seed));
    Random random(seed);
    visit(set, random, seed);
  }
}

// With walls, there is at least one of them, and an open cell.
Board ladder_board(bool walls, Random& random) {
  const Index rows = 1 + random.below(3);
  const Index columns = (walls ? 2 : 1) + random.below(3);
  if (!walls) return Board::rectangle(rows, columns);
  while (true) {
    Board board = Board::random(rows, columns, 0.3, random.next());
    const Index open = std::ssize(open_cells(board));
    if (open > 0 && open < rows * columns) return board;
  }
}

// Small ones, which the answers wrap round, and long ones.
u64 ladder_modulus(bool even, Random& random) {
  constexpr std::array<u64, 4> kOdd{3, 9, 9901, (u64{1} << 61) - 1};
  constexpr std::array<u64, 4> kEven{2, 12, 1024, u64{1} << 62};
  return (even ? kEven : kOdd)[random.below(4)];
}

Modulus ladder_modulus_if(bool wanted, Random& random) {
  if (!wanted) return {};
  const bool even = random.below(2) == 0;
  return ladder_modulus(even, random);
}

struct LampSet {
  u64 lamps;  // a bit for each open cell
  Index lit;
  bool lights_all;
  bool apart;
};

std::vector<LampSet> every_lamp_set(const Board& board) {
  const std::vector<u64> sights = sight_masks(board);
  std::vector<LampSet> sets;
  for (u64 lamps = 0; lamps >> sights.size() == 0; ++lamps) {
    LampSet set{.lamps = lamps, .lit = 0, .apart = true};
    for (std::size_t i = 0; i < sights.size(); ++i) {
      if ((sights[i] & lamps) != 0) ++set.lit;
      if ((lamps >> i & 1) != 0 && std::popcount(sights[i] & lamps) > 1) set.apart = false;
    }
    set.lights_all = set.lit == std::ssize(sights);
    sets.push_back(set);
  }
  return sets;
}

int lamps_beside(Cell wall, const std::vector<Cell>& cells, u64 lamps) {
  int beside = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Index distance =
        std::abs(cells[i].row - wall.row) + std::abs(cells[i].column - wall.column);
    if (distance == 1 && (lamps >> i & 1) != 0) ++beside;
  }
  return beside;
}

}  // namespace

TEST(LightLadders, EverySumIsRightOrRefused) {
  enum : u64 { kWalls = 1, kLamps = 2, kModulus = 4, kEven = 8 };
  CheckedTrial on_boards;
  CheckedTrial on_text;  // which may be streamed without a climb
  for_each_question(4, [&](u64 features, Random& random, u64 seed) {
    const Board board = ladder_board((features & kWalls) != 0, random);
    Modulus mod;
    if ((features & (kModulus | kEven)) != 0) mod = ladder_modulus((features & kEven) != 0, random);
    std::optional<Index> lamps;
    if ((features & kLamps) != 0) lamps = random.below(open_cells(board).size() + 2);
    mpz_class expected = 0;
    for (const LampSet& set : every_lamp_set(board))
      if (!lamps || std::popcount(set.lamps) == *lamps) expected += set.lit;

    const auto ask_of_board = [&](const std::string& method, const gridtally::Run& run) {
      const Count sum = light::sum(board, {mod, method, lamps}, run);
      EXPECT_EQ(sum.value, reduced(expected, mod));
      return sum.route;
    };
    const auto ask_of_text = [&](const std::string& method, const gridtally::Run& run) {
      std::stringstream text;
      write_board(text, board);
      const Count sum = light::sum(Input{text}, {mod, method, lamps}, run);
      EXPECT_EQ(sum.value, reduced(expected, mod));
      return sum.route;
    };
    on_boards.put(ask_of_board, seed);
    on_text.put(ask_of_text, seed);
  });
  on_boards.expect_that_each_answered();
  on_text.expect_that_each_answered();
  EXPECT_TRUE(on_boards.was_checked_by("histogram in another order"));
}

TEST(LightLadders, EveryCountIsRightOrRefused) {
  enum : u64 { kWalls = 1, kApart = 2, kPartial = 4, kByLamps = 8, kModulus = 16 };
  CheckedTrial trial;
  for_each_question(5, [&](u64 features, Random& random, u64 seed) {
    const Board board = ladder_board((features & kWalls) != 0, random);
    light::CountOptions options{.apart = (features & kApart) != 0,
                                .partial = (features & kPartial) != 0,
                                .mod = ladder_modulus_if((features & kModulus) != 0, random)};
    mpz_class total = 0;
    std::map<i64, mpz_class> by_lamps;
    for (const LampSet& set : every_lamp_set(board)) {
      if ((options.apart && !set.apart) || (!options.partial && !set.lights_all)) continue;
      ++total;
      ++by_lamps[std::popcount(set.lamps)];
    }
    for (auto& [lamps, count] : by_lamps) count = reduced(count, options.mod);

    const auto ask = [&](const std::string& method, const gridtally::Run& run) {
      options.method = method;
      if ((features & kByLamps) != 0) {
        const Distribution all = light::count_by_lamps(board, options, run);
        EXPECT_EQ(all.counts, by_lamps);
        return all.route;
      }
      const Count count = light::count(board, options, run);
      EXPECT_EQ(count.value, reduced(total, options.mod));
      return count.route;
    };
    trial.put(ask, seed);
  });
  trial.expect_that_each_answered();
  EXPECT_TRUE(trial.was_checked_by("rows"));
  EXPECT_TRUE(trial.was_checked_by("dense"));
}

TEST(LightLadders, EveryAkariCountIsRightOrRefused) {
  enum : u64 { kPlainWalls = 1, kClues = 2, kModulus = 4 };
  CheckedTrial trial;
  for_each_question(3, [&](u64 features, Random& random, u64 seed) {
    const Board board = ladder_board((features & (kPlainWalls | kClues)) != 0, random);
    const Modulus mod = ladder_modulus_if((features & kModulus) != 0, random);
    const std::vector<Cell> cells = open_cells(board);
    std::vector<LampSet> solutions = every_lamp_set(board);
    std::erase_if(solutions, [](const LampSet& set) { return !set.apart || !set.lights_all; });

    // Most clues are those of one solution, since random ones would seldom leave any.
    const u64 model = solutions[random.below(solutions.size())].lamps;
    akari::Puzzle puzzle(board.rows(), board.columns(), akari::kOpen);
    for (Index i = 0; i < puzzle.size(); ++i) {
      const Cell wall = cell_at(puzzle, i);
      if (board.open(wall.row, wall.column)) continue;
      puzzle[i] = akari::kPlainWall;
      if ((features & kClues) == 0 || ((features & kPlainWalls) != 0 && random.below(2) == 0))
        continue;
      const int clue = random.below(6) == 0 ? random.below(5) : lamps_beside(wall, cells, model);
      puzzle[i] = static_cast<std::int8_t>(clue);
      std::erase_if(solutions, [&](const LampSet& set) {
        return lamps_beside(wall, cells, set.lamps) != clue;
      });
    }

    const auto ask = [&](const std::string& method, const gridtally::Run& run) {
      const Count count = akari::count(puzzle, {mod, method}, run);
      EXPECT_EQ(count.value, reduced(solutions.size(), mod));
      return count.route;
    };
    trial.put(ask, seed);
  });
  trial.expect_that_each_answered();
  EXPECT_TRUE(trial.was_checked_by("rows"));
  EXPECT_TRUE(trial.was_checked_by("sat"));
}

}  // namespace gridtally::test
