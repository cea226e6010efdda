// Answers that go to a folder, as files that the verb has named.
#pragma once

#include "verbs/verbs.hpp"

namespace gridtally::cli {

// Whether a package is wanted, or -o names a folder for generated tests: it is one, or ends in a
// slash, or is given with -n and is not a device or the name of a text or JSON file.
bool wants_folder(const verbs::Request& request);

// Makes the folder if need be. It replaces nothing: a file that is there already must hold just
// what would be written, or else nothing at all is written, and BadInput is thrown.
// A package may go to a zip archive instead, which must be new.
void write_folder(const verbs::Verb& verb, verbs::Request& request);

}  // namespace gridtally::cli
