// Loads the pictures and maps that a record names, from within its source's folders. A file that is
// named but missing or unreadable is always an error, which names the field.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "dataset/read_report.h"
#include "dataset/record.h"
#include "engine/saliency_map.h"
#include "render/render.h"

namespace layoutenv {

// A picture is null where the record names none.
Result<std::shared_ptr<const Bitmap>> LoadBackground(const Record& record);

Result<Artwork> LoadArtwork(const Record& record);

// Returns the record's own map, or else an estimate from `background`, or else null.
Result<std::shared_ptr<const SaliencyMap>> LoadSaliency(const Record& record,
                                                        const Bitmap* background);

// Returns a PNG with the largest value of the record's maps at each pixel, as PKU's metrics do. The
// maps must be pictures. Smaller ones are stretched to the largest.
Result<std::string> MergeSaliencyMaps(const Record& record);

// Warns of a background whose size contradicts the record's canvas, to which it is stretched.
void ReportPictureSize(const Record& record, std::optional<PixelSize> size, ReadReport& report);

// Checks that records' media decode, and remembers the good files. It does no locking.
class MediaChecker {
 public:
  Result<> Check(const Record& record);
  // The record must have passed Check.
  std::optional<PixelSize> SizeOfBackground(const Record& record) const;

 private:
  Result<> CheckPicture(const RecordSource& source, std::string_view path);
  Result<> CheckSaliency(const Record& record);

  std::map<std::filesystem::path, PixelSize> good_pictures_;
  std::set<std::filesystem::path> good_maps_;
};

}  // namespace layoutenv
