#include <gridtally/tile.hpp>

#include "formats/tilings.hpp"
#include "render/tilings.hpp"
#include "verbs/verbs.hpp"

namespace gridtally::verbs {
namespace {

tile::Options tile_options(const Request& request) {
  tile::Options options{.pieces = request.text("pieces", "domino"),
                        .wrap = request.wrap(),
                        .mod = request.mod(),
                        .method = request.text("method")};
  if (request.has("weights"))
    options.weights = request.read(request.text("weights"), [&](const Input& input) {
      return tile::read_weights(input, request.run);
    });
  return options;
}

Answer tiling_answer(tile::Layout layout, bool in_colour) {
  const auto tiling = shared(std::move(layout));
  return {.text = [=](std::ostream& out) { render::write_tiling(out, *tiling, in_colour); },
          .json = [=](JsonObject& json) { write_pieces(json, *tiling); },
          .picture = [=] { return render::draw_tiling(*tiling); },
          .route = tiling->route};
}

Answers tilings(const Stream<tile::Layout>& stream, i64 limit, const Request& request) {
  return answers_of(stream, limit, [in_colour = request.in_colour](tile::Layout tiling) {
    return tiling_answer(std::move(tiling), in_colour);
  });
}

Answers tile_count(const Request& request) {
  const tile::Options options = tile_options(request);
  return only(answer_of(tile::count(request.board(), options, request.run)));
}

Answers tile_find(const Request& request) {
  const tile::Options options = tile_options(request);
  const Board board = request.board();
  try {
    return only(tiling_answer(tile::find(board, options, request.run), request.in_colour));
  } catch (const tile::NoTiling& thrown) {
    const auto proof = shared(thrown);
    return only({.json =
                     [=](JsonObject& json) {
                       json.key("pieces") << "null";
                       json.text("reason", proof->what());
                       json.cells("cells", proof->cells);
                       json.cells("partners", proof->partners);
                     },
                 .picture = [=] { return render::draw_proof(board, *proof); },
                 .failure = std::current_exception()});
  }
}

Answers tile_sample(const Request& request) {
  const tile::Options options = tile_options(request);
  const i64 samples = request.integer("samples", 0).value_or(1);
  const Board board = request.board();
  return tilings(tile::sample(board, request.seed(), options, request.run), samples, request);
}

Answers tile_prob(const Request& request) {
  const tile::Options options = tile_options(request);
  const auto odds = shared((request.has("exact") ? tile::prob_exact : tile::prob)(
      request.board(), options, request.run));
  return only({.text = [=](std::ostream& out) { write_probabilities_csv(out, *odds); },
               .picture = [=] { return render::draw_probabilities(*odds); },
               .route = odds->layout.route,
               .json_lines = [=](std::ostream& out) { write_probabilities_json(out, *odds); }});
}

std::vector<Option> with_pieces(std::string_view methods, std::initializer_list<Option> more) {
  std::vector<Option> options{{"pieces", "LIST", "domino (default) or monomino,domino"}, kWrap};
  options.insert(options.end(), more);
  options.insert(options.end(), {kCells, {"method", "NAME", methods}});
  return options;
}

}  // namespace

Family tile_family() {
  constexpr Option kWeights{"weights", "FILE",
                            "two grids: the weights of horizontal, then vertical dominoes"};
  return {"tile",
          "Pieces that cover every open cell once",
          {{"count", "BOARD", "Count the tilings", "gridtally tile count 8x8",
            with_pieces("formula, shuffle, profile or determinant", {kMod, kWeights}), tile_count},
           {"find", "BOARD", "Print one tiling, or why there is none",
            "gridtally tile find aztec:3", with_pieces("matching", {}), tile_find, Verb::kDraws},
           {"sample", "BOARD", "Print uniformly random tilings",
            "gridtally tile sample aztec:60 --seed 1 -o arctic.png",
            with_pieces("tree, shuffle or determinant",
                        {{"samples", "N", "how many (default 1)"}, kWeights}),
            tile_sample, Verb::kDraws},
           {"prob", "BOARD", "Print the share of tilings that use each placement",
            "gridtally tile prob 2x3 --exact",
            with_pieces("shuffle or determinant", {{"exact", "", "as fractions"}, kWeights}),
            tile_prob, Verb::kDraws}}};
}

}  // namespace gridtally::verbs
