// A Path is an outline that any Canvas can fill or stroke. y grows downward, and angles are in
// turns, clockwise from 3 o'clock.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

namespace layoutenv::image {

struct Point {
  double x = 0;
  double y = 0;
};

Point OnCircle(Point centre, double radius, double angle);

struct Rect {
  double x = 0;
  double y = 0;
  double w = 0;
  double h = 0;

  static Rect Around(Point centre, double w, double h) {
    return {centre.x - w / 2, centre.y - h / 2, w, h};
  }

  double right() const { return x + w; }
  double bottom() const { return y + h; }
  double shorter() const { return w < h ? w : h; }
  Point centre() const { return At(0.5, 0.5); }
  // By shares of the width and the height.
  Point At(double across, double down) const { return {x + across * w, y + down * h}; }
  Rect Inset(double dx, double dy) const { return {x + dx, y + dy, w - 2 * dx, h - 2 * dy}; }
  Rect Inset(double by) const { return Inset(by, by); }
  bool Overlaps(const Rect& other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }
};

// Each function adds to the path and returns it, so that calls can be chained.
class Path {
 public:
  enum class Verb : std::uint8_t { kMove, kLine, kCurve, kClose };
  struct Step {
    Verb verb;
    std::array<Point, 3> points;  // A curve uses all three.
  };

  Path& Move(Point to) { return Add({Verb::kMove, {to}}); }
  Path& Line(Point to) { return Add({Verb::kLine, {to}}); }
  Path& Curve(Point first, Point second, Point to) {
    return Add({Verb::kCurve, {first, second, to}});
  }
  Path& Close() { return Add({Verb::kClose, {}}); }

  // These start a new part.
  Path& Lines(std::initializer_list<Point> points);
  Path& Box(const Rect& rect, double corner_radius = 0);
  Path& Oval(const Rect& rect);
  Path& Disc(Point centre, double radius) {
    return Oval(Rect::Around(centre, 2 * radius, 2 * radius));
  }
  Path& Arc(Point centre, double radius, double from, double to);
  // An oval with a scalloped rim, whose dips are `depth` of the radius deep.
  Path& Scallops(const Rect& rect, int count, double depth);

  std::span<const Step> steps() const { return steps_; }

 private:
  Path& Add(const Step& step) {
    steps_.push_back(step);
    return *this;
  }

  std::vector<Step> steps_;
};

}  // namespace layoutenv::image
