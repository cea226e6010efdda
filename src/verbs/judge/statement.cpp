// The first draft of a problem's statement.
#include "verbs/judge/problem.hpp"

namespace gridtally::verbs {
namespace {

// In a typewriter font, where every character of ASCII has its own code.
std::string as_tex_text(std::string_view text) {
  std::string escaped;
  for (const char c : text)
    if (std::string_view("\\{}$&#^_%~").find(c) != std::string_view::npos)
      escaped += fmt::format("\\symbol{{{}}}", int{c});
    else if (c == '-')
      escaped += "-{}";
    else
      escaped += std::iscntrl(static_cast<u8>(c)) != 0 ? ' ' : c;
  return escaped;
}

std::string story_of(const Problem& problem) {
  if (problem.name == "lamps")
    return "A grid has open cells and walls. A lamp on an open cell lights that cell, and the "
           "cells\n"
           "of its row and its column as far as the nearest wall. Any set of the open cells may\n"
           "hold lamps. For each such set, count the cells that are lit. Find the sum of those\n"
           "counts.\n";
  if (problem.name == "dominoes")
    return "A domino covers two cells that share an edge. Count the ways to cover a board with\n"
           "dominoes, so that each cell is under exactly one.\n";
  if (problem.name == "sprayers")
    return "Every cell of a square field began with the same yield. Some cells hold a sprayer. A\n"
           "good one adds $1$ to each cell of its row and its column, and a bad one takes $1$ "
           "away.\n"
           "Either changes its own cell once. From the yields, find the sprayers.\n";
  return fmt::format(
      "% Tell the story here, in place of the next sentence.\n"
      "Answer the question \\texttt{{{}}} for a board.\n",
      as_tex_text(problem.ask));
}

std::string input_of(const contest::Format& format) {
  std::string text;
  if (format.cases)
    text = fmt::format(
        "The first line has the number of tests $T$ ($1 \\le T \\le {}$). Each test is as "
        "follows.\n\n",
        *format.cases);
  if (format.layout == contest::Layout::kField)
    return text +
           fmt::format(
               "A line has the yield at the start, from ${}$ to ${}$. The next has the number\n"
               "of sprayers, from $1$ to ${}$. Then come ${}$ lines of as many yields. Some\n"
               "sprayers do give these yields.\n",
               contest::Format::kLowestBase, contest::Format::kHighestBase, format.most_sprayers(),
               format.field_side());
  text +=
      fmt::format("A line has the number of rows $H$ and of columns $W$ ($1 \\le H, W \\le {}$).\n",
                  format.longest);
  if (format.layout == contest::Layout::kSides) return text;
  return text +
         "Then come $H$ lines of $W$ characters: \\texttt{.} for an open cell, and \\texttt{\\#} "
         "for a wall.\n";
}

std::string_view rows_of_a_solution(std::string_view family) {
  if (family == "light") return "Write \\texttt{*} on each cell that has a lamp.";
  if (family == "path")
    return "Write each cell's place along the path, from $1$, or else its character, with spaces\n"
           "between.";
  return "Write a domino as \\texttt{<>}, or as \\texttt{\\symbol{94}} above \\texttt{v}. Write "
         "any\n"
         "other piece in one letter, which is not \\texttt{v}, and which no piece beside it has.";
}

std::string output_in_words(const Problem& problem, bool checks_solutions) {
  const std::string unless = fmt::format("If there is none, print \\texttt{{{}}}.", kImpossible);
  switch (problem.output) {
    case Output::kPlan:
      return "the field's rows, with spaces between the cells: \\texttt{+} for a good sprayer,\n"
             "\\texttt{-} for a bad one, and \\texttt{.} for none.";
    case Output::kSolution:
      return fmt::format("any one solution, as the rows of the board.\n{}\n{}",
                         rows_of_a_solution(problem.family), unless);
    case Output::kOptimum:
      return "the best value of a solution. " + unless +
             (checks_solutions
                  ? fmt::format("\nYou may go on to print such a solution, as the rows "
                                "of the board.\n{}",
                                rows_of_a_solution(problem.family))
                  : "");
    case Output::kReals:
      return "the answer, with an absolute or relative error of at most $10^{-6}$.";
    default:
      return problem.question.has(kMod)
                 ? fmt::format("the answer modulo ${}$.", problem.question.value(kMod))
                 : "the answer.";
  }
}

}  // namespace

std::string statement_of(const Problem& problem, bool checks_solutions) {
  const Request& question = problem.question;
  const bool names_cells = question.has(kStart) || question.has(kEnd) || question.has(kVia);
  const std::string promise =
      names_cells ? "The cells that the question names are open cells of the board.\n" : "";
  return fmt::format(
      "\\problemname{{{}}}\n\n{}\n\\section*{{Input}}\n\n{}\n\\section*{{Output}}\n\n{} {}\n",
      problem.title, story_of(problem), input_of(problem.format) + promise,
      problem.format.cases ? "For each test, print" : "Print",
      output_in_words(problem, checks_solutions));
}

}  // namespace gridtally::verbs
