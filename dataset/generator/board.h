// A Board owns the elements of a design while it is composed. Elements are added, grouped into rows
// and columns, and moved as groups. Lengths are in pixels.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dataset/generator/lettering.h"
#include "engine/layout.h"
#include "render/look.h"

namespace layoutenv::generator {

struct Area {
  double x = 0;
  double y = 0;
  double w = 0;
  double h = 0;

  double right() const { return x + w; }
  double bottom() const { return y + h; }
  Area Inset(double by) const { return {x + by, y + by, w - 2 * by, h - 2 * by}; }

  // Each cuts a strip off this area, and a gap after it, and returns the strip.
  Area CutTop(double height, double gap = 0);
  Area CutBottom(double height, double gap = 0);
  Area CutLeft(double width, double gap = 0);
  Area CutRight(double width, double gap = 0);
};

// These say where something goes in the room that it has: `across` from the left, `down` from the
// top.
inline constexpr double kStart = 0;
inline constexpr double kMiddle = 0.5;
inline constexpr double kEnd = 1;
constexpr double Along(Flush flush) { return static_cast<int>(flush) / 2.0; }

// Some of a board's elements, of which there may be 32, a bit for each. A part that a design lacks
// is an empty group, which takes no room and no gap.
struct Group {
  std::uint32_t members = 0;

  explicit operator bool() const { return members != 0; }
  Group operator|(Group other) const { return {members | other.members}; }
};

// A list of groups that can be written in braces. Unlike function arguments, its items are
// evaluated in order on every compiler. It owns nothing, so use it only as a parameter.
class Groups : public std::span<const Group> {
 public:
  using span::span;
  Groups(std::span<const Group> groups) : span(groups) {}
  Groups(std::initializer_list<Group> groups) : span(groups.begin(), groups.size()) {}
};

// Each `type` must outlive the board. Only one thread at a time may use it.
class Board {
 public:
  Board() { pieces_.reserve(10); }

  // Adds an element that is just large enough for its text.
  Group AddText(std::string_view type, Lines lines, double font_size, const Look& look);
  Group AddBox(std::string_view type, double width, double height, const Look& look,
               std::string_view text = {}, double font_size = 0);
  // Puts an underlay beneath a group, with the group in its middle. Returns both.
  Group AddUnderlay(Group content, double width, double height, const Look& look);

  Area Bounds(Group group) const;
  // Moves a group to a position within an area.
  void Place(Group group, const Area& area, double across, double down);
  // Scales a group down, if it must, to fit the size.
  Group Shrink(Group group, double width, double height);

  // Puts the groups below each other, and returns them as one.
  Group Column(Groups groups, double gap, double across);
  // Puts them side by side, centred on one line.
  Group Row(Groups groups, double gap);
  // A row with equal gaps, as wide as `width` if it has several members.
  Group Spread(Groups groups, double width);

  // The elements that reach into the area.
  Group Within(const Area& area) const;
  // From a point to the nearest element.
  double Distance(double x, double y) const;

  // Returns the elements in fractions of a canvas of that size. They are sorted by their top edges,
  // so an underlay comes before what lies on it.
  std::vector<Element> Finish(double width, double height) &&;

 private:
  struct Piece {
    std::string_view type;
    std::string text;
    Area area;
    double font_size;
    Look look;
  };

  Group Add(Piece piece);

  std::vector<Piece> pieces_;
};

}  // namespace layoutenv::generator
