// What a verb gives back, and its printing.
#pragma once

#include <gridtally/akari.hpp>
#include <gridtally/cover.hpp>
#include <gridtally/light.hpp>
#include <gridtally/lightsout.hpp>
#include <gridtally/path.hpp>
#include <gridtally/tile.hpp>

#include "formats/write.hpp"
#include "render/picture.hpp"

#include <exception>
#include <variant>

namespace gridtally::verbs {

template <class... Each>
using SharedOneOf = std::variant<std::monostate, std::shared_ptr<const Each>...>;

// A solution of an exact cover, with what is needed to name its items.
struct ChosenOptions {
  std::shared_ptr<const cover::Instance> instance;
  std::vector<u32> places;
};

struct OptionShares {
  std::shared_ptr<const cover::Instance> instance;
  cover::Probabilities shares;
};

struct LitBoard {
  Board board;
  std::vector<Cell> lamps;
};

struct PathsOnBoard {
  Board board;
  path::Paths paths;
};

struct Heights {
  Grid<double> at_corners;
};

// The library's own result, for a front end that hands it on as data.
using Result = SharedOneOf<Count, Distribution, Board, Numbers, tile::Layout, tile::Probabilities,
                           tile::GeneratingFunction, light::Coverage, light::Inspection,
                           akari::Attempt, std::vector<akari::Fault>, std::vector<tile::Fault>,
                           lightsout::Lights, ChosenOptions, OptionShares,
                           std::vector<cover::Fault>, LitBoard, Heights, PathsOnBoard>;

// Something small that is known about a result, such as whether it is unique.
struct Fact {
  std::string_view name;
  std::variant<std::optional<bool>, i64, double, std::string> value;
};

// A part of a result that is a file of its own, where results go to a folder. With no text it is a
// folder itself.
struct NamedText {
  std::string name;
  std::function<std::string()> text;
};

// One result, in each form that it has.
struct Answer {
  std::function<void(std::ostream&)> text;
  std::function<void(JsonObject&)> json;
  std::function<render::Picture()> picture = {};
  Route route = {};
  Result result = {};
  // In JSON, they follow what `json` writes.
  std::vector<Fact> facts = {};
  // In place of `json`, for a result of many lines.
  // It ends each line by the function that it is given.
  std::function<void(std::ostream&, const std::function<void(JsonObject&)>& end)> json_lines = {};
  // Set if this is the evidence for a failure, such as a proof or a best so far. It is then
  // printed as JSON or a picture, or its text goes with the message; the failure is thrown
  // afterwards.
  std::exception_ptr failure = {};
  // Its text needs no blank line before it.
  bool is_line = false;
  // It is no result, but text that stands before or after them.
  bool is_filler = false;
  // About how many a count has. Printing millions takes long, and cannot be cancelled.
  Index digits = 0;
  // Whether a second route was asked for, so that JSON says if there was one.
  bool wants_check = false;
  // The board, if it is of cubes, whose cells in `result` then have three coordinates.
  std::optional<Board> solid = {};
  // What it is in a folder, in the order in which to write them.
  std::vector<NamedText> files = {};
};

using Answers = Stream<Answer>;

Answers only(Answer answer);
// As one answer, whose text has this between theirs. It is verified if all of them are.
Answer joined(std::vector<Answer> answers, const char* between);
Answer answer_of(Count count);
Answer answer_of(const Logarithm& logarithm);
Answer answer_of(const Estimate& estimate);
// `title` says what the chances are of.
Answer answer_of(light::Coverage chances, const Board& board, const std::string& title);
// A line `k count` for each.
Answers answers_of(Distribution distribution);
// A grid under `key`. Colours and pictures are by the distance from `middle`.
Answer answer_of(Numbers grid, const std::string& key, i64 middle, bool as_signs, bool in_colour);

// It names any lattice but the square one, and has `solid` set if the board is of cubes.
Answer on_board(Answer answer, const Board& board);
// Says whether a best value is proven, and makes the answer a failure if it is short of its bound.
void add_bound(Answer& answer, Index best, Index bound, bool rests_on_rounding = false);
// The answer of `min` or `max`: the value, and then the solution that has it.
template <class Optimum>
Answers optimum_answer(Answer solution, const Optimum& found) {
  solution.text = [value = found.value, text = solution.text](std::ostream& out) {
    text(out << value << '\n');
  };
  const Fact count{"count", std::to_string(found.value)};
  solution.facts.push_back(count);
  add_bound(solution, found.value, found.bound, found.rests_on_rounding);
  return only(std::move(solution));
}

enum class Format { kText, kJson, kSvg, kPng, kPdf };
inline bool is_picture(Format format) { return format >= Format::kSvg; }

void print_json(const Answer& answer, std::ostream& out);
void print_picture(const render::Picture& picture, Format format, std::ostream& out);

// Throws BadInput if the answer does not have that form.
void print(const Answer& answer, Format format, std::ostream& out);

// Lets the forms of an answer share one large value.
template <class T>
std::shared_ptr<const T> shared(T value) {
  return std::make_shared<const T>(std::move(value));
}

// The first `limit` results of a stream, as answers.
template <class T, class Convert>
Answers answers_of(Stream<T> stream, i64 limit, Convert convert) {
  return [=]() mutable -> std::optional<Answer> {
    auto next = limit-- > 0 ? stream() : std::nullopt;
    if (!next) return {};
    return convert(std::move(*next));
  };
}

}  // namespace gridtally::verbs
