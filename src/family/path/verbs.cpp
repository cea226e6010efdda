// Each verb lowers the maze, asks solve/automata.hpp, and checks what comes back.
#include "family/path/verbs.hpp"

#include "family/chances.hpp"
#include "family/path/check.hpp"
#include "family/path/lower.hpp"
#include "family/path/obstacle.hpp"
#include "family/path/search.hpp"
#include "lattice/stencil.hpp"
#include "run/snapshot/archive.hpp"
#include "solve/logarithm.hpp"

#include <algorithm>

namespace gridtally::path {
namespace {

using automata::Lowering;
using automata::Solution;

std::vector<Place> places_of(const Maze& maze) {
  std::vector<Place> places = maze.via;
  for (const std::optional<Place>& end : {maze.start, maze.end})
    if (end) places.push_back(*end);
  return places;
}

class Asked {
 public:
  Asked(Maze maze, Options options, const Run& run)
      : context(run), maze_(std::move(maze)), options_(std::move(options)) {
    require_sound(maze_, options_);
    options_.length_weight.canonicalize();
    options_.loop_weight.canonicalize();
  }

  // It is made when it is first wanted, since a long strip needs none.
  const std::shared_ptr<const Graph>& graph() {
    if (!graph_) graph_ = std::make_shared<const Graph>(maze_, options_, context);
    return graph_;
  }

  // This must outlive it. `split` is what a split count goes by.
  automata::Question question(Tallied split = Tallied::kNothing) {
    automata::Question question{.method = options_.method, .mod = options_.mod};
    question.lower = [this, split](const Lowering& lowering) {
      return lower(graph(), options_,
                   lowering.tallied == Lowering::kValue ? Tallied::kScores : split,
                   {lowering.detour, lowering.symmetry}, context);
    };
    question.obstacle = [this] { return has_weight() ? obstacle(*graph()) : "every one weighs 0"; };
    question.guess = [this](double seconds) {
      std::optional<Solution> found = options_.seed ? std::nullopt : shortest_by(lengths());
      return found ? found : guess(*graph(), options_.seed.value_or(0), seconds, context);
    };
    if (options_.distinct == Group::kNone) return question;
    question.symmetries = std::max<Index>(std::ssize(graph()->symmetries), 1);
    question.is_least = [this](const Solution& solution) { return is_least(solution); };
    return question;
  }

  automata::Question question_to_count(Tallied split) {
    context.open_checkpoint([&](Writer& out) { identify_count(split, out); });
    automata::Question asked = question(split);
    if (has_its_cells(maze_)) add_strip(asked, maze_.board, counter_of(maze_, options_), context);
    return asked;
  }

  Found checked(const Solution& solution, Route route) {
    Found found{graph()->paths_of(solution), value_of(solution), std::move(route)};
    if (!faults_in(found.paths, *graph()).empty())
      throw VerifyFailed("what was found is no answer");
    return found;
  }
  // Where the definition is all that there is to check.
  Found checked(const Routed<Solution>& routed) {
    Found found = checked(routed.result, routed.route);
    if (context.run().verify) found.route.verified_by = "its definition";
    return found;
  }

  Found best(sweep::Keep keep) {
    require_scores();
    const automata::Question asked = question();
    if (asked.method.empty() && asked.symmetries == 1 && !asked.mod && !context.run().verify &&
        asked.obstacle().empty())
      if (const std::optional<Routed<Solution>> found = best_without_a_sweep(keep))
        return checked(found->result, found->route);
    const auto value = [this](const Solution& solution) { return value_of(solution); };
    const auto [solution, route] = automata::optimum(asked, keep, value, context);
    return checked(solution, route);
  }

  Context context;

 private:
  bool has_weight() const { return options_.length_weight != 0 && options_.loop_weight != 0; }

  std::vector<i64> lengths() { return std::vector<i64>(graph()->size(), 1); }
  std::optional<Solution> shortest_by(const std::vector<i64>& costs) {
    return shortest(*graph(), costs, context);
  }

  i64 score_of(u32 vertex) {
    const Cell cell = graph()->cells[vertex];
    return options_.scores ? (*options_.scores)(cell.row, cell.column) : 1;
  }
  i64 value_of(const Solution& solution) {
    i64 sum = 0;
    for (const u32 choice : solution) sum += choice < graph()->size() ? score_of(choice) : 0;
    return sum;
  }

