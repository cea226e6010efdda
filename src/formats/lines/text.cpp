#include "formats/lines/text.hpp"

#include <cstring>

namespace gridtally {
namespace {

constexpr std::size_t kPrefixBytes = 1 << 16;
constexpr std::size_t kFirstLines = 8;

}  // namespace

TextReader::TextReader(const Input& input, Context& context)
    : stream_(input.stream), name_(input.name), context_(context) {
  if (stream_.fail()) fail<BadInput>("{}: cannot be read", name_);
  settle_encoding();
  const std::string_view prefix = peek(kPrefixBytes);
  if (prefix.find('\n') == std::string_view::npos && prefix.find('\r') < prefix.size() - 1)
    line_end_ = '\r';
  if (input.skip < 0) throw BadInput("the number of lines to skip is negative");
  skip_through(input.skip);
}

void TextReader::settle_encoding() {
  const std::string_view start = peek(4);
  const char* encoding = wide_encoding(start);
  if (encoding == nullptr) return;
  undecoded_ = start;
  end_ = 0;
  decode(decoder_.emplace(encoding));
}

void TextReader::make_room(std::size_t bytes) {
  if (text_.size() - end_ >= bytes) return;
  const std::size_t held = end_ - begin_;
  if (text_.size() >= held + bytes) {
    std::memmove(text_.data(), text_.data() + begin_, held);
  } else {
    const std::size_t size = held + std::max(bytes, held);
    context_.require_memory(static_cast<double>(size + held), "the text of " + name_);
    Buffer<char> larger(size);
    std::copy_n(text_.data() + begin_, held, larger.data());
    text_.swap(larger);
  }
  begin_ = 0;
  end_ = held;
}

std::size_t TextReader::read_raw(char* into, std::size_t bytes) {
  context_.check();
  const std::size_t got = stream_.rdbuf()->sgetn(into, static_cast<std::streamsize>(bytes));
  exhausted_ = got < bytes;
  return got;
}

void TextReader::decode(Decoder& decoder) {
  make_room(Decoder::room_for(undecoded_.size()));
  const Decoder::Result result = decoder.decode(undecoded_, std::span(text_).subspan(end_));
  end_ += result.written;
  if (result.valid && (!exhausted_ || undecoded_.empty())) return;
  const Index lines = std::count(text_.data() + begin_, text_.data() + end_, line_end_);
  fail<BadInput>("{}: line {}: the file starts as UTF-16 or UTF-32, and is not valid as that here",
                 name_, lines_read_ + lines + 1);
}

std::string_view TextReader::peek(std::size_t bytes) {
  while (!exhausted_ && end_ - begin_ < bytes) {
    const std::size_t wanted = std::max(bytes - (end_ - begin_), kPrefixBytes);
    if (!decoder_) {
      make_room(wanted);
      end_ += read_raw(text_.data() + end_, wanted);
    } else {
      const std::size_t held = undecoded_.size();
      undecoded_.resize(held + kPrefixBytes);
      undecoded_.resize(held + read_raw(&undecoded_[held], kPrefixBytes));
      decode(*decoder_);
    }
  }
  return {text_.data() + begin_, end_ - begin_};
}

std::string_view TextReader::peek_all() {
  std::size_t bytes = end_ - begin_ + std::max<std::streamsize>(stream_.rdbuf()->in_avail(), 0) + 1;
  for (; !exhausted_; bytes *= 2) peek(bytes);
  return peek(0);
}

Line TextReader::line_at(std::string_view rest, Index number) const {
  std::string_view text = rest.substr(0, rest.find(line_end_));
  // A carriage return is part of a line's end, and Ctrl-Z ends files from DOS.
  while (text.ends_with('\r') || text.ends_with('\x1A')) text.remove_suffix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  while (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  return {text, number};
}

std::optional<Line> TextReader::next() {
  std::string_view rest = peek(1);
  while (rest.find(line_end_) == std::string_view::npos && !exhausted_)
    rest = peek(2 * rest.size());
  if (rest.empty()) return {};
  skip(std::min(rest.find(line_end_), rest.size() - 1) + 1, 1);
  return line_at(rest, lines_read_);
}

std::vector<Line> TextReader::peek_first_lines(bool blanks) {
  for (std::size_t bytes = kPrefixBytes;; bytes *= 2) {
    std::string_view rest = peek(bytes);
    std::vector<Line> lines;
    std::size_t filled = 0;
    for (Index number = lines_read_ + 1; !rest.empty() && filled < kFirstLines; ++number) {
      const Line line = line_at(rest, number);
      if (const auto zero = line.text.find('\0'); zero != std::string_view::npos)
        reject(line, &line.text[zero], "a zero byte: this is not a text file");
      const std::size_t end = rest.find(line_end_);
      if (end == std::string_view::npos && !exhausted_) break;
      filled += is_blank_row(line.text) ? 0 : 1;
      if (blanks || !is_blank_row(line.text)) lines.push_back(line);
      rest.remove_prefix(std::min(end, rest.size() - 1) + 1);
    }
    if (filled == kFirstLines || exhausted_) return lines;
  }
}

std::vector<Line> TextReader::peek_all_lines() {
  peek_first_lines();
  std::vector<Line> lines;
  for (std::string_view rest = peek_all(); !rest.empty();) {
    if (lines.size() == lines.capacity())
      context_.require_memory(3.0 * sizeof(Line) * lines.size(), "the text of " + name_);
    lines.push_back(line_at(rest, lines_read_ + std::ssize(lines) + 1));
    rest.remove_prefix(std::min(rest.find(line_end_), rest.size() - 1) + 1);
  }
  return lines;
}

void TextReader::skip(std::size_t bytes, Index lines) {
  begin_ += bytes;
  lines_read_ += lines;
}

void TextReader::skip_through(Index line_number) {
  while (lines_read_ < line_number)
    if (!next()) return;
}

bool TextReader::holds(const char* where) const {
  return std::less_equal()(text_.data() + begin_, where) &&
         std::less_equal()(where, text_.data() + end_);
}

void TextReader::reject_at(const char* where, std::string_view cause) const {
  const char* const start = text_.data() + begin_;
  const std::string_view before(start, holds(where) ? where : start);
  const std::string_view line = before.substr(before.rfind(line_end_) + 1);
  reject({line, lines_read_ + 1 + std::ranges::count(before, line_end_)}, line.end(), cause);
}

void TextReader::reject(const Line& line, const char* where, std::string_view cause) const {
  std::string_view before(line.text.data(), where);
  if (before.starts_with(kByteOrderMark)) before.remove_prefix(kByteOrderMark.size());
  const Index column =
      1 + std::ranges::count_if(before, [](char byte) { return (byte & 0xC0) != 0x80; });
  fail<BadInput>("{}: line {}, column {}: {}", name_, line.number, column, cause);
}

}  // namespace gridtally
