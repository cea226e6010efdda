// The verbs `tile clues` and `tile generate`.
#include "family/tile/design/challenges.hpp"
#include "formats/tilings.hpp"
#include "render/tile_booklet.hpp"
#include "render/tilings.hpp"
#include "verbs/tile.hpp"

#include <fmt/ranges.h>

namespace gridtally::verbs {
namespace {

// Its "pieces" are the laid ones, so that --given reads it.
Answer laid_answer(const tile::Challenge& card, const std::string& title, bool in_colour) {
  Answer answer = tiling_answer(card.laid, in_colour);
  answer.text = [title, text = answer.text](std::ostream& out) { text(out << title << '\n'); };
  answer.json = [laid = answer.json, solution = shared(card.solution)](JsonObject& json) {
    laid(json);
    JsonObject whole(json.key("solution"));
    write_pieces(whole, *solution);
    whole.close();
  };
  return answer;
}

Answer card_answer(const tile::Challenge& card, Index number, bool in_colour) {
  std::vector<std::string> copies;
  copies.reserve(card.supply.size());
  for (const auto& [name, used] : card.supply) copies.push_back(fmt::format("{}:{}", name, used));
  const std::string supply = fmt::to_string(fmt::join(copies, ","));
  Answer answer = laid_answer(card,
                              fmt::format("Challenge {}: {}{}{}", number, level_of(card),
                                          supply.empty() ? "" : ", with ", supply),
                              in_colour);
  answer.facts.push_back({"clues", std::ssize(card.laid.placements)});
  if (!supply.empty()) answer.facts.push_back({"use", supply});
  answer.facts.push_back({"level", std::string(level_of(card))});
  answer.facts.push_back({"wrong_tries", card.wrong_tries});
  return answer;
}

Answer tile_booklet_answer(const std::shared_ptr<const std::vector<tile::Challenge>>& cards,
                           const tile::Options& options, const Request& request) {
  const render::Printing printing{options, request.given(kCellLength)};
  if (!render::has_page_for_board(*cards, printing))
    request.note("the board does not fit a page at that size, so only the pieces are drawn so");
  std::vector<Answer> each;
  for (const tile::Challenge& card : *cards)
    each.push_back(card_answer(card, std::ssize(each) + 1, false));
  const Answer challenges = joined(std::move(each), "\n");
  return {
      .text =
          [=](std::ostream& out) {
            challenges.text(out);
            for (Index number = 0; const tile::Challenge& card : *cards)
              render::write_tiling(out << "\nSolution " << ++number << '\n', card.solution, false);
          },
      .picture = [=] { return render::draw_booklet(*cards, printing); },
      .route = challenges.route,
      .json_lines = [=](std::ostream& out, const auto& /*end*/) { print_json(challenges, out); }};
}

}  // namespace

Answers tile_clues(const Request& request) {
  const auto [board, options] = tile_puzzle(request);
  const tile::Challenge card = tile::clues(board, options, request.run);
  const std::string clues = std::to_string(card.laid.placements.size());
  Answer answer = laid_answer(card, clues, request.in_colour);
  answer.facts.push_back({"count", clues});
  return only(std::move(answer));
}

Answers tile_generate(const Request& request) {
  if (request.has(kCellLength) && !request.has(kBooklet))
    fail<BadInput>("{} needs {}", request.word_for(kCellLength), request.word_for(kBooklet));
  const auto [board, options] = tile_puzzle(request);
  const tile::Cards wanted{request.value(kSamples), request.given(kClues)};
  if (request.has(kBooklet)) render::require_tile_booklet_fits(board, wanted.wanted);
  const auto cards = shared(tile::generate(board, request.seed(), wanted, options, request.run));
  if (request.has(kBooklet)) return only(tile_booklet_answer(cards, options, request));
  return
      [cards, in_colour = request.in_colour, done = Index{0}]() mutable -> std::optional<Answer> {
        if (++done > std::ssize(*cards)) return {};
        return card_answer((*cards)[done - 1], done, in_colour);
      };
}

}  // namespace gridtally::verbs
