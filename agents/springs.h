// Finds the changes at which springs balance, by weighted least squares. The results are the same
// on every CPU.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <limits>
#include <vector>

namespace layoutenv::denoising {

// Only one thread at a time may use it. The springs must hold every unknown in place.
class Springs {
 public:
  static constexpr std::size_t kFixed = std::numeric_limits<std::size_t>::max();
  struct Term {
    std::size_t unknown;  // Or kFixed.
    double coefficient;
  };

  Springs() = default;
  explicit Springs(std::size_t unknowns) : rows_(unknowns, std::vector<double>(unknowns + 1)) {}

  // Adds a spring that draws the sum of the terms to force / stiffness.
  void Add(std::initializer_list<Term> terms, double stiffness, double force) {
    for (const Term& a : terms) {
      if (a.unknown == kFixed) continue;
      std::vector<double>& row = rows_[a.unknown];
      row.back() += force * a.coefficient;
      for (const Term& b : terms)
        if (b.unknown != kFixed) row[b.unknown] += stiffness * a.coefficient * b.coefficient;
    }
  }

  // Gaussian elimination. The matrix is symmetric and positive definite, so it needs no pivoting
  // and only its upper half.
  std::vector<double> Solve() const {
    auto rows = rows_;
    const std::size_t n = rows.size();
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t j = i + 1; j < n; ++j) {
        const double factor = rows[i][j] / rows[i][i];
        for (std::size_t k = j; k <= n; ++k) rows[j][k] -= factor * rows[i][k];
      }
    }
    std::vector<double> changes(n);
    for (std::size_t i = n; i-- > 0;) {
      for (std::size_t j = i + 1; j < n; ++j) rows[i][n] -= rows[i][j] * changes[j];
      changes[i] = rows[i][n] / rows[i][i];
    }
    return changes;
  }

 private:
  std::vector<std::vector<double>> rows_;  // The normal equations, with their right sides last.
};

}  // namespace layoutenv::denoising
