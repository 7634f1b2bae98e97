#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "common/core/error.h"
#include "common/image/bitmap.h"

struct WebPAnimEncoder;

namespace layoutenv {

// A lossless WebP that loops. Of each frame it keeps only what has changed, compressed.
class Animation {
 public:
  // Needs frames of one size.
  Result<> Add(const Bitmap& frame, std::chrono::milliseconds shown_for);
  // The bytes of a file. Needs a frame.
  Result<std::string> Finish() &&;

 private:
  std::unique_ptr<WebPAnimEncoder, void (*)(WebPAnimEncoder*)> encoder_{nullptr, nullptr};
  std::chrono::milliseconds length_{0};
};

}  // namespace layoutenv
