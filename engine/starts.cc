#include "engine/starts.h"

#include <algorithm>
#include <limits>

#include "common/core/numeric.h"
#include "common/core/random.h"
#include "engine/ruleset.h"

namespace layoutenv {
namespace {

constexpr std::uint64_t kNoiseStream = 0x4015E;
constexpr std::uint64_t kRedrawStream = 0x2ED2A3;
constexpr int kMostTries = 8;

// Noise does not take a side beyond what RESIZE could bring back, unless it was there already.
double NoisySide(double side, double change) {
  return std::clamp(side + change, std::min(side, 0.01), std::max(side, 1.0));
}

double GainOfDesign(const Layout& design, const Scene& scene) {
  const Ruleset& ruleset = StandardV1Ruleset();
  const auto scorer = ruleset.MakeScorer(scene, ruleset.weights);
  return scorer->Evaluate(design.Boxes()).quality - scorer->Evaluate(scene.start.Boxes()).quality;
}

}  // namespace

Layout Perturb(const Layout& design, Noise noise, std::uint64_t seed) {
  Layout start = design;
  if (noise.scale == 0) return start;
  Random random(seed, kNoiseStream);
  const bool gaussian = noise.kind == NoiseKind::kGaussian;
  const auto draw = [&] {
    return noise.scale * (gaussian ? random.Normal() : random.Uniform(-1, 1));
  };
  for (Element& element : start.elements) {
    Box& box = element.box;
    box.cx = Clamp01(box.cx + draw());
    box.cy = Clamp01(box.cy + draw());
    if (!gaussian) continue;
    box.w = NoisySide(box.w, draw());
    box.h = NoisySide(box.h, draw());
  }
  return start;
}

Layout PileUp(const Layout& design, std::uint64_t seed) {
  constexpr Noise kScatter = {0.03};
  Layout pile = design;
  for (Element& element : pile.elements) element.box.cx = element.box.cy = 0.5;
  return Perturb(pile, kScatter, seed);
}

void KeepLocksAndGroups(const Layout& original, Layout& changed) {
  const std::vector<Element>& elements = original.elements;
  // Going backwards, each group's first element is the last of it to be changed.
  for (std::size_t id = elements.size(); id-- > 0;) {
    const Element& element = elements[id];
    if (!element.locked && element.group.empty()) continue;
    Box box = element.box;
    const auto holds_it = [&](const Element& other) {
      return other.locked && other.group == element.group;
    };
    if (!element.locked && std::ranges::none_of(elements, holds_it)) {
      const auto first =
          std::ranges::find(elements, element.group, &Element::group) - elements.begin();
      box.cx += changed.elements[first].box.cx - elements[first].box.cx;
      box.cy += changed.elements[first].box.cy - elements[first].box.cy;
    }
    changed.elements[id].box = box;
  }
}

Result<Start> DrawStart(const std::function<Result<Layout>(std::uint64_t seed)>& draw_design,
                        const Task& task, Noise noise, std::uint64_t seed) {
  const bool may_redraw =
      noise.scale > 0 && noise.scale == task.noise && noise.kind == NoiseKind::kUniform;
  Random later_seeds(seed, kRedrawStream);
  Start best;
  double best_gain = -std::numeric_limits<double>::infinity();
  for (int redraws = 0; redraws < kMostTries && best_gain < task.threshold; ++redraws) {
    const std::uint64_t own_seed = redraws == 0 ? seed : later_seeds.Below(kSeedLimit);
    Layout design = LE_TRY(draw_design(own_seed));
    Scene scene{Perturb(design, noise, own_seed), noise};
    const double gain = may_redraw ? GainOfDesign(design, scene) : task.threshold;
    if (gain > best_gain) {
      best_gain = gain;
      best = {std::move(design), std::move(scene.start), own_seed};
    }
    best.redraws = redraws;
  }
  return best;
}

}  // namespace layoutenv
