#include "render/widgets.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "common/core/text.h"
#include "render/typesetter.h"

namespace layoutenv::image {
namespace {

// A type's name gets the widget of the first suffix here that it ends with.
constexpr auto kEndings = std::to_array<std::pair<std::string_view, Widget>>({
    {"underlay", Widget::kUnderlay},
    {"background", Widget::kUnderlay},
    {"card", Widget::kUnderlay},
    {"panel", Widget::kUnderlay},
    {"container", Widget::kUnderlay},
    {"modal", Widget::kUnderlay},
    {"drawer", Widget::kUnderlay},
    {"image", Widget::kImage},
    {"figure", Widget::kImage},
    {"photo", Widget::kImage},
    {"picture", Widget::kImage},
    {"video", Widget::kImage},
    {"map", Widget::kImage},
    {"mapview", Widget::kImage},
    {"advertisement", Widget::kImage},
    {"toolbar", Widget::kToolbar},
    {"navigationbar", Widget::kTabs},
    {"navigation", Widget::kTabs},
    {"tab", Widget::kTabs},
    {"listitem", Widget::kListItem},
    {"table", Widget::kGrid},
    {"keyboard", Widget::kGrid},
    {"chart", Widget::kChart},
    {"radiobutton", Widget::kRadio},
    {"button", Widget::kButton},
    {"input", Widget::kInput},
    {"checkbox", Widget::kCheckbox},
    {"switch", Widget::kSwitch},
    {"indicator", Widget::kPager},
    {"pictogram", Widget::kIcon},
    {"icon", Widget::kIcon},
    {"embellishment", Widget::kIcon},
    {"logo", Widget::kLogo},
    {"title", Widget::kHeading},
    {"heading", Widget::kHeading},
    {"headline", Widget::kHeading},
});

Path Outline(const Rect& rect, Shape shape) {
  switch (shape) {
    case Shape::kSquare:
      return Path().Box(rect);
    case Shape::kRounded:
      return Path().Box(rect, std::min(0.22 * rect.shorter(), 1.3 * std::sqrt(rect.shorter())));
    case Shape::kPill:
      return Path().Box(rect, rect.shorter());
    case Shape::kSeal:
      break;
  }
  return Path().Scallops(rect, 14, 0.1);
}

class FigurePainter {
 public:
  FigurePainter(Canvas& canvas, const Figure& figure)
      : canvas_(canvas),
        figure_(figure),
        rect_(figure.rect),
        ink_{figure.look.ink},
        faint_{figure.look.ink, 0.25},
        side_(figure.rect.shorter()) {}

  void Draw() {
    const Widget widget = figure_.widget;
    if (widget <= Widget::kInput || widget == Widget::kLogo) Surface();
    if (figure_.bare) return;
    switch (widget) {
      case Widget::kUnderlay:
        if (!figure_.text.empty()) Words(rect_.Inset(0.1 * side_), Flush::kCentre);
        break;
      case Widget::kImage:
        Landscape(rect_);
        break;
      case Widget::kToolbar:
        Toolbar();
        break;
      case Widget::kTabs:
        Tabs();
        break;
      case Widget::kListItem:
        ListItem();
        break;
      case Widget::kGrid:
        Grid();
        break;
      case Widget::kChart:
        Chart();
        break;
      case Widget::kButton:
        Label(rect_.Inset(0.25 * side_, 0.1 * side_), Flush::kCentre);
        break;
      case Widget::kInput:
        ink_.opacity = 0.7;
        canvas_.Stroke(Outline(rect_.Inset(0.012 * side_), figure_.look.shape), faint_,
                       0.024 * side_);
        Label(rect_.Inset(0.4 * side_, 0.1 * side_), Flush::kLeft);
        break;
      case Widget::kCheckbox:
      case Widget::kRadio:
        Choice();
        break;
      case Widget::kSwitch:
        Switch();
        break;
      case Widget::kPager:
        Pager();
        break;
      case Widget::kIcon:
        canvas_.Fill(Outline(rect_, Shape::kRounded), {ink_.colour, 0.12});
        Sparkle(0.36 * side_);
        break;
      case Widget::kLogo:
        figure_.text.empty() ? Sparkle(0.34 * side_)
                             : Words(rect_.Inset(0.1 * side_), Flush::kCentre);
        break;
      case Widget::kHeading:
      case Widget::kText:
        Words(rect_, figure_.look.flush);
        break;
    }
  }

