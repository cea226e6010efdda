// The table of the methods that draw placements, each with the same chance.
#include "engine/sweep/cover/paths.hpp"
#include "family/light/sum.hpp"
#include "family/light/task.hpp"

namespace gridtally::light {
namespace {

// The further lamps of one placement.
using Draw = std::function<std::vector<Cell>(Random&)>;
using DrawOffer = std::optional<Offer<Draw>>;

constexpr double kSecondsToDrawACell = 3e-8, kBytesToDrawACell = 40;

[[noreturn]] void report_none(const std::string& reason = {}) {
  throw NoSolution("there is no such placement" + (reason.empty() ? "" : ": " + reason));
}

cover::Range further_lamps(const Counting& question) {
  const std::optional<cover::Range> lamps = question.further_lamps();
  if (!lamps) report_none("the board cannot have that number of lamps");
  return *lamps;
}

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

// A number of lamps by its count, and then as many rows and as many columns, paired at random.
Draw rooks_apart(const Counting& question, Context& context) {
  Counting by_lamps = question;
  by_lamps.by_lamps = true;
  const Tally tally = Climb(count_ladder(), by_lamps, "formula", context).answer();
  mpz_class total = 0;
  for (const auto& line : tally) total += line.second;
  if (total == 0) report_none();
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

// Any set of so many cells, or of any number.
Draw any_lamps(std::vector<Cell> cells, std::optional<Index> lamps) {
  return [cells = std::move(cells), lamps](Random& random) {
    std::vector<Cell> chosen = cells;
    if (!lamps) {
      std::erase_if(chosen, [&](Cell /*cell*/) { return random.next() % 2 == 0; });
      return chosen;
    }
    random.shuffle(chosen);
    chosen.resize(*lamps);
    return chosen;
  };
}

Draw by_formula(const Counting& question, Context& context) {
  if (!question.is_free() && !question.is_single()) return rooks_apart(question, context);
  if (question.is_single() && tally_by_formula(question, context).empty()) report_none();
  const std::vector<Cell> cells = cells_without_lamps(question, context);
  if (question.is_single())
    return any_lamps(cells, question.keep() == sweep::Keep::kMost ? std::ssize(cells) : 0);
  if (question.options.lamps) return any_lamps(cells, further_lamps(question).least);
  return any_lamps(cells, {});
}

DrawOffer offer_draws_by_formula(const Counting& question, Context& context) {
  if (!question.options.apart && !question.is_free() && !question.is_single()) return {};
  return Offer<Draw>{
      {kSecondsToDrawACell * area(question.board), kBytesToDrawACell * area(question.board)},
      [&] { return by_formula(question, context); }};
}

// Tosses a coin for each cell, until all are lit. To be lit makes other cells no less likely to be
// (Harris's inequality), so a try succeeds at least as often as if the cells were independent.
DrawOffer offer_rejection(const Counting& question, Context& context) {
  const Cost once =
      cost_of_marks_reached(question.board, question.manner.stencil, question.manner.wrap)
          .then({kSecondsToDrawACell * area(question.board),
                 kBytesToDrawACell * area(question.board)});
  context.require("rejection", once);
  double tries = 1;
  for (const ReachClass& group : census_of(question.board, question.manner, false, context).dark) {
    if (group.reach == 0) return {};
    tries *= std::pow(1 - std::exp2(-group.reach.get_d()), -group.cells.get_d());
  }
  // One sweep serves all the samples that are drawn, and these tries are made for each.
  constexpr double kUsualSamples = 10;
  const auto work = [&]() -> Draw {
    return [&, toss = any_lamps(cells_without_lamps(question, context), {}),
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

// A sweep that is to be kept whole.
struct Part {
  cover::Cover cover;
  cover::Order order;
  std::vector<Cell> sites;
};

Draw walking(std::vector<Part> parts, sweep::Keep keep, Context& context) {
  using Walk = std::pair<std::shared_ptr<const cover::Paths>, std::vector<Cell>>;
  std::vector<Walk> walks;
  for (Part& part : parts) {
    walks.emplace_back(std::make_shared<const cover::Paths>(std::move(part.cover), part.order,
                                                            cover::Pruning{.keep = keep}, context),
                       std::move(part.sites));
    if (walks.back().first->total_weight() == 0) report_none();
  }
  return [walks = std::move(walks)](Random& random) {
    std::vector<Cell> lamps;
    for (const auto& [paths, sites] : walks)
      for (const u32 site : paths->sample(random)) lamps.push_back(sites[site]);
    return lamps;
  };
}

Cost add_part(cover::Task task, std::vector<Cell> sites, std::vector<Part>& parts,
              Context& context) {
  task.goal = cover::Goal::kSample;
  task.method = cover::kBySweep;
  const cover::Plan plan = cover::plan(task, context);
  parts.push_back({std::move(task.cover), plan.order, std::move(sites)});
  return plan.cost;
}

Cost add_segments(const Counting& question, std::vector<Part>& parts, Context& context) {
  const Lighting lighting =
      lighting_of(question.board, question.manner, question.options.apart, context);
  if (lighting.has_clash) report_none("the lamps on the board light each other");
  std::vector<Cell> sites;
  for (const Site& site : lighting.sites) sites.push_back(site.cell);
  return add_part(task_for(lighting, question), std::move(sites), parts, context);
}

// A number of lamps ties the parts together.
Cost add_networks(const Counting& question, cover::Range lamps, std::vector<Part>& parts,
                  Context& context) {
  const CountOptions& options = question.options;
  const Network whole =
      network_of(question.board, question.manner, options.apart, options.partial, context);
  if (!whole.obstacle.empty()) report_none(whole.obstacle);
  Cost all;
  for (Network& network : options.lamps ? std::vector{whole} : parts_of(whole)) {
    cover::Task task = task_for(network, question, lamps, context);
    if (question.is_tallied()) task.cover.supplies[0].range = lamps;
    const Cost cost = add_part(std::move(task), std::move(network.sites), parts, context);
    all = {all.seconds + cost.seconds, all.bytes + cost.bytes, std::max(all.slack, cost.slack)};
  }
  return all;
}

DrawOffer offer_paths(const Counting& question, Context& context) {
  const cover::Range lamps = further_lamps(question);
  const auto parts = std::make_shared<std::vector<Part>>();
  const Cost cost = has_segments(question.manner) ? add_segments(question, *parts, context)
                                                  : add_networks(question, lamps, *parts, context);
  return Offer<Draw>{cost,
                     [&, parts] { return walking(std::move(*parts), question.keep(), context); }};
}

const Ladder<Counting, Draw>& sample_ladder() {
  static const Ladder<Counting, Draw> ladder{
      .methods =
          {{{"formula", {kApart, kPartial, kLamps, kExtreme, kExact}}, offer_draws_by_formula},
           {{"rejection", {kWalls, kReach, kWrap, kTotal, kGiven, kExact}}, offer_rejection},
           {{"sweep",
             {kWalls, kReach, kWrap, kTotal, kGiven, kApart, kPartial, kLamps, kExtreme, kExact}},
            offer_paths,
            least_sweep_seconds}},
      .features_of = features_of_count,
      .help = [](const Counting& /*question*/) { return "a narrower board would help"; }};
  return ladder;
}

// The draw refers to the climb's question and to the context, so they live together.
class Sampler {
 public:
  Sampler(const Counting& question, u64 seed, const Run& run)
      : question_(question),
        seed_(seed),
        context_(run),
        climb_(sample_ladder(), question, question.options.method, context_),
        draw_(climb_.answer()),
        cells_(cells_of(question.board, context_)) {}

  Placement next() {
    Random random(seed_, drawn_++);
    std::vector<Cell> lamps = draw_(random);
    lamps.insert(lamps.end(), question_.manner.given.begin(), question_.manner.given.end());
    std::ranges::sort(lamps);
    const CountOptions& options = question_.options;
    const Index number = std::ssize(lamps);
    require_placement(cells_, lamps, question_.manner, options.apart, options.partial, context_);
    if (options.lamps.value_or(number) != number)
      throw VerifyFailed("the placement has another number of lamps");
    const Route route{std::string(climb_.method()),
                      context_.run().verify ? "following the light" : ""};
    return {number, number, std::move(lamps), route};
  }

 private:
  Counting question_;
  u64 seed_;
  u64 drawn_ = 0;
  Context context_;
  Climb<Counting, Draw> climb_;
  Draw draw_;
  Cells cells_;
};

}  // namespace

Stream<Placement> sample(const Scene& scene, std::uint64_t seed, const CountOptions& options,
                         const Run& run) {
  require_valid(options);
  if (options.mod) throw BadInput("a sample takes no modulus");
  Counting question{.board = scene.board, .options = options, .manner = manner_of(scene)};
  if (options.partial) question.manner.total = false;
  const auto sampler = std::make_shared<Sampler>(question, seed, run);
  return [sampler]() -> std::optional<Placement> { return sampler->next(); };
}

}  // namespace gridtally::light
