#include "family/lightsout/sparse.hpp"

#include "engine/eliminate/solve.hpp"
#include "family/lightsout/puzzle.hpp"

namespace gridtally::lightsout {
namespace {

// By place: its number among the cells that there are.
std::vector<u32> numbers_of(const Lights& lights) {
  std::vector<u32> numbers(lights.size() + 1);
  for (Index i = 0; i < lights.size(); ++i)
    numbers[i + 1] = numbers[i] + (lights[i] == kMissing ? 0 : 1);
  return numbers;
}

// A cell's equation lies at that cell. Every entry is 1.
eliminate::Matrix matrix_of(const Lights& lights, const Options& options, Context& context) {
  const Adjacency reaching = presses_reaching(lights, options, context);
  const std::vector<u32> number = numbers_of(lights);
  const auto emit = [&](const eliminate::Box& box, std::vector<eliminate::Entry>& entries) {
    for (Index r = box.top; r < box.bottom; ++r)
      for (Index place = r * lights.columns() + box.left; place < r * lights.columns() + box.right;
           ++place)
        for (const u32 press : reaching[place])
          entries.push_back({number[place], number[press], 0});
  };
  return eliminate::dissect({0, lights.rows(), 0, lights.columns()}, number.back(), number.back(),
                            std::ssize(reaching.targets), emit, context);
}

// The solver refers to the rest.
struct Eliminated {
  Eliminated(eliminate::Matrix of, u64 prime, Context& context)
      : matrix(std::move(of)),
        ring({prime, 1, prime}, context.vector_bits()),
        factors(eliminate::factorise<u32>(matrix, std::array<u32, 1>{1}, ring,
                                          eliminate::Goal::kSolve, context, /*reports=*/true)),
        solver(matrix, factors, ring, context),
        loose(solver.loose_columns()) {}

  eliminate::Matrix matrix;
  eliminate::Ring<u32> ring;
  eliminate::Factors<u32> factors;
  eliminate::Solver<u32> solver;
  std::vector<eliminate::Solver<u32>::Loose> loose;
};

}  // namespace

// The largest front has the cells within reach of a cut across the board.
Cost sparse_cost(const Board& size, const Options& options) {
  constexpr double kSecondsToStart = 0.01, kSecondsPerLink = 1.5e-7, kSecondsPerCube = 4e-10;
  constexpr double kBytesPerLink = 40, kBytesPerSquare = 60;
  const Stencil stencil = stencil_of(options);
  const double side = std::min(size.rows(), size.columns());
  const double cuts = options.wrap == Wrap::kNone ? 1 : 2;
  const double front =
      std::min(area(size), 2 * cuts * side * std::max<double>(stencil.extent(), 1));
  const double fronts = std::max(1.0, std::min(area(size) / side / side, area(size) / front));
  const double links = area(size) * stencil.cells_on(size);
  const double primes = factor(options.states).size();
  return {primes * (kSecondsToStart + kSecondsPerLink * links +
                    kSecondsPerCube * fronts * std::pow(front, 3)),
          primes * (kBytesPerLink * links + kBytesPerSquare * fronts * front * front), 4};
}

Solved solve_sparse(const Lights& lights, const Options& options, u64 prime, Context& context) {
  eliminate::Matrix matrix = matrix_of(lights, options, context);
  const Index size = std::ssize(matrix.rows);
  if (size == 0) return {Unknowns(), {}, [](std::span<const u32>) { return Unknowns(); }};
  context.expect(eliminate::work_of(matrix));
  const auto system = std::make_shared<const Eliminated>(std::move(matrix), prime, context);
  std::vector<u64> wanted;
  for (const Index state : lights.values())
    if (state != kMissing) wanted.push_back((prime - state % prime) % prime);
  const auto solution = system->solver.solve(wanted);

  Solved solved;
  if (solution.violated.empty())
    solved.particular.emplace(solution.values.begin(), solution.values.end());
  solved.orders.assign(system->loose.size(), prime);
  solved.kernel_element = [system, size, prime](std::span<const u32> times) {
    Unknowns element(size);
    for (std::size_t g = 0; g < times.size(); ++g) {
      if (times[g] == 0) continue;
      for (const auto& [unknown, value] : system->solver.kernel_vector(system->loose[g]))
        element[unknown] = (element[unknown] + times[g] * value) % prime;
    }
    return element;
  };
  return solved;
}

}  // namespace gridtally::lightsout
