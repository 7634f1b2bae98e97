// An SvgCanvas writes an SVG document without scripts or outside references. It does no locking.
#pragma once

#include <string>

#include "render/canvas.h"

namespace layoutenv::image {

class SvgCanvas final : public Canvas {
 public:
  explicit SvgCanvas(PixelSize size);

  void Fill(const Path& path, Paint paint) override;
  void Stroke(const Path& path, Paint paint, double width) override;
  void Stretch(const Bitmap& bitmap, const Rect& over) override;
  void Write(const TextLine& line, Paint paint) override;

  std::string Finish() &&;

 private:
  PixelSize size_;
  std::string document_;
};

}  // namespace layoutenv::image
