#include "formats/akari.hpp"

#include "family/akari/generate.hpp"
#include "lattice/cells.hpp"
#include "render/akari_booklet.hpp"
#include "render/grids.hpp"
#include "text/typed.hpp"
#include "verbs/families/faults.hpp"
#include "verbs/verbs.hpp"

#include <sstream>

namespace gridtally::verbs {
namespace {

void write_json_rows(std::ostream& out, const akari::Attempt& attempt) {
  const std::vector<std::string> rows = akari::rows_of(attempt);
  write_json_array(out, std::ssize(rows), [&](Index r) { out << '"' << rows[r] << '"'; });
}

akari::Puzzle puzzle_of(const Board& board, Context& context) {
  require_squares(board.lattice(), "Akari");
  const Cells cells = cells_of(board, context);
  akari::Puzzle puzzle(cells.rows(), cells.columns());
  for (Index i = 0; i < cells.size(); ++i)
    puzzle[i] = cells[i] != 0 ? akari::kOpen : akari::kPlainWall;
  return puzzle;
}

Answer attempt_answer(akari::Attempt attempt) {
  const auto held = shared(std::move(attempt));
  return {.text =
              [=](std::ostream& out) {
                for (const std::string& row : akari::rows_of(*held)) out << row << '\n';
              },
          .json =
              [=](JsonObject& json) {
                write_json_rows(json.key("board"), *held);
                json.cells("lamps", held->lamps);
              },
          .picture = [=] { return render::draw_lamps(*held); },
          .result = held};
}

// What other marks mean is the reader's to say, so an array in those goes to it as text.
akari::Attempt attempt_in_array(const Grid<char>& marks, const Request& request) {
  if (!request.has(kCells)) return akari::attempt_of(marks);
  std::stringstream drawing;
  for (Index r = 0; r < marks.rows(); ++r)
    drawing << std::string_view(marks.row(r).data(), marks.columns()) << '\n';
  return akari::read({drawing, "the puzzle", request.value(kCells)}, request.run);
}

akari::Attempt attempt_from(const Request& request) {
  if (request.arrays.marks) return attempt_in_array(*request.arrays.marks, request);
  if (akari::is_code(request.input)) {
    std::istringstream code(request.input);
    return akari::read({code, "the puzzle"}, request.run);
  }
  if (!is_shape(request.input))
    return request.read(request.input,
                        [&](const Input& input) { return akari::read(input, request.run); });
  Context context(request.run);
  return {puzzle_of(request.shape(), context)};
}

akari::Puzzle puzzle_from(const Request& request) {
  akari::Attempt attempt = attempt_from(request);
  if (!attempt.lamps.empty())
    request.warn("the lamps in the input are left out; akari check looks at them");
  return std::move(attempt.puzzle);
}

Answers akari_solve(const Request& request) {
  const akari::Puzzle puzzle = puzzle_from(request);
  const akari::Solution solution = akari::solve(puzzle, request.run);
  request.note(solution.unique ? "the solution is unique" : "there are other solutions");
  Answer answer = attempt_answer(akari::Attempt{puzzle, solution.lamps});
  answer.facts.push_back({"unique", std::optional(solution.unique)});
  answer.route = solution.route;
  return only(answer);
}

Answers akari_count(const Request& request) {
  const akari::CountOptions options{request.given(kMod), request.value(kMethod)};
  return only(answer_of(akari::count(puzzle_from(request), options, request.run)));
}

Answers akari_list(const Request& request) {
  const i64 limit = request.given(kLimit).value_or(INT64_MAX);
  const auto puzzle = shared(puzzle_from(request));
  const Route route{"", request.run.verify ? "checking the rules" : ""};
  return answers_of(akari::list(*puzzle, request.run), limit, [=](std::vector<Cell> lamps) {
    Answer answer = attempt_answer(akari::Attempt{*puzzle, std::move(lamps)});
    answer.route = route;
    return answer;
  });
}

Answers akari_check(const Request& request) {
  return only(
      answer_of_faults(akari::check(attempt_from(request)), "this is not a solution", request));
}

Answers akari_grade(const Request& request) {
  const akari::Grade grade = akari::grade(puzzle_from(request), request.run);
  const std::string level(grade.level ? choices_of(kDifficulty)[static_cast<int>(*grade.level)]
                                      : "harder");
  return only({.text = [=](std::ostream& out) { out << level << '\n'
                                                    << grade.deduction << '\n'; },
               .json =
                   [=](JsonObject& json) {
                     json.key("cell") << (grade.cell ? fmt::format("[{},{}]", grade.cell->row,
                                                                   grade.cell->column)
                                                     : "null");
                   },
               .facts = {{"level", level}, {"deduction", grade.deduction}}});
}

bool suits_tatham(Index rows, Index columns) { return std::min(rows, columns) >= 2; }

Answer puzzle_answer(const akari::Puzzle& puzzle, std::string_view format) {
  Answer answer = attempt_answer(akari::Attempt{puzzle});
  const std::string id = akari::to_tatham(puzzle), url = akari::to_url(puzzle);
  answer.is_line = format == "tatham" || format == "url";
  if (answer.is_line)
    answer.text = [code = format == "url" ? url : id](std::ostream& out) { out << code << '\n'; };
  answer.facts = {{"tatham", id}, {"url", url}};
  if (!suits_tatham(puzzle.rows(), puzzle.columns())) answer.facts[0].value = std::optional<bool>();
  return answer;
}

Answer booklet_answer(std::vector<akari::Attempt> attempts, const std::string& title) {
  const auto solved = shared(std::move(attempts));
  const auto page = [=](Index i, bool has_lamps) {
    return has_lamps ? (*solved)[i] : akari::Attempt{(*solved)[i].puzzle};
  };
  return {.text =
              [=](std::ostream& out) {
                out << title << '\n';
                for (const bool has_lamps : {false, true})
                  for (Index i = 0; i < std::ssize(*solved); ++i) {
                    out << (has_lamps ? "\nSolution " : "\nPuzzle ") << i + 1 << '\n';
                    attempt_answer(page(i, has_lamps)).text(out);
                  }
              },
          .json =
              [=](JsonObject& json) {
                for (const bool has_lamps : {false, true}) {
                  std::ostream& out = json.key(has_lamps ? "solutions" : "puzzles");
                  write_json_array(out, std::ssize(*solved),
                                   [&](Index i) { write_json_rows(out, page(i, has_lamps)); });
                }
              },
          .picture = [=] { return render::draw_booklet(*solved, title); }};
}

Answers akari_generate(const Request& request) {
  const Board size = request.rectangle();
  constexpr std::array kSymmetries{akari::Symmetry::kRotate2, akari::Symmetry::kNone,
                                   akari::Symmetry::kRotate4, akari::Symmetry::kMirror};
  akari::GenerateOptions options{.symmetry = kSymmetries[request.value(kSymmetry).place],
                                 .difficulty = request.choice<akari::Difficulty>(kDifficulty)};
  if (request.has(kWalls)) options.wall_share = request.value(kWalls) / 100;
  const i64 wanted = request.value(kSamples);
  const std::string_view format = request.value(kFormat).name;
  if (format == "tatham" && !suits_tatham(size.rows(), size.columns()))
    throw BadInput(
        "Tatham's program takes no side below 2; ask for a wider board, or for the format url");
  if (request.has(kBooklet)) {
    if (format == "tatham" || format == "url")
      fail<BadInput>("a booklet has no format {}; write it as pdf, svg, png, text or json", format);
    if (wanted == 0) throw BadInput("a booklet needs at least one puzzle");
    render::require_booklet_fits(size.rows(), size.columns(), wanted);
  }

  const Stream<akari::Puzzle> puzzles = akari::different_puzzles(
      size.rows(), size.columns(), request.seed(), options, request.run, wanted);
  const Route route{"", request.run.verify ? "solving it" : ""};
  if (!request.has(kBooklet))
    return answers_of(puzzles, wanted, [=](const akari::Puzzle& puzzle) {
      Answer answer = puzzle_answer(puzzle, format);
      answer.route = route;
      return answer;
    });

  std::vector<akari::Attempt> solved;
  while (std::ssize(solved) < wanted) {
    const akari::Puzzle puzzle = puzzles().value_or(akari::Puzzle());
    solved.push_back({puzzle, akari::solve(puzzle, request.run).lamps});
  }
  Answer answer = booklet_answer(
      std::move(solved),
      fmt::format("Akari {}x{}, {}", size.rows(), size.columns(), request.value(kDifficulty).name));
  answer.route = route;
  return only(answer);
}

}  // namespace

Family akari_family() {
  constexpr Typed kOpenCells =
      kCells.with_help("the characters that are open cells; digits are clues, all else is wall");
  return {"akari",
          "Light Up puzzles",
          {{"solve",
            "PUZZLE",
            "Solve a puzzle, and say whether the solution is unique",
            "gridtally akari solve 4x3:aBd4e",
            {kOpenCells},
            akari_solve,
            Verb::kDraws},
           {"count",
            "PUZZLE",
            "Count the solutions",
            "gridtally akari count 7x7:zw",
            {kOpenCells, kMod, kMethod.with({"formula sat sweep"})},
            akari_count},
           {"list",
            "PUZZLE",
            "Print every solution",
            "gridtally akari list 2x2:d",
            {kOpenCells, kLimit},
            akari_list,
            Verb::kDraws},
           {"check",
            "ATTEMPT",
            "Name each rule that an attempt breaks",
            R"(printf '*#*.\n.*4*\n..*.\n' | gridtally akari check -)",
            {kOpenCells},
            akari_check,
            Verb::kChecks},
           {"grade",
            "PUZZLE",
            "Give a puzzle's level, and the hardest deduction that it needs",
            "gridtally akari grade 4x3:aBd4e",
            {kOpenCells},
            akari_grade},
           {"generate",
            "RxC",
            "Make a puzzle with one solution",
            "gridtally akari generate 10x10 --difficulty hard --format url",
            {kWalls, kSymmetry, kDifficulty, kSamples.with_help("how many, all different", "1"),
             kBooklet.only_in(kShell | kPython), kSeed,
             kFormat.with({"text json svg png pdf tatham url"})},
            akari_generate,
            Verb::kDraws}}};
}

}  // namespace gridtally::verbs
