// Goes through layout files once, to check that their media decode and to count what they hold.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <span>
#include <string>

#include "dataset/reader.h"

namespace layoutenv {

// Counts only the usable layouts.
struct LayoutCounts {
  std::size_t layouts = 0;
  std::size_t elements = 0;
  std::size_t backgrounds = 0;
  std::size_t saliency_maps = 0;
  std::map<std::string, std::size_t> formats;
  std::map<std::string, std::size_t> splits;
  std::map<std::string, std::size_t> tasks;  // Every layout also counts for custom.

  LE_FIELDS(layouts, elements, backgrounds, saliency_maps, formats, splits, tasks);
};

struct SurveyOptions {
  ReadOptions read = {};

  std::optional<Split> split = {};  // Overrides the split of every layout.
};

struct Survey {
  LayoutCounts counts;
  ReadReport report;
};

// Runs ScanLayouts over each input, but also skips a record whose media cannot be decoded, and
// warns of repeated ids and of types that differ only in letter case. `sink` may be empty.
Result<Survey> SurveyLayouts(std::span<const std::filesystem::path> inputs,
                             const SurveyOptions& options, const RecordSink& sink = {});

}  // namespace layoutenv
