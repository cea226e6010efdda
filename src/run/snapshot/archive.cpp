#include "run/snapshot/archive.hpp"

// The sanitizers' build uses -Og, under which g++ cannot do the inlining that xxHash demands.
#ifdef __SANITIZE_ADDRESS__
#define XXH_NO_INLINE_HINTS 1
#endif
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>

namespace gridtally {

static_assert(std::endian::native == std::endian::little, "checkpoints are little-endian");

struct Checksum::State {
  XXH3_state_t hash;
};

Checksum::Checksum() : state_(std::make_unique<State>()) { XXH3_64bits_reset(&state_->hash); }
Checksum::~Checksum() = default;
void Checksum::add(std::span<const std::byte> bytes) {
  XXH3_64bits_update(&state_->hash, bytes.data(), bytes.size());
}
u64 Checksum::value() const { return XXH3_64bits_digest(&state_->hash); }

void Writer::bytes(std::span<const std::byte> data) {
  checksum_.add(data);
  if (out_ != nullptr) out_->write(reinterpret_cast<const char*>(data.data()), std::ssize(data));
}

void Reader::require(bool fits) {
  if (!fits)
    throw BadInput("the checkpoint does not fit this computation; use another checkpoint folder");
}

void Reader::bytes(std::span<std::byte> data) {
  require(data.size() <= left_ && in_.rdbuf()->sgetn(reinterpret_cast<char*>(data.data()),
                                                     std::ssize(data)) == std::ssize(data));
  left_ -= data.size();
}

}  // namespace gridtally
