#include "cli/folder.hpp"

#include "cli/signals.hpp"
#include "run/context.hpp"
#include "system/files.hpp"
#include "text/tokens.hpp"
#include "text/typed.hpp"

#include <minizip/zip.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <filesystem>
#include <iterator>

namespace gridtally::cli {
namespace {

namespace fs = std::filesystem;

// A fault in looking is reported by the write that follows.
fs::file_status status_of(const fs::path& path) {
  std::error_code unreadable;
  return fs::status(path, unreadable);
}

// A link to nothing takes up its name too.
bool is_taken(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(fs::symlink_status(path, unreadable));
}

bool holds_text(const fs::path& path, const std::string& text) {
  if (!fs::is_regular_file(status_of(path))) return false;
  const auto file = open_input(path);
  return std::equal(text.begin(), text.end(), std::istreambuf_iterator<char>(*file),
                    std::istreambuf_iterator<char>());
}

void require_free(const std::string& path) {
  if (is_taken(path))
    fail<BadInput>("{} is there already, so nothing was written; name another file", path);
}

// Those of the answers' files that the folder lacks.
std::vector<verbs::NamedText> missing_files(const fs::path& folder, const verbs::Answers& answers) {
  std::vector<verbs::NamedText> missing;
  while (const auto answer = answers()) {
    for (const verbs::NamedText& file : answer->files) {
      const fs::path path = folder / file.name;
      if (!is_taken(path))
        missing.push_back(file);
      else if (file.text ? !holds_text(path, file.text()) : !fs::is_directory(status_of(path)))
        fail<BadInput>(
            "{} is there already and differs, so nothing was written; name another folder, or "
            "remove the old files",
            path.string());
    }
  }
  return missing;
}

void make_folder(const fs::path& folder) {
  std::error_code fault;
  fs::create_directories(folder, fault);
  if (fault) fail<OutputError>("{}: cannot make the folder: {}", folder.string(), fault.message());
}

// False at a fault. The entries have no date, so the same files give the same archive.
bool write_entries(zipFile archive, const std::vector<verbs::NamedText>& files) {
  constexpr std::size_t kBlock = 1 << 30;
  for (const verbs::NamedText& file : files) {
    const std::string text = file.text ? file.text() : "";
    zip_fileinfo details{};
    details.tmz_date.tm_mday = 1;
    if (zipOpenNewFileInZip64(archive, file.name.c_str(), &details, nullptr, 0, nullptr, 0, nullptr,
                              Z_DEFLATED, Z_DEFAULT_COMPRESSION, text.size() > kBlock) != ZIP_OK)
      return false;
    for (std::size_t at = 0; at < text.size(); at += kBlock)
      if (zipWriteInFileInZip(archive, &text[at], std::min(kBlock, text.size() - at)) != ZIP_OK)
        return false;
    if (zipCloseFileInZip(archive) != ZIP_OK) return false;
  }
  return true;
}

// It is made beside its place, and appears whole.
void write_zip(const std::string& path, const std::vector<verbs::NamedText>& files) {
  const std::string partial = fmt::format("{}.{}.part", path, getpid());
  remove_on_signal(partial);
  const std::shared_ptr<void> tidy(nullptr, [&](void* /*nothing*/) { unlink(partial.c_str()); });
  zipFile archive = zipOpen64(partial.c_str(), APPEND_STATUS_CREATE);
  const bool is_written = archive != nullptr && write_entries(archive, files);
  if (archive == nullptr || zipClose(archive, nullptr) != ZIP_OK || !is_written)
    fail<OutputError>("{}: cannot write it: {}", path, std::strerror(errno));
  require_free(path);
  fs::rename(partial, path);
}

}  // namespace

bool wants_folder(const verbs::Request& request) {
  constexpr std::array<std::string_view, 10> kOfFiles{".txt",  ".csv",   ".in",  ".out", ".ans",
                                                      ".json", ".jsonl", ".svg", ".png", ".pdf"};
  if (request.has(verbs::kPackage)) return true;
  const fs::path path = request.value(verbs::kOutput);
  const bool is_text = !request.has(verbs::kJson) && request.value(verbs::kFormat).place == 0;
  if (!request.has(verbs::kGenerate) || !is_text || path.empty() || path == "-") return false;
  if (fs::is_directory(status_of(path)) || !path.has_filename()) return true;
  return request.has(verbs::kSamples) && !fs::is_other(status_of(path)) &&
         std::ranges::count(kOfFiles, path.extension().string()) == 0;
}

void write_folder(const verbs::Verb& verb, verbs::Request& request) {
  const fs::path folder = request.given(verbs::kPackage).value_or(request.value(verbs::kOutput));
  if (request.has(verbs::kPackage) && in_lower_case(folder.extension().string()) == ".zip") {
    require_free(folder);
    return write_zip(folder, verbs::ask(verb, request)().value_or(verbs::Answer()).files);
  }
  if (folder == "-" || (is_taken(folder) && !fs::is_directory(status_of(folder))))
    fail<BadInput>("{} is not a folder; give another name", in_quotes(folder.string()));
  const std::vector<verbs::NamedText> files = missing_files(folder, verbs::ask(verb, request));
  make_folder(folder);
  Context context(request.run);
  context.expect(files.size());
  for (const verbs::NamedText& file : files) {
    make_folder((folder / file.name).parent_path());
    if (!file.text) continue;
    OutputFile output(folder / file.name, false, remove_on_signal);
    output.stream() << file.text();
    output.commit();
    context.advance(1);
  }
}

}  // namespace gridtally::cli
