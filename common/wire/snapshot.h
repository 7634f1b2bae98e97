// A Snapshot is an episode's unrounded state. An agent can rebuild a Simulation from it, and plan
// without asking the server.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "common/codec/layout.h"
#include "common/layout/simulation.h"

namespace layoutenv::wire {

struct SnapshotElement {
  std::string type;
  double font_size = 0;
  bool has_text = false;
  Box start;
  Box box;

  static void Fields(auto& self, auto& field) {
    field("type", self.type);
    field("font_size", self.font_size);
    field("has_text", self.has_text);
    field("start", self.start);
    field("box", self.box);
  }
};

struct SnapshotSaliency {
  int width = 0;
  int height = 0;
  codec::Bytes values;  // Little-endian float32, row by row.

  static void Fields(auto& self, auto& field) {
    field("width", self.width);
    field("height", self.height);
    field("values", self.values);
  }
};

struct Snapshot {
  std::string rules;
  Metrics weights;
  bool terminal_bonus = true;
  int max_steps = 0;
  int step = 0;
  Ending ending = Ending::kNone;
  std::array<double, 2> canvas_size{};
  double noise = 0;
  NoiseKind noise_kind = NoiseKind::kUniform;
  std::vector<SnapshotElement> elements;
  std::optional<SnapshotSaliency> saliency;

  static Snapshot Of(const Simulation& simulation);
  // The same numbers as the server's, but that occlusion can differ in its last bits.
  Result<Simulation> ToSimulation() const;

  static void Fields(auto& self, auto& field) {
    field("rules", self.rules);
    field("weights", self.weights);
    field("terminal_bonus", self.terminal_bonus);
    field("max_steps", self.max_steps);
    field("step", self.step);
    field("ending", self.ending);
    field("canvas_size", self.canvas_size);
    field("noise", self.noise);
    field("noise_kind", self.noise_kind);
    field("elements", self.elements);
    field("saliency", self.saliency);
  }
};

}  // namespace layoutenv::wire
