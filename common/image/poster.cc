// The style `poster`: what is drawn for each element, in which order and in which colours.
#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

#include "common/core/numeric.h"
#include "common/image/styles.h"
#include "common/image/typesetter.h"
#include "common/image/widgets.h"

namespace layoutenv::image {
namespace {

// Characters drawn for one element and for all together, which bound a picture's cost.
constexpr std::size_t kElementLetters = 2000;
constexpr std::size_t kPictureLetters = 20000;

constexpr Colour kDarkInk = {0x1B2230};
constexpr Colour kControl = {0x2F62D8};

Colour InkOn(Colour ground) { return ground.luma() >= 135 ? kDarkInk : kWhite; }

// The mean of 8 × 8 samples.
Colour BackgroundUnder(const Bitmap* background, const Box& box) {
  if (background == nullptr || background->pixels.empty()) return kWhite;
  const auto sample = [](double from, double length, int i, int pixels) {
    return std::min(static_cast<int>(Clamp01(from + length * (i + 0.5) / 8) * pixels), pixels - 1);
  };
  Bitmap samples = Bitmap::Filled({8, 8});
  for (int i = 0; i < 64; ++i) {
    samples.pixels[i] = background->At(sample(box.left(), box.w, i % 8, background->width),
                                       sample(box.top(), box.h, i / 8, background->height));
  }
  return {Resample(OverWhite(std::move(samples)), {1, 1}).pixels[0] & ~kOpaque};
}

// For an element that the generator did not make.
Look PlainLook(Widget widget, Colour ground) {
  Look look = {.face = widget == Widget::kHeading ? Face::kGrotesque : Face::kText,
               .shape = widget == Widget::kImage || widget == Widget::kGrid ? Shape::kSquare
                                                                            : Shape::kRounded,
               .ink = InkOn(ground),
               .fill = Blend(ground, InkOn(ground), widget == Widget::kImage ? 16 : 8)};
  if (widget == Widget::kButton || widget == Widget::kLogo || widget == Widget::kToolbar) {
    look.face = Face::kStrong;
    look.fill = Blend(kControl, kDarkInk, widget == Widget::kToolbar ? 60 : 0);
    look.ink = kWhite;
  }
  return look;
}

bool LiesOn(const Box& inner, const Box& outer) {
  return inner.area() < outer.area() && Intersection(inner, outer) > 0.8 * inner.area();
}

}  // namespace

void DrawPoster(Canvas& canvas, const Layout& layout, const Artwork& artwork, PixelSize picture) {
  const auto& elements = layout.elements;
  std::vector<Widget> widgets;
  widgets.reserve(elements.size());
  std::size_t texts = 0;
  for (const Element& element : elements) {
    widgets.push_back(WidgetOf(element.type));
    if (!element.text.empty()) ++texts;
  }
  const std::size_t letters =
      std::min(kElementLetters, kPictureLetters / std::max<std::size_t>(texts, 1));

  // Files list an underlay before or after what is on it, so surfaces go first, the largest lowest.
  std::vector<std::size_t> order(elements.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t id) {
    const double area = elements[id].box.area();
    if (IsSurface(widgets[id])) return -area;
    return widgets[id] <= Widget::kInput ? 0.0 : 1.0;
  });

  std::vector<std::pair<Box, Colour>> surfaces;
  const auto ground_under = [&](const Box& box) {
    const auto top = std::find_if(surfaces.rbegin(), surfaces.rend(),
                                  [&](const auto& surface) { return LiesOn(box, surface.first); });
    return top != surfaces.rend() ? top->second : BackgroundUnder(artwork.background.get(), box);
  };
  const Rect whole = InPixels(kCanvas, picture);
  for (const std::size_t id : order) {
    const Element& element = elements[id];
    const Rect rect = InPixels(element.box, picture);
    if (!rect.Overlaps(whole)) continue;
    if (id < artwork.layers.size() && artwork.layers[id]) {
      canvas.Stretch(*artwork.layers[id], rect);
      continue;
    }

    const std::optional<Look> given = ReadLook(element.look);
    Figure figure = {widgets[id],
                     rect,
                     given ? *given : PlainLook(widgets[id], ground_under(element.box)),
                     CleanText(element.text, letters),
                     element.font_size * picture.height,
                     false};
    if (figure.font_size <= 0) {
      // Text fills its box; labels, and bars that stand for text, take a usual size.
      const bool fills = figure.widget >= Widget::kHeading && !figure.text.empty();
      figure.font_size = fills ? rect.h : 0.02 * std::max(whole.w, whole.h);
    }
    if (figure.widget <= Widget::kInput) {
      surfaces.emplace_back(element.box, figure.look.fill);
      figure.bare = !given && figure.text.empty() && figure.widget != Widget::kImage &&
                    std::ranges::any_of(elements, [&](const Element& other) {
                      return LiesOn(other.box, element.box);
                    });
    }
    DrawFigure(canvas, figure);
  }
}

}  // namespace layoutenv::image
