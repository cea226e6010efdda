// Loading a part of the program that is built apart from it.
#pragma once

#include <filesystem>
#include <initializer_list>

namespace gridtally {

// One of the system's, which stays loaded.
class Library {
 public:
  // `purpose` ends the message if it is missing.
  Library(const char* name, int version, const char* purpose);

  void* find(const char* symbol) const;

 private:
  void* handle_;
};

// Where the library that has this function was loaded from.
std::filesystem::path folder_of_library(const void* function);

// The address of `symbol` in the module `file`, which stays loaded. The file is taken from the
// first of `folders` that has it. They start from the program's own folder.
void* load_from_module(const char* file, std::initializer_list<const char*> folders,
                       const char* symbol);

}  // namespace gridtally
