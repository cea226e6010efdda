#include "family/array/verbs.hpp"
#include "render/grids.hpp"
#include "text/tokens.hpp"
#include "text/typed.hpp"
#include "verbs/families/faults.hpp"
#include "verbs/families/solutions.hpp"
#include "verbs/series/series.hpp"
#include "verbs/verbs.hpp"

#include <fmt/ranges.h>

namespace gridtally::verbs {
namespace {

std::vector<i64> values_from(const Request& request) {
  constexpr std::size_t kPastAnyLimit = 1 << 12;
  const std::string list = request.value(kValues);
  std::vector<i64> values;
  for (const std::string_view item : parts_of(list, ',')) {
    const auto [first, last] = parse_range(trimmed(item), request.word_for(kValues),
                                           kCellValue.lowest, kCellValue.highest);
    for (i64 value = first; value <= last && values.size() < kPastAnyLimit; ++value)
      values.push_back(value);
  }
  return values;
}

// A rule whose expression is a bare @ takes the next of the request's tables.
void add_rules(const Request& request, const Typed<Lines>& option, std::size_t& tables,
               std::vector<array::Rule>& rules) {
  if (!request.has(option)) return;
  const std::string lines = request.value(option);
  for (const std::string_view line : parts_of(lines, '\n')) {
    array::Rule& rule = rules.emplace_back(array::Rule{std::string(line)});
    if (!line.ends_with(":@") || tables == request.arrays.tables.size()) continue;
    rule.text.resize(line.size() - 2);
    rule.function = [table = request.arrays.tables[tables++],
                     window = rule.text](std::span<const i64> arguments) {
      const auto found = table->find({arguments.begin(), arguments.end()});
      if (found == table->end())
        fail<BadInput>("the function for {} fails where the window has {}", in_quotes(window),
                       fmt::join(arguments, " "));
      return found->second;
    };
  }
}

array::Options array_options(const Request& request) {
  array::Options options{.values = values_from(request),
                         .first = request.given(kFirst),
                         .score_is = request.given(kScoreIs),
                         .up_to_renaming = request.has(kRenaming),
                         .distinct = group_from(request),
                         .mod = request.given(kMod),
                         .method = request.value(kMethod)};
  std::size_t tables = 0;
  add_rules(request, kWhere, tables, options.where);
  add_rules(request, kScore, tables, options.score);
  for (const auto& [name, weight] : request.value(kScoreWeight)) {
    if (name != "score")
      fail<BadInput>("{}: {} is not score", request.word_for(kScoreWeight), in_quotes(name));
    options.weight = weight;
  }
  return options;
}

array::Sheet sheet_from(const Request& request) {
  const auto read = [&](const Input& input) { return array::read_sheet(input, request.run); };
  const bool is_held = request.arrays.board || is_shape(request.input);
  array::Sheet sheet = is_held ? array::Sheet{request.board()} : request.read(request.input, read);
  request.require_lattice_of(sheet.board);
  sheet.wrap = request.choice<Wrap>(kWrap);
  return sheet;
}

struct ArrayQuestion {
  explicit ArrayQuestion(const Request& request)
      : options(array_options(request)),
        input(shared(sheet_from(request))),
        is_split(request.has(kByScore)) {
    array::warn_of_doubts(*input, options, request.run);
  }

  Distribution split_count(const Run& run) const {
    return array::count_by_score(*input, options, run);
  }

  Answer answer(array::Found found) const {
    const auto cells = shared(std::move(found.cells));
    Answer answer{.text = [=](std::ostream& out) { write_numbers(out, *cells, false); },
                  .json = [=](JsonObject& json) { json.numbers("array", *cells); },
                  .picture =
                      [cells, sheet = input, values = options.values] {
                        return render::draw_array(sheet->board, *cells, values);
                      },
                  .route = std::move(found.route),
                  .result = cells};
    if (!options.score.empty()) answer.facts.push_back({"score", found.value});
    return on_board(std::move(answer), input->board);
  }

