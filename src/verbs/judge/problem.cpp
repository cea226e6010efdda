#include "verbs/judge/problem.hpp"

#include "lattice/cells.hpp"
#include "text/suggest.hpp"
#include "verbs/input/reading.hpp"

#include <sstream>

namespace gridtally::verbs {
namespace {

constexpr const char* kBoardOfTest = "the test's board";

// As a shell cuts them, with nothing expanded.
std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words;
  char quote = 0;
  for (bool is_between = true; const char c : text) {
    const bool parts = quote == 0 && std::isspace(static_cast<u8>(c)) != 0;
    if (std::exchange(is_between, parts) && !parts) words.emplace_back();
    if (parts) continue;
    if (quote == 0 ? c == '\'' || c == '"' : c == quote)
      quote = quote == 0 ? c : '\0';
    else
      words.back() += c;
  }
  if (quote != 0) throw BadInput("a quote in the question is not closed");
  if (!words.empty() && words[0] == "gridtally") words.erase(words.begin());
  return words;
}

Output output_of(const Verb& verb, const Request& question) {
  if (verb.input == "FIELD") return Output::kPlan;
  if (verb.name == "find" || verb.name == "sample") return Output::kSolution;
  if (verb.name == "min" || verb.name == "max" || verb.name == "best") return Output::kOptimum;
  const bool is_real = question.has(kLog) || (verb.name == "prob" && !question.has(kFractions));
  return is_real ? Output::kReals : Output::kWords;
}

bool is_question_on_a_board(std::string_view family, const Verb& verb) {
  const bool has_checks =
      family == "tile" || family == "light" || family == "path" || family == "array";
  if (has_checks)
    return verb.input == "BOARD" && verb.name != "check" && verb.name != "clues" &&
           verb.name != "generate";
  return (verb.input == "BOARD" || verb.input == "PUZZLE") &&
         (verb.name == "count" || verb.name == "nullity");
}

const Verb& verb_asked(const std::vector<std::string>& words, bool takes_any) {
  std::vector<std::string> known;
  for (const Family& family : families())
    for (const Verb& verb : family.verbs) {
      if (!takes_any && !is_question_on_a_board(family.name, verb)) continue;
      if (words.size() >= 2 && words[0] == family.name && words[1] == verb.name) return verb;
      known.push_back(fmt::format("{} {}", family.name, verb.name));
    }
  const std::string asked = words.size() < 2 ? "" : words[0] + " " + words[1];
  fail<BadInput>(
      "the question begins with a family and a verb that asks about a board, such as tile count or "
      "path find{}",
      did_you_mean(asked, {known.begin(), known.end()}));
}

// These are about one board, one run or one way to print.
bool is_no_part_of_a_problem(const Option& option, const Verb& verb) {
  const auto is_among = [&](const std::vector<Option>& options) {
    return std::ranges::count(options, option.name, &Option::name) > 0;
  };
  return is_among(reading_options(verb)) ||
         is_among({kCells, kGiven, kBan, kScores, kCheckpoint, kCheckpointEvery, kExplain, kSeed,
                   kSamples, kHeights, kProblem});
}

void set_options(const Verb& verb, std::span<const std::string> words, Request& question) {
  std::map<std::string_view, std::string> values;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (!word->starts_with('-'))
      fail<BadInput>("the question has the word {}, and takes only options: each test is its board",
                     in_quotes(*word));
    const std::size_t sign = word->find('=');
    const std::string flag = word->substr(0, sign);
    const auto option = std::ranges::find_if(
        verb.options, [&](const Option& own) { return flag == fmt::format("--{}", own.name); });
    if (option == verb.options.end() || is_no_part_of_a_problem(*option, verb))
      fail<BadInput>("{} is no option of the question", in_quotes(flag));
    const bool is_attached = sign != std::string::npos;
    if (option->is_flag() ? is_attached : !is_attached && word + 1 == words.end())
      fail<BadInput>("in the question, {} takes {} value", flag, option->is_flag() ? "no" : "a");
    const auto [kept, is_new] = values.try_emplace(option->name);
    if (!is_new && !option->is_repeatable()) fail<BadInput>("the question has {} twice", flag);
    if (!is_new) kept->second += option->has_commas() ? ',' : '\n';
    if (!option->is_flag()) kept->second += is_attached ? word->substr(sign + 1) : *++word;
    question.set(*option, kept->second);
  }
}

}  // namespace

Problem::Problem(const ProblemRow& row, const Request& request)
    : name(row.name),
      title(row.title),
      ask(row.ask.empty() ? request.value(kAsk) : std::string(row.ask)),
      format{row.layout, request.given(kSize).value_or(row.longest), request.given(kCases)},
      wall_share(request.value(kWalls) / 100),
      make_case_(row.make_case) {
  constexpr Index kLongestField = 1 << 20;
  if (ask.empty())
    fail<BadInput>("say what the problem is, as in {} 'tile count --pieces L3 --mod 1e9+7'",
                   request.word_for(kAsk));
  if (format.layout == contest::Layout::kField && format.longest > kLongestField)
    fail<OverLimit>("a field is limited to a side of {}", kLongestField);
  if (is_custom() && wall_share == 0) format.layout = contest::Layout::kSides;
  read_question(request);
}

