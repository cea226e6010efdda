// Whether an output is right. Where there are several right ones, the family's own `check` decides.
#include <gridtally/spray.hpp>

#include "formats/laid/laid.hpp"
#include "lattice/cells.hpp"
#include "verbs/judge/problem.hpp"
#include "verbs/tile.hpp"

#include <fmt/ranges.h>

#include <charconv>
#include <sstream>

namespace gridtally::verbs {
namespace {

using Rows = std::span<const std::string>;
using Complaint = std::optional<std::string>;

constexpr const char* kGivenOutput = "the output";

std::vector<std::string> lines_of_text(const std::string& text) {
  std::istringstream stream(text);
  return lines_in({stream, kGivenOutput}, {});
}

std::vector<std::string> words_of(Rows lines) {
  std::string text = fmt::to_string(fmt::join(lines, " "));
  std::ranges::replace(text, ',', ' ');
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

bool are_near(const std::string& expected, const std::string& got) {
  constexpr double kTolerance = 1e-6;
  const auto number = [](const std::string& word) {
    double value = NAN;
    const char* const end = word.data() + word.size();
    return std::from_chars(word.data() + (word[0] == '+' ? 1 : 0), end, value).ptr == end ? value
                                                                                          : NAN;
  };
  const double wanted = number(expected);
  return std::isfinite(wanted) &&
         std::abs(number(got) - wanted) <= kTolerance * std::max(1.0, std::abs(wanted));
}

Complaint fault_in_words(Rows expected, Rows got, bool has_tolerance) {
  const std::vector<std::string> wanted = words_of(expected), words = words_of(got);
  for (std::size_t i = 0; i < std::max(wanted.size(), words.size()); ++i) {
    const std::string place = wanted.size() > 1 ? fmt::format("word {}: ", i + 1) : "";
    if (i == words.size())
      return fmt::format("{}expected {}, and the output ends", place, in_quotes(wanted[i]));
    if (i == wanted.size()) return fmt::format("{} follows the answer", in_quotes(words[i]));
    if (wanted[i] != words[i] && !(has_tolerance && are_near(wanted[i], words[i])))
      return fmt::format("{}expected {}, not {}", place, in_quotes(wanted[i]), in_quotes(words[i]));
  }
  return {};
}

Complaint fault_in_plan(const contest::Case& each, Rows rows) {
  Numbers plan(each.field.rows(), each.field.columns());
  Index sprayers = 0;
  for (Index r = 0; r < plan.rows(); ++r) {
    const std::vector<std::string> marks = words_of(rows.subspan(r, 1));
    if (std::ssize(marks) != plan.columns())
      return fmt::format("row {} needs {} marks, with spaces between", r + 1, plan.columns());
    for (Index c = 0; c < plan.columns(); ++c) {
      const bool is_wall = each.field(r, c) == kWall;
      if (is_wall ? marks[c] != "#" : marks[c] != "+" && marks[c] != "-" && marks[c] != ".")
        return fmt::format("row {}, column {}: expected {}, not {}", r + 1, c + 1,
                           is_wall ? "#" : "+, - or .", in_quotes(marks[c]));
      plan(r, c) = is_wall ? kWall : marks[c] == "+" ? 1 : marks[c] == "-" ? -1 : 0;
      sprayers += marks[c] == "+" || marks[c] == "-" ? 1 : 0;
    }
  }
  const Numbers field = spray::apply(plan, each.base);
  for (Index i = 0; i < field.size(); ++i)
    if (each.field[i] != kUnknown && field[i] != each.field[i])
      return fmt::format("row {}, column {}: the plan gives {}, and the field has {}",
                         i / field.columns() + 1, i % field.columns() + 1, field[i], each.field[i]);
  if (sprayers == each.sprayers) return {};
  return fmt::format("the plan has {} sprayers, not {}", sprayers, each.sprayers);
}

// The readers of solutions take many forms, and a judge takes one.
Complaint fault_in_form(const Board& board, Rows rows, bool has_words) {
  for (Index r = 0; r < board.rows(); ++r) {
    Tokens cells;
    has_words ? split(rows[r], ' ', cells) : split_characters(rows[r], cells);
    if (std::ssize(cells) != board.columns())
      return fmt::format("row {} needs {} {}", r + 1, board.columns(),
                         has_words ? "cells, with spaces between" : "characters");
    for (Index c = 0; c < board.columns(); ++c) {
      if ((cells[c] == "#") == board.open(r, c))
        return describe({r, c}, board) + (cells[c] == "#" ? ": it is no wall" : ": it is a wall");
      if (cells[c].size() > 1 && cells[c][0] == '0')
        return describe({r, c}, board) + ": the number begins with 0";
    }
  }
  return {};
}

// One solution, which is to be as good as the expected one.
class SolutionCheck {
 public:
  SolutionCheck(const Problem& problem, const contest::Case& each, Rows rows, Rows expected)
      : problem_(problem),
        board_(each.board),
        text_(fmt::format("{}\n", fmt::join(rows, "\n"))),
        expected_(expected),
        request_(problem.request_on(each)) {
    request_.run.verify = false;
    request_.open = [this, open = request_.open](const std::string& file) {
      return file == kGivenOutput ? std::make_shared<std::istringstream>(text_) : open(file);
    };
    if (problem.output == Output::kOptimum) best_ = std::stoll(expected[0]);
  }

  Complaint run() {
    try {
      if (problem_.family == "light") return fault_in_lamps();
      request_.set(kGiven, kGivenOutput);
      if (problem_.family == "tile") return fault_in_tiling();
      if (best_)
        problem_.family == "path" ? request_.set(kLength, mpq_class(*best_))
                                  : request_.set(kScoreIs, mpq_class(*best_));
      return first_fault();
    } catch (const BadInput& fault) {
      return fault.what();
    }
  }

 private:
  Answer checked() const {
    return verb_named(problem_.family, "check").answer(request_)().value_or(Answer());
  }

  Complaint first_fault() const {
    const Answer answer = checked();
    if (!answer.failure) return {};
    std::stringstream faults;
    answer.text(faults);
    std::string first;
    std::getline(faults, first);
    return first;
  }

  Complaint fault_in_tiling() {
    const bool is_packing = problem_.verb->name == "max";
    if (is_packing) request_.set(kGaps);
    if (Complaint fault = first_fault(); fault || !best_) return fault;
    Index value = 0;
    for (const std::vector<Cell>& piece : tile_puzzle(request_).options.given)
      value += is_packing ? std::ssize(piece) : 1;
    if (value == *best_) return {};
    return fmt::format("it has {} {}, not {}", value, is_packing ? "cells covered" : "pieces",
                       *best_);
  }

  Complaint fault_in_lamps() {
    if (text_.find_first_not_of(".#*\n") != std::string::npos) return "an open cell must be . or *";
    const std::string_view verb = problem_.verb->name;
    request_.input = kGivenOutput;
    const Answer answer = checked();
    const auto& found = *std::get<std::shared_ptr<const light::Inspection>>(answer.result);
    if (!found.dark.empty() && !request_.has(kPartial) && verb != "max" && verb != "best")
      return describe(found.dark[0], board_) + ": it is dark";
    if (!found.clashing.empty() && (request_.has(kApart) || verb == "max"))
      return describe(found.clashing[0], board_) + ": another lamp lights this one";
    if (verb == "best" && found.lit != best_) return fmt::format("it lights {} cells", found.lit);
    Index wanted = 0;
    for (const std::string& row : expected_) wanted += std::ranges::count(row, '*');
    const Index lamps = std::ranges::count(text_, '*');
    const bool is_number_set =
        best_ || request_.has(kLamps) || request_.has(kFewestLamps) || request_.has(kMostLamps);
    if (!is_number_set || lamps == wanted) return {};
    return fmt::format("it has {} lamps, not {}", lamps, wanted);
  }

  const Problem& problem_;
  Board board_;
  std::string text_;
  Rows expected_;
  Request request_;
  std::optional<i64> best_;
};

// Takes the lines of this case off the front.
Complaint fault_in_case(const Problem& problem, const contest::Case& each, bool has_rows,
                        Rows& lines) {
  const std::vector<std::string> expected = lines_of_text(problem.solve(each).text);
  if (lines.empty()) return "the output ends before the answer";
  const bool is_impossible = expected[0] == kImpossible;
  if (!is_impossible && lines[0] == kImpossible) return "there is a solution";
  if (is_impossible || problem.output == Output::kOptimum) {
    const Rows first = std::exchange(lines, lines.subspan(1)).first(1);
    Complaint fault = fault_in_words(Rows(expected).first(1), first, false);
    if (fault || is_impossible || !has_rows) return fault;
  }
  if (std::ssize(lines) < each.board.rows())
    return fmt::format("expected {} rows, and the output has {}", each.board.rows(), lines.size());
  const Rows rows = std::exchange(lines, lines.subspan(each.board.rows())).first(each.board.rows());
  if (problem.output == Output::kPlan) return fault_in_plan(each, rows);
  const bool has_words = problem.family == "path" || problem.family == "array";
  if (Complaint fault = fault_in_form(each.board, rows, has_words)) return fault;
  return SolutionCheck(problem, each, rows, expected).run();
}

}  // namespace

std::vector<std::string> lines_in(const Input& input, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  std::vector<std::string> lines;
  while (const std::optional<Line> line = text.next())
    if (!trimmed(line->text).empty()) lines.emplace_back(trimmed(line->text));
  return lines;
}

std::optional<std::string> fault_in_output(const Problem& problem, const contest::Test& test,
                                           const std::vector<std::string>& lines) {
  if (problem.output == Output::kWords || problem.output == Output::kReals)
    return fault_in_words(lines_of_text(problem.solve(test).text), lines,
                          problem.output == Output::kReals);
  Rows left = lines;
  for (std::size_t i = 0; i < test.size(); ++i)
    if (const Complaint fault = fault_in_case(problem, test[i], lines.size() > test.size(), left))
      return problem.format.cases ? fmt::format("test {}: {}", i + 1, *fault) : *fault;
  if (left.empty()) return {};
  return fmt::format("{} follows the answer", in_quotes(left[0]));
}

}  // namespace gridtally::verbs
