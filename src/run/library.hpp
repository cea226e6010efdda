// FLINT and M4RI take longer to load than most answers take to compute. So the program may be
// linked without them, and their adapters call these first. Where they are linked, these do
// nothing.
#pragma once

namespace gridtally {

void load_flint();
void load_m4ri();

}  // namespace gridtally
