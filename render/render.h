// Draws a layout as a bitmap, a picture file or an SVG document. This is the folder's entry point,
// and any thread may call it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "common/core/error.h"
#include "engine/layout.h"
#include "engine/picture_options.h"
#include "render/bitmap.h"

namespace layoutenv {

struct Artwork {
  // Stretched over the canvas; null gives plain paper. One that already has the picture's size
  // (see PictureSize and Resample) is only copied, so keep such a one for repeated drawing.
  std::shared_ptr<const Bitmap> background;
  // By element, each stretched over its box. May be short, and may hold nulls.
  std::vector<std::shared_ptr<const Bitmap>> layers;
};

inline PixelSize PictureSize(const Layout& layout, int long_side) {
  return FitSize(layout.width, layout.height, long_side);
}

// An opaque picture in the canvas's aspect. The options' format does not matter.
Result<Bitmap> RenderBitmap(const Layout& layout, const Artwork& artwork,
                            const PictureOptions& options);

// The same as the bytes of a file.
Result<std::string> RenderPicture(const Layout& layout, const Artwork& artwork,
                                  const PictureOptions& options);

// The same as an SVG document, with text as text and the artwork embedded.
Result<std::string> RenderSvg(const Layout& layout, const Artwork& artwork,
                              const PictureOptions& options);

}  // namespace layoutenv
