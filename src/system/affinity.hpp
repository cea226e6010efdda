// The cores that a rank of MPI runs on.
#pragma once

namespace gridtally {

// This process's share of the cores, with so many ranks on the machine. Open MPI binds each of one
// or two ranks to a single core, which all its threads would have to share. So if it may, it undoes
// a binding to less than the share. That must come before oneTBB first counts the cores.
unsigned claim_cores(int ranks, bool may_unbind);

}  // namespace gridtally
