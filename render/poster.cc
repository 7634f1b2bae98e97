// The style `poster`: what is drawn for each element, in which order and in which colours.
#include <algorithm>
#include <array>
#include <cmath>

#include <optional>
#include <vector>

#include "common/core/numeric.h"
#include "render/styles.h"
#include "render/typesetter.h"
#include "render/widgets.h"

namespace layoutenv::image {
namespace {

// Characters drawn for one element and for all together, which bound a picture's cost.
constexpr std::size_t kElementLetters = 2000;
constexpr std::size_t kPictureLetters = 20000;

constexpr Colour kDarkInk = {0x1B2230};
constexpr Colour kControl = {0x2F62D8};

Colour InkOn(Colour ground) { return ground.luma() >= 135 ? kDarkInk : kWhite; }

// The colours behind an element: those of the surfaces drawn so far, and else of the background.
class Ground {
 public:
  using Samples = std::array<Colour, 32>;

  explicit Ground(const Bitmap* background) : background_(background) {}

  void AddSurface(const Box& box, Colour fill) { surfaces_.emplace_back(box, fill); }

  Samples Under(const Box& box) const {
    Samples samples;
    auto* sample = samples.data();
    for (int row = 0; row < 4; ++row) {
      for (int column = 0; column < 8; ++column) {
        *sample++ =
            At(box.left() + box.w * (column + 0.5) / 8, box.top() + box.h * (row + 0.5) / 4);
      }
    }
    return samples;
  }

 private:
  Colour At(double x, double y) const {
    for (std::size_t i = surfaces_.size(); i-- > 0;) {
      const auto& [box, fill] = surfaces_[i];
      if (std::abs(x - box.cx) <= box.w / 2 && std::abs(y - box.cy) <= box.h / 2) return fill;
    }
    if (background_ == nullptr || background_->pixels.empty()) return kWhite;
    const auto index = [](double share, int pixels) {
      return std::min(static_cast<int>(Clamp01(share) * pixels), pixels - 1);
    };
    return {
        OverWhite(background_->At(index(x, background_->width), index(y, background_->height))) &
        ~kOpaque};
  }

  const Bitmap* background_;
  std::vector<std::pair<Box, Colour>> surfaces_;
};

Colour MeanOf(const Ground::Samples& samples) {
  const auto mean = [&](std::uint32_t (Colour::*channel)() const) {
    std::size_t sum = 0;
    for (const Colour sample : samples) sum += (sample.*channel)();
    return static_cast<std::uint32_t>(sum / samples.size());
  };
  return {mean(&Colour::red) << 16U | mean(&Colour::green) << 8U | mean(&Colour::blue)};
}

// Text that has left its underlay, or lies on a photograph, would vanish in places.
bool NeedsRim(Colour ink, const Ground::Samples& samples) {
  return std::ranges::count_if(samples, [ink](Colour sample) {
           return std::max(ink.luma(), sample.luma()) - std::min(ink.luma(), sample.luma()) < 40;
         }) >= 3;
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
  const std::vector<std::size_t> order = IdsBy(elements.size(), [&](std::size_t id) {
    if (IsSurface(widgets[id])) return -elements[id].box.area();
    return widgets[id] <= Widget::kInput ? 0.0 : 1.0;
  });

  Ground ground(artwork.background.get());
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
    const Ground::Samples behind = ground.Under(element.box);
    Figure figure = {.widget = widgets[id],
                     .rect = rect,
                     .look = given ? *given : PlainLook(widgets[id], MeanOf(behind)),
                     .text = CleanText(element.text, letters),
                     .font_size = element.font_size * picture.height};
    if (figure.widget >= Widget::kHeading && NeedsRim(figure.look.ink, behind))
      figure.rim = InkOn(figure.look.ink);
    if (figure.font_size <= 0) {
      // Text fills its box; labels, and bars that stand for text, take a usual size.
      const bool fills = figure.widget >= Widget::kHeading && !figure.text.empty();
      figure.font_size = fills ? rect.h : 0.02 * std::max(whole.w, whole.h);
    }
    if (figure.widget <= Widget::kInput) {
      ground.AddSurface(element.box, figure.look.fill);
      figure.bare = !given && figure.text.empty() && figure.widget != Widget::kImage &&
                    std::ranges::any_of(elements, [&](const Element& other) {
                      return LiesOn(other.box, element.box);
                    });
    }
    DrawFigure(canvas, figure);
  }
}

}  // namespace layoutenv::image
