// The ICPC problem package format, in its version `legacy-icpc`, which Kattis and DOMjudge load.
//
// The validator and the checker are the same for every problem, but for a line of facts about it.
#include "family/tile/problem.hpp"
#include "lattice/cells.hpp"
#include "verbs/families/path.hpp"
#include "verbs/families/reach.hpp"
#include "verbs/judge/problem.hpp"
#include "verbs/judge/templates.hpp"
#include "verbs/tile.hpp"

#include "lattice/stencil.hpp"

#include <filesystem>
#include <set>
#include <sstream>

namespace gridtally::verbs {
namespace {

using SharedProblem = std::shared_ptr<const Problem>;

// Up to this side, the plain solution for dominoes takes a second or two.
constexpr Index kLongestForDominoes = 20;

// The template's line that begins so gets this value, up to any semicolon.
std::string with_value(std::string text, std::string_view start, const std::string& value) {
  const std::size_t begin = text.find(start) + start.size();
  return text.replace(begin, text.find_first_of(";\n", begin) - begin, value);
}

std::string template_named(const std::string& name) {
  return std::string(package_templates().at("/" + name));
}

// The open cells that a path's options name.
std::vector<Cell> cells_named(const path::Maze& maze, bool ends) {
  std::vector<Cell> cells;
  for (const std::optional<path::Place>& end : {maze.start, maze.end})
    if (end && ends) cells.push_back({end->row, end->column});
  for (const path::Place& place : maze.via)
    if (!ends) cells.push_back({place.row, place.column});
  return cells;
}

class ScriptFacts {
 public:
  explicit ScriptFacts(const Problem& problem) : problem_(problem), question_(problem.question) {
    constexpr std::array kLayouts{"board", "sides", "field"};
    json_.text("layout", kLayouts.at(static_cast<int>(problem.format.layout)));
    json_.integer("longest", problem.format.longest);
    json_.integer("cases", problem.format.cases.value_or(0));
    const path::Maze bare{Board::rectangle(1, 1)};
    const path::Maze maze = problem.family == "path" ? maze_with(bare, question_) : bare;
    json_.cells("ends", cells_named(maze, true));
    json_.cells("via", cells_named(maze, false));
    json_.text("verb", problem.verb->name);
    const bool has_solutions =
        problem.output == Output::kSolution || problem.output == Output::kOptimum;
    lacks = has_solutions ? add_solutions(maze) : "";
    if (has_solutions && lacks.empty())
      json_.text("output", problem.family);
    else
      json_.text("output", problem.output == Output::kReals ? "reals" : "words");
    json_.close();
  }

  std::string script(const std::string& name) const {
    return with_value(template_named(name), "PROBLEM: dict[str, Any] = ",
                      fmt::format("json.loads({})", json_string(text_.str())));
  }

  // What keeps the checker from checking a solution. Empty if nothing does.
  std::string lacks;

 private:
  std::string add_solutions(const path::Maze& maze) {
    if (problem_.family == "array") return "arrays";
    if (question_.choice<Lattice>(kLattice) != Lattice::kSquare) return "other lattices";
    if (question_.choice<Wrap>(kWrap) != Wrap::kNone) return "wraps";
    if (problem_.family == "tile") return add_pieces();
    return problem_.family == "path" ? add_moves(maze) : add_reach();
  }

  std::string add_pieces() {
    if (question_.has(kRule)) return "rules";
    const Index side = problem_.format.longest;
    const std::vector<tile::Kind> kinds =
        listed_kinds(tile_options(question_, Lattice::kSquare), Board::rectangle(side, side));
    for (const tile::Kind& kind : kinds)
      if (firsts_of_parts(geometry_of(Lattice::kSquare), kind.forms[0]).size() > 1)
        return "pieces that fall apart";
    json_.truth("gaps", question_.has(kGaps) || problem_.verb->name == "max");
    std::ostream& out = json_.key("pieces");
    write_json_array(out, std::ssize(kinds), [&](Index i) {
      JsonObject piece(out);
      piece.text("name", kinds[i].names[0]);
      piece.integer("least", kinds[i].least);
      piece.integer("most", kinds[i].most.value_or(INT64_MAX));
      std::vector<Cell> cells;  // form after form
      for (const Form& form : kinds[i].forms) cells.insert(cells.end(), form.begin(), form.end());
      piece.integer("size", kinds[i].size());
      piece.cells("forms", cells);
      piece.close();
    });
    return "";
  }

  std::string add_moves(const path::Maze& maze) {
    if (question_.has(kLoops)) return "several loops";
    json_.cells("leaps", stencil_of(maze.reach).leaps);
    json_.truth("loop", question_.has(kLoop));
    json_.truth("all cells", question_.has(kAllCells));
    json_.integer("length", question_.given(kLength).value_or(0));
    return "";
  }

  std::string add_reach() {
    const Stencil stencil = stencil_of(reach_from(question_, kReach));
    if (stencil.walk > 0) return "a reach in steps";
    const std::string_view verb = problem_.verb->name;
    json_.cells("leaps", stencil.leaps);
    json_.cells("axes", stencil.axes);
    json_.integer("radius", stencil.radius);
    json_.truth("through", question_.has(kThrough));
    json_.truth("total", question_.has(kTotal));
    json_.truth("partial", question_.has(kPartial) || verb == "max" || verb == "best");
    json_.truth("apart", question_.has(kApart) || verb == "max");
    json_.truth("number is set", problem_.output == Output::kOptimum || question_.has(kLamps) ||
                                     question_.has(kFewestLamps) || question_.has(kMostLamps));
    return "";
  }

