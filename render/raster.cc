#include "render/raster.h"

#include <cairo.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/typesetter.h"

namespace layoutenv {
namespace image {
namespace {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

// Cairo has no read-only surfaces; it does not write to one that is only a source.
Surface SurfaceOver(const Bitmap& bitmap) {
  auto* bytes = reinterpret_cast<unsigned char*>(const_cast<std::uint32_t*>(bitmap.pixels.data()));
  return {cairo_image_surface_create_for_data(bytes, CAIRO_FORMAT_ARGB32, bitmap.width,
                                              bitmap.height, 4 * bitmap.width),
          cairo_surface_destroy};
}

void Trace(cairo_t* cairo, const Path& path) {
  for (const auto& [verb, points] : path.steps()) {
    const auto [a, b, c] = points;
    switch (verb) {
      case Path::Verb::kMove:
        cairo_move_to(cairo, a.x, a.y);
        break;
      case Path::Verb::kLine:
        cairo_line_to(cairo, a.x, a.y);
        break;
      case Path::Verb::kCurve:
        cairo_curve_to(cairo, a.x, a.y, b.x, b.y, c.x, c.y);
        break;
      case Path::Verb::kClose:
        cairo_close_path(cairo);
        break;
    }
  }
}

void Use(cairo_t* cairo, Paint paint) {
  const Colour colour = paint.colour;
  cairo_set_source_rgba(cairo, colour.red() / 255.0, colour.green() / 255.0, colour.blue() / 255.0,
                        paint.opacity);
}

}  // namespace

RasterCanvas::RasterCanvas(Bitmap& target)
    : cairo_(cairo_create(SurfaceOver(target).get()), cairo_destroy) {
  cairo_set_line_cap(cairo_.get(), CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cairo_.get(), CAIRO_LINE_JOIN_ROUND);
}

void RasterCanvas::Fill(const Path& path, Paint paint) {
  Trace(cairo_.get(), path);
  Use(cairo_.get(), paint);
  cairo_fill(cairo_.get());
}

void RasterCanvas::Stroke(const Path& path, Paint paint, double width) {
  Trace(cairo_.get(), path);
  Use(cairo_.get(), paint);
  cairo_set_line_width(cairo_.get(), width);
  cairo_stroke(cairo_.get());
}

void RasterCanvas::Stretch(const Bitmap& bitmap, const Rect& over) {
  // A scale that cannot be inverted would stop all later drawing.
  if (bitmap.pixels.empty() || over.shorter() < 0.1) return;
  // Cairo averages over a limited reach and skips the pixels beyond, so go down in steps.
  constexpr int kStep = 8;
  const auto stepped = [](int side, double goal) {
    return side > kStep * std::ceil(goal) ? (side + kStep - 1) / kStep : side;
  };
  const PixelSize next = {stepped(bitmap.width, over.w), stepped(bitmap.height, over.h)};
  if (next != bitmap.size()) {
    Stretch(Resample(bitmap, next), over);
    return;
  }

  cairo_t* cairo = cairo_.get();
  const Scope scope(*this);
  cairo_translate(cairo, over.x, over.y);
  cairo_scale(cairo, over.w / bitmap.width, over.h / bitmap.height);
  cairo_set_source_surface(cairo, SurfaceOver(bitmap).get(), 0, 0);
  cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
  cairo_rectangle(cairo, 0, 0, bitmap.width, bitmap.height);
  cairo_fill(cairo);
}

void RasterCanvas::Write(const TextLine& line, Paint paint) {
  if (line.size < 0.1) return;
  if (line.rim) {
    TraceLine(cairo_.get(), line);
    Stroke({}, {*line.rim}, line.rim_width());
  }
  // Cairo puts cached glyphs on whole pixels. Outlines go exactly where they belong, but colour
  // emoji, whose UTF-8 starts with this byte, have none.
  if (line.on_pixels || line.text.find('\xF0') != std::string::npos) {
    Use(cairo_.get(), paint);
    ShowLine(cairo_.get(), line);
  } else {
    TraceLine(cairo_.get(), line);
    Fill({}, paint);
  }
}

RasterCanvas::Scope::Scope(RasterCanvas& canvas) : cairo_(canvas.cairo_.get()) {
  cairo_save(cairo_);
}

RasterCanvas::Scope::~Scope() { cairo_restore(cairo_); }

void RasterCanvas::Transform(Point origin, double unit, double angle) {
  cairo_translate(cairo_.get(), origin.x, origin.y);
  cairo_scale(cairo_.get(), unit, unit);
  cairo_rotate(cairo_.get(), angle * 2 * std::numbers::pi);
}

void RasterCanvas::Clip(const Path& path) {
  Trace(cairo_.get(), path);
  cairo_clip(cairo_.get());
}

}  // namespace image

Bitmap Resample(const Bitmap& bitmap, PixelSize size) {
  if (bitmap.size() == size) return bitmap;
  Bitmap resampled = Bitmap::Filled(size);
  image::RasterCanvas(resampled).Stretch(bitmap, {0, 0, 1.0 * size.width, 1.0 * size.height});
  return resampled;
}

}  // namespace layoutenv
