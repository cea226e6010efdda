#include "serve/question.hpp"

#include "render/tilings.hpp"
#include "serve/paste.hpp"
#include "system/allocators.hpp"
#include "text/tokens.hpp"
#include "verbs/wording.hpp"

#include <nlohmann/json.hpp>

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

json parsed(const std::string& body) {
  return json::parse(body, [](int depth, json::parse_event_t /*event*/, const json& /*value*/) {
    if (depth > 2) throw BadInput("the question is nested too deeply");
    return true;
  });
}

std::unique_ptr<verbs::Job> job_for(const json& question, const verbs::Request& caps) {
  const std::string family = question.at("family"), name = question.at("verb");
  const verbs::Verb& verb = name == "paste" ? paste_verb(family) : verbs::verb_named(family, name);
  const std::vector<verbs::Option> allowed = verbs::options_of(verb, verbs::kPage);
  verbs::Request request = caps;
  for (const auto& [key, text] : question.value("options", std::map<std::string, std::string>())) {
    const auto option = std::ranges::find(allowed, key, &verbs::Option::name);
    if (option == allowed.end()) fail<BadInput>("{} is not an option here", in_quotes(key));
    request.set(*option, text);
  }
  return std::make_unique<verbs::Job>(verb, std::move(request),
                                      question.at("input").get<std::string>(),
                                      verbs::Job::Texts{{"drawn", question.value("drawn", "")},
                                                        {"laid", question.value("laid", "")}});
}

// Side by side, the maps of many pieces would be too small to read, so the page shows one at a
// time.
void add_pictures(const verbs::Answer& answer, json& reply) {
  const auto* const odds = std::get_if<std::shared_ptr<const tile::Probabilities>>(&answer.result);
  const std::vector<render::TitledPicture> maps =
      odds == nullptr ? std::vector<render::TitledPicture>() : render::maps_of_pieces(**odds);
  if (maps.empty()) reply["svg"] = printed(answer, Format::kSvg);
  std::size_t bytes = 0;
  for (const render::TitledPicture& map : maps) {
    const std::string svg = printed({.picture = [&] { return map.picture; }}, Format::kSvg);
    require_showable(bytes += svg.size());
    reply["maps"].push_back({{"title", map.title}, {"svg", svg}});
  }
}

void fill_reply(verbs::Job& job, const verbs::Job::Watch& watch, json& reply) {
  const std::optional<verbs::Answer> answer = job.next(watch);
  reply["notes"] = job.take_warnings();
  for (const std::string& note : job.take_notes()) reply["notes"].push_back(note);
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

}  // namespace

void answer_question(const std::string& body, const verbs::Request& caps,
                     const std::function<bool(const std::string&)>& send) {
  const auto say = [&](const json& line) {
    return send(line.dump(-1, ' ', false, json::error_handler_t::replace) + '\n');
  };
  json reply = json::object();
  try {
    const std::unique_ptr<verbs::Job> job = job_for(parsed(body), caps);
    const auto watch = [&] {
      if (!say({{"progress", job->progress().value_or(-1)}})) throw Interrupted();
    };
    const OwnWork own;  // printing a large number takes memory too
    fill_reply(*job, watch, reply);
  } catch (const json::exception& fault) {
    reply = {{"error", fmt::format("the question is malformed: {}", fault.what())}, {"code", 2}};
  } catch (const std::exception& error) {
    const OverLimit lack(verbs::kOutOfMemory);
    const std::exception& fault = verbs::is_lack_of_memory(error) ? lack : error;
    reply["error"] =
        verbs::without_advice(fault.what(), {verbs::kSkip, verbs::kLabels, verbs::kLit});
    reply["code"] = verbs::exit_code(fault);
  }
  say(reply);
}

}  // namespace gridtally::serve
