#include "dataset/saliency/robust_background.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/core/numeric.h"
#include "common/core/statistics.h"

namespace layoutenv::saliency {
namespace {

double Bell(double squared_distance, double deviation) {
  return Exp(-squared_distance / (2 * deviation * deviation));
}

// Regions that touch are neighbours, and so are any two on the border, since a subject in front
// often cuts the background in parts.
struct RegionGraph {
  struct Edge {
    std::size_t to;
    double difference;  // Of the colours.
  };

  explicit RegionGraph(const Superpixels& superpixels)
      : size(superpixels.regions.size()), on_border(size), edges(size) {
    const auto& [side, labels, regions] = superpixels;
    std::vector<bool> touch(size * size);
    for (std::size_t i = 0; i < labels.size(); ++i) {
      const std::size_t x = i % side;
      const std::size_t y = i / side;
      if (std::min(x, y) == 0 || std::max(x, y) == side - 1) on_border[labels[i]] = true;
      if (x > 0) touch[labels[i] * size + labels[i - 1]] = true;
      if (y > 0) touch[labels[i] * size + labels[i - side]] = true;
    }
    for (std::size_t a = 0; a < size; ++a) {
      for (std::size_t b = 0; b < size; ++b) {
        const bool near =
            touch[a * size + b] || touch[b * size + a] || (on_border[a] && on_border[b]);
        if (a == b || !near) continue;
        edges[a].push_back({b, std::sqrt(SquaredDistance(regions[a].colour, regions[b].colour))});
      }
    }
  }

  std::size_t size;
  std::vector<bool> on_border;
  std::vector<std::vector<Edge>> edges;
};

// The least colour change on a path between each pair. Changes as small as the picture's grain are
// free, or a long path through texture would cost as much as an outline.
std::vector<float> GeodesicDistances(const RegionGraph& graph) {
  const std::size_t size = graph.size;
  double grain = 0;
  for (const auto& edges : graph.edges) {
    if (edges.empty()) continue;
    grain += std::ranges::min(edges, {}, &RegionGraph::Edge::difference).difference;
  }
  grain /= static_cast<double>(size);

  std::vector<float> distance(size * size, 1e9F);
  for (std::size_t a = 0; a < size; ++a) {
    distance[a * size + a] = 0;
    for (const auto [b, difference] : graph.edges[a]) {
      distance[a * size + b] = static_cast<float>(std::max(difference - grain, 0.0));
    }
  }
  for (std::size_t via = 0; via < size; ++via) {
    for (std::size_t a = 0; a < size; ++a) {
      const float first_leg = distance[a * size + via];
      for (std::size_t b = 0; b < size; ++b) {
        distance[a * size + b] =
            std::min(distance[a * size + b], first_leg + distance[via * size + b]);
      }
    }
  }
  return distance;
}

// For the area of like colour around each region: its length along the border over the square root
// of its size. Backgrounds reach 1 and more, and subjects stay below.
std::vector<double> BoundaryConnectivity(const RegionGraph& graph) {
  const std::vector<float> distance = GeodesicDistances(graph);
  std::vector<double> connectivity(graph.size);
  for (std::size_t a = 0; a < graph.size; ++a) {
    double area = 0;
    double border = 0;
    for (std::size_t b = 0; b < graph.size; ++b) {
      const double apart = distance[a * graph.size + b];
      const double belongs = Bell(apart * apart, 7);
      area += belongs;
      if (graph.on_border[b]) border += belongs;
    }
    connectivity[a] = border / std::sqrt(area);
  }
  return connectivity;
}

// How much each region differs from the background near it, from 0 to 1; 0 if below the mean.
std::vector<double> ContrastWithBackground(const std::vector<Region>& regions,
                                           const std::vector<double>& background) {
  std::vector<double> contrast(regions.size());
  for (std::size_t a = 0; a < regions.size(); ++a) {
    for (std::size_t b = 0; b < regions.size(); ++b) {
      const double dx = regions[a].x - regions[b].x;
      const double dy = regions[a].y - regions[b].y;
      contrast[a] += std::sqrt(SquaredDistance(regions[a].colour, regions[b].colour)) *
                     Bell(dx * dx + dy * dy, 0.4) * background[b];
    }
  }
  const auto [least, most] = std::ranges::minmax(contrast);
  const double mean = Mean(contrast);
  for (double& value : contrast) value = value > mean ? (value - least) / (most - least) : 0;
  return contrast;
}

}  // namespace

std::vector<double> RateRegions(const Superpixels& superpixels) {
  const RegionGraph graph(superpixels);
  const std::vector<double> connectivity = BoundaryConnectivity(graph);
  std::vector<double> background(graph.size);
  std::ranges::transform(connectivity, background.begin(),
                         [](double c) { return 1 - Bell(c * c, 1); });
  const std::vector<double> foreground = ContrastWithBackground(superpixels.regions, background);

  // Least squares: background is pulled to 0, foreground to 1, and neighbours of like colour to
  // each other. Gauss-Seidel sweeps solve it.
  std::vector<std::vector<double>> ties(graph.size);
  std::vector<double> total_pull(graph.size);
  for (std::size_t a = 0; a < graph.size; ++a) {
    for (const auto [b, difference] : graph.edges[a]) {
      ties[a].push_back(Bell(difference * difference, 10) + 0.1);
    }
    const double to_zero = connectivity[a] > 3 ? 1000 : 5 * background[a];
    total_pull[a] = std::accumulate(ties[a].begin(), ties[a].end(), to_zero + foreground[a]);
  }
  constexpr int kSweeps = 200;
  std::vector<double> salience = foreground;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (std::size_t a = 0; a < graph.size; ++a) {
      double pull = foreground[a];
      for (std::size_t k = 0; k < ties[a].size(); ++k) {
        pull += ties[a][k] * salience[graph.edges[a][k].to];
      }
      salience[a] = pull / total_pull[a];
    }
  }
  return salience;
}

}  // namespace layoutenv::saliency
