#include "formats/grid/json.hpp"

#include "formats/grid/brackets.hpp"

#include <nlohmann/json.hpp>

namespace gridtally {
namespace {

using Json = nlohmann::json;

// Writes out each member that is a list. A parsed value would hold a long number only as a double,
// and the parser's events have its digits.
class Members final : public Json::json_sax_t {
 public:
  Members(const TextReader& text, std::string_view source) : text_(text), source_(source) {}

  bool null() override { return add("null"); }
  bool boolean(bool value) override { return add(value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return add(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add(std::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& digits) override {
    return add(digits);
  }
  bool binary(binary_t& /*value*/) override { return false; }
  bool string(string_t& value) override { return add(Json(value).dump()); }
  bool key(string_t& name) override {
    if (depth_ == 1) key_ = name;
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open("{"); }
  bool end_object() override { return close("},"); }
  bool start_array(std::size_t /*size*/) override {
    if (depth_ == 1) lists.emplace_back(key_, "");
    in_list_ |= depth_ == 1;
    return open("[");
  }
  bool end_array() override { return close("],"); }
  bool parse_error(std::size_t at, const std::string& /*token*/,
                   const Json::exception& /*fault*/) override {
    text_.reject_at(source_.data() + std::clamp<std::size_t>(at, 1, source_.size()) - 1,
                    "this is not valid JSON, or more follows one object");
  }

  std::vector<std::pair<std::string, std::string>> lists;
  std::string lattice;  // as JSON
  std::string key_of_number;

 private:
  bool add(const std::string& value) {
    if (in_list_) lists.back().second.append(value) += ',';
    if (depth_ == 1 && key_ == "lattice") lattice = value;
    if (!in_list_ && is_digits(value)) key_of_number = key_;
    return true;
  }
  bool open(const char* bracket) {
    if (in_list_) lists.back().second += bracket;
    return ++depth_ > 0;
  }
  bool close(const char* bracket) {
    if (in_list_) lists.back().second += bracket;
    in_list_ &= --depth_ > 1;
    return true;
  }

  const TextReader& text_;
  std::string_view source_;
  std::string key_;
  Index depth_ = 0;
  bool in_list_ = false;
};

std::optional<Lattice> lattice_named(const std::string& name, const TextReader& text,
                                     const char* where) {
  constexpr std::array kNames{"\"square\"", "\"triangle\"", "\"hex\"", "\"cube\""};
  if (name.empty()) return {};
  const auto* const found = std::ranges::find(kNames, name);
  if (found == kNames.end()) text.reject_at(where, "there is no lattice " + in_quotes(name));
  return static_cast<Lattice>(found - kNames.begin());
}

}  // namespace

bool starts_json_object(std::string_view text) {
  const std::size_t quote = text.find_first_not_of(" \t\r\n", 1);
  if (!text.starts_with('{') || quote == text.npos || text[quote] != '"') return false;
  const std::size_t after = text.find_first_not_of(" \t", text.find('"', quote + 1) + 1);
  return after != text.npos && text[after] == ':';
}

std::vector<Matrix> json_matrices(const TextReader& text, std::string_view source,
                                  const Tokens& keys, Context& context) {
  context.require_memory(4.0 * source.size(), "the matrix");
  Members members(text, source);
  Json::sax_parse(source.begin(), source.end(), &members, Json::input_format_t::json, true, true);
  if (keys.empty() && !members.key_of_number.empty())
    text.reject_at(source.data(),
                   fmt::format("the number under {} could be a supply; remove it, or "
                               "write the key of a piece as name:supply",
                               in_quotes(members.key_of_number)));
  std::vector<Matrix> all;
  for (auto& [key, list] : members.lists) {
    if (!keys.empty() && std::ranges::count(keys, key) == 0) continue;
    const auto strings = std::make_shared<std::deque<std::string>>();
    for (Matrix& matrix : parse_matrices(text, strings->emplace_back(std::move(list)), context)) {
      matrix.name = key;
      matrix.start = source.data();
      matrix.strings = strings;
      matrix.lattice = lattice_named(members.lattice, text, source.data());
      all.push_back(std::move(matrix));
    }
  }
  if (all.empty())
    text.reject_at(source.data(), fmt::format("expected a matrix under the key \"{}\"",
                                              fmt::join(keys, "\" or \"")));
  return all;
}

}  // namespace gridtally
