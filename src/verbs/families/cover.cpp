#include "verbs/verbs.hpp"

namespace gridtally::verbs {
namespace {

using SharedInstance = std::shared_ptr<const cover::Instance>;

SharedInstance instance_from(const Request& request) {
  if (request.arrays.instance) return request.arrays.instance;
  return shared(request.read(request.input,
                             [&](const Input& input) { return cover::read(input, request.run); }));
}

cover::Options cover_options(const Request& request) {
  return {
      .mod = request.given(kMod), .method = request.value(kMethod), .seed = request.given(kSeed)};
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

Answers selections(const SharedInstance& instance, const Stream<cover::Selection>& stream,
                   i64 limit) {
  return answers_of(stream, limit, [instance](cover::Selection selection) {
    return selection_answer(instance, std::move(selection));
  });
}

Answers cover_count(const Request& request) {
  return only(
      answer_of(cover::count(*instance_from(request), cover_options(request), request.run)));
}

Answers cover_find(const Request& request) {
  const SharedInstance instance = instance_from(request);
  return only(
      selection_answer(instance, cover::find(*instance, cover_options(request), request.run)));
}

Answers cover_list(const Request& request) {
  const SharedInstance instance = instance_from(request);
  return selections(instance, cover::list(*instance, cover_options(request), request.run),
                    request.given(kLimit).value_or(INT64_MAX));
}

Answers cover_sample(const Request& request) {
  const SharedInstance instance = instance_from(request);
  return selections(instance,
                    cover::sample(*instance, request.seed(), cover_options(request), request.run),
                    request.value(kSamples));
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
  return {"cover",
          "Any exact cover, in Knuth's DLX format",
          {{"count",
            "FILE",
            "Count the solutions",
            R"(printf 'a b c\na\nb c\na b\nc\n' | gridtally cover count -)",
            {kMod, kMethod.with({"sweep search primes"}), kCheckpoint, kCheckpointEvery},
            cover_count},
           {"find",
            "FILE",
            "Print one solution, an option a line",
            R"(printf 'a b | x\na x\nb x\nb\n' | gridtally cover find -)",
            {kSeed.with_help("other seeds give other solutions"), kEither},
            cover_find,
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
            cover_list},
           {"sample",
            "FILE",
            "Print uniformly random solutions",
            R"(printf 'a b c\na\nb c\na b\nc\n' | gridtally cover sample - --seed 1)",
            {kSamples, kSeed, kEither},
            cover_sample}}};
}

}  // namespace gridtally::verbs