void Problem::read_question(const Request& request) {
  const std::vector<std::string> words = words_in(ask);
  verb = &verb_asked(words, !is_custom());
  family = words[0];
  question.word_for = [](const Option& option) { return fmt::format("--{}", option.name); };
  question.open = [open = request.open](const std::string& file) {
    if (file == "-") throw BadInput("the question is asked many times, so it cannot read '-'");
    return open(file);
  };
  question.run = request.run;
  question.run.on_note = question.run.on_warning = {};
  set_options(*verb, std::span(words).subspan(2), question);
  if (request.has(kMod)) {
    if (!has_own_option(*verb, kMod)) fail<BadInput>("{} {} takes no modulus", family, verb->name);
    if (is_custom() && question.given(kMod).value_or(request.value(kMod)) != request.value(kMod))
      throw BadInput("the question has another modulus; leave one of them out");
    if (is_custom() && !question.has(kMod)) ask += fmt::format(" --mod {}", request.value(kMod));
    question.set(kMod, mpq_class(request.value(kMod)));
  }
  output = output_of(*verb, question);
  if (family == "lightsout" && format.layout != contest::Layout::kSides)
    fail<BadInput>("a test of Lights Out is its two sides alone; add {} 0",
                   request.word_for(kWalls));
  if (verb->name == "sample") question.set(kSeed, mpq_class(1));
  if (question.choice<Lattice>(kLattice) == Lattice::kCube)
    throw BadInput("a test is one layer of rows, so the question cannot be on cubes");
  const bool has_several_answers = output == Output::kSolution || output == Output::kOptimum;
  if (has_several_answers && (question.has(kWeight) || question.has(kWeights)))
    throw BadInput("any solution is a right answer to the question, so it takes no weights");
}

Request Problem::request_on(const contest::Case& each) const {
  Request own = question;
  if (format.layout == contest::Layout::kField) {
    own.arrays.numbers = each.field;
    own.set(kBase, mpq_class(each.base));
    own.set(kSources, mpq_class(each.sprayers));
  } else if (format.layout == contest::Layout::kSides) {
    own.input = fmt::format("{}x{}", each.board.rows(), each.board.columns());
  } else {
    own.input = kBoardOfTest;
    own.open = [board = each.board,
                open = question.open](const std::string& file) -> std::shared_ptr<std::istream> {
      if (file != kBoardOfTest) return open(file);
      const auto rows = std::make_shared<std::stringstream>();
      write_board(*rows, board);
      return rows;
    };
  }
  return own;
}

Answer Problem::answer(const contest::Case& each) const {
  const Request own = request_on(each);
  std::vector<Answer> all;
  try {
    for (const Answers answers = verb->answer(own); std::optional<Answer> next = answers();) {
      if (next->failure) std::rethrow_exception(next->failure);
      all.push_back(std::move(*next));
    }
  } catch (const NoSolution& reason) {
    if (!is_custom()) throw;
    return {.text = [](std::ostream& out) { out << kImpossible << '\n'; },
            .facts = {{"solved", std::optional(false)}, {"reason", std::string(reason.what())}}};
  }
  return joined(std::move(all), "\n");
}

Solved Problem::solve(const contest::Case& each) const {
  const std::string key = is_custom() ? text_of({each}, format) : "";
  if (const auto known = solved_.find(key); known != solved_.end()) return known->second;
  const Answer found = answer(each);
  std::ostringstream text;
  found.text(text);
  Solved solved{std::move(text).str(), found.route.verified_by};
  if (is_custom()) solved_.emplace(key, solved);
  return solved;
}

Solved Problem::solve(const contest::Test& test) const {
  Solved all = solve(test[0]);
  for (const contest::Case& each : std::span(test).subspan(1)) {
    const Solved next = solve(each);
    all.text += next.text;
    if (next.verified_by.empty()) all.verified_by.clear();
  }
  return all;
}

void Problem::require_sense(const contest::Case& each) const {
  if (format.layout != contest::Layout::kField && !is_custom()) return;
  Request own = request_on(each);
  try {
    if (is_custom()) return void(estimate_of(*verb, own));
    const Numbers plan = *std::get<std::shared_ptr<const Numbers>>(answer(each).result);
    for (Index i = 0; i < plan.size(); ++i)
      if (plan[i] != 0 && std::max(i / plan.columns(), i % plan.columns()) >= format.longest)
        fail<BadInput>("a sprayer stands outside the corner of side {}", format.longest);
  } catch (const NoSolution& reason) {
    if (!is_custom()) throw BadInput(reason.what());
  } catch (const OverLimit&) {
    Context(own.run).check();  // a test may be valid, and yet too hard
  }
}

bool Problem::is_telling(const contest::Case& each) const {
  const std::string text = solve(each).text;
  return count_open(each.board) > 0 && !text.empty() && !text.starts_with("0\n") &&
         text != "-inf\n" && !text.starts_with(kImpossible);
}

contest::Setter Problem::setter(bool rough) const {
  constexpr Index kDrawsOfChosenBoards = 100;
  if (!is_custom()) return {format, make_case_};
  return {format,
          [this, rough](contest::Recipe recipe) { return make_custom_case(*this, recipe, rough); },
          kDrawsOfChosenBoards};
}

}  // namespace gridtally::verbs
