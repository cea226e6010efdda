// Files that report every failure, and appear whole or not at all.
#pragma once

#include "base/base.hpp"

#include <functional>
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
// An empty path is standard output, and a device, a pipe or an open descriptor is written directly.
class OutputFile : private std::streambuf {
 public:
  // With `by_lines`, the file takes its place at the first flush, and grows from flush to flush.
  // `on_temporary` is told the name of the file beside it, before that exists.
  explicit OutputFile(const std::string& path, bool by_lines = false,
                      const std::function<void(const std::string&)>& on_temporary = {});
  ~OutputFile() override;

  // From here on, a file that is there already is replaced only by `commit`. Lines, and what
  // `keep_unfinished` keeps, go to a new file beside it. This gives its name, or else nothing.
  std::string spare_old_file();

  // Its writes throw OutputError.
  std::ostream& stream() { return stream_; }
  void commit();
  // In place of `commit`, for what a run that did not succeed has to show.
  void keep_unfinished();

 private:
  int_type overflow(int_type next) override;
  std::streamsize xsputn(const char* text, std::streamsize size) override;
  int sync() override;
  void drain();
  void move_to(const std::string& from, const std::string& to);
  void write_all(const char* text, std::size_t size);
  [[noreturn]] void report() const;

  std::string name_, target_, temporary_;
  std::string spared_;  // the old file, if `target_` is the one beside it
  int descriptor_ = 1;
  bool by_lines_;
  long whole_bytes_ = 0;  // at the last flush
  std::vector<char> buffer_;
  std::ostream stream_{this};
};

}  // namespace gridtally