  void require_scores() {
    constexpr i64 kLargest = 1'000'000'000'000;  // so that the sum of any board's fits
    if (!options_.scores) return;
    const Numbers& scores = *options_.scores;
    if (scores.rows() != maze_.board.rows() || scores.columns() != maze_.board.columns())
      fail<BadInput>("the scores have {} rows and {} columns, and the board has {} and {}",
                     scores.rows(), scores.columns(), maze_.board.rows(), maze_.board.columns());
    for (Index i = 0; i < scores.size(); ++i)
      if (const Cell cell = cell_at(scores, i); maze_.board.open(cell.row, cell.column) &&
                                                (scores[i] < -kLargest || scores[i] > kLargest))
        fail<BadInput>("the scores need a number from -10^12 to 10^12 at {}",
                       describe(cell, maze_.board));
  }

  // A shortest path; or any answer, if all have one value; or one whose length nothing can beat.
  std::optional<Routed<Solution>> best_without_a_sweep(sweep::Keep keep) {
    std::vector<i64> costs(graph()->size());
    for (u32 vertex = 0; vertex < costs.size(); ++vertex)
      costs[vertex] = keep == sweep::Keep::kLeast ? score_of(vertex) : -score_of(vertex);
    if (std::optional<Solution> found = shortest_by(costs))
      return Routed<Solution>{std::move(*found), {"dijkstra", ""}};
    if (options_.all_cells || (options_.length && !options_.scores))
      return automata::find(question(), {}, context);
    if (options_.length || (options_.scores && std::ranges::max(costs) > 0)) return {};
    if (std::optional<Solution> found =
            of_extreme_length(options_.scores || keep == sweep::Keep::kMost))
      return Routed<Solution>{std::move(*found), {"search", ""}};
    return {};
  }

  // The first length to which there is no obstacle is the best, if an answer has it. With scores
  // that holds only of every cell.
  std::optional<Solution> of_extreme_length(bool is_most) {
    constexpr double kSeconds = 1;
    for (Index tried = 0; tried < (options_.scores ? 1 : 4); ++tried) {
      Graph own = *graph();
      own.length = is_most ? own.size() - tried : own.least_length + tried;
      if (own.length == own.size()) std::ranges::fill(own.is_required, 1);
      if (!obstacle(own).empty()) continue;
      try {
        return guess(own, 0, std::min(kSeconds, 1e-6 * own.size() * own.size()), context);
      } catch (const NoSolution&) {
        continue;
      }
    }
    return {};
  }

  bool is_least(const Solution& solution) {
    const Graph& own = *graph();
    const Paths paths = own.paths_of(solution);
    return std::ranges::all_of(own.symmetries, [&](const std::vector<u32>& images) {
      std::vector<std::vector<u32>> moved;
      for (const std::vector<Cell>& path : paths) {
        moved.emplace_back();
        for (const Cell cell : path) moved.back().push_back(images[own.vertex_at(cell)]);
      }
      return solution <= own.solution_of(moved);
    });
  }

  void identify_count(Tallied split, Writer& out) const {
    out.list(fmt::format(
        "path {} {} {} {} {} {} {} {} {} {} {} {}", static_cast<int>(options_.kind),
        options_.all_cells, options_.length.value_or(-1), options_.length_weight.get_str(),
        options_.loop_weight.get_str(), static_cast<int>(options_.distinct),
        options_.mod.value_or(0), static_cast<int>(split), static_cast<int>(maze_.wrap),
        stencil_of(maze_.reach, maze_.board).identity(), maze_.start.has_value(),
        maze_.end.has_value()));
    identify(maze_.board, out);
    out.list(places_of(maze_));
  }

