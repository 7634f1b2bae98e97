// Reads users' layout files. The format is told from the content; docs/datasets.md lists them.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "dataset/read_report.h"
#include "dataset/record.h"
#include "engine/sample.h"

namespace layoutenv {

// kAuto means the format's usual units: fractions in LayoutEnv's format, and pixels in the others.
enum class Units : std::uint8_t { kAuto, kFractions, kPixels };
constexpr auto Names(Units) {
  return std::to_array<std::string_view>({"auto", "fractions", "pixels"});
}

struct ReadOptions {
  Units units = Units::kAuto;
  // This is the canvas for formats that state none.
  std::array<double, 2> canvas = {513, 750};
  // Take only the outermost components of a RICO tree.
  bool top_level = false;
  // Leave out every media path.
  bool no_media = false;
  // These folders hold the pictures that PKU and COCO files name, and their saliency maps. A
  // picture with a map in several folders gets their maximum.
  std::optional<std::filesystem::path> images = {};
  std::vector<std::filesystem::path> saliency = {};
  // Media may also lie in these folders, besides the input's own and those above.
  std::vector<std::filesystem::path> media = {};
  // This is called with the share of the input that has been read.
  std::function<void(double)> progress = {};
};

// Gets each usable record, and the same layout with its corners exactly as they were read. An
// error ends the scan.
using RecordSink = std::function<Result<>(Record&& record, Sample&& sample)>;

// Reads a file, or the layout files anywhere below a folder, in the order of their names. Hidden
// entries and links in a folder are left out. Bad records, and bad files in a folder, go to the
// report. No media file is opened.
Result<> ScanLayouts(const std::filesystem::path& input, const ReadOptions& options,
                     ReadReport& report, const RecordSink& sink);

// Works like ScanLayouts on a file's content in memory. Media paths stay as the file has them, and
// nothing is looked up, so the options' folders are ignored.
Result<> ScanLayoutBytes(std::string_view name, std::string bytes, const ReadOptions& options,
                         ReadReport& report, const RecordSink& sink);

struct LayoutFile {
  std::vector<Record> records;  // Never empty.
  ReadReport report;
};

// Works like ScanLayouts, but keeps the records, and fails if none is usable.
Result<LayoutFile> ReadLayouts(const std::filesystem::path& input, const ReadOptions& options = {});

}  // namespace layoutenv
