// One pass over layout files that proves their media good and says what they hold.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <span>
#include <string>

#include "dataset/reader.h"

namespace layoutenv {

// Counts of the usable layouts.
struct LayoutCounts {
  std::size_t layouts = 0;
  std::size_t elements = 0;
  std::size_t backgrounds = 0;
  std::size_t saliency_maps = 0;
  std::map<std::string, std::size_t> formats;
  std::map<std::string, std::size_t> splits;
  std::map<std::string, std::size_t> tasks;  // Every layout also counts for custom.

  static void Fields(auto& self, auto& field) {
    field("layouts", self.layouts);
    field("elements", self.elements);
    field("backgrounds", self.backgrounds);
    field("saliency_maps", self.saliency_maps);
    field("formats", self.formats);
    field("splits", self.splits);
    field("tasks", self.tasks);
  }
};

struct SurveyOptions {
  ReadOptions read = {};

  std::optional<Split> split = {};  // For every layout, whatever its own.
};

struct Survey {
  LayoutCounts census;
  ReadReport report;
};

// As ScanLayouts over each input, but a record whose media cannot be decoded is skipped too, and
// repeated ids and types that differ only in letter case are warned of. `sink` may be empty.
Result<Survey> SurveyLayouts(std::span<const std::filesystem::path> inputs,
                             const SurveyOptions& options, const RecordSink& sink = {});

}  // namespace layoutenv
