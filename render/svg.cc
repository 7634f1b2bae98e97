#include "render/svg.h"

#include <glib.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "render/formats.h"

namespace layoutenv::image {
namespace {

std::string Adopt(gchar* text) {
  return std::unique_ptr<gchar, decltype(&g_free)>(text, g_free).get();
}

std::string PathData(const Path& path) {
  std::string data;
  for (const auto& [verb, points] : path.steps()) {
    const auto index = static_cast<std::size_t>(verb);
    data += "MLCZ"[index];
    for (const Point point : std::span(points).first(std::array{1U, 1U, 3U, 0U}[index])) {
      data += fmt::format("{:.6g} {:.6g} ", point.x, point.y);
    }
  }
  return data;
}

std::string PaintAttributes(std::string_view use, Paint paint) {
  std::string attributes = fmt::format(R"({}="#{:06x}")", use, paint.colour.rgb);
  if (paint.opacity < 1) attributes += fmt::format(R"( {}-opacity="{:.3g}")", use, paint.opacity);
  return attributes;
}

}  // namespace

SvgCanvas::SvgCanvas(PixelSize size)
    : size_(size),
      document_(fmt::format(
          R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
          R"(width="{0}" height="{1}" viewBox="0 0 {0} {1}" xml:space="preserve" )"
          "stroke-linecap=\"round\" stroke-linejoin=\"round\">\n",
          size.width, size.height)) {}

void SvgCanvas::Fill(const Path& path, Paint paint) {
  document_ += fmt::format("<path d=\"{}\" {}/>\n", PathData(path), PaintAttributes("fill", paint));
}

void SvgCanvas::Stroke(const Path& path, Paint paint, double width) {
  document_ += fmt::format("<path d=\"{}\" fill=\"none\" {} stroke-width=\"{:.3g}\"/>\n",
                           PathData(path), PaintAttributes("stroke", paint), width);
}

void SvgCanvas::Stretch(const Bitmap& bitmap, const Rect& over) {
  if (bitmap.pixels.empty()) return;
  // No more pixels than the document shows at its own size.
  const auto side = [](int has, double shown, int limit) {
    return std::clamp(static_cast<int>(std::ceil(shown)), 1, std::min(has, limit));
  };
  const std::string png = EncodePng(Resample(bitmap, {side(bitmap.width, over.w, size_.width),
                                                      side(bitmap.height, over.h, size_.height)}));
  document_ += fmt::format(
      R"(<image x="{:.6g}" y="{:.6g}" width="{:.6g}" height="{:.6g}" preserveAspectRatio="none" )"
      "xlink:href=\"data:image/png;base64,{}\"/>\n",
      over.x, over.y, over.w, over.h,
      Adopt(g_base64_encode(reinterpret_cast<const guchar*>(png.data()), png.size())));
}

void SvgCanvas::Write(const TextLine& line, Paint paint) {
  const Typeface& typeface = TypefaceOf(line.face);
  std::string paints = PaintAttributes("fill", paint);
  if (line.rim) {
    paints += fmt::format(R"( {} stroke-width="{:.3g}" paint-order="stroke")",
                          PaintAttributes("stroke", {*line.rim}), line.rim_width());
  }
  // textLength keeps the line in its box for a viewer that lacks the font.
  document_ += fmt::format(
      R"(<text transform="translate({:.6g} {:.6g}){}" font-family="{}" font-weight="{}" )"
      R"(font-style="{}" font-size="{:.4g}" letter-spacing="{:.3g}" textLength="{:.5g}" )"
      "lengthAdjust=\"spacingAndGlyphs\" {}>{}</text>\n",
      line.origin.x, line.origin.y, line.upward ? " rotate(-90)" : "", typeface.families,
      typeface.weight, typeface.italic ? "italic" : "normal", line.size,
      typeface.tracking * line.size, line.width, paints,
      Adopt(g_markup_escape_text(line.text.data(), std::ssize(line.text))));
}

std::string SvgCanvas::Finish() && { return std::move(document_) + "</svg>\n"; }

}  // namespace layoutenv::image
