// Lines of text from a stream, in whatever encoding and with whatever line ends it was saved.
#pragma once

#include <gridtally/read.hpp>

#include "formats/lines/encoding.hpp"
#include "run/context.hpp"
#include "text/tokens.hpp"

#include <optional>

namespace gridtally {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

struct Line {
  std::string_view text;  // without its end
  Index number = 0;       // from 1
};

class TextReader {
 public:
  // Passes over the lines that the input says to skip.
  TextReader(const Input& input, Context& context);

  // Valid until the next call that reads, unless all has been read already.
  std::optional<Line> next();
  // The unread text, as UTF-8: `bytes` or more of it, unless the input ends first.
  std::string_view peek(std::size_t bytes);
  std::string_view peek_all();
  // The first few unread lines that are not blank rows, and with `blanks`, those between them too.
  // Throws BadInput if they are not text.
  std::vector<Line> peek_first_lines(bool blanks = false);
  // With the blank ones.
  std::vector<Line> peek_all_lines();
  void skip(std::size_t bytes, Index lines);
  void skip_through(Index line_number);
  Index lines_read() const { return lines_read_; }
  // Whether it points into the unread text.
  bool holds(const char* where) const;

  const std::string& name() const { return name_; }
  // Throws BadInput at the character `where`, which points into the line.
  [[noreturn]] void reject(const Line& line, const char* where, std::string_view cause) const;
  [[noreturn]] void reject(const Line& line, std::string_view cause) const {
    reject(line, line.text.data(), cause);
  }
  [[noreturn]] void reject_end(std::string_view cause) const {
    reject({"", lines_read_ + 1}, cause);
  }
  // The same, where it points into the unread text, or else at the start of that.
  [[noreturn]] void reject_at(const char* where, std::string_view cause) const;

 private:
  void settle_encoding();
  void make_room(std::size_t bytes);
  std::size_t read_raw(char* into, std::size_t bytes);
  void decode(Decoder& decoder);
  Line line_at(std::string_view rest, Index number) const;

  std::istream& stream_;
  std::string name_;
  Context& context_;
  Buffer<char> text_;
  std::size_t begin_ = 0, end_ = 0;
  bool exhausted_ = false;
  std::optional<Decoder> decoder_;  // none for UTF-8
  std::string undecoded_;
  char line_end_ = '\n';
  Index lines_read_ = 0;
};

}  // namespace gridtally
