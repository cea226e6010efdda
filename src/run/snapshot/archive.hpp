// The bytes of a checkpoint: little-endian words, and a running checksum.
#pragma once

#include "base/base.hpp"

#include <istream>
#include <memory>
#include <span>

namespace gridtally {

// XXH3, 64 bits.
class Checksum {
 public:
  Checksum();
  ~Checksum();
  void add(std::span<const std::byte> bytes);
  u64 value() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

class Writer {
 public:
  explicit Writer(std::ostream* out = nullptr) : out_(out) {}

  template <class T>
  void array(std::span<T> values) {
    bytes(std::as_bytes(values));
  }
  void word(u64 value) { array(std::span(&value, 1)); }
  // Its length, and then its items.
  template <class Container>
  void list(const Container& values) {
    word(values.size());
    array(std::span(values));
  }
  u64 checksum() const { return checksum_.value(); }

 private:
  void bytes(std::span<const std::byte> data);
  std::ostream* out_;
  Checksum checksum_;
};

// For a file whose checksum has passed.
class Reader {
 public:
  Reader(std::istream& in, u64 size) : in_(in), left_(size) {}

  template <class T, std::size_t kExtent>
  void array(std::span<T, kExtent> values) {
    bytes(std::as_writable_bytes(values));
  }
  u64 word() {
    u64 value = 0;
    array(std::span(&value, 1));
    return value;
  }
  template <class Container>
  void list(Container& values) {
    const u64 size = word();
    require(size <= left_ / sizeof(values[0]));
    values.resize(size);
    array(std::span(values));
  }
  // Throws BadInput if what was read does not fit the computation.
  static void require(bool fits);

 private:
  void bytes(std::span<std::byte> data);
  std::istream& in_;
  u64 left_;
};

}  // namespace gridtally
