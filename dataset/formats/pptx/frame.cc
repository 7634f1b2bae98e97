#include "dataset/formats/pptx/frame.h"

#include <array>
#include <charconv>
#include <cmath>
#include <numbers>
#include <utility>

#include "common/core/text.h"

namespace layoutenv::formats::pptx {
namespace {

constexpr double kLongest = 27'273'042'316'900;  // The format allows no more.

Vector Turned(Vector v, double rotation) {
  const double angle = rotation / kQuarterTurn * std::numbers::pi / 2;
  double cosine = std::cos(angle);
  double sine = std::sin(angle);
  if (std::fmod(rotation, kQuarterTurn) == 0) {
    cosine = std::round(cosine);
    sine = std::round(sine);
  }
  return {v.x * cosine - v.y * sine, v.x * sine + v.y * cosine};
}

// A flip makes it negative. A group of level lines has no height, and does not stretch that way.
Vector ScaleOf(const GroupFrame& group) {
  const auto scale = [](double outer, double inner, bool flip) {
    return (outer > 0 && inner > 0 ? outer / inner : 1) * (flip ? -1 : 1);
  };
  const auto& [outer, inner] = group;
  return {scale(outer.size.x, inner.size.x, outer.flip_x),
          scale(outer.size.y, inner.size.y, outer.flip_y)};
}

// Each leaves the vector as it is if the node is null.
Result<> ReadOffset(Node node, Vector& offset) {
  if (node) offset = {LE_TRY(ReadLength(node, "x")), LE_TRY(ReadLength(node, "y"))};
  return {};
}

Result<> ReadSize(Node node, Vector& size) {
  if (node) size = {LE_TRY(ReadLength(node, "cx")), LE_TRY(ReadLength(node, "cy"))};
  return {};
}

}  // namespace

bool Frame::IsOblique() const { return std::fmod(rotation, kQuarterTurn) != 0; }

bool Frame::IsSideways() const {
  return std::fmod(std::floor(rotation / kQuarterTurn + 0.5), 2) != 0;
}

Box Frame::Bounds() const {
  const Vector across = Turned({size.x, 0}, rotation);
  const Vector down = Turned({0, size.y}, rotation);
  const auto [x, y] = Centre();
  return {x, y, std::abs(across.x) + std::abs(down.x), std::abs(across.y) + std::abs(down.y)};
}

Result<double> ReadLength(Node node, const char* attribute) {
  constexpr auto kUnits = std::to_array<std::pair<std::string_view, double>>({{"", 1},
                                                                              {"mm", 36'000},
                                                                              {"cm", 360'000},
                                                                              {"in", 914'400},
                                                                              {"pt", 12'700},
                                                                              {"pc", 152'400},
                                                                              {"pi", 152'400}});
  const std::string_view text = Attribute(node, attribute);
  double number = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  for (const auto& [unit, emu] : kUnits) {
    const bool is_read = error == std::errc() && text.substr(rest - text.data()) == unit;
    if (is_read && std::abs(number * emu) <= kLongest) return std::round(number * emu);
  }
  return BadField(fmt::format("{}.{}", LocalName(node), attribute), "{} is not a length",
                  Quote(text));
}

Node TransformOf(Node shape) {
  const Node properties = AnyChild(shape, {"spPr", "grpSpPr"});
  return Child(properties ? properties : shape, "xfrm");
}

Result<std::optional<Frame>> ReadFrame(Node shape, const std::optional<Frame>& inherited) {
  const Node transform = TransformOf(shape);
  if (!transform || (!inherited && !Child(transform, "ext"))) return inherited;
  Frame frame = inherited.value_or(Frame());
  LE_TRY(ReadOffset(Child(transform, "off"), frame.offset));
  LE_TRY(ReadSize(Child(transform, "ext"), frame.size));
  frame.rotation = transform.attribute("rot").as_int();
  frame.flip_x = transform.attribute("flipH").as_bool();
  frame.flip_y = transform.attribute("flipV").as_bool();
  return frame;
}

Result<GroupFrame> ReadGroupFrame(Node group) {
  const Frame outer = LE_TRY(ReadFrame(group, Frame())).value();
  Frame inner{outer.offset, outer.size};
  LE_TRY(ReadOffset(Child(TransformOf(group), "chOff"), inner.offset));
  LE_TRY(ReadSize(Child(TransformOf(group), "chExt"), inner.size));
  return GroupFrame{outer, inner};
}

// A group never skews a turned member. It stretches each side by the scale of the nearer axis.
Frame OnSlide(Frame frame, std::span<const GroupFrame> groups) {
  for (std::size_t i = groups.size(); i-- > 0;) {
    const auto& [outer, inner] = groups[i];
    Vector scale = ScaleOf(groups[i]);
    const auto [x, y] = frame.Centre();
    // This is the way from the group's centre to the member's.
    const Vector way =
        Turned({(x - inner.offset.x) * scale.x - std::copysign(outer.size.x / 2, scale.x),
                (y - inner.offset.y) * scale.y - std::copysign(outer.size.y / 2, scale.y)},
               outer.rotation);
    if (frame.IsSideways()) std::swap(scale.x, scale.y);
    frame.size = {frame.size.x * std::abs(scale.x), frame.size.y * std::abs(scale.y)};
    frame.offset = {outer.Centre().x + way.x - frame.size.x / 2,
                    outer.Centre().y + way.y - frame.size.y / 2};
    frame.rotation = outer.rotation + (outer.flip_x == outer.flip_y ? 1 : -1) * frame.rotation;
  }
  return frame;
}

Vector InsideGroups(Vector move, std::span<const GroupFrame> groups) {
  for (const GroupFrame& group : groups) {
    const Vector upright = Turned(move, -group.outer.rotation);
    const Vector scale = ScaleOf(group);
    move = {upright.x / scale.x, upright.y / scale.y};
  }
  return move;
}

}  // namespace layoutenv::formats::pptx