  Maze maze_;
  Options options_;
  std::shared_ptr<const Graph> graph_;
};

Stream<Found> checked_stream(const std::shared_ptr<Asked>& asked, Routed<cover::Solutions> all) {
  return [asked, all = std::move(all)]() -> std::optional<Found> {
    std::optional<Solution> solution = all.result();
    if (!solution) return {};
    return asked->checked({std::move(*solution), all.route});
  };
}

automata::Strip strip_of(Maze maze, const Options& options,
                         const std::function<Board(Index)>& of_length, int side, Context& context) {
  constexpr Index kWidestMargin = 100;
  if (maze.wrap == Wrap::kTorus || (maze.wrap == Wrap::kCylinder && side != 0))
    throw BadInput("a generating function of paths takes no wrap along the side that grows");
  if (options.distinct != Group::kNone)
    throw BadInput("a generating function does not go up to symmetry");
  maze.board = of_length(1);
  const Index extent = extent_of_moves(maze);
  const double states = std::pow(3, extent * count_open(maze.board).get_d());
  Index farthest = 0;
  for (const Place& place : places_of(maze)) {
    const Index along = std::array{place.row, place.column, place.layer}.at(side);
    farthest = std::max(farthest, along < 0 ? -1 - along : along);
  }
  if (farthest + 2 * extent >= kWidestMargin)
    fail<BadInput>("for a generating function, a cell or a move must be within {} slices of an end",
                   kWidestMargin);
  const auto lowered = [=, &context](Index length) mutable {
    maze.board = of_length(length);
    return lower(std::make_shared<const Graph>(maze, options, context, /*is_whole=*/true), options,
                 Tallied::kNothing, {.side = side}, context);
  };
  return {lowered, farthest + 2 * extent + 2, states};
}

}  // namespace

bool has_its_cells(const Maze& maze) {
  const auto is_open = [&](const Place& place) {
    const std::optional<Cell> cell = cell_of(place, maze.board);
    return cell && maze.board.open(cell->row, cell->column);
  };
  return std::ranges::all_of(places_of(maze), is_open) &&
         !(maze.start && maze.end &&
           cell_of(*maze.start, maze.board) == cell_of(*maze.end, maze.board));
}

Counter counter_of(const Maze& maze, const Options& options) {
  return {[=](const Board& board, const Run& run) {
            Maze own = maze;
            own.board = board;
            if (has_its_cells(own)) return count(own, options, run);
            return Count{0, {"direct", run.verify ? "its definition" : ""}};
          },
          [=](const std::function<Board(Index)>& of_length, int side, Context& context) {
            return strip_of(maze, options, of_length, side, context);
          }};
}

Count count(const Maze& maze, const Options& options, const Run& run) {
  Asked asked(maze, options, run);
  return automata::count(asked.question_to_count(Tallied::kNothing), asked.context);
}

Distribution count_by_length(const Maze& maze, const Options& options, const Run& run) {
  Asked asked(maze, options, run);
  return automata::split_count(asked.question_to_count(Tallied::kLength), asked.context);
}

Distribution count_by_loops(const Maze& maze, const Options& options, const Run& run) {
  if (options.kind == Kind::kPath) throw BadInput("a path has no loops to count");
  Asked asked(maze, options, run);
  return automata::split_count(asked.question_to_count(Tallied::kLoops), asked.context);
}

Logarithm log_count(const Maze& maze, const Options& options, const Run& run) {
  require_no_modulus_for_log(options.mod);
  const Count exact = count(maze, options, run);
  return {log_of(exact), exact.route};
}

Stream<Found> list(const Maze& maze, const Options& options, const Run& run,
                   std::optional<Index> wanted) {
  const auto asked = std::make_shared<Asked>(maze, options, run);
  return checked_stream(asked, automata::list(asked->question(), wanted, asked->context));
}

Found find(const Maze& maze, const Options& options, const Run& run) {
  Asked asked(maze, options, run);
  return asked.checked(automata::find(asked.question(), options.seed, asked.context));
}

Stream<Found> sample(const Maze& maze, u64 seed, const Options& options, const Run& run,
                     Index wanted) {
  const auto asked = std::make_shared<Asked>(maze, options, run);
  return checked_stream(asked, automata::sample(asked->question(), seed, wanted, asked->context));
}

light::Coverage prob(const Maze& maze, const Options& options, const Run& run) {
  Asked asked(maze, options, run);
  const Graph& graph = *asked.graph();
  auto [shares, route] = automata::shares(asked.question(), graph.size(), asked.context);
  return chances_on(maze.board, graph.cells, shares, std::move(route));
}

Found min(const Maze& maze, const Options& options, const Run& run) {
  return Asked(maze, options, run).best(sweep::Keep::kLeast);
}

Found max(const Maze& maze, const Options& options, const Run& run) {
  return Asked(maze, options, run).best(sweep::Keep::kMost);
}

}  // namespace gridtally::path
