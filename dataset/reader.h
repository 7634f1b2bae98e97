// Reads users' layout files. The format is told from the content; docs/datasets.md lists them.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "common/layout/sample.h"
#include "dataset/read_report.h"
#include "dataset/record.h"

namespace layoutenv {

// kAuto is the format's own: fractions in LayoutEnv's, pixels in the others.
enum class Units : std::uint8_t { kAuto, kFractions, kPixels };
constexpr auto Names(Units) {
  return std::to_array<std::string_view>({"auto", "fractions", "pixels"});
}

struct ReadOptions {
  Units units = Units::kAuto;
  // For formats that state none.
  std::array<double, 2> canvas = {513, 750};
  // Of a RICO tree, only the outermost components.
  bool top_level = false;
  // Leave out every media path.
  bool no_media = false;
  // Where the pictures that PKU and COCO files name are, and their maps. A picture with a map in
  // several folders gets their maximum.
  std::optional<std::filesystem::path> images = {};
  std::vector<std::filesystem::path> saliency = {};
  // Where media may lie, besides the input's own folder and those.
  std::vector<std::filesystem::path> media = {};
  // Hears the share of the input that has been read.
  std::function<void(double)> progress = {};
};

// Gets each usable record, and the same layout with its corners exactly as they were read. An
// error ends the scan.
using RecordSink = std::function<Result<>(Record&& record, Sample&& sample)>;

// Reads a file, or the layout files anywhere below a folder, in the order of their names. Bad
// records, and bad files in a folder, go to the report. No media file is opened.
Result<> ScanLayouts(const std::filesystem::path& input, const ReadOptions& options,
                     ReadReport& report, const RecordSink& sink);

// As ScanLayouts, for a file that is on no disk here. Media paths stay as the file has them, and
// nothing is looked up, so the options' folders do not count.
Result<> ScanLayoutBytes(std::string_view name, std::string bytes, const ReadOptions& options,
                         ReadReport& report, const RecordSink& sink);

struct LayoutFile {
  std::vector<Record> records;  // Never empty.
  ReadReport report;
};

// As ScanLayouts, but keeps the records, and fails if none is usable.
Result<LayoutFile> ReadLayouts(const std::filesystem::path& input, const ReadOptions& options = {});

}  // namespace layoutenv
