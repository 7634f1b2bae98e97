// The pictures and maps that a record names, read from within its source's folders. A file that is
// named but missing or unreadable is always an error, which names the field.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "common/image/render.h"
#include "common/layout/saliency_map.h"
#include "dataset/read_report.h"
#include "dataset/record.h"

namespace layoutenv {

// Null where the record names none.
Result<std::shared_ptr<const Bitmap>> LoadBackground(const Record& record);

Result<Artwork> LoadArtwork(const Record& record);

// The record's own map or, failing that, an estimate from `background`. Null without either.
Result<std::shared_ptr<const SaliencyMap>> LoadSaliency(const Record& record,
                                                        const Bitmap* background);

// A PNG with the largest value of all the record's maps at each pixel, as PKU's metrics take it.
// The maps must be pictures. Smaller ones are stretched to the largest.
Result<std::string> MergeSaliencyMaps(const Record& record);

// Warns of a background whose size contradicts the record's canvas, to which it is stretched.
void ReportPictureSize(const Record& record, std::optional<PixelSize> size, ReadReport& report);

// Decodes records' media to prove them good, each file once.
class MediaChecker {
 public:
  Result<> Check(const Record& record);
  // Of a record that has passed the check.
  std::optional<PixelSize> SizeOfBackground(const Record& record) const;

 private:
  Result<> CheckPicture(const RecordSource& source, std::string_view path);
  Result<> CheckSaliency(const Record& record);

  std::map<std::filesystem::path, PixelSize> good_pictures_;
  std::set<std::filesystem::path> good_maps_;
};

}  // namespace layoutenv
