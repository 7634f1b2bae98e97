// An Observation is what an agent sees of an episode at one step. It is a plain value, which
// Observe fills in from a Simulation.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/codec/layout.h"
#include "common/layout/feedback.h"
#include "common/layout/simulation.h"

namespace layoutenv::wire {

// Geometry and font size are rounded to 3 decimals.
struct ElementView {
  int id = 0;
  std::string type;
  double cx = 0;
  double cy = 0;
  double w = 0;
  double h = 0;
  double font_size = 0;
  bool has_text = false;
  std::optional<Box> start;  // Where the ruleset's Q depends on it.

  static void Fields(auto& self, auto& field) {
    field("id", self.id);
    field("type", self.type);
    field("cx", self.cx);
    field("cy", self.cy);
    field("w", self.w);
    field("h", self.h);
    field("font_size", self.font_size);
    field("has_text", self.has_text);
    field("start", self.start);
  }
};

struct CanvasView {
  double width = 1;
  double height = 1;

  static void Fields(auto& self, auto& field) {
    field("width", self.width);
    field("height", self.height);
  }
};

struct Observation {
  CanvasView canvas;
  std::vector<ElementView> elements;
  Metrics metrics;
  int step = 0;
  int max_steps = 0;
  double quality_score = 0;
  double initial_quality_score = 0;
  std::optional<std::string> text_feedback;
  std::optional<std::string> action_error;
  double aspect = 1;  // The real canvas's width over its height.
  double noise = 0;
  NoiseKind noise_kind = NoiseKind::kUniform;
  std::optional<SaliencySource> saliency;
  std::optional<codec::Bytes> image;

  // The image comes last, and an observation last in its reply, so that a worker can append the
  // picture after it has committed the step.
  static void Fields(auto& self, auto& field) {
    field("canvas", self.canvas);
    field("elements", self.elements);
    field("metrics", self.metrics);
    field("step", self.step);
    field("max_steps", self.max_steps);
    field("quality_score", self.quality_score);
    field("initial_quality_score", self.initial_quality_score);
    field("text_feedback", self.text_feedback);
    field("action_error", self.action_error);
    field("aspect", self.aspect);
    field("noise", self.noise);
    field("noise_kind", self.noise_kind);
    field("saliency", self.saliency);
    field("image", self.image);
  }
};

// What an episode's observations show besides the simulation.
struct Presentation {
  bool text_feedback = true;
  std::optional<SaliencySource> saliency;
};

Box Rounded(const Box& box);

// Overwrites all but the image, reusing the observation's memory. `last` is null at the start.
void Observe(const Simulation& simulation, const LastStep* last, const Presentation& presentation,
             Observation& observation);

}  // namespace layoutenv::wire
