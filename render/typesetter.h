// Fits and draws text in any script. Pango shapes it with whichever installed fonts cover it. Each
// thread keeps its own fonts, so any thread may call these functions.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "render/canvas.h"
#include "render/raster.h"

namespace layoutenv::image {

// Valid UTF-8 that XML can hold. Every kind of line break, U+0003 included, becomes '\n', and a tab
// a space. Other control characters are written as \xNN, and stray bytes U+FFFD. Text past
// `limit` characters becomes an ellipsis, and blanks at either end go.
std::string CleanText(std::string_view text, std::size_t limit);

struct TextStyle {
  Face face = Face::kText;
  Flush flush = Flush::kLeft;  // Mirrored for a script that runs from the right.
  double max_size = 0;
};

// Sets text from CleanText as large as fits the frame, adding line breaks if they help. The lines
// are centred between the frame's top and bottom.
std::vector<TextLine> FitText(const std::string& text, const TextStyle& style, const Rect& frame);

// The same, but running up a narrow frame if that doubles the size.
std::vector<TextLine> FitOrTurnText(const std::string& text, const TextStyle& style,
                                    const Rect& frame);

// Adds the line's outlines to cairo's path.
void TraceLine(cairo_t* cairo, const TextLine& line);
// Paints the line's glyphs with cairo's source.
void ShowLine(cairo_t* cairo, const TextLine& line);

}  // namespace layoutenv::image