 private:
  void Surface() {
    Shape shape = figure_.look.shape;
    if (figure_.widget == Widget::kToolbar) shape = Shape::kSquare;
    if (shape == Shape::kPill && figure_.widget > Widget::kTabs && IsSurface(figure_.widget)) {
      shape = Shape::kRounded;
    }
    canvas_.Fill(Outline(rect_, shape), {figure_.look.fill});
  }

  // The text, or bars that fill the frame as lines of it would.
  void Words(const Rect& frame, Flush flush) {
    for (TextLine& line :
         FitOrTurnText(figure_.text, {figure_.look.face, flush, figure_.font_size}, frame)) {
      line.rim = figure_.rim;
      canvas_.Write(line, ink_);
    }
    if (!figure_.text.empty() || frame.shorter() <= 0) return;
    const double lines =
        std::clamp(std::floor(frame.h / std::max(1.25 * figure_.font_size, 2.5)), 1.0, 200.0);
    const double pitch = frame.h / lines;
    Path bars;
    for (int i = 0; i < lines; ++i) {
      const double width = frame.w * (i > 0 && i + 1 == lines ? 0.6 : 1);
      bars.Box({frame.x, frame.y + (i + 0.22) * pitch, width, 0.56 * pitch}, 0.14 * pitch);
    }
    canvas_.Fill(bars, {ink_.colour, figure_.widget == Widget::kHeading ? 0.85 : 0.5});
  }

  // The text, or one short bar.
  void Label(Rect frame, Flush flush) {
    if (figure_.text.empty()) {
      const double height = std::min(0.6 * frame.h, figure_.font_size);
      const double width = std::min(0.7 * frame.w, 10 * height);
      frame = {frame.x + (frame.w - width) * static_cast<int>(flush) / 2,
               frame.centre().y - height / 2, width, height};
    }
    Words(frame, flush);
  }

  // Beside a square at the left end, and `spare` short of the right end.
  void LabelAfter(double taken, double spare) {
    Label({rect_.x + taken, rect_.y + 0.08 * rect_.h, rect_.w - taken - spare, 0.84 * rect_.h},
          Flush::kLeft);
  }

  void Landscape(const Rect& frame) {
    const Rect icon = Rect::Around(frame.centre(), 0.56 * frame.shorter(), 0.46 * frame.shorter());
    canvas_.Fill(Path()
                     .Lines({icon.At(0, 1), icon.At(0.34, 0.25), icon.At(0.6, 0.72),
                             icon.At(0.76, 0.52), icon.At(1, 1)})
                     .Disc(icon.At(0.78, 0.16), 0.12 * icon.w),
                 {ink_.colour, 0.4});
  }

  void Toolbar() {
    const Rect icon =
        Rect::Around({rect_.x + 0.65 * side_, rect_.centre().y}, 0.3 * side_, 0.22 * side_);
    Path bars;
    for (const double down : {0.0, 0.5, 1.0}) bars.Lines({icon.At(0, down), icon.At(1, down)});
    canvas_.Stroke(bars, ink_, 0.04 * side_);
    LabelAfter(1.1 * side_, 0.3 * side_);
  }

  void Tabs() {
    const double size = std::min(0.36 * rect_.h, rect_.w / 8);
    const auto icon = [&](int i) { return Rect::Around(rect_.At((i + 0.5) / 4, 0.5), size, size); };
    const Rect home = icon(0);
    canvas_.Fill(Path().Lines({home.At(0.5, -0.08), home.At(1.05, 0.42), home.At(1.05, 1.05),
                               home.At(-0.05, 1.05), home.At(-0.05, 0.42)}),
                 ink_);
    const Rect lens = icon(1);
    const Rect mark = icon(2);
    const Rect user = icon(3);
    canvas_.Stroke(Path()
                       .Disc(lens.At(0.42, 0.42), 0.4 * size)
                       .Lines({lens.At(0.72, 0.72), lens.At(1, 1)})
                       .Lines({mark.At(0.15, 0), mark.At(0.85, 0), mark.At(0.85, 1),
                               mark.At(0.5, 0.7), mark.At(0.15, 1)})
                       .Close()
                       .Disc(user.At(0.5, 0.24), 0.24 * size)
                       .Arc(user.At(0.5, 1.1), 0.45 * size, 0.53, 0.97),
                   {ink_.colour, 0.55}, 0.11 * size);
  }

