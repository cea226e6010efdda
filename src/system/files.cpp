#include "system/files.hpp"

#include "system/descriptors.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>

namespace gridtally {
namespace {

// After a read or a write has failed: whether to try again. A parent may have left the descriptor
// non-blocking, and then this waits until it is ready.
bool worth_retrying(int descriptor, short readiness) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd wanted{descriptor, readiness, 0};
  poll(&wanted, 1, -1);
  return true;
}

class InputFile : private std::streambuf, public std::istream {
 public:
  explicit InputFile(const std::string& path)
      : std::istream(this),
        path_(path),
        descriptor_(path == "-" ? 0 : open_descriptor(path, O_RDONLY)) {
    if (descriptor_ < 0) report();
  }
  ~InputFile() override {
    if (descriptor_ > 0) ::close(descriptor_);
  }

 private:
  [[noreturn]] void report() const {
    gridtally::fail<BadInput>("{}: cannot read: {}", path_, std::strerror(errno));
  }

  std::size_t read_some(char* into, std::size_t size) {
    while (true) {
      const ssize_t got = ::read(descriptor_, into, size);
      if (got >= 0) return got;
      if (!worth_retrying(descriptor_, POLLIN)) report();
    }
  }

  int underflow() override {
    setg(buffer_.data(), buffer_.data(),
         buffer_.data() + read_some(buffer_.data(), buffer_.size()));
    return gptr() == egptr() ? EOF : static_cast<u8>(*gptr());
  }

  std::streamsize xsgetn(char* into, std::streamsize size) override {
    std::streamsize done = std::streambuf::xsgetn(into, std::min(size, egptr() - gptr()));
    for (std::size_t got = 1; done < size && got != 0; done += got)
      got = read_some(into + done, size - done);
    return done;
  }

  std::streamsize showmanyc() override {
    struct stat status {};
    if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) return 0;
    return std::max<off_t>(status.st_size - lseek(descriptor_, 0, SEEK_CUR), 0);
  }

  std::string path_;
  int descriptor_;
  std::array<char, 4096> buffer_{};
};

}  // namespace

std::shared_ptr<std::istream> open_input(const std::string& path) {
  return std::make_shared<InputFile>(path);
}

OutputFile::OutputFile(const std::string& path, bool by_lines,
                       const std::function<void(const std::string&)>& on_temporary)
    : name_(path.empty() ? "standard output" : path), by_lines_(by_lines), buffer_(1 << 16) {
  setp(buffer_.data(), buffer_.data() + buffer_.size());
  stream_.exceptions(std::ios::badbit);
  if (path.empty()) return;
  struct stat status {};
  const bool exists = stat(path.c_str(), &status) == 0;
  if (descriptor_named(path) || (exists && !S_ISREG(status.st_mode))) {
    descriptor_ = open_or_share(path, O_WRONLY | O_APPEND);
  } else {
    if (exists && access(path.c_str(), W_OK) != 0) report();
    target_ = exists ? std::filesystem::canonical(path).string() : path;  // a link stays a link
    temporary_ = fmt::format("{}.{}.part", target_, getpid());
    if (on_temporary) on_temporary(temporary_);
    unlink(temporary_.c_str());
    descriptor_ = open_descriptor(temporary_, O_WRONLY | O_CREAT | O_EXCL,
                                  exists ? status.st_mode & 0777 : 0666);
  }
  if (descriptor_ < 0) report();
}

OutputFile::~OutputFile() {
  if (by_lines_ && !target_.empty() && ftruncate(descriptor_, whole_bytes_) != 0)
    whole_bytes_ = 0;  // drops half a line
  if (descriptor_ != 1) ::close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

std::string OutputFile::spare_old_file() {
  namespace fs = std::filesystem;
  std::error_code unreadable;
  if (target_.empty() || !fs::exists(target_, unreadable)) return "";
  spared_ = target_;
  const fs::path old = fs::is_symlink(name_, unreadable) ? spared_ : name_;
  for (int copy = 1; fs::exists(fs::symlink_status(target_, unreadable)); ++copy)
    target_ = old.parent_path() / fmt::format("{}.partial{}{}", old.stem().string(),
                                              copy == 1 ? "" : std::to_string(copy),
                                              old.extension().string());
  return target_;
}

void OutputFile::keep_unfinished() {
  drain();
  whole_bytes_ = lseek(descriptor_, 0, SEEK_CUR);
  if (temporary_.empty()) return;
  move_to(temporary_, target_);
  temporary_.clear();
}

void OutputFile::commit() {
  keep_unfinished();
  if (!spared_.empty()) move_to(target_, spared_);
}

void OutputFile::move_to(const std::string& from, const std::string& to) {
  if (fsync(descriptor_) != 0 || rename(from.c_str(), to.c_str()) != 0) report();
  // The new name is safe from a power cut only once its folder is.
  const int folder =
      ::open(std::filesystem::absolute(to).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  fsync(folder);
  ::close(folder);
}

void OutputFile::report() const {
  if (errno == EPIPE) throw ClosedPipe("the pipe is closed");
  fail<OutputError>("{}: cannot write: {}", name_, std::strerror(errno));
}

void OutputFile::write_all(const char* text, std::size_t size) {
  while (size > 0) {
    const ssize_t done = ::write(descriptor_, text, size);
    if (done < 0 && worth_retrying(descriptor_, POLLOUT)) continue;
    if (done < 0) report();
    text += done;
    size -= done;
  }
}

void OutputFile::drain() {
  const std::size_t size = pptr() - pbase();
  setp(pbase(), epptr());
  write_all(pbase(), size);
}

int OutputFile::sync() {
  by_lines_ ? keep_unfinished() : drain();
  return 0;
}

OutputFile::int_type OutputFile::overflow(int_type next) {
  drain();
  return next == EOF ? 0 : sputc(static_cast<char>(next));
}

std::streamsize OutputFile::xsputn(const char* text, std::streamsize size) {
  if (size < std::ssize(buffer_)) return std::streambuf::xsputn(text, size);
  drain();
  write_all(text, size);
  return size;
}

}  // namespace gridtally
