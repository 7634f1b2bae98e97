// Encodes frames as a lossless, looping WebP animation.
#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "common/core/error.h"
#include "render/bitmap.h"

struct WebPAnimEncoder;

namespace layoutenv {

// It keeps only the compressed changes of each frame. Only one thread at a time may use it.
class Animation {
 public:
  // All frames must have the same size.
  Result<> Add(const Bitmap& frame, std::chrono::milliseconds shown_for);
  // Returns the bytes of the file. At least one frame must have been added.
  Result<std::string> Finish() &&;

 private:
  std::unique_ptr<WebPAnimEncoder, void (*)(WebPAnimEncoder*)> encoder_{nullptr, nullptr};
  std::chrono::milliseconds length_{0};
};

}  // namespace layoutenv
