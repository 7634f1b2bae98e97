#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "common/core/error.h"
#include "common/image/bitmap.h"

struct WebPAnimEncoder;

namespace layoutenv {

// Encodes frames as a lossless, looping WebP. It keeps only the compressed changes of each frame,
// and is for one thread at a time.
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
