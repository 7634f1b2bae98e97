// An Observation is what an agent sees of an episode at one step. It is a plain value, which
// Observe fills in from an episode's state.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "common/core/numeric.h"
#include "engine/episode.h"
#include "engine/layout_codec.h"

namespace layoutenv {

// Stands for a number that is not shown. It is nil on the wire.
inline constexpr double kHidden = std::numeric_limits<double>::quiet_NaN();
inline constexpr Metrics kHiddenMetrics = {{kHidden, kHidden, kHidden, kHidden, kHidden, kHidden}};

// Observations cut an element's text to this many bytes.
inline constexpr std::size_t kMaxShownTextBytes = 1000;

// Geometry and font size are rounded to 3 decimals.
struct ElementView {
  int id = 0;
  std::string type;
  double cx = kHidden;
  double cy = kHidden;
  double w = kHidden;
  double h = kHidden;
  double font_size = 0;
  bool has_text = false;
  std::optional<Box> start;              // Where the ruleset's Q depends on it.
  std::optional<std::string> text = {};  // Under a ruleset with a brief.

  LE_FIELDS(id, type, cx, cy, w, h, font_size, has_text, start, text);
};

struct CanvasView {
  double width = 1;
  double height = 1;

  LE_FIELDS(width, height);
};

struct Observation {
  CanvasView canvas;
  std::vector<ElementView> elements;
  Metrics metrics = kHiddenMetrics;
  int step = 0;
  int max_steps = 0;
  double quality_score = kHidden;
  double initial_quality_score = kHidden;
  std::optional<std::string> text_feedback;
  std::optional<std::string> action_error;
  double aspect = 1;  // The real canvas's width over its height.
  double noise = 0;
  NoiseKind noise_kind = NoiseKind::kUniform;
  std::optional<SaliencySource> saliency;
  std::optional<codec::Bytes> image;
  codec::OtherFields others = {};  // The fields that only some ruleset's observations have.
  std::optional<Track> track = {};
  // These two are absent under a ruleset without a brief, and while they are hidden.
  std::optional<Brief> brief = {};
  std::optional<std::vector<Defect>> defects = {};

  bool shows_boxes() const { return !std::isnan(elements.front().cx); }
  bool shows_score() const { return !std::isnan(quality_score); }
  std::vector<Box> Boxes() const;

  // The image comes last, and an observation last in its reply, so that a worker can append the
  // picture after it has committed the step.
  static void Fields(auto& self, auto& field) {
    LE_VISIT(canvas, elements, metrics, step, max_steps, quality_score, initial_quality_score,
             text_feedback, action_error, aspect, noise, noise_kind, saliency, track, brief,
             defects);
    field.Others(self.others);
    field("image", self.image);
  }
};

// What an episode's observations show besides the simulation.
struct Presentation {
  bool text_feedback = true;
  std::optional<SaliencySource> saliency;

  static Presentation Of(const EpisodeSetup& setup) {
    return {setup.text_feedback, setup.saliency_source};
  }
};

inline Box Rounded(const Box& box) {
  return {Round<3>(box.cx), Round<3>(box.cy), Round<3>(box.w), Round<3>(box.h)};
}

// Overwrites all but the image, reusing the observation's memory.
void Observe(const EpisodeState& state, const Presentation& presentation, Observation& observation);

}  // namespace layoutenv
