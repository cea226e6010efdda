// Challenge cards. Each begins as a random tiling with all of its pieces laid, and the supplies set
// to just those. Pieces are lifted in a random order, and put back if there is then a second
// solution.
#include "family/tile/design/challenges.hpp"

#include "engine/search/search.hpp"
#include "family/tile/design/clue_search.hpp"
#include "family/tile/lower.hpp"
#include "family/tile/symmetry.hpp"
#include "family/tile/tilings.hpp"

namespace gridtally::tile {
namespace {

using Pieces = std::vector<Placement>;
using Supply = decltype(Challenge::supply);

Run without_reports(Run run) {
  run.verify = false;
  run.on_note = {};
  run.on_progress = {};
  run.on_estimate = {};
  return run;
}

void verify_challenge(const Board& board, Options options, Challenge& challenge, const Run& run) {
  for (const Placement& piece : challenge.laid.placements)
    options.given.push_back(challenge.laid.cells(piece));
  const Count tilings = count(board, options, run);
  if (tilings.value != 1)
    fail<VerifyFailed>("a challenge has {} solutions, and not one", tilings.value.get_str());
  challenge.laid.route.verified_by = "counting its solutions";
}

void require_designable(const Options& options) {
  if (!options.given.empty() || options.weights || !options.piece_weights.empty() || options.mod ||
      options.distinct != Group::kNone)
    throw BadInput("a challenge takes no given pieces, weights, modulus or symmetries");
  if (std::ranges::any_of(options.drawn, [](const Piece& own) { return !own.colours.empty(); }))
    throw BadInput("a challenge takes no pieces with colours, since a clue does not show them");
}

// One tiling, as the solution of a challenge.
class CardDraft {
 public:
  CardDraft(const Problem& problem, Options options, const Layout& solution, const Run& run)
      : board_(problem.board), options_(std::move(options)), card_{solution, solution}, run_(run) {
    const auto leaves_choice = [](const Kind& kind) {
      return !kind.is_gap && kind.most != kind.least;
    };
    if (problem.kinds.size() > 1 && std::ranges::any_of(problem.kinds, leaves_choice))
      settle_supplies(problem);
  }

  // Lifts pieces for as long as one solution is left, but not below the fewest. It gives up once
  // more than the most have had to stay.
  void lift_down_to(Index fewest, Index most, Random& random) {
    Pieces& laid = card_.laid.placements;
    random.shuffle(laid);
    // One test will often do in place of one for each piece.
    if (const Pieces few(laid.begin(), laid.begin() + std::min(fewest, std::ssize(laid)));
        has_one_solution(few))
      laid = few;
    for (Index place = std::ssize(laid) - 1; place >= 0 && std::ssize(laid) > fewest; --place) {
      if (most == 0 || std::ssize(laid) - 1 - place > most) break;
      Pieces fewer = laid;
      fewer.erase(fewer.begin() + place);
      if (has_one_solution(fewer)) laid = std::move(fewer);
    }
    std::ranges::sort(laid);
  }

  // All that have these supplies and at most so many clues, as far as they can be had.
  std::vector<Challenge> all_with(Index clues) const {
    constexpr Index kMostSets = 2000;
    Context context(run_);
    try {
      return ClueSearch(board_, options_, context).sets_of(clues, kMostSets);
    } catch (const OverLimit&) {
      context.check();
      return {};
    }
  }

  // Becomes one of those, with further pieces laid up to that number.
  void become(const Challenge& other, Index clues, Random& random) {
    card_.solution.placements = other.solution.placements;
    Pieces& laid = card_.laid.placements = other.laid.placements;
    Pieces rest = other.solution.placements;
    random.shuffle(rest);
    for (const Placement& piece : rest)
      if (std::ssize(laid) < clues && std::ranges::count(laid, piece) == 0) laid.push_back(piece);
    std::ranges::sort(laid);
  }

  // With twins on the same cells, even all its pieces may leave a choice.
  bool is_sound() const {
    return card_.laid.placements.size() < card_.solution.placements.size() ||
           has_one_solution(card_.laid.placements);
  }
  const Challenge& card() const { return card_; }

