#include "dataset/priors.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "common/core/numeric.h"
#include "common/core/statistics.h"
#include "common/core/text.h"

namespace layoutenv {
namespace {

constexpr std::size_t kFeatureCount = Features().size();

Features FeaturesOf(const Element& element) {
  const auto [cx, cy, w, h] = element.box;
  return {Clamp01(cx), Clamp01(cy), Clamp01(w), Clamp01(h), Clamp01(element.font_size)};
}

Result<FeatureMatrix> Cholesky(const FeatureMatrix& matrix) {
  FeatureMatrix lower{};
  for (std::size_t i = 0; i < kFeatureCount; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      if (std::abs(matrix[i][j] - matrix[j][i]) > 1e-9) return BadRequest("is not symmetric");
      double rest = matrix[i][j];
      for (std::size_t k = 0; k < j; ++k) rest -= lower[i][k] * lower[j][k];
      if (i == j && (std::isnan(rest) || rest < 1e-12))
        return BadRequest("is not positive definite");
      lower[i][j] = i == j ? std::sqrt(rest) : rest / lower[j][j];
    }
  }
  return lower;
}

}  // namespace

// Welford's update.
void PriorFitter::Add(const Layout& layout) {
  ++running_.layouts;
  for (const Element& element : layout.elements) {
    TypePrior& prior = running_.types[element.type];
    const auto count = static_cast<double>(++prior.count);
    Features offset = FeaturesOf(element);
    for (std::size_t i = 0; i < kFeatureCount; ++i) {
      offset[i] -= prior.mean[i];
      prior.mean[i] += offset[i] / count;
    }
    for (std::size_t i = 0; i < kFeatureCount; ++i) {
      for (std::size_t j = 0; j < kFeatureCount; ++j) {
        prior.covariance[i][j] += offset[i] * offset[j] * ((count - 1) / count);
      }
    }
  }
}

Priors PriorFitter::Finish(std::size_t min_count) const {
  Priors priors = running_;
  std::erase_if(priors.types, [&](const auto& type) { return type.second.count < min_count; });
  for (auto& [type, prior] : priors.types) {
    const double freedom = std::max(static_cast<double>(prior.count) - 1, 1.0);
    for (std::size_t i = 0; i < kFeatureCount; ++i) {
      for (double& entry : prior.covariance[i]) entry /= freedom;
      prior.covariance[i][i] += kRidge;
    }
  }
  return priors;
}

Result<PriorScorer> PriorScorer::Create(const Priors& priors) {
  PriorScorer scorer;
  for (const auto& [type, prior] : priors.types) {
    const std::string field = fmt::format("types.{}.covariance", Printable(type, 60));
    scorer.types_[type] = {prior.mean, LE_TRY_IN(field, Cholesky(prior.covariance))};
  }
  return scorer;
}

std::optional<double> PriorScorer::Plausibility(const Layout& layout) const {
  std::vector<double> fits;
  for (const Element& element : layout.elements) {
    const auto prior = types_.find(element.type);
    if (prior == types_.end()) continue;
    const auto& [mean, lower] = prior->second;
    Features whitened = FeaturesOf(element);
    double squares = 0;
    for (std::size_t i = 0; i < kFeatureCount; ++i) {
      whitened[i] -= mean[i];
      for (std::size_t k = 0; k < i; ++k) whitened[i] -= lower[i][k] * whitened[k];
      whitened[i] /= lower[i][i];
      squares += whitened[i] * whitened[i];
    }
    fits.push_back(std::isfinite(squares) ? Exp(-std::sqrt(squares) / 2) : 0);
  }
  return fits.empty() ? std::nullopt : std::optional(Mean(fits));
}

}  // namespace layoutenv
