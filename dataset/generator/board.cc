#include "dataset/generator/board.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace layoutenv::generator {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

void ForEachMember(auto& pieces, Group group, const auto& visit) {
  for (std::uint32_t rest = group.members; rest != 0; rest &= rest - 1) {
    visit(pieces[std::countr_zero(rest)]);
  }
}

}  // namespace

Area Area::CutTop(double height, double gap) {
  const Area strip = {x, y, w, height};
  y += height + gap;
  h -= height + gap;
  return strip;
}

Area Area::CutBottom(double height, double gap) {
  const Area strip = {x, bottom() - height, w, height};
  h -= height + gap;
  return strip;
}

Area Area::CutLeft(double width, double gap) {
  const Area strip = {x, y, width, h};
  x += width + gap;
  w -= width + gap;
  return strip;
}

Area Area::CutRight(double width, double gap) {
  const Area strip = {right() - width, y, width, h};
  w -= width + gap;
  return strip;
}

Group Board::Add(Piece piece) {
  pieces_.push_back(std::move(piece));
  return {1U << (pieces_.size() - 1)};
}

Group Board::AddText(std::string_view type, Lines lines, double font_size, const Look& look) {
  const Area area = {0, 0, lines.width * font_size, lines.height * font_size};
  return Add({type, std::move(lines.text), area, font_size, look});
}

Group Board::AddBox(std::string_view type, double width, double height, const Look& look,
                    std::string_view text, double font_size) {
  return Add({type, std::string(text), {0, 0, width, height}, font_size, look});
}

Group Board::AddUnderlay(Group content, double width, double height, const Look& look) {
  Place(content, {0, 0, width, height}, kMiddle, kMiddle);
  return content | AddBox("Underlay", width, height, look);
}

Area Board::Bounds(Group group) const {
  if (!group) return {};
  double left = kUnbounded;
  double top = kUnbounded;
  double right = -kUnbounded;
  double bottom = -kUnbounded;
  ForEachMember(pieces_, group, [&](const Piece& piece) {
    left = std::min(left, piece.area.x);
    top = std::min(top, piece.area.y);
    right = std::max(right, piece.area.right());
    bottom = std::max(bottom, piece.area.bottom());
  });
  return {left, top, right - left, bottom - top};
}

void Board::Place(Group group, const Area& area, double across, double down) {
  const Area bounds = Bounds(group);
  const double x = area.x + (area.w - bounds.w) * across;
  const double y = area.y + (area.h - bounds.h) * down;
  ForEachMember(pieces_, group, [&](Piece& piece) {
    piece.area.x = piece.area.x - bounds.x + x;
    piece.area.y = piece.area.y - bounds.y + y;
  });
}

Group Board::Shrink(Group group, double width, double height) {
  const Area bounds = Bounds(group);
  if (!group || (bounds.w <= width && bounds.h <= height)) return group;
  const double scale = std::min(width / bounds.w, height / bounds.h);
  ForEachMember(pieces_, group, [scale](Piece& piece) {
    const auto [x, y, w, h] = piece.area;
    piece.area = {x * scale, y * scale, w * scale, h * scale};
    piece.font_size *= scale;
  });
  return group;
}

Group Board::Column(Groups groups, double gap, double across) {
  Group all;
  Area cursor;
  for (const Group group : groups) {
    if (!group) continue;
    Place(group, cursor, across, kStart);
    cursor.y += Bounds(group).h + gap;
    all = all | group;
  }
  return all;
}

Group Board::Row(Groups groups, double gap) {
  Group all;
  Area cursor;
  for (const Group group : groups) {
    if (!group) continue;
    Place(group, cursor, kStart, kMiddle);
    cursor.x += Bounds(group).w + gap;
    all = all | group;
  }
  return all;
}

Group Board::Spread(Groups groups, double width) {
  int gaps = -1;
  for (const Group group : groups) {
    width -= Bounds(group).w;
    if (group) ++gaps;
  }
  return Row(groups, width / std::max(gaps, 1));
}

Group Board::Within(const Area& area) const {
  Group found;
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    const Area& piece = pieces_[i].area;
    if (piece.x < area.right() && area.x < piece.right() && piece.y < area.bottom() &&
        area.y < piece.bottom())
      found.members |= 1U << i;
  }
  return found;
}

double Board::Distance(double x, double y) const {
  double nearest = kUnbounded;
  for (const Piece& piece : pieces_) {
    const double dx = std::max({piece.area.x - x, x - piece.area.right(), 0.0});
    const double dy = std::max({piece.area.y - y, y - piece.area.bottom(), 0.0});
    nearest = std::min(nearest, dx * dx + dy * dy);
  }
  return std::sqrt(nearest);
}

std::vector<Element> Board::Finish(double width, double height) && {
  // Whole pixels, so that the members of a row tie whatever the rounding.
  std::ranges::sort(pieces_, {}, [](const Piece& piece) {
    return std::pair(std::lround(piece.area.y), piece.area.x);
  });
  std::vector<Element> elements;
  elements.reserve(pieces_.size());
  for (Piece& piece : pieces_) {
    const auto [x, y, w, h] = piece.area;
    const Box box = {(x + w / 2) / width, (y + h / 2) / height, w / width, h / height};
    elements.push_back({std::string(piece.type), std::move(piece.text), box,
                        piece.font_size / height, "", WriteLook(piece.look)});
  }
  return elements;
}

}  // namespace layoutenv::generator
