// The options of a reset, as plain values. What is absent takes its default in Reset, so that a
// request can be compared with an earlier one as it was sent.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/layout_codec.h"
#include "engine/picture_options.h"
#include "engine/task.h"

namespace layoutenv {

inline constexpr double kMaxWeight = 1e6;

// What decides how a layout is scored, in a reset and in a measurement.
struct Conditions {
  std::optional<double> noise;
  std::optional<NoiseKind> noise_kind;
  std::optional<std::string> rules;
  std::optional<std::map<std::string, std::optional<double>>> weights;
  std::optional<Mode> mode;
  std::optional<codec::Bytes> background;
  std::optional<codec::Bytes> saliency;

  LE_FIELDS(noise, noise_kind, rules, weights, mode, background, saliency);
};

// The fields of a reset, except the episode's id and seed.
struct ResetOptions : Conditions {
  std::optional<std::string> task;
  std::optional<std::string> dataset;
  std::optional<Split> split;
  std::optional<SampleId> record;   // One layout of the dataset, by its id,
  std::optional<int> record_index;  // or by its place.
  std::optional<Sample> sample;
  std::optional<int> max_steps;
  std::optional<bool> terminal_bonus;
  std::optional<bool> text_feedback;
  std::optional<PictureChoice> image;
  std::optional<std::string> run;
  std::optional<std::string> agent;
  std::optional<Track> track;
  std::optional<Shown> show;

  bool chooses_layout() const { return sample || record || record_index; }
  Mode ChosenMode() const { return ConditionsOf(track).mode.value_or(mode.value_or(Mode::kLlm)); }

  static constexpr bool kStrict = true;
  static void Fields(auto& self, auto& field) {
    LE_VISIT(task, dataset, split, record, record_index, sample, track, show, max_steps,
             terminal_bonus, text_feedback, image, run, agent);
    Conditions::Fields(self, field);
  }
};

}  // namespace layoutenv
