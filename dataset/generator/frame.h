// A Frame is what the dense families have in common: a heading with the subject, a footer, and the
// room between them for a body, which the family makes.
#pragma once

#include <string_view>

#include "dataset/generator/page.h"

namespace layoutenv::generator {

// Allots that many elements to the body, and the rest to the subtitle and the footer. Returns false
// and does nothing unless 1 to 4 are left for those, so a family draws plans until one fits.
bool AllotBody(Page& page, int elements);

// The page must outlive it. Only one thread at a time may use it.
class Frame {
 public:
  // Places the footer. The heading will stand `beside` the body, or else above it.
  Frame(Page& page, bool beside);

  // The body must be as wide as this, and no higher. Beside the heading it must fill it.
  const Area& room() const { return room_; }
  // One cell of an even grid over the room, with the page's gap between cells.
  Area Cell(int columns, int rows) const;
  // An underlay that covers the area.
  Group Panel(const Area& area);

  // Places the cells, which are listed row by row, and gives the rest of the page to the heading
  // and the subject. A byline goes last in the heading.
  void Finish(Groups cells, int columns, std::string_view byline = {});

 private:
  Group Heading(double width, double height, std::string_view byline);

  Page& page_;
  bool beside_;
  bool mirrored_;  // Whether the heading is on the right.
  Area rest_;
  Area room_;
};

}  // namespace layoutenv::generator
