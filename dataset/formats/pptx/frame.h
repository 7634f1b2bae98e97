// The geometry of a deck's shapes and groups, as plain values. Lengths are in EMU, the format's
// unit, of which an inch has 914,400.
#pragma once

#include <optional>
#include <span>

#include "common/core/error.h"
#include "dataset/formats/pptx/xml.h"
#include "engine/geometry.h"

namespace layoutenv::formats::pptx {

inline constexpr double kEmuPerPixel = 9525;  // At 96 pixels to the inch.
inline constexpr double kQuarterTurn = 90 * 60'000;

struct Vector {
  double x = 0;
  double y = 0;

  bool operator==(const Vector&) const = default;
};

// A rectangle that is flipped, and then turned clockwise about its centre.
struct Frame {
  Vector offset;  // Of the top left corner, before the turn.
  Vector size;
  double rotation = 0;  // In 60,000ths of a degree.
  bool flip_x = false;
  bool flip_y = false;

  Vector Centre() const { return {offset.x + size.x / 2, offset.y + size.y / 2}; }
  // Whether the turn is not a multiple of 90°.
  bool IsOblique() const;
  // Whether its width runs more down than across.
  bool IsSideways() const;
  // Returns the upright box around it, in EMU.
  Box Bounds() const;
};

// A group stretches the rectangle `inner`, in which its members' frames are given, to its own.
struct GroupFrame {
  Frame outer;
  Frame inner;
};

// Reads a length, which may have a unit such as "cm".
Result<double> ReadLength(Node node, const char* attribute);

// Returns the <xfrm> of a shape or group, or null.
Node TransformOf(Node shape);
// What the shape does not state comes from `inherited`. Returns nothing if neither gives a size.
Result<std::optional<Frame>> ReadFrame(Node shape, const std::optional<Frame>& inherited);
Result<GroupFrame> ReadGroupFrame(Node group);

// `groups` are those around the shape, the outermost first.
Frame OnSlide(Frame frame, std::span<const GroupFrame> groups);
// Converts a move on the slide to the coordinates of the innermost group's members.
Vector InsideGroups(Vector move, std::span<const GroupFrame> groups);

}  // namespace layoutenv::formats::pptx
