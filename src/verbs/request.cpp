#include "verbs/request.hpp"

#include "text/tokens.hpp"
#include "text/typed.hpp"

#include <random>
#include "lattice/cells.hpp"

namespace gridtally::verbs {

void Request::set(const Option& option, const Given& given) {
  values_[option.name] = value_of(option, given, word_for(option));
}

u64 Request::seed() const {
  if (has(kSeed)) return value(kSeed);
  std::random_device entropy;
  const u64 drawn = (u64{entropy()} << 32 | entropy()) >> 11;  // fits a double, for JSON users
  note(fmt::format("{} {}", word_for(kSeed), drawn));
  return drawn;
}

void Request::note(std::string_view text) const {
  if (run.on_note) run.on_note(text);
}

void Request::warn(std::string_view text) const {
  run.on_warning ? run.on_warning(text) : note(text);
}

std::vector<std::string_view> Request::texts() const {
  std::vector<std::string_view> all{input};
  for (const auto& [name, held] : values_) {
    if (const auto* text = std::get_if<std::string>(&held)) all.emplace_back(*text);
    if (const auto* pieces = std::get_if<PieceList::Value>(&held))
      for (const PieceList::File& file : pieces->files) all.emplace_back(file.name);
  }
  return all;
}

void Request::require_one_standard_input(const std::vector<Option>& options) const {
  std::vector<std::string> readers;
  if (input == "-") readers.emplace_back("the input");
  for (const Option& option : options) {
    if (!has(option) || option.name == kCheckpoint.name) continue;
    const Value& held = values_.at(option.name);
    if (std::holds_alternative<Path>(option.type) && std::get<std::string>(held) == "-")
      readers.push_back(word_for(option));
    if (const auto* pieces = std::get_if<PieceList::Value>(&held))
      for (const PieceList::File& file : pieces->files)
        if (file.name == "-") readers.push_back(word_for(option));
  }
  if (readers.size() > 1)
    fail<BadInput>("{} and {} cannot both be standard input; put one of them in a file", readers[0],
                   readers[1]);
}

std::optional<Lattice> Request::lattice() const {
  return has(kLattice) ? std::optional(choice<Lattice>(kLattice)) : std::nullopt;
}

Board Request::board() const {
  if (arrays.board && lattice().value_or(Lattice::kSquare) == Lattice::kSquare)
    return *arrays.board;
  if (Context context(run); arrays.board)
    return {cells_of(*arrays.board, context), choice<Lattice>(kLattice)};
  if (is_shape(input)) return shape();
  Board drawn = read(input, [&](const Input& file) { return read_board(file, run); });
  require_lattice_of(drawn);
  return drawn;
}

void Request::require_lattice_of(const Board& read) const {
  if (lattice().value_or(read.lattice()) != read.lattice())
    fail<BadInput>("{}: the file names another lattice", name_in_messages(input));
}

Board Request::shape() const {
  Board named = Board::shape(input, lattice());
  const bool is_box = input.find(':') == std::string::npos;
  if (named.lattice() == Lattice::kHex && !is_box && choice<Wrap>(kWrap) != Wrap::kNone)
    throw BadInput("a wrap joins the opposite sides of a parallelogram, such as 4x6");
  return named;
}

Board Request::rectangle() const {
  if (is_shape(input))
    if (Board named = Board::shape(input); named.is_rectangle()) return named;
  fail<BadInput>("{} is not a size like 8x10", in_quotes(input));
}

void apply_budgets(Request& request) {
  if (request.has(kCheckpointEvery) && !request.has(kCheckpoint))
    fail<BadInput>("{} needs {}", request.word_for(kCheckpointEvery),
                   request.word_for(kCheckpoint));
  Run& run = request.run;
  run.threads = request.given(kThreads).value_or(run.threads);
  run.max_memory = request.given(kMaxMemory).value_or(run.max_memory);
  run.verify = request.has(kVerify);
  if (!request.has(kEstimate)) run.checkpoint = request.value(kCheckpoint);
  run.checkpoint_every = request.value(kCheckpointEvery);
  if (request.has(kTimeout)) {
    const std::chrono::duration<double> seconds(request.value(kTimeout));
    run.deadline = std::chrono::steady_clock::now() +
                   std::chrono::duration_cast<std::chrono::nanoseconds>(seconds);
  }
}

}  // namespace gridtally::verbs
