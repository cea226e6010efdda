#include "system/machine.hpp"

#include <gridtally/run.hpp>

#include "system/control_group.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <mutex>
#include <new>

namespace gridtally {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

constexpr std::size_t kLarge = 2 * kHugePage;  // below it, memory that malloc reuses is cheaper

u64 free_memory() {
  std::ifstream info("/proc/meminfo");
  u64 kibibytes = 0;
  for (std::string word; info >> word;)
    if (word == "MemAvailable:" && info >> kibibytes) return kibibytes << 10;
  return static_cast<u64>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

rlim_t limit_on(int resource) {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

// Trying a thread means waiting for it to be scheduled, which a quick answer should not.
bool threads_may_be_refused() {
  constexpr rlim_t kManyProcesses = 4096;  // a default limit is above it
  return limit_on(RLIMIT_AS) != RLIM_INFINITY || limit_on(RLIMIT_DATA) != RLIM_INFINITY ||
         limit_on(RLIMIT_NPROC) < kManyProcesses;
}

}  // namespace

std::string_view version() { return GRIDTALLY_VERSION; }

unsigned cores_within_quota(unsigned cores) {
  static const u64 quota = group_cores().value_or(UINT64_MAX);
  return std::min<u64>(cores, quota);
}

unsigned usable_cores() { return cores_within_quota(tbb::info::default_concurrency()); }

bool can_start_threads(unsigned count) {
  if (!threads_may_be_refused()) return true;
  pthread_attr_t like_tbb;
  pthread_attr_init(&like_tbb);
  pthread_attr_setstacksize(
      &like_tbb, tbb::global_control::active_value(tbb::global_control::thread_stack_size));
  const auto wait_at = [](void* gate) -> void* {
    const std::lock_guard pass(*static_cast<std::mutex*>(gate));
    return nullptr;
  };
  std::vector<pthread_t> threads(count);
  std::mutex gate;
  unsigned started = 0;
  gate.lock();
  while (started < count && pthread_create(&threads[started], &like_tbb, wait_at, &gate) == 0)
    ++started;
  gate.unlock();
  for (unsigned i = 0; i < started; ++i) pthread_join(threads[i], nullptr);
  pthread_attr_destroy(&like_tbb);
  return started == count;
}

u64 usable_memory() {
  return std::min<u64>(
      {free_memory(), group_free_memory().value_or(UINT64_MAX), limit_on(RLIMIT_AS)});
}

// It takes no memory itself, since it is called when that runs short.
u64 resident_bytes() {
#ifdef __linux__
  std::array<char, 128> text{};  // in pages: the whole size, the resident size, and more
  const int descriptor = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return 0;
  const ssize_t got = read(descriptor, text.data(), text.size() - 1);
  close(descriptor);
  const std::size_t space = std::string_view(text.data()).find(' ');
  if (got <= 0 || space == std::string_view::npos) return 0;
  return std::strtoull(&text[space], nullptr, 10) * sysconf(_SC_PAGESIZE);
#else
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return usage.ru_maxrss;
#else
  return static_cast<u64>(usage.ru_maxrss) << 10;
#endif
#endif
}

// Highway's own detection lives in its shared library, which takes 5 ms to load.
unsigned widest_vector_bits() {
#if defined(__x86_64__)
  if (!__builtin_cpu_supports("sse4.2") || !__builtin_cpu_supports("aes") ||
      !__builtin_cpu_supports("pclmul"))
    return 0;
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") ||
      !__builtin_cpu_supports("fma"))
    return 128;
  const bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                    __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  return wide ? 512 : 256;
#else
  return 0;
#endif
}

std::string bytes_in_words(double bytes) {
  if (!(bytes < 0x1p70)) return "over 2^70 bytes";
  constexpr std::array kUnits{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes >= 1000 && unit + 1 < kUnits.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.3g} {}", bytes, kUnits[unit]);
}

std::string seconds_in_words(double seconds) {
  constexpr double kDay = 86400;
  if (std::isnan(seconds)) return "unknown";
  if (seconds < 0.01) return "under 0.01 s";
  if (seconds < 99) return fmt::format("{:.2g} s", seconds);
  if (seconds < 5900) return fmt::format("{:.0f} min", seconds / 60);
  if (seconds < 2 * kDay) return fmt::format("{:.2g} h", seconds / 3600);
  if (seconds < 730 * kDay) return fmt::format("{:.0f} days", seconds / kDay);
  return seconds < 1e20 ? fmt::format("{:.2g} years", seconds / (365 * kDay)) : "for ever";
}

namespace detail {

void* allocate_zeroed(std::size_t bytes) {
  if (bytes < kLarge) {
    void* memory = std::calloc(std::max<std::size_t>(bytes, 1), 1);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
  }
  void* memory = mmap(nullptr, round_up(bytes, kHugePage), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
#ifdef MADV_HUGEPAGE
  madvise(memory, round_up(bytes, kHugePage), MADV_HUGEPAGE);
#endif
  return memory;
}

void release(void* memory, std::size_t bytes) noexcept {
  if (bytes < kLarge)
    std::free(memory);
  else
    munmap(memory, round_up(bytes, kHugePage));
}

std::size_t checked_area(Index rows, Index columns) {
  if (rows < 0 || columns < 0) fail<BadInput>("a grid cannot be {}x{}", rows, columns);
  if (i128{rows} * columns > i128{1} << 48)
    fail<OverLimit>("a {}x{} grid is past the limit of 2^48 cells", rows, columns);
  return rows * columns;
}

}  // namespace detail
}  // namespace gridtally
