#include "verbs/answer.hpp"

#include "formats/shares.hpp"
#include "render/grids.hpp"
#include "system/machine.hpp"

namespace gridtally::verbs {
namespace {

void write_fact(JsonObject& json, const Fact& fact) {
  if (const auto* truth = std::get_if<std::optional<bool>>(&fact.value))
    json.truth(fact.name, *truth);
  if (const auto* integer = std::get_if<i64>(&fact.value)) json.integer(fact.name, *integer);
  if (const auto* real = std::get_if<double>(&fact.value)) json.real(fact.name, *real);
  if (const auto* text = std::get_if<std::string>(&fact.value)) json.text(fact.name, *text);
}

}  // namespace

Answers only(Answer answer) {
  return [left = std::optional(std::move(answer))]() mutable {
    return std::exchange(left, std::nullopt);
  };
}

Answer joined(std::vector<Answer> answers, const char* between) {
  if (answers.size() == 1) return std::move(answers[0]);
  const auto all = shared(std::move(answers));
  Answer whole{.text =
                   [=](std::ostream& out) {
                     for (const Answer& each : *all)
                       each.text(out << (&each == all->data() ? "" : between));
                   },
               .json_lines =
                   [=](std::ostream& out, const auto& /*end*/) {
                     for (const Answer& each : *all) print_json(each, out);
                   }};
  for (const Answer& each : *all)
    if (&each == all->data() || each.route.verified_by.empty()) whole.route = each.route;
  return whole;
}

Answer answer_of(Count count) {
  const auto held = shared(std::move(count));
  const auto digits = [=] {
    if (held->denominator == 1) return held->value.get_str();
    return fmt::format("{}/{}", held->value.get_str(), held->denominator.get_str());
  };
  return {.text = [=](std::ostream& out) { out << digits() << '\n'; },
          .json = [=](JsonObject& json) { json.key("count") << '"' << digits() << '"'; },
          .route = held->route,
          .result = held,
          .digits = static_cast<Index>(mpz_sizeinbase(held->value.get_mpz_t(), 10) +
                                       mpz_sizeinbase(held->denominator.get_mpz_t(), 10))};
}

Answer answer_of(const Logarithm& logarithm) {
  // Later digits are noise.
  const std::string digits = fmt::format("{:.13g}", logarithm.value);
  return {.text = [=](std::ostream& out) { out << digits << '\n'; },
          .route = logarithm.route,
          .facts = {{"log", std::stod(digits)}}};
}

Answer answer_of(Numbers grid, const std::string& key, i64 middle, bool as_signs, bool in_colour) {
  const auto held = shared(std::move(grid));
  return {.text =
              [=](std::ostream& out) {
                in_colour ? render::write_coloured_numbers(out, *held, middle, as_signs)
                          : write_numbers(out, *held, as_signs);
              },
          .json = [=](JsonObject& json) { json.numbers(key, *held); },
          .picture = [=] { return render::draw_numbers(*held, middle, key); },
          .result = held};
}

Answer answer_of(light::Coverage chances, const Board& board, const std::string& title) {
  const auto coverage = shared(std::move(chances));
  return on_board({.text = [=](std::ostream& out) { write_chances(out, *coverage); },
                   .json = [=](JsonObject& json) { write_chances(json, *coverage); },
                   .picture = [=] { return render::draw_chances(board, coverage->chance, title); },
                   .route = coverage->route,
                   .result = coverage,
                   .facts = {{"expected", coverage->expected}}},
                  board);
}

Answers answers_of(Distribution distribution) {
  const auto held = shared(std::move(distribution));
  return only({.text =
                   [=](std::ostream& out) {
                     for (const auto& [k, count] : held->counts)
                       out << k << ' ' << count.get_str() << '\n';
                   },
               .route = held->route,
               .result = held,
               .json_lines =
                   [=](std::ostream& out, const std::function<void(JsonObject&)>& end) {
                     for (const auto& [k, count] : held->counts) {
                       JsonObject json(out);
                       json.text("count", count.get_str());
                       json.integer("k", k);
                       json.text("method", held->route.method);
                       end(json);
                     }
                   }});
}

Answer answer_of(const Estimate& estimate) {
  constexpr double kProgramBytes = 12 << 20;
  const double bytes = std::round(estimate.bytes + kProgramBytes);
  return {.text =
              [=](std::ostream& out) {
                out << fmt::format("method {}, time {}, memory {}\n", estimate.method,
                                   seconds_in_words(estimate.seconds), bytes_in_words(bytes));
              },
          .json = {},
          .route = {estimate.method, ""},
          .facts = {{"seconds", estimate.seconds}, {"bytes", bytes}}};
}

Answer on_board(Answer answer, const Board& board) {
  if (board.lattice() == Lattice::kCube) answer.solid = board;
  const std::array names{"square", "triangle", "hex", "cube"};
  if (board.lattice() == Lattice::kSquare) return answer;
  const Fact lattice{"lattice", std::string(names.at(static_cast<int>(board.lattice())))};
  answer.facts.push_back(lattice);
  return answer;
}

void add_bound(Answer& answer, Index best, Index bound, bool rests_on_rounding) {
  answer.facts.push_back({"proven", std::optional(best == bound && !rests_on_rounding)});
  answer.facts.push_back({"bound", bound});
  if (rests_on_rounding) answer.facts.push_back({"rests_on_rounding", std::optional(true)});
  if (best != bound)
    answer.failure = std::make_exception_ptr(
        OverLimit(fmt::format("the time limit has passed; the best found is {}, and none is {} "
                              "{}; a longer one would help",
                              best, bound < best ? "below" : "above", bound)));
}

void print_picture(const render::Picture& picture, Format format, std::ostream& out) {
  if (format == Format::kPdf) return render::write_pdf(out, picture);
  (format == Format::kSvg ? render::write_svg : render::write_png)(out, picture);
}

void print(const Answer& answer, Format format, std::ostream& out) {
  if (format == Format::kJson) return print_json(answer, out);
  if (format == Format::kText) return answer.text ? answer.text(out) : void();
  if (!answer.picture) throw BadInput("this answer has no picture");
  print_picture(answer.picture(), format, out);
}

void print_json(const Answer& answer, std::ostream& out) {
  const auto end = [&](JsonObject& json) {
    if (answer.wants_check) json.truth("verified", !answer.route.verified_by.empty());
    if (!answer.route.verified_by.empty()) json.text("verified_by", answer.route.verified_by);
    json.close();
    out << '\n';
  };
  if (answer.json_lines) return answer.json_lines(out, end);
  JsonObject json(out);
  if (answer.json) answer.json(json);
  for (const Fact& fact : answer.facts) write_fact(json, fact);
  if (!answer.route.method.empty()) json.text("method", answer.route.method);
  end(json);
}

}  // namespace gridtally::verbs
