// A RasterCanvas draws into a bitmap with cairo.
#pragma once

#include <memory>

#include "render/canvas.h"

using cairo_t = struct _cairo;  // NOLINT(bugprone-reserved-identifier): cairo's own declaration.

namespace layoutenv::image {

// The bitmap must outlive the canvas and keep its size. Only one thread at a time may use it.
class RasterCanvas final : public Canvas {
 public:
  explicit RasterCanvas(Bitmap& target);

  void Fill(const Path& path, Paint paint) override;
  void Stroke(const Path& path, Paint paint, double width) override;
  void Stretch(const Bitmap& bitmap, const Rect& over) override;
  void Write(const TextLine& line, Paint paint) override;

  // Undoes the transformations and clips made during its life.
  class Scope {
   public:
    explicit Scope(RasterCanvas& canvas);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    cairo_t* cairo_;
  };

  // From now on, `origin` is (0, 0), `unit` is 1, and everything is turned by `angle`.
  void Transform(Point origin, double unit, double angle = 0);
  void Clip(const Path& path);

 private:
  std::unique_ptr<cairo_t, void (*)(cairo_t*)> cairo_;
};

}  // namespace layoutenv::image
