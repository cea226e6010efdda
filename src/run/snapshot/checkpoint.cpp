#include "run/snapshot/checkpoint.hpp"

#include "system/descriptors.hpp"
#include "system/files.hpp"
#include "system/save_gate.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <set>

namespace gridtally {
namespace {

namespace fs = std::filesystem;

constexpr u64 kMagic = 0x594C415444495247;  // "GRIDTALY"
constexpr double kWorkPerSave = 10;
using Header = std::array<u64, 5>;  // magic, version, problem, ranks, number

// Nothing if the file is damaged.
std::optional<Header> checked_header(const fs::path& path) {
  std::error_code error;
  const u64 size = fs::file_size(path, error);
  if (error || size < sizeof(Header) + 8) return {};
  const auto file = open_input(path);
  Reader reader(*file, size);
  Header header;
  reader.array(std::span(header));
  Checksum checksum;
  checksum.add(std::as_bytes(std::span(header)));
  std::vector<std::byte> block(1 << 18);
  for (u64 left = size - sizeof(Header) - 8; left > 0; left -= block.size()) {
    block.resize(std::min<u64>(block.size(), left));
    reader.array(std::span(block));
    checksum.add(block);
  }
  return header[0] == kMagic && reader.word() == checksum.value() ? std::optional(header)
                                                                  : std::nullopt;
}

// The system lets go of it however the process ends.
std::shared_ptr<int> lock_folder(const fs::path& folder, u64 rank) {
  std::error_code error;
  fs::create_directories(folder, error);
  const int descriptor =
      open_descriptor(folder / fmt::format("lock-{}", rank), O_RDWR | O_CREAT, 0666);
  if (descriptor < 0)
    fail<OutputError>("{}: cannot write: {}", folder.string(),
                      error ? error.message() : std::strerror(errno));
  std::shared_ptr<int> lock(new int(descriptor), [](const int* held) {
    close(*held);
    delete held;
  });
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0)
    fail<BadInput>("{}: {}", folder.string(),
                   errno == EWOULDBLOCK ? "another run is using this checkpoint folder"
                                        : "its file system cannot lock files");
  return lock;
}

}  // namespace

Checkpoint::Checkpoint(const fs::path& folder, u64 problem, double interval, Cluster* cluster,
                       const Note& note)
    : folder_(folder),
      problem_(problem),
      interval_(interval),
      cluster_(cluster),
      rank_(cluster == nullptr ? 0 : cluster->rank()),
      ranks_(cluster == nullptr ? 1 : cluster->size()),
      lock_(lock_folder(folder, rank_)) {
  kept_ = good_snapshots(note);
  const bool damaged = highest_ > 0 && kept_.empty();
  std::vector<u64> shared = kept_;
  if (cluster != nullptr) {
    for (const auto& theirs : cluster->gather(kept_))
      std::erase_if(shared, [&](u64 number) { return std::ranges::count(theirs, number) == 0; });
    highest_ = cluster->most(highest_);
  }
  // Ranks may be killed between their first saves, which loses nothing but that save.
  if (damaged || (shared.empty() && highest_ > 1))
    fail<BadInput>(
        "{}: no checkpoint there is whole; they are left as they are, so remove them or use "
        "another folder",
        folder.string());
  if (!shared.empty()) {
    load(shared.back(), {});
    is_resumed_ = true;
    std::stable_partition(kept_.begin(), kept_.end(),
                          [&](u64 number) { return number != shared.back(); });
    note(fmt::format("resuming from {}", path_of(shared.back()).string()));
  }
  due_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(interval_);
}

Checkpoint::~Checkpoint() = default;

fs::path Checkpoint::path_of(u64 number) const {
  return folder_ / fmt::format("rank{}-{:08}.checkpoint", rank_, number);
}

