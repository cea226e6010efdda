#include "cli/arguments.hpp"

#include "cli/mistakes.hpp"

#include <CLI/CLI.hpp>

namespace gridtally::cli {
namespace {

constexpr const char* kFooter =
    "A BOARD is a shape (RxC, aztec:N, hexagon:N, triangle:N, RxCxL), a file of '.' (open) and\n"
    "'#' (wall), or - for standard input.\n"
    "Try: gridtally tile count 8x8. Each verb has its own --help, with an example.";

// Values are parsed only once CLI11 is done, so that a wrong one does not stand in the way of help.
using TypedValues = std::vector<std::pair<verbs::Option, std::string>>;

// Every value is taken as text: CLI11 would read 010 as eight, and refuse 1e18.
void add_option(CLI::App& app, const verbs::Option& option, const char* group, TypedValues& typed) {
  const std::string flags = flags_of(option);
  const std::string help = verbs::help_of(option);
  if (option.is_flag()) {
    const auto store = [&typed, option] { typed.emplace_back(option, ""); };
    app.add_flag_callback(flags, store, help)->disable_flag_override()->group(group);
    return;
  }
  const auto store = [&typed, option](const std::string& value) {
    if (value.empty()) fail<BadInput>("{} needs a value", flag_of(option));
    typed.emplace_back(option, value);
  };
  app.add_option_function<std::string>(flags, store, help)
      ->type_name(std::string(option.placeholder))
      ->type_size(1 + static_cast<int>(std::ranges::count(option.placeholder, ' ')))
      ->multi_option_policy(option.is_repeatable() ? CLI::MultiOptionPolicy::Join
                                                   : CLI::MultiOptionPolicy::Throw)
      ->delimiter(option.has_commas() ? ',' : '\0')
      ->group(group);
}

void add_verb(CLI::App& family, const verbs::Verb& verb, bool with_options, Command& command,
              TypedValues& typed) {
  CLI::App& app = *family.add_subcommand(std::string(verb.name), std::string(verb.summary));
  if (!with_options) return;
  app.footer(fmt::format("Example:\n  {}", verb.example));
  app.callback([&] { command.verb = &verb; });
  if (!verb.input.empty())
    app.add_option(
           std::string(verb.input), command.request.input,
           verb.input == "BOARD"
               ? "a shape such as RxC, aztec:N or hexagon:N, a file, or - for standard input"
           : verb.input == "RxC" ? "rows by columns"
           : verb.input == "PUZZLE"
               ? "a Tatham game ID, a puzz.link URL, a file, or - for standard input"
           : verb.input == "PATTERN" ? "such as 4xn, 5x2n or nxn"
                                     : "a file, or - for standard input")
        ->required()
        ->type_name("");
  for (const verbs::Option& option : verb.options) add_option(app, option, "Options", typed);
  if (family.get_parent() == nullptr) return;  // serve has only its own
  for (const verbs::Option& option : verbs::options_of(verb, verbs::kShell))
    if (app.get_option_no_throw(flag_of(option)) == nullptr)
      add_option(app, option, "Common options", typed);
}

template <class Entry>
const Entry* entry_named(const std::vector<Entry>& entries, const Words& words, std::size_t place) {
  if (place >= words.size()) return nullptr;
  const auto found = std::ranges::find(entries, words[place], &Entry::name);
  return found == entries.end() ? nullptr : &*found;
}

bool asks_about_program(const Words& words, std::size_t place) {
  return place < words.size() &&
         (words[place] == "-h" || words[place] == "--help" || words[place] == "--version");
}

// `help tile count` and `tile help` ask for what --help does, and `version` for --version.
Words with_flags_for_questions(Words words) {
  if (words.size() == 1 && words[0] == "version") return {"--version"};
  const auto end = words.begin() + std::min<std::ptrdiff_t>(std::ssize(words), 2);
  if (const auto help = std::find(words.begin(), end, "help"); help != end) {
    words.erase(help);
    words.emplace_back("--help");
  }
  return words;
}

}  // namespace

std::string flag_of(const verbs::Option& option) { return fmt::format("--{}", option.name); }

std::string flags_of(const verbs::Option& option) {
  if (option.letter.empty()) return flag_of(option);
  return fmt::format("-{},{}", option.letter, flag_of(option));
}

Command parse_arguments(int argc, const char* const* argv, const verbs::Verb* serve) {
  const Words words = with_flags_for_questions({argv + std::min(argc, 1), argv + argc});
  const bool serves = serve != nullptr && !words.empty() && words[0] == serve->name;
  const verbs::Family* named = entry_named(verbs::families(), words, 0);
  if (named == nullptr && !serves && !asks_about_program(words, 0)) reject_family(words);
  const verbs::Verb* wanted = named == nullptr ? nullptr : entry_named(named->verbs, words, 1);
  if (named != nullptr && wanted == nullptr && !asks_about_program(words, 1))
    reject_verb(*named, words);
  if (serves) wanted = serve;

  Command command;
  TypedValues typed;
  CLI::App app("Exact combinatorics on grids", "gridtally");
  app.set_version_flag("--version", fmt::format("gridtally {}", version()));
  for (const verbs::Family& family : verbs::families()) {
    CLI::App& branch = *app.add_subcommand(std::string(family.name), std::string(family.summary));
    if (&family == named)
      for (const verbs::Verb& verb : family.verbs)
        add_verb(branch, verb, &verb == wanted, command, typed);
  }
  if (serve != nullptr) add_verb(app, *serve, serves, command, typed);
  app.footer(kFooter);
  app.require_subcommand(1);
  try {
    app.parse(Words(words.rbegin(), words.rend()));
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text, text);
    return {.text = text.str()};
  } catch (const CLI::ParseError& fault) {
    if (const Words extras = app.remaining(true); wanted != nullptr && !extras.empty())
      reject_extras(named, *wanted, command.request.input, extras);
    if (wanted != nullptr && dynamic_cast<const CLI::RequiredError*>(&fault) != nullptr)
      fail<BadInput>("{}, as in {}", fault.what(), wanted->example);
    fail<BadInput>("{}; see --help", fault.what());
  }
  if (command.verb == nullptr) throw BadInput("name a family and a verb; see --help");
  command.request.word_for = flag_of;
  for (const auto& [option, text] : typed) command.request.set(option, text);
  return command;
}

}  // namespace gridtally::cli
