// A Snapshot is an episode's unrounded state. An agent can rebuild a Simulation from it, and plan
// without asking the server.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "engine/layout_codec.h"
#include "engine/simulation.h"

namespace layoutenv::wire {

struct SnapshotElement {
  std::string type;
  double font_size = 0;
  bool has_text = false;
  Box start;
  Box box;

  LE_FIELDS(type, font_size, has_text, start, box);
};

struct SnapshotSaliency {
  int width = 0;
  int height = 0;
  codec::Bytes values;  // Little-endian float32, row by row.

  LE_FIELDS(width, height, values);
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
  Brief brief = {};
  bool has_design = true;

  static Snapshot Of(const Simulation& simulation);
  // The same numbers as the server's, but that occlusion can differ in its last bits.
  Result<Simulation> ToSimulation() const;

  LE_FIELDS(rules, weights, terminal_bonus, max_steps, step, ending, canvas_size, noise, noise_kind,
            elements, saliency, brief, has_design);
};

}  // namespace layoutenv::wire
