#include "formats/shares.hpp"
#include "verbs/families/faults.hpp"
#include "verbs/families/solutions.hpp"
#include "verbs/verbs.hpp"

namespace gridtally::verbs {
namespace {

using SharedInstance = std::shared_ptr<const cover::Instance>;

SharedInstance instance_from(const Request& request) {
  if (request.arrays.instance) return request.arrays.instance;
  return shared(request.read(request.input,
                             [&](const Input& input) { return cover::read(input, request.run); }));
}

constexpr Typed kOptionWeight{"weight",
                              "W",
                              Weight{},
                              {.help = "each option weighs W, such as 2, 0.5 or 1/3",
                               .otherwise = "1",
                               .phrase = "an option's weight"}};

cover::Options cover_options(const Request& request) {
  return {.mod = request.given(kMod),
          .method = request.value(kMethod),
          .seed = request.given(kSeed),
          .weight = request.value(kOptionWeight)};
}

// Its text has an option a line, as the file has them.
Answer selection_answer(const SharedInstance& instance, cover::Selection selection) {
  const auto chosen = shared(ChosenOptions{instance, std::move(selection.options)});
  const auto text = [chosen](std::ostream& out) {
    for (const u32 option : chosen->places) {
      std::string line;
      for (std::size_t place = 0; place < chosen->instance->options[option].size(); ++place)
        line.append(chosen->instance->spelling(option, place)).append(" ");
      line.back() = '\n';
      out << line;
    }
  };
  const auto fields = [chosen](JsonObject& json) {
    const Index size = std::ssize(chosen->places);
    std::ostream& out = json.key("options");
    write_json_array(out, size, [&](Index i) {
      const std::vector<u32>& items = chosen->instance->options[chosen->places[i]];
      write_json_array(out, std::ssize(items), [&](Index k) {
        out << json_string(chosen->instance->spelling(chosen->places[i], k));
      });
    });
    write_json_array(json.key("indices"), size, [&](Index i) { out << chosen->places[i]; });
  };
  return {.text = text, .json = fields, .route = std::move(selection.route), .result = chosen};
}

struct CoverQuestion {
  explicit CoverQuestion(const Request& request)
      : input(instance_from(request)),
        options(cover_options(request)),
        is_split(request.has(kByOptions)) {}

  Distribution split_count(const Run& run) const {
    return cover::count_by_options(*input, options, run);
  }
  Answer answer(cover::Selection selection) const {
    return selection_answer(input, std::move(selection));
  }

  SharedInstance input;
  cover::Options options;
  bool is_split;
};

Answers cover_prob(const Request& request) {
  const CoverQuestion question(request);
  const auto prob = request.has(kFractions) ? cover::prob_exact : cover::prob;
  const auto found =
      shared(OptionShares{question.input, prob(*question.input, question.options, request.run)});
  return only(
      {.text = [=](std::ostream& out) { write_shares_csv(out, *found->instance, found->shares); },
       .route = found->shares.route,
       .result = found,
       .json_lines =
           [=](std::ostream& out, const auto& end) {
             write_shares_json(out, *found->instance, found->shares, end);
           }});
}

Answers cover_check(const Request& request) {
  if (!request.has(kGiven))
    fail<BadInput>("there is no solution to check; name it with {}", request.word_for(kGiven));
  const SharedInstance instance = instance_from(request);
  const std::vector<cover::Words> given = request.read(
      request.value(kGiven),
      [&](const Input& input) { return cover::read_solution(input, *instance, request.run); });
  return only(answer_of_faults(
      cover::check(*instance, given, request.run), "this is not a solution", request,
      [](const cover::Fault& fault) { return fault.subject; },
      [](JsonObject& json, const cover::Fault& fault) { json.text("subject", fault.subject); }));
}

template <auto kSeek>
Answers cover_optimum(const Request& request) {
  const SharedInstance instance = instance_from(request);
  const cover::Optimum found = kSeek(*instance, cover_options(request), request.run);
  return optimum_answer(selection_answer(instance, found.selection), found);
}

}  // namespace

Family cover_family() {
  constexpr Typed kEither = kMethod.with({"sweep search"});
  constexpr Typed kOptimiser = kMethod.with({"portfolio sweep search cbc"});
  return {
      "cover",
      "Any exact cover, in Knuth's DLX format",
      {{"count",
        "FILE",
        "Count the solutions",
        R"(printf 'a b c\na\nb c\na b\nc\n' | gridtally cover count -)",
        {kMod, kLog, kByOptions, kOptionWeight, kMethod.with({"sweep dense search primes"}),
         kCheckpoint, kCheckpointEvery},
        count_verb<CoverQuestion>},
       {"find",
        "FILE",
        "Print one solution, an option a line",
        R"(printf 'a b | x\na x\nb x\nb\n' | gridtally cover find -)",
        {kSeed.with_help("other seeds give other solutions"), kEither},
        find_verb<CoverQuestion>,
        Verb::kSeedIsExtra},
       {"min",
        "FILE",
        "Print the fewest options in a solution, then one",
        R"(printf 'a b c\na\nb\nc\na b\n' | gridtally cover min -)",
        {kOptimiser},
        cover_optimum<cover::min>},
       {"max",
        "FILE",
        "Print the most options in a solution, then one",
        R"(printf 'a b c\na\nb\nc\na b\n' | gridtally cover max -)",
        {kOptimiser},
        cover_optimum<cover::max>},
       {"list",
        "FILE",
        "Print every solution",
        R"(printf '2|a b\na\na b\na\n' | gridtally cover list -)",
        {kLimit, kEither},
        list_verb<CoverQuestion>},
       {"sample",
        "FILE",
        "Print uniformly random solutions",
        R"(printf 'a b c\na\nb c\na b\nc\n' | gridtally cover sample - --seed 1)",
        {kSamples, kSeed, kOptionWeight, kEither},
        sample_verb<CoverQuestion>},
       {"prob",
        "FILE",
        "Print the share of solutions that have each option",
        R"(printf 'a b c\na\nb c\na b\nc\n' | gridtally cover prob - --exact)",
        {kFractions, kOptionWeight, kEither},
        cover_prob},
       {"check",
        "FILE",
        "Name each fault of a solution",
        R"(printf 'a b\na\nb\n' > ab.dlx; printf 'a\nb\n' | gridtally cover check ab.dlx --given -)",
        {kGiven.with_help("the solution, as find prints it in text or JSON")},
        cover_check,
        Verb::kChecks}}};
}

}  // namespace gridtally::verbs
