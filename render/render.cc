#include "render/render.h"

#include <algorithm>
#include <cmath>

#include "render/raster.h"
#include "render/styles.h"
#include "render/svg.h"

namespace layoutenv {
namespace {

Result<PixelSize> CheckedSize(const Layout& layout, const PictureOptions& options) {
  LE_TRY(Validate(options));
  if (!std::isfinite(layout.width + layout.height) || std::min(layout.width, layout.height) <= 0) {
    return BadField("canvas_size", "[{}, {}] must be a width and a height above 0", layout.width,
                    layout.height);
  }
  return PictureSize(layout, options.size);
}

void DrawElements(image::Canvas& canvas, const Layout& layout, const Artwork& artwork,
                  PictureStyle style, PixelSize size) {
  if (style == PictureStyle::kBoxes) {
    image::DrawBoxes(canvas, layout, size);
  } else {
    image::DrawPoster(canvas, layout, artwork, size);
    if (style == PictureStyle::kMarked) image::DrawOutlines(canvas, layout, size);
  }
}

}  // namespace

image::Rect image::InPixels(const Box& box, PixelSize picture) {
  const auto near = [](double edge) { return std::clamp(edge, -11.0, 12.0); };
  const double left = near(box.left());
  const double top = near(box.top());
  return {left * picture.width, top * picture.height, (near(box.right()) - left) * picture.width,
          (near(box.bottom()) - top) * picture.height};
}

Result<Bitmap> RenderBitmap(const Layout& layout, const Artwork& artwork,
                            const PictureOptions& options) {
  const PixelSize size = LE_TRY(CheckedSize(layout, options));
  Bitmap picture = artwork.background ? OverWhite(Resample(*artwork.background, size))
                                      : Bitmap::Filled(size, kOpaque | kWhite.rgb);
  {
    image::RasterCanvas canvas(picture);
    DrawElements(canvas, layout, artwork, options.style, size);
  }
  return picture;
}

Result<std::string> RenderPicture(const Layout& layout, const Artwork& artwork,
                                  const PictureOptions& options) {
  return EncodePicture(LE_TRY(RenderBitmap(layout, artwork, options)), options.format);
}

Result<std::string> RenderSvg(const Layout& layout, const Artwork& artwork,
                              const PictureOptions& options) {
  const PixelSize size = LE_TRY(CheckedSize(layout, options));
  const image::Rect whole = image::InPixels(kCanvas, size);
  image::SvgCanvas canvas(size);
  canvas.Fill(image::Path().Box(whole), {kWhite});
  if (artwork.background) canvas.Stretch(*artwork.background, whole);
  DrawElements(canvas, layout, artwork, options.style, size);
  return std::move(canvas).Finish();
}

}  // namespace layoutenv
