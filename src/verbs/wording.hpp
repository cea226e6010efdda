// The library's messages name concepts. A front end puts its own word on them:
//
//   library   ... and the memory limit is 2 MiB; a modulus would help
//   shell     ... and the memory limit (--max-memory) is 2 MiB; a modulus (--mod) would help
//   Python    ... and the memory limit (max_memory) is 2 MiB; a modulus (mod) would help
#pragma once

#include "verbs/request.hpp"

namespace gridtally::verbs {

// Adds the request's word for each of the options after the first use of its phrase. A phrase in
// quotes, or in a file's name, is the user's own text and is left alone.
std::string worded(std::string_view message, const std::vector<Option>& options,
                   const Request& request);

// Without the clause, from one semicolon to the next, that advises each of these options.
std::string without_advice(std::string message, const std::vector<Option>& options);

}  // namespace gridtally::verbs
