#include "dataset/generator/frame.h"

#include <algorithm>
#include <array>

namespace layoutenv::generator {

bool AllotBody(Page& page, int elements) {
  if (page.spare() - elements < 1 || page.spare() - elements > 4) return false;
  page.Reserve(elements);
  page.Require(Part::kWebsite);
  if (page.spare() == 3) page.Require(Part::kSubtitle);
  page.Choose({{Part::kSubtitle, 8}, {Part::kName, 6}, {Part::kPhone, 2}, {Part::kSocial, 2}});
  return true;
}

Frame::Frame(Page& page, bool beside)
    : page_(page), beside_(beside), mirrored_(page.random().Chance(0.3)), rest_(page.content()) {
  const std::array footer = {page.Brand(), page.Contact(Part::kSocial), page.Contact(Part::kPhone),
                             page.Contact(Part::kWebsite)};
  // It is set smaller than on a sparse design, so that it does not compete with the body.
  const Group row = page.Row(footer, 2 * page.gap());
  page.Shrink(row, rest_.w, (page.landscape() ? 0.023 : 0.026) * page.unit());
  page.Spread(footer, rest_.w);
  // A footer of one element lines up with the body.
  page.Place(row, rest_.CutBottom(page.Bounds(row).h, page.gap()),
             mirrored_ == beside ? kStart : kEnd, kEnd);

  room_ = rest_;
  if (beside) {
    const double width = rest_.w * page.random().Uniform(0.58, 0.63);
    room_ =
        mirrored_ ? rest_.CutLeft(width, 2 * page.gap()) : rest_.CutRight(width, 2 * page.gap());
  } else {
    room_.CutTop(std::max(0.22 * rest_.h, 0.14 * page.unit()), 1.5 * page.gap());
  }
}

Area Frame::Cell(int columns, int rows) const {
  const double gap = page_.gap();
  return {0, 0, (room_.w + gap) / columns - gap, (room_.h + gap) / rows - gap};
}

Group Frame::Panel(const Area& area) {
  const Shape shape = page_.corners() == Shape::kSquare ? Shape::kSquare : Shape::kRounded;
  const Group panel =
      page_.AddBox("Underlay", area.w, area.h, {.shape = shape, .fill = page_.palette().tint()});
  page_.Place(panel, area, kStart, kStart);
  return panel;
}

Group Frame::Heading(double width, double height, std::string_view byline) {
  const double size = std::min(page_.landscape() ? 0.023 : 0.028, width / page_.unit() / 15);
  const Colour ink = page_.palette().ink;
  const double gap = 0.013 * page_.unit();
  const double across = Along(page_.flush());
  const Group below = page_.Column(
      {page_.Has(Part::kSubtitle)
           ? page_.Paragraph("Subtitle", page_.random().Pick(page_.topic().subtitles),
                             Face::kStrong, size, ink, width)
           : Group{},
       byline.empty() ? Group{}
                      : page_.Paragraph("Name", byline, Face::kText, 0.75 * size, ink, width)},
      gap, across);
  const double room = height - (below ? page_.Bounds(below).h + gap : 0);
  return page_.Column({page_.Title(width, std::min(room, 0.22 * page_.unit())), below}, gap,
                      across);
}

void Frame::Finish(Groups cells, int columns, std::string_view byline) {
  Group body;
  for (std::size_t first = 0; first < cells.size(); first += columns) {
    const Group row = page_.Row(cells.subspan(first, columns), page_.gap());
    body = page_.Column({body, row}, page_.gap(), kStart);
  }
  page_.Place(body, room_, kStart, kEnd);
  if (!beside_) rest_.CutBottom(page_.Bounds(body).h, 1.5 * page_.gap());

  const double unit = page_.unit();
  const Flush outer = mirrored_ ? Flush::kRight : Flush::kLeft;
  if (beside_) {
    page_.SetFlush(page_.random().Chance(0.3) ? Flush::kCentre : outer);
    rest_.CutTop(page_.Bounds(body).y - rest_.y);
    page_.PinTop(Heading(rest_.w, 0.45 * rest_.h, byline), rest_);
  } else if (rest_.h > 0.55 * rest_.w) {
    page_.SetFlush(Flush::kCentre);
    page_.PinTop(Heading(rest_.w, 0.36 * rest_.h, byline), rest_);
  } else {
    const double side = std::min(rest_.h, 0.42 * rest_.w);
    page_.SetFlush(outer);
    const Group heading = Heading(rest_.w - side - 1.5 * page_.gap(), rest_.h, byline);
    page_.Place(heading, rest_, Along(page_.flush()), kMiddle);
    // A large subject takes all that the heading leaves, and a small one keeps to the corner.
    const double width =
        rest_.h > 0.28 * unit ? rest_.w - page_.Bounds(heading).w - 1.5 * page_.gap() : side;
    rest_ = mirrored_ ? rest_.CutLeft(width) : rest_.CutRight(width);
  }
  page_.ConfineSubject(rest_);
}

}  // namespace layoutenv::generator
