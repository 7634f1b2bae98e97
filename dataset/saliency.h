// Reads saliency maps, and estimates them for backgrounds without one. Any thread may call these.
#pragma once

#include <string>
#include <string_view>

#include "common/core/error.h"
#include "dataset/saliency/npy.h"
#include "engine/saliency_map.h"
#include "render/bitmap.h"

namespace layoutenv {

// Decodes a .npy array of numbers or a picture, telling them apart by content. Bytes and pixels are
// scaled to [0, 1]. Nothing is ever unpickled.
Result<saliency::Plane> ReadSaliencyValues(std::string_view bytes);
Result<SaliencyMap> ReadSaliency(std::string_view bytes);

// Uses robust background detection (Zhu, Liang, Wei and Sun, 2014): a region is salient if it is
// barely connected to the border and unlike the regions that are. A plain picture has no saliency.
// Returns a .npy file, for the store to keep, so that replay does not depend on this method.
Result<std::string> EstimateSaliency(const Bitmap& background);

}  // namespace layoutenv
