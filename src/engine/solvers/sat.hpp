// Satisfiability, through CaDiCaL. Variables count from 1, and a negative number is a negation.
#pragma once

#include "run/context.hpp"

#include <span>

namespace gridtally {

class Sat {
 public:
  explicit Sat(Context& context);
  ~Sat();

  int new_variable() { return ++variables_; }
  void add(std::span<const int> clause);
  void add(std::initializer_list<int> clause) { add(std::span(clause)); }
  void at_most_one(std::span<const int> literals);
  // For a handful of literals.
  void exactly(int count, std::span<const int> literals);

  bool solve();
  bool value(int variable) const;

 private:
  struct Engine;
  std::unique_ptr<Engine> engine_;
  int variables_ = 0;
};

}  // namespace gridtally
