// A contest problem: a question, the layout of its tests, and their limits.
#pragma once

#include "formats/contest/tests.hpp"
#include "verbs/verbs.hpp"

namespace gridtally::verbs {

// The output for a case that has no solution.
inline constexpr std::string_view kImpossible = "IMPOSSIBLE";

struct ProblemRow {
  std::string_view name, title;
  std::string_view ask;  // empty if the user gives it
  contest::Layout layout;
  Index longest;
  contest::Case (*make_case)(contest::Recipe);  // null for boards that suit the question
};

// What the output for one case is, and so how it is checked.
enum class Output {
  kWords,     // the only right ones
  kReals,     // the same, with a tolerance on numbers
  kPlan,      // of sprayers
  kSolution,  // any one, in the rows of the board
  kOptimum,   // a number, and if the solver likes a solution that has it
};

struct Solved {
  std::string text;
  std::string verified_by;
};

class Problem {
 public:
  // The row as the request varies it. Throws BadInput.
  Problem(const ProblemRow& row, const Request& request);

  bool is_custom() const { return !make_case_; }
  // The question on this case, ready for its verb.
  Request request_on(const contest::Case& each) const;
  // As its verb gives it. Only a custom problem has the answer kImpossible.
  Answer answer(const contest::Case& each) const;
  Solved solve(const contest::Case& each) const;
  Solved solve(const contest::Test& test) const;
  // Throws BadInput if the question means nothing on it, as with a start on a wall, or if no plan
  // gives its field.
  void require_sense(const contest::Case& each) const;
  // Whether it has an open cell, and an answer other than 0 or none.
  bool is_telling(const contest::Case& each) const;
  // This must outlive it. A `rough` one solves nothing, so a custom problem's cases are only about
  // those that it will have.
  contest::Setter setter(bool rough = false) const;

  std::string name, title, ask;
  contest::Format format;
  double wall_share;
  std::string family;
  const Verb* verb = nullptr;
  Request question;  // without an input
  Output output = Output::kWords;

 private:
  void read_question(const Request& request);

  contest::Case (*make_case_)(contest::Recipe);
  // A custom problem's boards are chosen by their answers, and each is made several times.
  mutable std::map<std::string, Solved> solved_;
};

// A case of a custom problem. Most are telling, unless it is `rough`.
contest::Case make_custom_case(const Problem& problem, contest::Recipe recipe, bool rough);

// Why this is no right output for the test. Nothing if it is one.
std::optional<std::string> fault_in_output(const Problem& problem, const contest::Test& test,
                                           const std::vector<std::string>& lines);
// Those that are not blank, without their padding.
std::vector<std::string> lines_in(const Input& input, const Run& run);

Answers stress_test(const Problem& problem, const Request& request);
// Its files are those of the package.
Answer package_of(const std::shared_ptr<const Problem>& problem, const Request& request);
// The tests that the request asks for, or else so many.
std::vector<contest::Recipe> recipes_for(const Problem& problem, const Request& request,
                                         std::optional<Index> tests, u64 seed);

// In LaTeX, for the setter to edit.
std::string statement_of(const Problem& problem, bool checks_solutions);

}  // namespace gridtally::verbs
