// The pictures and maps that a record names, read from within its source's folders. A file that is
// named but missing or unreadable is always an error, which names the field.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "common/image/render.h"
#include "common/layout/saliency_map.h"
#include "dataset/record.h"

namespace layoutenv {

// Null where the record names none.
Result<std::shared_ptr<const Bitmap>> LoadBackground(const Record& record);

Result<Artwork> LoadArtwork(const Record& record);

// The record's own map or, failing that, an estimate from `background`. Null without either.
Result<std::shared_ptr<const SaliencyMap>> LoadSaliency(const Record& record,
                                                        const Bitmap* background);

// Decodes records' media to prove them good, each file once.
class MediaChecker {
 public:
  Result<> Check(const Record& record);

 private:
  Result<> CheckFile(const RecordSource& source, std::string_view path, bool is_map);

  std::set<std::pair<std::string, bool>> good_;
};

}  // namespace layoutenv
