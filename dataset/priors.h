// Fits one Gaussian per element type to positions and sizes, and scores layouts against those.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "common/core/error.h"
#include "engine/layout.h"

namespace layoutenv {

// The features are cx, cy, w, h and font size, each clamped to [0, 1].
using Features = std::array<double, 5>;
using FeatureMatrix = std::array<Features, 5>;

struct TypePrior {
  std::size_t count = 0;
  Features mean{};
  FeatureMatrix covariance{};

  static void Fields(auto& self, auto& field) {
    field("count", self.count);
    field.Required("mean", self.mean);
    field.Required("covariance", self.covariance);
  }
};

struct Priors {
  std::size_t layouts = 0;
  std::map<std::string, TypePrior, std::less<>> types;

  static void Fields(auto& self, auto& field) {
    field("layouts", self.layouts);
    field.Required("types", self.types);
  }
};

// Fits in one pass, in memory that grows only with the number of types. It does no locking.
class PriorFitter {
 public:
  // This is added to each variance, so that a constant feature does not rule out other values.
  static constexpr double kRidge = 1e-4;

  void Add(const Layout& layout);
  // Leaves out types with fewer than `min_count` elements.
  Priors Finish(std::size_t min_count) const;

 private:
  Priors running_;  // Its covariances are still sums of products.
};

// A scorer is immutable, so any thread may call it.
class PriorScorer {
 public:
  // Fails for a covariance that is not symmetric and positive definite.
  static Result<PriorScorer> Create(const Priors& priors);

  // Returns the mean of exp(-d / 2) over the elements whose type has a prior, where d is the
  // Mahalanobis distance. Returns nothing if there is no such element.
  std::optional<double> Plausibility(const Layout& layout) const;

 private:
  struct Factored {
    Features mean;
    FeatureMatrix lower;  // The covariance's Cholesky factor.
  };
  std::map<std::string, Factored, std::less<>> types_;
};

}  // namespace layoutenv
