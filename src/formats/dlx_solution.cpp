// One solution of an exact cover, as `cover find` prints it: an option a line, or a JSON object
// with the "options", their "indices", or both.
#include <gridtally/cover.hpp>

#include "family/cover/words.hpp"
#include "formats/grid/json.hpp"
#include "formats/lines/text.hpp"

#include <nlohmann/json.hpp>

#include <set>
#include <sstream>

namespace gridtally::cover {
namespace {

std::vector<Words> options_in_lines(TextReader& text) {
  std::vector<Words> options;
  bool is_after_gap = false;
  while (const std::optional<Line> line = text.next()) {
    const std::string_view content = trimmed(line->text);
    if (content.starts_with('|') || content.starts_with("//") || is_fence(content)) continue;
    if (content.empty()) {
      is_after_gap = !options.empty();
      continue;
    }
    if (is_after_gap) text.reject(*line, "a blank line parts two solutions; check one at a time");
    Words& words = options.emplace_back();
    std::istringstream stream{std::string(content)};
    for (std::string word; stream >> word;) words.push_back(word);
  }
  return options;
}

std::vector<Words> options_at(const nlohmann::json& indices, const Instance& instance,
                              const TextReader& text) {
  std::vector<Words> options;
  std::set<u64> seen;
  for (const nlohmann::json& index : indices.get<std::vector<nlohmann::json>>()) {
    if (!index.is_number_unsigned() || index.get<u64>() >= instance.options.size())
      fail<BadInput>("{}: {} is not the index of an option", text.name(), in_quotes(index.dump()));
    if (!seen.insert(index.get<u64>()).second)
      fail<BadInput>("{}: the index {} is there twice", text.name(), index.dump());
    options.push_back(words_of(instance, index.get<u32>()));
  }
  return options;
}

std::vector<Words> options_in_json(TextReader& text, const Instance& instance) try {
  const auto is_shallow = [&](int depth, auto /*event*/, const auto& /*value*/) {
    constexpr int kDeepest = 8;
    if (depth > kDeepest) fail<BadInput>("{}: it is nested too deeply", text.name());
    return true;
  };
  const nlohmann::json object = nlohmann::json::parse(text.peek_all(), is_shallow);
  if (!object.contains("indices")) return object.at("options").get<std::vector<Words>>();
  std::vector<Words> options = options_at(object["indices"], instance, text);
  if (object.contains("options") && object["options"].get<std::vector<Words>>() != options)
    fail<BadInput>("{}: the options are not those at its indices; leave one of the two out",
                   text.name());
  return options;
} catch (const nlohmann::json::exception&) {
  fail<BadInput>(R"({}: this is not one object with "options", as lists of names, or "indices")",
                 text.name());
}

}  // namespace

std::vector<Words> read_solution(const Input& input, const Instance& instance, const Run& run) {
  Context context(run);
  TextReader text(input, context);
  const std::string_view all = text.peek_all();
  const std::size_t start = std::min(all.find_first_not_of(" \t\r\n"), all.size());
  return starts_json_object(all.substr(start)) ? options_in_json(text, instance)
                                               : options_in_lines(text);
}

}  // namespace gridtally::cover