  void ListItem() {
    const double size = std::min(rect_.h, 0.3 * rect_.w);
    const Rect thumbnail =
        Rect::Around({rect_.x + size / 2, rect_.centre().y}, size, size).Inset(0.15 * size);
    canvas_.Fill(Outline(thumbnail, Shape::kRounded), {ink_.colour, 0.12});
    Landscape(thumbnail);
    const double arrow = std::min(0.1 * size, 0.4 * figure_.font_size);
    const Rect chevron =
        Rect::Around({rect_.right() - 4 * arrow, rect_.centre().y}, arrow, 2 * arrow);
    canvas_.Stroke(Path().Lines({chevron.At(0, 0), chevron.At(1, 0.5), chevron.At(0, 1)}),
                   {ink_.colour, 0.5}, 0.35 * arrow);
    LabelAfter(1.05 * size, 6 * arrow);
  }

  void Grid() {
    const Rect inner = rect_.Inset(0.03 * side_);
    const double rows = std::clamp(std::round(inner.h / (2.5 * figure_.font_size)), 2.0, 40.0);
    Path cells;
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < 6; ++column) {
        const Point centre = inner.At((column + 0.5) / 6, (row + 0.5) / rows);
        cells.Box(Rect::Around(centre, 0.88 * inner.w / 6, 0.7 * inner.h / rows),
                  0.1 * inner.h / rows);
      }
    }
    canvas_.Fill(cells, faint_);
  }

  void Chart() {
    constexpr std::array kHeights = {0.35, 0.5, 0.42, 0.66, 0.58, 0.82, 1.0};
    const Rect plot = rect_.Inset(0.12 * side_);
    const double pitch = plot.w / (kHeights.size() - 0.35);
    double x = plot.x;
    for (const double height : kHeights) {
      canvas_.Fill(
          Path().Box({x, plot.At(0, 1 - height).y, 0.65 * pitch, height * plot.h}, 0.1 * pitch),
          {ink_.colour, height < 1 ? 0.5 : 1});
      x += pitch;
    }
  }

  // A control's box may be its whole row, or the whole screen.
  double ControlSize() const { return std::min(side_, 2.5 * figure_.font_size); }

  void Choice() {
    const double size = ControlSize();
    const Rect mark = Rect::Around({rect_.x + size / 2, rect_.centre().y}, 0.8 * size, 0.8 * size);
    const bool radio = figure_.widget == Widget::kRadio;
    Path lines = Outline(mark, radio ? Shape::kPill : Shape::kRounded);
    if (radio) {
      canvas_.Fill(Path().Oval(mark.Inset(0.22 * size)), ink_);
    } else {
      lines.Lines({mark.At(0.26, 0.52), mark.At(0.44, 0.7), mark.At(0.75, 0.32)});
    }
    canvas_.Stroke(lines, ink_, 0.08 * size);
    LabelAfter(1.35 * size, 0);
  }

  void Switch() {
    const double knob = std::min(0.7 * ControlSize(), rect_.w / 1.8);
    const Point centre = {rect_.right() - knob / 2, rect_.centre().y};
    const Rect track = {rect_.right() - 1.8 * knob, centre.y - 0.35 * knob, 1.8 * knob, 0.7 * knob};
    canvas_.Fill(Outline(track, Shape::kPill), faint_);
    canvas_.Fill(Path().Disc(centre, knob / 2), ink_);
    if (rect_.w > 4 * knob) LabelAfter(0, 2.2 * knob);
  }

  void Pager() {
    const double radius = std::min(0.36 * ControlSize(), rect_.w / 8);
    const Rect row = Rect::Around(rect_.centre(), std::min(rect_.w, 12 * radius), rect_.h);
    for (int i = 0; i < 3; ++i) {
      const Point centre = row.Inset(radius, 0).At(i / 2.0, 0.5);
      canvas_.Fill(Path().Disc(centre, radius), i == 0 ? ink_ : faint_);
    }
  }

  void Sparkle(double radius) {
    const Point centre = rect_.centre();
    Path star;
    star.Move(OnCircle(centre, radius, 0));
    for (const double angle : {0.0, 0.25, 0.5, 0.75}) {
      star.Curve(OnCircle(centre, 0.32 * radius, angle + 0.05),
                 OnCircle(centre, 0.32 * radius, angle + 0.2),
                 OnCircle(centre, radius, angle + 0.25));
    }
    canvas_.Fill(star, ink_);
  }

  Canvas& canvas_;
  const Figure& figure_;
  Rect rect_;
  Paint ink_;
  Paint faint_;
  double side_;
};

}  // namespace

Widget WidgetOf(std::string_view type) {
  std::string letters = AsciiLower(type);
  std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
  for (const auto& [ending, widget] : kEndings) {
    if (letters.ends_with(ending)) return widget;
  }
  return Widget::kText;
}

void DrawFigure(Canvas& canvas, const Figure& figure) { FigurePainter(canvas, figure).Draw(); }

}  // namespace layoutenv::image