  Challenge graded(Context& context) && {
    constexpr i64 kMostTries = 10'000'000;
    const cover::Cover cover =
        lower(Problem(board_, with(card_.laid.placements)), {}, context).cover;
    cover::Search search(cover, cover.orders[0], context);
    // A try counts as two nodes: when it is laid, and when it is taken back.
    const std::vector<u32>* const solution = search.next(2 * kMostTries);
    const Index right = solution == nullptr ? 0 : std::ssize(*solution);
    if (solution != nullptr) search.next(2 * kMostTries - search.nodes());
    card_.wrong_tries = std::max<Index>(search.nodes() / 2 - right, 0);
    card_.laid.route = {"search", ""};
    if (context.run().verify) verify_challenge(board_, options_, card_, run_);
    return std::move(card_);
  }

 private:
  void settle_supplies(const Problem& problem) {
    std::vector<Index> used(problem.kinds.size());
    for (const Placement& piece : card_.solution.placements) ++used[problem.kind_of[piece.shape]];
    options_.pieces.clear();
    options_.drawn.clear();
    for (u32 k = 0; k < used.size(); ++k) {
      if (problem.kinds[k].is_gap) continue;
      const auto [cells, colours] = problem.kinds[k].painted(0);
      options_.drawn.push_back({problem.kinds[k].names[0], cells, used[k], used[k], colours});
      if (used[k] > 0) card_.supply.emplace_back(problem.kinds[k].names[0], used[k]);
    }
  }

  Options with(const Pieces& laid) const {
    Options options = options_;
    for (const Placement& piece : laid) options.given.push_back(card_.solution.cells(piece));
    return options;
  }

  bool has_one_solution(const Pieces& laid) const {
    const Stream<Layout> solutions = list(board_, with(laid), run_, 2);
    return solutions() && !solutions();
  }

  const Board& board_;
  Options options_;
  Challenge card_;
  const Run& run_;
};

class CardDealer {
 public:
  CardDealer(const Board& board, u64 seed, const Cards& cards, const Options& options,
             const Run& run)
      : context_(run),
        quiet_(without_reports(run)),
        problem_(board, options),
        options_(options),
        cards_(cards),
        random_(seed) {
    if (problem_.wrap == Wrap::kNone) problem_.distinct = Group::kAll;
    for (const int symmetry : symmetries_of(problem_))
      if (symmetry != 0) symmetries_.emplace_back(problem_, symmetry);
  }

  std::vector<Challenge> deal() {
    constexpr Index kTriesForNewSolutions = 40, kTries = 300;
    context_.admit("search", {kUnknownTime});
    context_.expect(cards_.wanted);
    std::vector<Challenge> all;
    for (Index in_vain = 0; std::ssize(all) < cards_.wanted;) {
      may_repeat_solutions_ = may_repeat_solutions_ || in_vain == kTriesForNewSolutions;
      if (std::optional<Challenge> card = try_card(std::ssize(all), in_vain > 0)) {
        all.push_back(std::move(*card));
        context_.advance(1);
        in_vain = 0;
      } else if (++in_vain == kTries) {
        if (all.empty())
          fail<OverLimit>("no challenge was found with just one solution and {}",
                          cards_.clues ? "that number of clues" : "a piece left to lay");
        fail<OverLimit>("{} of {} different challenges were found; ask for {}", all.size(),
                        cards_.wanted, cards_.clues ? "another number of clues" : "fewer");
      }
    }
    std::ranges::stable_sort(all, {}, [](const Challenge& card) {
      return std::pair(card.wrong_tries,
                       card.solution.placements.size() - card.laid.placements.size());
    });
    return all;
  }

 private:
  std::optional<Challenge> try_card(Index place, bool has_failed) {
    constexpr Index kMostPieces = 200, kLeftInEasiest = 3;
    Options seeded = options_;
    seeded.seed = random_.next();
    const Layout solution =
        has_failed ? other_solution(seeded) : find(problem_.board, seeded, quiet_);
    for (const Placement& piece : solution.placements) met_.push_back(solution.cells(piece));
    const Index pieces = std::ssize(solution.placements);
    if (pieces > kMostPieces) fail<OverLimit>("a challenge is limited to {} pieces", kMostPieces);
    if (cards_.clues.value_or(0) > pieces) return {};
    CardDraft draft(problem_, options_, solution, quiet_);
    if (cards_.clues) {
      if (!lay_exactly(*cards_.clues, draft)) return {};
    } else {
      const Index in_turn = std::max<Index>(pieces - kLeftInEasiest, 0) *
                            (cards_.wanted - 1 - place) / std::max<Index>(cards_.wanted - 1, 1);
      const bool is_short = has_failed && may_repeat_solutions_;
      draft.lift_down_to(is_short ? random_.below(std::max<Index>(pieces, 1)) : in_turn, pieces,
                         random_);
    }
    if (!cards_.clues && std::ssize(draft.card().laid.placements) == pieces) return {};
    const Pieces likeness = least_image(draft.card().solution.placements);
    if ((solutions_.contains(likeness) && !may_repeat_solutions_) || !draft.is_sound() ||
        !dealt_.emplace(draft.card().supply, draft.card().laid.placements).second)
      return {};
    solutions_.insert(likeness);
    return std::move(draft).graded(context_);
  }

