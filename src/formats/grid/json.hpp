// The matrices in a JSON object, by nlohmann-json.
#pragma once

#include "formats/grid/matrix.hpp"

namespace gridtally {

bool starts_json_object(std::string_view text);
// As parse_matrices gives them. `source` is the object, in the text.
std::vector<Matrix> json_matrices(const TextReader& text, std::string_view source,
                                  const Tokens& keys, Context& context);

}  // namespace gridtally