  const Problem& problem_;
  const Request& question_;
  std::ostringstream text_;
  JsonObject json_{text_};
};

class Package {
 public:
  Package(SharedProblem problem, const Request& request)
      : problem_(std::move(problem)), request_(request), facts_(*problem_) {}

  Answer make() && {
    if (!facts_.lacks.empty() && problem_->output == Output::kSolution)
      fail<BadInput>(
          "a package's checker stands alone, and it knows no solutions with {}; ask for a count or "
          "an optimum, or write the tests with {}",
          facts_.lacks, request_.word_for(kGenerate));
    const std::filesystem::path path = request_.value(kPackage);
    const std::string name = (path.has_filename() ? path : path.parent_path()).stem();
    if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") != std::string::npos)
      request_.note("a judge wants a name of lower-case letters and digits alone");
    const u64 seed = request_.seed();
    add_tests(seed);
    add("problem.yaml", metadata(seed));
    add("problem_statement/problem.en.tex", statement_of(*problem_, facts_.lacks.empty()));
    add("input_validators/validate/validate.py", facts_.script("validate.py"));
    add("output_validators/check/check.py", facts_.script("check.py"));
    add_solution();
    return std::move(answer_);
  }

 private:
  void add(std::string name, std::string text) {
    answer_.files.push_back({std::move(name), [text = std::move(text)] { return text; }});
  }

  // The identifier goes with the problem and its tests, so that the same command writes the same
  // files.
  std::string metadata(u64 seed) const {
    Random random(seed, std::hash<std::string>()(facts_.script("check.py") + problem_->ask));
    const u64 high = random.next(), low = random.next();
    return fmt::format(
        "name: {}\nuuid: {:08x}-{:04x}-4{:03x}-8{:03x}-{:012x}\n"
        "# Give the author, and a licence other than unknown, before you publish.\n"
        "license: unknown\nvalidation: custom\n",
        problem_->title, high >> 32, high >> 16 & 0xFFFF, high & 0xFFF, low >> 52, low << 16 >> 16);
  }

  // Where the checker knows no solutions, an optimum is the number alone.
  std::string answer_to(const contest::Test& test) {
    std::string text;
    for (const contest::Case& each : test) {
      const Solved solved = problem_->solve(each);
      text += solved.text.substr(0, facts_.lacks.empty() ? text.npos : solved.text.find('\n') + 1);
      if (answer_.files.empty() || solved.verified_by.empty())
        answer_.route.verified_by = solved.verified_by;
    }
    return text;
  }

  // The samples are the first two tests that are large enough to show something.
  void add_tests(u64 seed) {
    constexpr Index kUsualTests = 30, kSampleTests = 2;
    const contest::Setter setter = problem_->setter();
    const std::vector<contest::Recipe> recipes = recipes_for(
        *problem_, request_, request_.given(kSamples).value_or(kUsualTests) + kSampleTests, seed);
    const std::size_t digits = std::max<std::size_t>(2, std::to_string(recipes.size()).size());
    const double telling_bulk = problem_->output == Output::kPlan ? 2 : 6;
    std::set<std::size_t> seen;
    Index samples = 0, secrets = 0;
    for (const contest::Recipe& recipe : recipes) {
      const contest::Test test = setter.make(recipe);
      if (!seen.insert(std::hash<std::string>()(text_of(test, setter.format))).second) continue;
      const std::string answer = answer_to(test);
      const bool shows_something = test[0].bulk() >= telling_bulk && answer != "0\n" &&
                                   count_open(test[0].board) > 0 &&
                                   !answer.starts_with(kImpossible);
      const bool is_sample = samples < kSampleTests && shows_something && secrets > 0;
      const std::string name = is_sample ? fmt::format("data/sample/{}", ++samples)
                                         : fmt::format("data/secret/{:0{}}", ++secrets, digits);
      add(name + ".ans", answer);
      answer_.files.push_back({name + ".in", [problem = problem_, recipe] {
                                 return text_of(problem->setter().make(recipe), problem->format);
                               }});
    }
  }

  void add_solution() {
    const contest::Format& format = problem_->format;
    for (const char* folder : {"submissions/accepted/", "submissions/wrong_answer/"})
      answer_.files.push_back({folder});
    if (problem_->is_custom() ||
        (format.layout == contest::Layout::kSides && format.longest > kLongestForDominoes))
      return request_.note("a package needs a right solution; put yours in submissions/accepted");
    const std::string name = problem_->name + ".cpp";
    const std::string text =
        with_value(template_named(name), "kHasCases = ", format.cases ? "true" : "false");
    add("submissions/accepted/" + name,
        problem_->output == Output::kPlan
            ? with_value(text, "kSide = ", std::to_string(format.field_side()))
            : with_value(text, "kModulus = ", std::to_string(problem_->question.value(kMod))));
  }

  SharedProblem problem_;
  const Request& request_;
  ScriptFacts facts_;
  Answer answer_{.text = [](std::ostream& /*out*/) {}};
};

}  // namespace

Answer package_of(const SharedProblem& problem, const Request& request) {
  return Package(problem, request).make();
}

}  // namespace gridtally::verbs
