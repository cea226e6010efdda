// The reader from the other side: a known board is written in every combination of forms, and what
// is read must be that board or a refusal. The plainest forms may not be refused.
#include <gridtally/lightsout.hpp>
#include <gridtally/read.hpp>

#include "arith/random.hpp"
#include "support.hpp"

namespace gridtally::test {
namespace {

struct Marks {
  std::string open, wall;
  bool is_named = true;
};

enum class SizeForm { kNone, kPair, kProduct, kSide };
enum class LabelForm { kNone, kDeclared, kFromZero, kLetters };
enum class FrameForm { kNone, kBars, kBox };

struct WrittenForm {
  std::string separator;
  Marks marks;
  SizeForm size = SizeForm::kNone;
  std::string title;
  LabelForm labels = LabelForm::kNone;
  FrameForm frame = FrameForm::kNone;
  std::string line_end;
};

std::vector<WrittenForm> every_written_form() {
  const std::vector<Marks> all_marks{{".", "#", false}, {".", "#"},   {"1", "0"},  {"0", "1"},
                                     {"X", "o"},        {"0", "255"}, {"-1", "40"}};
  const std::array<std::string, 3> ends{"\n", "\r\n", "\r"};
  std::vector<WrittenForm> forms;
  for (const std::string separator : {"", " ", "  ", ",", ", ", ";", "\t"})
    for (const Marks& marks : all_marks)
      for (int size = 0; size < 4; ++size)
        for (const char* title : {"", "Level 1", "# the north garden"})
          for (int labels = 0; labels < 4; ++labels)
            for (int frame = 0; frame < 3; ++frame)
              if (!separator.empty() || marks.open.size() + marks.wall.size() == 2)
                forms.push_back({separator, marks, SizeForm{size}, title, LabelForm{labels},
                                 FrameForm{frame}, ends[forms.size() % 7 % 3]});
  return forms;
}

std::string written_out(const Cells& board, const WrittenForm& form) {
  std::vector<std::string> lines;
  const bool has_labels = form.labels != LabelForm::kNone;
  const Index first = form.labels == LabelForm::kFromZero ? 0 : 1;
  const std::string after_label = form.separator.empty() ? " " : form.separator;
  for (Index r = has_labels ? -1 : 0; r < board.rows(); ++r) {
    std::string line = !has_labels ? "" : (r < 0 ? " " : std::to_string(r + first)) + after_label;
    for (Index c = 0; c < board.columns(); ++c) {
      const bool is_letter = form.labels == LabelForm::kLetters;
      const Index number = form.separator.empty() ? (c + first) % 10 : c + first;
      line += c == 0 ? "" : form.separator;
      line += r >= 0      ? (board(r, c) != 0 ? form.marks.open : form.marks.wall)
              : is_letter ? std::string(1, static_cast<char>('A' + c % 26))
                          : std::to_string(number);
    }
    lines.push_back(
        form.frame == FrameForm::kNone ? line : fmt::format("|{0}{1}{0}|", form.separator, line));
  }
  if (form.frame == FrameForm::kBox) {
    lines.insert(lines.begin(), fmt::format("+{}+", std::string(lines[0].size() - 2, '-')));
    lines.push_back(lines[0]);
  }
  if (form.size != SizeForm::kNone)
    lines.insert(lines.begin(),
                 form.size == SizeForm::kSide
                     ? std::to_string(board.rows())
                     : fmt::format("{}{}{}", board.rows(), form.size == SizeForm::kPair ? " " : "x",
                                   board.columns()));
  if (!form.title.empty()) lines.insert(lines.begin(), form.title);
  return fmt::format("{}{}", fmt::join(lines, form.line_end), form.line_end);
}

Cells random_open_cells(Index rows, Index columns, u64 seed) {
  Cells cells(rows, columns);
  for (Index i = 0; i < cells.size(); ++i) cells[i] = scramble(seed * 1000003 + i) % 4 != 0 ? 1 : 0;
  cells[static_cast<Index>(scramble(seed) % cells.size())] = 1;
  return cells;
}

bool must_be_read(const Cells& board, const WrittenForm& form) {
  const bool is_all_open = std::ranges::count(board.values(), 0) == 0;
  const bool has_plain_labels = form.labels == LabelForm::kNone ||
                                (form.labels == LabelForm::kDeclared && !form.separator.empty());
  return std::min(board.rows(), board.columns()) > 2 && !is_all_open && has_plain_labels &&
         form.frame == FrameForm::kNone && (form.title.empty() || form.size != SizeForm::kNone);
}

void expect_read_or_refused(const Cells& board, const WrittenForm& form) {
  if (form.size == SizeForm::kSide && board.rows() != board.columns()) return;
  const std::string text = written_out(board, form);
  std::istringstream stream(text);
  const Input input{.stream = stream,
                    .cells = form.marks.is_named ? form.marks.open : "",
                    .labels = form.labels == LabelForm::kDeclared};
  try {
    const Board read = read_board(input, {.threads = 1});
    bool is_same = read.rows() == board.rows() && read.columns() == board.columns();
    for (Index i = 0; is_same && i < board.size(); ++i)
      is_same = read.open(i / board.columns(), i % board.columns()) == (board[i] != 0);
    EXPECT_TRUE(is_same) << "misread under '" << input.cells << "' " << input.labels << ":\n"
                         << text.substr(0, 300);
  } catch (const BadInput& fault) {
    EXPECT_FALSE(must_be_read(board, form)) << "'" << input.cells << "' " << fault.what() << '\n'
                                            << text.substr(0, 300);
  }
}

}  // namespace

TEST(GridReader, GivesTheBoardThatWasWrittenOrRefuses) {
  const std::vector<WrittenForm> forms = every_written_form();
  u64 seed = 0;
  for (const WrittenForm& form : forms)
    for (Index side = 1; side <= 12; ++side) {
      // Tiny boards are the most doubtful, so each form gets all of those, and a sixth of the rest.
      if (side > 3 && scramble(++seed) % 6 != 0) continue;
      const Index other = form.size == SizeForm::kSide ? side : 1 + scramble(++seed) % (side + 1);
      expect_read_or_refused(random_open_cells(side, other, ++seed), form);
    }
}

TEST(GridReader, DoesSoOnBoardsLongerThanItsBuffer) {
  const std::vector<WrittenForm> forms = every_written_form();
  for (std::size_t at = 0; at < forms.size(); at += 601)
    expect_read_or_refused(random_open_cells(300, 300, at), forms[at]);
}

TEST(GridReader, RefusesAStrayLineWhereverItStands) {
  for (const Index rows : {2, 20, 300, 70000})
    for (const std::string stray : {"time 11 ms", "0 0", "end", "11"})
      for (const auto& [row, cells] : {std::pair{"1 1 0\n", "1"}, {"110\n", "1"}, {"..#\n", ""}}) {
        std::string text;
        for (Index r = 0; r < rows; ++r) text += row;
        std::istringstream stream(text + stray + '\n');
        const Input input{stream, "input", cells};
        EXPECT_NE(message_of<BadInput>([&] { read_board(input); }), "") << rows << row << stray;
      }
}

}  // namespace gridtally::test
