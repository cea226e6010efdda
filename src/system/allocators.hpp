// GMP and FLINT abort when memory runs out. Their allocators belong to the whole process, so the
// library leaves them alone unless the program, at its start, calls one of these two functions.
#pragma once

namespace gridtally {

// For a program that can simply end, which is safest. `end` must not return.
void end_when_memory_runs_out(void (*end)());

// For a program that must live on: within an OwnWork, the failure becomes std::bad_alloc, and the
// scratch space of the call that failed is lost. Other code in the process sees no change, and
// allocators that it has given to GMP stay in place.
void throw_when_memory_runs_out();

// For a program: the engines free and take blocks all the time, and fresh pages cost more than the
// work on them. Both do nothing unless the allocator is glibc's.
void keep_freed_memory();
void return_freed_memory();

// While this lives, the thread's calls to GMP and FLINT are gridtally's.
class OwnWork {
 public:
  OwnWork();
  OwnWork(const OwnWork&) = delete;
  ~OwnWork();
};

// Each thread calls this before it uses FLINT. It applies the choice above to FLINT's allocators,
// and makes the thread's caches in FLINT end with it.
void use_flint();

}  // namespace gridtally
