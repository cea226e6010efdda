#include "engine/eliminate/solve.hpp"

#include "eliminate/random_matrix.hpp"

namespace gridtally::test {
namespace {

using Residuals = std::vector<u64>;

u64 dot_modulo(const Residuals& a, const Residuals& b, u64 modulus) {
  u64 sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i)
    sum = (sum + product_modulo(a[i], b[i], modulus)) % modulus;
  return sum;
}

Residuals times_vector(const DenseMatrix& matrix, const Residuals& vector, u64 modulus) {
  Residuals product;
  for (const Residuals& row : matrix) product.push_back(dot_modulo(row, vector, modulus));
  return product;
}

DenseMatrix transpose_of(const DenseMatrix& matrix) {
  DenseMatrix columns(matrix[0].size());
  for (const Residuals& row : matrix)
    for (std::size_t j = 0; j < row.size(); ++j) columns[j].push_back(row[j]);
  return columns;
}

Residuals written_out(const eliminate::Sparse& sparse, Index size) {
  Residuals full(size);
  for (const auto& [line, value] : sparse) {
    RC_ASSERT(value != 0U && full.at(line) == 0U);
    full[line] = value;
  }
  return full;
}

Residuals any_residues(Index size, u64 modulus) {
  Random random(any_seed());
  Residuals values(size);
  for (u64& value : values) value = random.below(modulus);
  return values;
}

}  // namespace

RC_GTEST_PROP(Eliminate, SolvesOrProvesThatNothingDoes, (bool solvable)) {
  const ScopedTuning tuned(any_tuning());
  const PrimePower modulus = any_prime();
  const u64 prime = modulus.value;
  const Index rows = any_in(1, 30);
  const Index columns = any_in(0, 1) == 0 ? any_in(1, 30) : rows;
  const RandomMatrix matrix(rows, columns, modulus, RandomMatrix::EmptyLines::kNone);
  const Residuals right = solvable ? times_vector(matrix.dense, any_residues(columns, prime), prime)
                                   : any_residues(rows, prime);
  const DenseSystem system(matrix.dense, columns, prime, right);
  Context context(any_run());
  with_ring(modulus, context, [&](const auto& ring) {
    const auto factors = matrix.factorise(ring, eliminate::Goal::kSolve, context);
    const eliminate::Solver solver(matrix.sparse, factors, ring, context);
    const auto solution = solver.solve(right);
    RC_ASSERT(solution.violated.empty() == (system.solutions() != 0));
    if (solution.violated.empty())
      RC_ASSERT(times_vector(matrix.dense, solution.values, prime) == right);
    for (const auto& row : solution.violated) {
      const Residuals proof = written_out(solver.cokernel_vector(row), rows);
      RC_ASSERT(times_vector(transpose_of(matrix.dense), proof, prime) == Residuals(columns));
      RC_ASSERT(dot_modulo(proof, right, prime) != 0U);
    }
  });
}

RC_GTEST_PROP(Eliminate, KernelVectorsAreABasis, ()) {
  const ScopedTuning tuned(any_tuning());
  const PrimePower modulus = any_prime();
  const Index rows = any_in(1, 30);
  const Index columns = any_in(0, 1) == 0 ? any_in(1, 30) : rows;
  const RandomMatrix matrix(rows, columns, modulus, RandomMatrix::EmptyLines::kNone);
  const std::size_t rank = DenseSystem(matrix.dense, columns, modulus.value).rank();
  Context context(any_run());
  with_ring(modulus, context, [&](const auto& ring) {
    const auto factors = matrix.factorise(ring, eliminate::Goal::kSolve, context);
    RC_ASSERT(factors.pivots.size() == rank);
    const eliminate::Solver solver(matrix.sparse, factors, ring, context);
    DenseMatrix basis;
    for (const auto& column : solver.loose_columns()) {
      basis.push_back(written_out(solver.kernel_vector(column), columns));
      RC_ASSERT(times_vector(matrix.dense, basis.back(), modulus.value) == Residuals(rows));
    }
    RC_ASSERT(basis.size() == columns - rank);
    RC_ASSERT(DenseSystem(basis, columns, modulus.value).rank() == basis.size());
  });
}

TEST(Eliminate, NamesWhatACallerBreaks) {
  Context context({});
  const auto emit = [](const eliminate::Box&, std::vector<eliminate::Entry>& entries) {
    entries.push_back({0, 0, 0});
  };
  const auto breach = [&](Index columns, u32 value, const PrimePower& modulus) {
    const eliminate::Matrix matrix = eliminate::dissect({0, 1, 0, 1}, 1, columns, 1, emit, context);
    const eliminate::Ring<u32> ring(modulus, context.vector_bits());
    return message_of<std::logic_error>([&] {
      eliminate::factorise<u32>(matrix, {&value, 1}, ring, eliminate::Goal::kSolve, context);
    });
  };
  EXPECT_EQ(breach(1, 2, {3, 1, 3}), "");
  EXPECT_EQ(breach(1, 3, {3, 1, 3}), "the table has a residue for each entry");
  EXPECT_EQ(breach(1, 2, {3, 2, 9}), "factors are kept only for a prime");
  EXPECT_EQ(breach(2, 2, {3, 1, 3}), "a line that is solved for, or held back, has an entry");
}

}  // namespace gridtally::test
