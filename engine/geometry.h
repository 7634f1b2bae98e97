// Defines boxes in fractions of the canvas. y grows downward, and a box may leave the canvas.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace layoutenv {

struct Box {
  double cx = 0;
  double cy = 0;
  double w = 0;
  double h = 0;

  static constexpr Box FromCorners(double x1, double y1, double x2, double y2) {
    return {(x1 + x2) / 2, (y1 + y2) / 2, x2 - x1, y2 - y1};
  }

  constexpr double left() const { return cx - w / 2; }
  constexpr double right() const { return cx + w / 2; }
  constexpr double top() const { return cy - h / 2; }
  constexpr double bottom() const { return cy + h / 2; }
  constexpr double area() const { return w * h; }

  bool operator==(const Box&) const = default;
};

inline constexpr Box kCanvas = {0.5, 0.5, 1, 1};

inline constexpr std::size_t kAnchorCount = 6;

// Returns the anchors in the order LEFT, CENTER_X, RIGHT, TOP, CENTER_Y, BOTTOM.
constexpr std::array<double, kAnchorCount> Anchors(const Box& box) {
  return {box.left(), box.cx, box.right(), box.top(), box.cy, box.bottom()};
}

constexpr double Intersection(const Box& a, const Box& b) {
  const double width = std::min(a.right(), b.right()) - std::max(a.left(), b.left());
  const double height = std::min(a.bottom(), b.bottom()) - std::max(a.top(), b.top());
  return std::max(width, 0.0) * std::max(height, 0.0);
}

constexpr double IntersectionOverUnion(const Box& a, const Box& b) {
  const double shared = Intersection(a, b);
  return std::min(shared / (a.area() + b.area() - shared), 1.0);
}

}  // namespace layoutenv
