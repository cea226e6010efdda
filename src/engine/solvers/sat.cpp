#include "engine/solvers/sat.hpp"

#include <cadical.hpp>

#include <bit>

namespace gridtally {

struct Sat::Engine : CaDiCaL::Terminator {
  explicit Engine(Context& watched) : context(watched) {
    solver.set("quiet", 1);
    // With this on, version 3 invents variables, and aborts at any of ours that is not declared.
    // A version without the option ignores it.
    solver.set("factor", 0);
    solver.connect_terminator(this);
  }
  bool terminate() override { return context.must_stop(); }

  Context& context;
  CaDiCaL::Solver solver;
};

Sat::Sat(Context& context) : engine_(std::make_unique<Engine>(context)) {}

Sat::~Sat() = default;

void Sat::add(std::span<const int> clause) {
  for (const int literal : clause) engine_->solver.add(literal);
  engine_->solver.add(0);
}

// A clause for each pair is quadratic, so a long list is folded first: its last three literals give
// their place to a new variable, which each of them implies.
void Sat::at_most_one(std::span<const int> literals) {
  constexpr std::size_t kMostPaired = 6;  // up to here, folding saves too little to earn a variable
  constexpr std::size_t kFolded = 3;
  std::vector<int> left(literals.begin(), literals.end());
  while (left.size() > kMostPaired) {
    std::vector<int> group(left.end() - kFolded, left.end());
    left.resize(left.size() - kFolded);
    left.push_back(new_variable());
    group.push_back(-left.back());
    at_most_one(group);
  }
  for (std::size_t i = 0; i < left.size(); ++i)
    for (std::size_t j = 0; j < i; ++j) add({-left[i], -left[j]});
}

// Of any size - count + 1 literals one is true, and of any count + 1 one is false. That is a clause
// for each such set, so it is exponential in the size.
void Sat::exactly(int count, std::span<const int> literals) {
  const int size = std::ssize(literals);
  for (u32 set = 0; set >> size == 0; ++set)
    for (const int sign : {1, -1}) {
      if (std::popcount(set) != (sign > 0 ? size - count : count) + 1) continue;
      for (int i = 0; i < size; ++i)
        if (set >> i & 1) engine_->solver.add(sign * literals[i]);
      engine_->solver.add(0);
    }
}

bool Sat::solve() {
  constexpr int kUnknown = 0, kSatisfiable = 10;
  const int status = engine_->solver.solve();
  engine_->context.check();
  if (status == kUnknown) throw Interrupted();
  return status == kSatisfiable;
}

bool Sat::value(int variable) const { return engine_->solver.val(variable) > 0; }

}  // namespace gridtally
