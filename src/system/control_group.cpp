#include "system/control_group.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace gridtally {
namespace {

// Version 1 writes "no limit" as a number just under 2^63.
constexpr u64 kUnlimited = u64{1} << 62;

// Empty if the file cannot be read. Every run comes here, and a stream is slow to set up.
std::string text_of(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return {};
  std::string text;
  std::array<char, 4096> block{};
  for (ssize_t got = 0; (got = read(descriptor, block.data(), block.size())) > 0;)
    text.append(block.data(), got);
  close(descriptor);
  return text;
}

// Removes the text up to the first separator, and returns it.
std::string_view take_field(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), field.size() + 1));
  return field;
}

// Nothing for "max" and "-1", which both mean no limit.
std::optional<u64> number_in(std::string_view text) {
  u64 value = 0;
  const bool found =
      std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc();
  return found && value < kUnlimited ? std::optional(value) : std::nullopt;
}

// From lines "name value".
u64 statistic(std::string_view lines, std::string_view name) {
  while (!lines.empty()) {
    std::string_view line = take_field(lines, '\n');
    if (take_field(line, ' ') == name) return number_in(line).value_or(0);
  }
  return 0;
}

bool lists(std::string_view names, std::string_view name) {
  while (!names.empty())
    if (take_field(names, ',') == name) return true;
  return false;
}

struct ControlGroup {
  std::string folder;
  bool is_version_2 = false;
};

// The process's group and all above it, since their limits bind it too. A container may have its
// own group mounted at the top, and then the folders below do not exist.
std::vector<ControlGroup> groups_for(std::string_view controller, const std::string& root) {
  std::vector<ControlGroup> groups;
  const std::string text = text_of(root + "/proc/self/cgroup");
  for (std::string_view lines = text; !lines.empty();) {
    std::string_view path = take_field(lines, '\n');  // "number:controllers:path"
    take_field(path, ':');
    const std::string_view controllers = take_field(path, ':');
    const bool is_version_2 = controllers.empty();
    if (!is_version_2 && !lists(controllers, controller)) continue;
    const std::string top =
        fmt::format("{}/sys/fs/cgroup/{}", root, is_version_2 ? "" : controller);
    for (; path.size() > 1 && path[0] == '/'; path = path.substr(0, path.rfind('/')))
      groups.push_back({top + std::string(path), is_version_2});
    groups.push_back({top, is_version_2});
  }
  return groups;
}

struct MemoryNames {
  const char* limit;
  const char* usage;
  std::array<const char*, 2> cache;
};
constexpr MemoryNames kVersion1{"/memory.limit_in_bytes",
                                "/memory.usage_in_bytes",
                                {"total_inactive_file", "total_active_file"}};
constexpr MemoryNames kVersion2{"/memory.max", "/memory.current", {"inactive_file", "active_file"}};

std::optional<u64> free_memory_of(const ControlGroup& group) {
  const MemoryNames& names = group.is_version_2 ? kVersion2 : kVersion1;
  const std::optional<u64> limit = number_in(text_of(group.folder + names.limit));
  if (!limit) return {};
  u64 used = number_in(text_of(group.folder + names.usage)).value_or(0);
  const std::string statistics = text_of(group.folder + "/memory.stat");
  for (const char* name : names.cache) used -= std::min(used, statistic(statistics, name));
  return *limit - std::min(*limit, used);
}

std::optional<u64> cores_of(const ControlGroup& group) {
  const std::string text =
      text_of(group.folder + (group.is_version_2 ? "/cpu.max" : "/cpu.cfs_quota_us"));
  std::string_view rest = text;  // "quota period" in version 2
  const std::optional<u64> quota = number_in(take_field(rest, ' '));
  if (!quota) return {};
  const std::optional<u64> period = group.is_version_2
                                        ? number_in(rest)
                                        : number_in(text_of(group.folder + "/cpu.cfs_period_us"));
  if (!period || *period == 0) return {};
  return std::max<u64>(ceil_div(*quota, *period), 1);
}

std::optional<u64> least_over(const std::vector<ControlGroup>& groups,
                              std::optional<u64> (*limit_of)(const ControlGroup&)) {
  std::optional<u64> least;
  for (const ControlGroup& group : groups)
    if (const auto limit = limit_of(group)) least = std::min(*limit, least.value_or(UINT64_MAX));
  return least;
}

}  // namespace

std::optional<u64> group_free_memory(const std::string& root) {
  return least_over(groups_for("memory", root), free_memory_of);
}

std::optional<u64> group_cores(const std::string& root) {
  return least_over(groups_for("cpu", root), cores_of);
}

}  // namespace gridtally
