#include "render/path.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace layoutenv::image {
namespace {

constexpr double kRadiansPerTurn = 2 * std::numbers::pi;

// A quarter of an ellipse, inside the corner between two points.
void TurnCorner(Path& path, Point from, Point corner, Point to) {
  const auto handle = [corner](Point end) {
    constexpr double kReach = 0.5523;  // The cubic that is nearest to a circle.
    return Point{end.x + kReach * (corner.x - end.x), end.y + kReach * (corner.y - end.y)};
  };
  path.Line(from).Curve(handle(from), handle(to), to);
}

Path& AddRounded(Path& path, const Rect& rect, double rx, double ry) {
  const double left = rect.x;
  const double top = rect.y;
  const double right = rect.right();
  const double bottom = rect.bottom();
  path.Move({left + rx, top});
  TurnCorner(path, {right - rx, top}, {right, top}, {right, top + ry});
  TurnCorner(path, {right, bottom - ry}, {right, bottom}, {right - rx, bottom});
  TurnCorner(path, {left + rx, bottom}, {left, bottom}, {left, bottom - ry});
  TurnCorner(path, {left, top + ry}, {left, top}, {left + rx, top});
  return path.Close();
}

}  // namespace

Point OnCircle(Point centre, double radius, double angle) {
  return {centre.x + radius * std::cos(angle * kRadiansPerTurn),
          centre.y + radius * std::sin(angle * kRadiansPerTurn)};
}

Path& Path::Lines(std::initializer_list<Point> points) {
  Verb verb = Verb::kMove;
  for (const Point point : points) {
    Add({verb, {point}});
    verb = Verb::kLine;
  }
  return *this;
}

Path& Path::Box(const Rect& rect, double corner_radius) {
  const double radius = std::min(corner_radius, rect.shorter() / 2);
  if (radius > 0) return AddRounded(*this, rect, radius, radius);
  return Lines({rect.At(0, 0), rect.At(1, 0), rect.At(1, 1), rect.At(0, 1)}).Close();
}

Path& Path::Oval(const Rect& rect) { return AddRounded(*this, rect, rect.w / 2, rect.h / 2); }

Path& Path::Arc(Point centre, double radius, double from, double to) {
  constexpr int kPieces = 4;
  const double sweep = (to - from) / kPieces;
  const double handle = radius * 4 / 3 * std::tan(sweep * kRadiansPerTurn / 4);
  Move(OnCircle(centre, radius, from));
  for (int i = 0; i < kPieces; ++i) {
    const double start = from + i * sweep;
    const Point end = OnCircle(centre, radius, start + sweep);
    Curve(OnCircle(OnCircle(centre, radius, start), handle, start + 0.25),
          OnCircle(end, handle, start + sweep - 0.25), end);
  }
  return *this;
}

Path& Path::Scallops(const Rect& rect, int count, double depth) {
  const auto at = [&](double bumps, double radius) {
    const Point point = OnCircle({0.5, 0.5}, radius / 2, bumps / count - 0.25);
    return rect.At(point.x, point.y);
  };
  Move(at(0, 1));
  for (int i = 0; i < count; ++i) {
    Curve(at(i + 0.2, 1), at(i + 0.3, 1 - depth), at(i + 0.5, 1 - depth));
    Curve(at(i + 0.7, 1 - depth), at(i + 0.8, 1), at(i + 1, 1));
  }
  return Close();
}

}  // namespace layoutenv::image