  array::Options options;
  std::shared_ptr<const array::Sheet> input;
  bool is_split;
};

// An answer for each value.
Answers array_prob(const Request& request) {
  const ArrayQuestion question(request);
  return [all = array::prob(*question.input, question.options, request.run),
          board = question.input->board,
          is_exact = request.has(kFractions)]() mutable -> std::optional<Answer> {
    if (all.empty()) return {};
    auto chances = all.extract(all.begin());
    if (!is_exact) chances.mapped().fractions.clear();
    const i64 value = chances.key();
    Answer answer =
        answer_of(std::move(chances.mapped()), board, fmt::format("chance of {}", value));
    answer.text = [value, text = answer.text](std::ostream& out) {
      text(out << "value " << value << '\n');
    };
    answer.facts.push_back({"value", value});
    return answer;
  };
}

Answers array_check(const Request& request) {
  if (!request.has(kGiven))
    fail<BadInput>("there is no array to check; name it with {}", request.word_for(kGiven));
  const ArrayQuestion question(request);
  const Board& board = question.input->board;
  const Numbers given = request.read(request.value(kGiven), [&](const Input& input) {
    return array::read_array({input.stream, input.name}, board, request.run);
  });
  return only(answer_of_faults(array::check(*question.input, given, question.options),
                               "this is not one of the arrays", request, board));
}

Answers array_series(const Request& request) {
  const BoardPattern pattern(request.input, request.lattice());
  const auto sheet_on = [wrap = request.choice<Wrap>(kWrap)](const Board& board) {
    return array::Sheet{.board = board, .wrap = wrap};
  };
  return series_answers(request, pattern, [&](Modulus mod) {
    array::Options options = array_options(request);
    options.mod = mod;
    const array::Sheet bare = sheet_on({Cells(1, 1), pattern.lattice()});
    array::warn_of_doubts(bare, options, request.run);
    const Index extent = array::extent_of_rules(bare, options);
    if (request.has(kMinima) || request.has(kMaxima)) {
      refuse_beside(request, request.has(kMinima) ? kMinima : kMaxima,
                    {kByScore, kScoreWeight, kDistinct, kGroup});
      return Sequence{.optimum = [=, seek = request.has(kMinima) ? array::min : array::max](
                                     const Board& board, const Run& run) {
        const array::Found found = seek(sheet_on(board), options, run);
        return Sequence::Optimum{found.value, found.value, found.route};
      }};
    }
    Sequence sequence = sequence_of(request, pattern, array::counter_of(bare, options), mod);
    sequence.reach = extent;
    if (request.has(kByScore))
      sequence.row = [=](const Board& board, const Run& run) {
        Distribution row = array::count_by_score(sheet_on(board), options, run);
        if (!row.counts.empty() && row.counts.begin()->first < 0)
          throw BadInput("a triangle's rows begin at the score 0, and a score here is negative");
        return row;
      };
    return sequence;
  });
}

// Those that say which arrays are meant come first.
std::vector<Option> array_options_and(std::initializer_list<Option> more) {
  std::vector<Option> options{kValues,   kWhere,   kScore, kScoreIs, kFirst,
                              kRenaming, kLattice, kWrap,  kCells};
  options.insert(options.end(), more);
  return options;
}

}  // namespace

Family array_family() {
  constexpr Typed kCounter = kMethod.with({"sweep dense recurrence"});
  constexpr Typed kSweeper = kMethod.with({"sweep"});
  return {
      "array",
      "Values on the cells, under any local rule",
      {{"count", "BOARD", "Count the arrays",
        "gridtally array count 8x8 --values 0..2 --where 'neighbours: count(x) == 0'",
        array_options_and({kByScore, kScoreWeight, kMod, kLog, kDistinct, kGroup, kCheckpoint,
                           kCheckpointEvery, kCounter}),
        count_verb<ArrayQuestion>},
       {"list", "BOARD", "Print each of them",
        "gridtally array list 2x2 --where 'ab/cd: a + b + c + d == 2'",
        array_options_and({kLimit, kDistinct, kGroup, kSweeper}), list_verb<ArrayQuestion>,
        Verb::kDraws},
       {"find", "BOARD", "Print one of them, on a board of any width",
        "gridtally array find 6x6 --values 1..4 --where 'king: count(x) == 0'",
        array_options_and({kSeed.with_help("other seeds give others"), kSweeper}),
        find_verb<ArrayQuestion>, Verb::kDraws | Verb::kSeedIsExtra},
       {"sample", "BOARD", "Draw one of them at random",
        "gridtally array sample 8x8 --where 'king: x * sum == 0' --seed 1",
        array_options_and({kScoreWeight, kSamples, kSeed, kSweeper}), sample_verb<ArrayQuestion>,
        Verb::kDraws},
       {"prob", "BOARD", "Print each cell's chance of each value",
        "gridtally array prob 2x3 --where 'neighbours: x * sum == 0' --exact",
        array_options_and({kScoreWeight, kFractions, kSweeper}), array_prob, Verb::kDraws},
       {"min", "BOARD", "Print the least score, then an array",
        "gridtally array min 5x5 --where 'neighbours: x + sum > 0' --score 'a: a'",
        array_options_and({kSweeper}), best_verb<ArrayQuestion, array::min>, Verb::kDraws},
       {"max", "BOARD", "Print the most score, then an array",
        "gridtally array max 5x5 --where 'king: x * sum == 0' --score 'a: a'",
        array_options_and({kSweeper}), best_verb<ArrayQuestion, array::max>, Verb::kDraws},
       {"series", "PATTERN",
        "Print those counts as an OEIS b-file, a generating function or a recurrence",
        "gridtally array series nx4 --where 'abc: a+b > 0' --where 'a/b/c: a+c > 0' --recurrence",
        with_series_options(array_options_and(
            {kByScore.with_help("a triangle, by the score"), kScoreWeight, kDistinct, kGroup, kMod,
             kGf, kRecurrence, kSignature, kGrowth, kMinima, kMaxima, kCounter})),
        array_series, Verb::kLines},
       {"check", "BOARD", "Name each fault of an array",
        "printf '0 1\\n1 0\\n' | gridtally array check 2x2 --where 'ab: a != b' --given -",
        array_options_and({kGiven.with_help("the array, as find prints it in text or JSON")}),
        array_check, Verb::kChecks}}};
}

}  // namespace gridtally::verbs