std::vector<u64> Checkpoint::good_snapshots(const Note& note) {
  const std::string prefix = fmt::format("rank{}-", rank_);
  std::vector<u64> good;
  std::vector<fs::path> unfinished;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    const std::string name = entry.path().filename();
    const u64 number =
        name.starts_with(prefix) ? std::strtoull(name.c_str() + prefix.size(), nullptr, 10) : 0;
    if (!name.starts_with(path_of(number).filename().string())) continue;
    if (name.ends_with(".part")) unfinished.push_back(entry.path());
    if (!name.ends_with(".checkpoint")) continue;
    highest_ = std::max({highest_, number, u64{1}});
    const auto header = checked_header(entry.path());
    const auto refuse = [&](std::string_view why) {
      fail<BadInput>("{}: {}; it is left as it is, so use another checkpoint folder",
                     entry.path().string(), why);
    };
    if (header && (*header)[1] > kNewestFormat) refuse("a later version of gridtally wrote this");
    if (header && (*header)[2] != problem_)
      refuse("this belongs to another problem, or to other options");
    if (header && (*header)[3] != ranks_)
      refuse(fmt::format("a run of {} ranks wrote this", (*header)[3]));
    if (header && (*header)[4] == number)
      good.push_back(number);
    else
      note(fmt::format("{} is damaged, and is not used", entry.path().string()));
  }
  for (const fs::path& path : unfinished) fs::remove(path);
  std::ranges::sort(good);
  return good;
}

void Checkpoint::load(u64 number, const std::function<void(Reader&)>& read_state) {
  const auto file = open_input(path_of(number));
  Reader reader(*file, fs::file_size(path_of(number)));
  Header header;
  reader.array(std::span(header));
  format_ = header[1];
  for (u64 units = reader.word(); units > 0; --units) {
    std::string name;
    reader.list(name);
    reader.list(units_[name]);
  }
  reader.list(state_unit_);
  saved_unit_ = state_unit_;
  if (read_state) read_state(reader);
}

std::optional<std::string> Checkpoint::recall(const std::string& unit) const {
  const std::lock_guard lock(mutex_);
  const auto found = units_.find(unit);
  return found == units_.end() ? std::nullopt : std::optional(found->second);
}

void Checkpoint::remember(const std::string& unit, std::string result, bool is_work) {
  const std::lock_guard lock(mutex_);
  units_[unit] = std::move(result);
  unsaved_work_ = unsaved_work_ || is_work;
}

bool Checkpoint::restore(const std::string& unit, const std::function<void(Reader&)>& read) {
  const std::lock_guard lock(mutex_);
  if (state_unit_ != unit) return false;
  load(kept_.back(), read);
  state_unit_.clear();
  return true;
}

bool Checkpoint::rested() const { return Clock::now() >= rested_.load(); }

bool Checkpoint::save_finished_units() {
  {
    const std::lock_guard lock(mutex_);
    const bool would_lose_a_state = !saved_unit_.empty() && !units_.contains(saved_unit_);
    if (!unsaved_work_ || would_lose_a_state) return false;
  }
  save("", {});
  return true;
}

void Checkpoint::save(const std::string& unit, const std::function<void(Writer&)>& write) {
  const std::lock_guard lock(mutex_);
  const SaveInProgress saving;
  const Clock::time_point start = Clock::now();
  // All ranks have the last snapshot by now, so the ones before it can make room.
  for (std::error_code ignored; kept_.size() > 1; kept_.erase(kept_.begin()))
    fs::remove(path_of(kept_[0]), ignored);
  OutputFile file(path_of(++highest_));
  Writer writer(&file.stream());
  for (const u64 word : Header{kMagic, format_, problem_, ranks_, highest_}) writer.word(word);
  writer.word(units_.size());
  for (const auto& [name, result] : units_) {
    writer.list(name);
    writer.list(result);
  }
  writer.list(unit);
  if (write) write(writer);
  writer.word(writer.checksum());
  file.commit();
  kept_.push_back(highest_);
  state_unit_.clear();
  saved_unit_ = unit;
  unsaved_work_ = false;
  if (cluster_ != nullptr) cluster_->most(0);
  const std::chrono::duration<double> spent = Clock::now() - start;
  rested_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(spent);
  due_ = Clock::now() +
         std::chrono::duration_cast<Clock::duration>(std::max(interval_, kWorkPerSave * spent));
}

}  // namespace gridtally
