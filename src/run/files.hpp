// Files that report every failure, and appear whole or not at all.
#pragma once

#include "run/base.hpp"

#include <istream>
#include <memory>
#include <ostream>

namespace gridtally {

// The reader of a pipe has gone.
struct ClosedPipe : OutputError {
  using OutputError::OutputError;
};

// "-" is standard input. Faults are BadInput.
std::shared_ptr<std::istream> open_input(const std::string& path);

// Writes beside the file and renames into place on commit, so the old file outlasts any failure.
// An empty path is standard output, and a device or a pipe is written directly.
class OutputFile : private std::streambuf {
 public:
  explicit OutputFile(const std::string& path);
  ~OutputFile() override;

  // Its writes throw OutputError.
  std::ostream& stream() { return stream_; }
  void commit();
  // Empty where there is none.
  const std::string& temporary_path() const { return temporary_; }

 private:
  int_type overflow(int_type next) override;
  std::streamsize xsputn(const char* text, std::streamsize size) override;
  int sync() override;
  void write_all(const char* text, std::size_t size);
  [[noreturn]] void report() const;

  std::string name_, target_, temporary_;
  int descriptor_ = 1;
  std::vector<char> buffer_;
  std::ostream stream_{this};
};

}  // namespace gridtally
