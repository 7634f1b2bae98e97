#include "tools/study/plain_check.h"

#include <fmt/core.h>

#include <cmath>

namespace layoutenv::study {
namespace {

// Five pixels in a thousand show. Real designs are exact to about two.
constexpr double kVisible = 0.005;
constexpr double kExact = 0.002;
constexpr double kRagged = 0.015;
constexpr double kNear = 0.1;

double Overhang(const Box& inner, const Box& outer) {
  return std::max({outer.left() - inner.left(), inner.right() - outer.right(),
                   outer.top() - inner.top(), inner.bottom() - outer.bottom()});
}

// Negative for boxes that are apart.
double Depth(const Box& a, const Box& b) {
  return std::min(
      {a.right() - b.left(), b.right() - a.left(), a.bottom() - b.top(), b.bottom() - a.top()});
}

const char* FaultOfOne(const Box& box, const Box& drawn) {
  if (Overhang(box, kCanvas) > std::max(Overhang(drawn, kCanvas), 0.0) + kVisible)
    return "leaves the canvas";
  const auto differs = [](double side, double right) {
    return std::abs(side - right) > std::max(0.1 * right, 0.006);
  };
  return differs(box.w, drawn.w) || differs(box.h, drawn.h) ? "has another size" : nullptr;
}

const char* FaultOfPair(const Box& a, const Box& b, const Box& drawn_a, const Box& drawn_b) {
  if (Overhang(drawn_a, drawn_b) <= 0 && Overhang(a, b) > kVisible) return "has left its plate,";
  if (Depth(drawn_a, drawn_b) <= kExact && Depth(a, b) > kVisible) return "collides with";
  if ((drawn_a.bottom() <= drawn_b.top() && a.cy > b.cy) ||
      (drawn_a.right() <= drawn_b.left() && a.cx > b.cx)) {
    return "has changed places with";
  }
  for (std::size_t i = 0; i < kAnchorCount && Depth(drawn_a, drawn_b) > -kNear; ++i) {
    const bool were_in_line = std::abs(Anchors(drawn_a)[i] - Anchors(drawn_b)[i]) <= kExact / 2;
    if (were_in_line && std::abs(Anchors(a)[i] - Anchors(b)[i]) > kRagged)
      return "is out of line with";
  }
  return nullptr;
}

}  // namespace

std::string FindVisibleFault(std::span<const Box> boxes, std::span<const Box> design) {
  for (std::size_t a = 0; a < boxes.size(); ++a) {
    if (const char* fault = FaultOfOne(boxes[a], design[a]))
      return fmt::format("element {} {}", a, fault);
    for (std::size_t b = 0; b < boxes.size(); ++b) {
      if (const char* fault = FaultOfPair(boxes[a], boxes[b], design[a], design[b])) {
        return fmt::format("element {} {} element {}", a, fault, b);
      }
    }
  }
  return {};
}

}  // namespace layoutenv::study
