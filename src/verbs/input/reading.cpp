#include "verbs/input/reading.hpp"

#include "formats/akari.hpp"
#include "formats/grid_rules.hpp"
#include "formats/image/image.hpp"
#include "text/typed.hpp"
#include "verbs/wording.hpp"

#include <sstream>

namespace gridtally::verbs {
namespace {

enum class Reads { kNoGrid, kBoard, kLights, kPuzzle, kNumbers };

Reads what_it_reads(const Verb& verb) {
  if (verb.input == "PRESSES") return Reads::kLights;
  if (verb.input == "BOARD") return has_own_option(verb, kStates) ? Reads::kLights : Reads::kBoard;
  if (verb.input == "PUZZLE" || verb.input == "ATTEMPT") return Reads::kPuzzle;
  if (verb.input == "FIELD" || verb.input == "PLAN") return Reads::kNumbers;
  return Reads::kNoGrid;
}

// Passes a stream on, and keeps its start: a pipe cannot be opened again to see what it held. The
// readers take blocks, so single characters go unrecorded.
class RecordedStream : private std::streambuf, public std::istream {
 public:
  RecordedStream(std::shared_ptr<std::istream> source, std::shared_ptr<std::string> start)
      : std::istream(this), source_(std::move(source)), start_(std::move(start)) {
    setstate(source_->rdstate());
  }

 private:
  static constexpr std::size_t kKept = 1 << 18;  // past the end of any usual first board

  std::streamsize xsgetn(char* into, std::streamsize wanted) override {
    const std::streamsize got = source_->rdbuf()->sgetn(into, wanted);
    start_->append(into, std::min<std::size_t>(got, kKept - start_->size()));
    return got;
  }
  std::streamsize showmanyc() override { return source_->rdbuf()->in_avail(); }
  std::streambuf::int_type underflow() override { return source_->rdbuf()->sgetc(); }
  std::streambuf::int_type uflow() override { return source_->rdbuf()->sbumpc(); }

  std::shared_ptr<std::istream> source_;
  std::shared_ptr<std::string> start_;
};

bool holds_several(const std::string& text, Index skip, SeveralRules rules) {
  rules.is_whole_file = false;
  std::istringstream stream(text);
  try {
    return split_several({.stream = stream, .skip = skip}, rules).size() > 1;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

bool has_own_option(const Verb& verb, const Option& option) {
  return std::ranges::count(verb.options, option.name, &Option::name) > 0;
}

std::vector<Option> reading_options(const Verb& verb) {
  const Reads reads = what_it_reads(verb);
  if (verb.input == "FILE") return {kSkip, kLabels};
  if (reads == Reads::kNoGrid) return {};
  if (reads == Reads::kBoard) return {kSkip, kLabels, kMany, kCellSize, kInvert};
  return {kSkip, kLabels, kMany};
}

bool is_input_itself(const Verb& verb, const Request& request) {
  const Reads reads = what_it_reads(verb);
  if (reads == Reads::kPuzzle && akari::is_code(request.input)) return true;
  return reads != Reads::kNumbers && is_shape(request.input);
}

SeveralRules several_rules(const Verb& verb, const Request& request) {
  const Reads reads = what_it_reads(verb);
  std::istringstream nothing;
  const Input input{.stream = nothing,
                    .cells = request.value(reads == Reads::kLights ? kLit : kCells),
                    .lattice = request.choice<Lattice>(kLattice),
                    .labels = request.has(kLabels)};
  if (reads == Reads::kNumbers)
    return {(verb.input == "FIELD" ? field_rules : plan_rules)(input.labels), false};
  if (reads == Reads::kLights)
    return {lights_rules(input, static_cast<int>(request.value(kStates)))};
  if (reads == Reads::kPuzzle) return {puzzle_rules(input)};
  BoardMarks marks = has_own_option(verb, kReach) ? BoardMarks::kLamps : BoardMarks::kNone;
  if (has_own_option(verb, kProblem)) marks = BoardMarks::kBare;
  if (has_own_option(verb, kStart)) marks = BoardMarks::kEnds;
  if (has_own_option(verb, kValues)) marks = BoardMarks::kDigits;
  GridRules board = board_rules(input, marks);
  board.lone_number = GridRules::LoneNumber::kSide;
  return {board};
}

Answers with_advice_on_input(const Verb& verb, Request& request, int fronts,
                             const std::function<Answers()>& read) {
  const Reads reads = what_it_reads(verb);
  if (reads == Reads::kNoGrid || !request.open) return read();
  const auto start = std::make_shared<std::string>();
  request.open = [open = request.open, input = request.input,
                  start](const std::string& name) -> std::shared_ptr<std::istream> {
    if (name != input) return open(name);
    return std::make_shared<RecordedStream>(open(name), start);
  };
  try {
    return read();
  } catch (const BadInput& fault) {
    const std::string name = name_in_messages(request.input);
    const std::string_view message = fault.what();
    if (message.find(": line ") == message.npos) throw;
    if (!message.starts_with(name + ": line "))  // the options of reading are not for side files
      throw BadInput(without_advice(fault.what(), {kSkip, kLabels, kCells}));
    if (reads != Reads::kBoard && is_image(*start))
      fail<BadInput>("{}: a picture shows only open cells and walls; give this input as text",
                     name);
    if ((kMany.fronts & fronts) != fronts ||
        !holds_several(*start, request.value(kSkip), several_rules(verb, request)))
      throw;
    fail<BadInput>("{}; to answer each in turn, ask for several inputs", fault.what());
  }
}

}  // namespace gridtally::verbs
