// Saliency maps from users' files, and estimates for backgrounds without one. Thread-safe.
#pragma once

#include <string>
#include <string_view>

#include "common/core/error.h"
#include "common/image/bitmap.h"
#include "common/layout/saliency_map.h"
#include "dataset/saliency/npy.h"

namespace layoutenv {

// A .npy array of numbers or a picture, told by content. Bytes and pixels are scaled to [0, 1].
// Nothing is ever unpickled.
Result<saliency::Plane> ReadSaliencyValues(std::string_view bytes);
Result<SaliencyMap> ReadSaliency(std::string_view bytes);

// Robust background detection (Zhu, Liang, Wei and Sun, 2014): what is hardly connected to the
// picture's border, and unlike what is, is salient. A plain picture has no saliency.
// Returns a .npy file, for the store to keep, so that replay does not depend on this method.
Result<std::string> EstimateSaliency(const Bitmap& background);

}  // namespace layoutenv