  // Another seed alone may lead to the same one, so some pieces of earlier ones are banned.
  Layout other_solution(const Options& seeded) {
    constexpr u64 kMostBans = 16;
    Options banning = seeded;
    for (u64 bans = met_.empty() ? 0 : random_.below(kMostBans); bans > 0; --bans)
      banning.banned.push_back(met_[random_.below(met_.size())]);
    try {
      return find(problem_.board, banning, quiet_);
    } catch (const NoSolution&) {
      return find(problem_.board, seeded, quiet_);
    }
  }

  // So few clues may be too rare to come by chance. They are then sought among all the tilings.
  bool lay_exactly(Index clues, CardDraft& draft) {
    constexpr Index kMissesByChance = 10;
    if (misses_ >= kMissesByChance && clues > 0) {
      const auto [known, is_new] = few_clues_.try_emplace(draft.card().supply);
      if (is_new) known->second = draft.all_with(clues);
      if (const std::vector<Challenge>& all = known->second; !all.empty()) {
        draft.become(all[random_.below(all.size())], clues, random_);
        return std::ssize(draft.card().laid.placements) == clues;
      }
    }
    // With no clue, nothing but the supplies can differ.
    if (clues == 0 && !few_clues_.try_emplace(draft.card().supply).second) return false;
    draft.lift_down_to(clues, clues, random_);
    const bool has_hit = std::ssize(draft.card().laid.placements) == clues;
    misses_ += has_hit ? 0 : 1;
    return has_hit;
  }

  Pieces least_image(const Pieces& tiling) const {
    Pieces least = tiling;
    for (const Symmetry& symmetry : symmetries_) {
      Pieces image;
      for (const Placement& piece : tiling) image.push_back(symmetry(piece));
      std::ranges::sort(image);
      least = std::min(least, image);
    }
    return least;
  }

  Context context_;
  Run quiet_;
  Problem problem_;
  const Options& options_;
  Cards cards_;
  Random random_;
  std::vector<Symmetry> symmetries_;
  std::set<Pieces> solutions_;          // up to those
  std::vector<std::vector<Cell>> met_;  // the pieces of all that were tried
  bool may_repeat_solutions_ = false;
  Index misses_ = 0;  // of the number of clues
  std::map<Supply, std::vector<Challenge>> few_clues_;
  std::set<std::pair<Supply, Pieces>> dealt_;
};

}  // namespace

std::string_view level_of(const Challenge& challenge) {
  const Index tries = challenge.wrong_tries;
  return tries < 3 ? "easy" : tries < 30 ? "medium" : tries < 300 ? "hard" : "expert";
}

Challenge clues(const Board& board, const Options& options, const Run& run) {
  require_designable(options);
  Context context(run);
  ClueSearch search(board, options, context);
  for (Index size = 0; size <= search.most_pieces(); ++size)
    for (Challenge& found : search.sets_of(size, 1)) {
      if (run.verify) verify_challenge(board, options, found, without_reports(run));
      return std::move(found);
    }
  throw NoSolution(
      "no pieces leave just one tiling: each lies within another, or on the same cells");
}

std::vector<Challenge> generate(const Board& board, u64 seed, const Cards& cards,
                                const Options& options, const Run& run) {
  require_designable(options);
  if (cards.wanted < 0 || cards.clues.value_or(0) < 0)
    throw BadInput("a number of challenges or of clues is negative");
  return CardDealer(board, seed, cards, options, run).deal();
}

}  // namespace gridtally::tile
