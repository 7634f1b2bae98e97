// Canvas is the drawing interface that both styles use. RasterCanvas and SvgCanvas implement it, so
// a PNG and an SVG of a layout show the same.
#pragma once

#include <optional>
#include <string>

#include "render/bitmap.h"
#include "render/colour.h"
#include "render/look.h"
#include "render/path.h"

namespace layoutenv::image {

struct Paint {
  Colour colour;
  double opacity = 1;
};

struct TextLine {
  std::string text;  // As CleanText gives it, without line breaks.
  Face face = Face::kText;
  double size = 0;
  Point origin;  // The left end of the baseline.
  double width = 0;
  bool upward = false;     // Turned about the origin, to read from bottom to top.
  bool on_pixels = false;  // Quicker and sharper, but spaces letters less evenly.
  std::optional<Colour> rim = {};

  // Of a stroke along the letters' outlines, beneath their fill.
  double rim_width() const { return 1.2 + 0.06 * size; }
};

// Lengths are in pixels. A canvas belongs to one thread.
class Canvas {
 public:
  virtual ~Canvas() = default;

  virtual void Fill(const Path& path, Paint paint) = 0;
  // With round ends.
  virtual void Stroke(const Path& path, Paint paint, double width) = 0;
  virtual void Stretch(const Bitmap& bitmap, const Rect& over) = 0;
  virtual void Write(const TextLine& line, Paint paint) = 0;
};

}  // namespace layoutenv::image
