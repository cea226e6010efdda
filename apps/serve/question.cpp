#include "serve/question.hpp"

#include "render/tilings.hpp"
#include "serve/http.hpp"
#include "serve/paste.hpp"
#include "serve/supply.hpp"
#include "system/allocators.hpp"
#include "text/tokens.hpp"
#include "verbs/input/reading.hpp"
#include "verbs/wording.hpp"

#include <nlohmann/json.hpp>

#include <charconv>

namespace gridtally::serve {
namespace {

using nlohmann::json;
using verbs::Format;

void require_showable(std::size_t bytes) {
  if (bytes > 16 << 20)
    throw OverLimit("the page shows answers of up to 16 MiB; the command line has no such limit");
}

class CappedText : public std::streambuf {
 public:
  std::string text;

 protected:
  std::streamsize xsputn(const char* data, std::streamsize size) override {
    require_showable(text.size() + size);
    text.append(data, size);
    return size;
  }
  int overflow(int byte) override {
    const char letter = static_cast<char>(byte);
    xsputn(&letter, 1);
    return byte;
  }
};

std::string printed(const verbs::Answer& answer, Format format) {
  CappedText buffer;
  std::ostream out(&buffer);
  out.exceptions(std::ios::badbit);
  verbs::print(answer, format, out);
  return std::move(buffer.text);
}

std::string line_of(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace) + '\n';
}

json parsed(const std::string& body) {
  return json::parse(body, [](int depth, json::parse_event_t /*event*/, const json& /*value*/) {
    if (depth > 2) throw BadInput("the question is nested too deeply");
    return true;
  });
}

const verbs::Verb& verb_of(const json& question) {
  const std::string family = question.at("family"), name = question.at("verb");
  return name == "paste" ? paste_verb(family) : verbs::verb_named(family, name);
}

// A file need not be text, so it comes as two hexadecimal digits for each byte.
std::string input_of(const json& question) {
  std::string input = question.at("input");
  if (!question.value("hex", false)) return input;
  std::string bytes;
  for (std::size_t at = 0; at < input.size(); at += 2) {
    const char* const pair = input.c_str() + at;
    u8 byte = 0;
    if (std::from_chars(pair, pair + 2, byte, 16).ptr != pair + 2)
      throw BadInput("the file is not in pairs of hexadecimal digits");
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

// The options that a message may advise, and that the page has no control for. The characters of
// open cells are for reading alone, and mean nothing to a board that is drawn.
std::vector<verbs::Option> out_of_reach(const json& question) {
  std::vector<verbs::Option> options{verbs::kSkip, verbs::kLabels, verbs::kLit, verbs::kCellSize,
                                     verbs::kInvert};
  if (question.at("verb") != "paste" || !verbs::has_own_option(verb_of(question), verbs::kCells))
    options.push_back(verbs::kCells);
  return options;
}

std::unique_ptr<verbs::Job> job_for(const verbs::Verb& verb, const json& question,
                                    const verbs::Request& caps) {
  const std::vector<verbs::Option> allowed = verbs::options_of(verb, verbs::kPage);
  verbs::Request request = caps;
  for (const auto& [key, text] : question.value("options", std::map<std::string, std::string>())) {
    const auto option = std::ranges::find(allowed, key, &verbs::Option::name);
    if (option == allowed.end()) fail<BadInput>("{} is not an option here", in_quotes(key));
    request.set(*option, text);
  }
  return std::make_unique<verbs::Job>(verb, std::move(request), input_of(question),
                                      verbs::Job::Texts{{"drawn", question.value("drawn", "")},
                                                        {"laid", question.value("laid", "")}});
}

// Side by side, many maps would be too small to read, so the page shows one at a time.
void add_maps(const std::vector<render::TitledPicture>& maps, json& reply) {
  std::size_t bytes = 0;
  for (const render::TitledPicture& map : maps) {
    const std::string svg = printed({.picture = [&] { return map.picture; }}, Format::kSvg);
    require_showable(bytes += svg.size());
    reply["maps"].push_back({{"title", map.title}, {"svg", svg}});
  }
}

void add_pictures(const verbs::Answer& answer, json& reply) {
  const auto* const odds = std::get_if<std::shared_ptr<const tile::Probabilities>>(&answer.result);
  if (odds != nullptr) add_maps(render::maps_of_pieces(**odds), reply);
  if (!reply.contains("maps")) reply["svg"] = printed(answer, Format::kSvg);
}

void add_notes(verbs::Job& job, json& reply) {
  for (const std::string& warning : job.take_warnings()) reply["notes"].push_back(warning);
  for (const std::string& note : job.take_notes()) reply["notes"].push_back(note);
}

// The chances of an array are an answer for each value.
void fill_by_value(verbs::Job& job, const verbs::Job::Watch& watch, json& reply) {
  const std::vector<verbs::Answer> answers = job.rest(watch);
  add_notes(job, reply);
  const verbs::Answer whole = verbs::joined(answers, "\n");
  reply["text"] = printed(whole, Format::kText);
  std::vector<render::TitledPicture> maps;
  for (const verbs::Answer& answer : answers) {
    const auto value = std::ranges::find(answer.facts, "value", &verbs::Fact::name);
    maps.push_back({std::to_string(std::get<i64>(value->value)), answer.picture()});
  }
  add_maps(maps, reply);
  reply["method"] = whole.route.method;
}

void fill_reply(verbs::Job& job, const verbs::Job::Watch& watch, json& reply) {
  const std::optional<verbs::Answer> answer = job.next(watch);
  add_notes(job, reply);
  if (!answer) return;
  require_showable(answer->digits);
  // The text comes first: its cap also bounds the picture that is built next.
  reply["text"] = printed(*answer, Format::kText);
  if (!answer->json_lines) reply["fields"] = json::parse(printed(*answer, Format::kJson));
  const bool is_working = reply.contains("fields") && reply["fields"].contains("working");
  if (answer->picture && !is_working) add_pictures(*answer, reply);
  reply["method"] = answer->route.method;
  if (answer->failure) std::rethrow_exception(answer->failure);
}

void work_on(const json& question, const verbs::Request& caps, const Send& send, json& reply) {
  const auto work = [&](const verbs::Verb& verb, auto fill) {
    const std::unique_ptr<verbs::Job> job = job_for(verb, question, caps);
    const auto watch = [&] {
      if (!send(line_of({{"progress", job->progress().value_or(-1)}}))) throw Interrupted();
    };
    const OwnWork own;  // printing a large number takes memory too
    fill(*job, watch, reply);
  };
  const verbs::Verb& verb = verb_of(question);
  if (question.at("family") == "tile" && question.contains("laid")) {
    verbs::Verb check = verb;
    check.answer = note_overdrawn_supplies;
    work(check, fill_reply);
  }
  work(verb, question.at("family") == "array" && verb.name == "prob" ? fill_by_value : fill_reply);
}

}  // namespace

void answer_question(const std::string& body, const verbs::Request& caps, const Send& send) {
  json reply{{"notes", json::array()}};
  std::vector<verbs::Option> lacking;
  try {
    const json question = parsed(body);
    lacking = out_of_reach(question);
    work_on(question, caps, send, reply);
  } catch (const json::exception& fault) {
    reply["error"] = fmt::format("the question is malformed: {}", fault.what());
    reply["code"] = 2;
  } catch (const std::exception& error) {
    const OverLimit lack(verbs::kOutOfMemory);
    const std::exception& fault = verbs::is_lack_of_memory(error) ? lack : error;
    reply["error"] = verbs::without_advice(fault.what(), lacking);
    reply["code"] = verbs::exit_code(fault);
  }
  for (json& note : reply["notes"]) note = verbs::without_advice(note, lacking);
  send(line_of(reply));
}

}  // namespace gridtally::serve
