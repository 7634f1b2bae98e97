// Measures text and breaks it into lines. It uses built-in tables, so a design does not depend on
// the installed fonts.
#pragma once

#include <string>
#include <string_view>

#include "render/look.h"

namespace layoutenv::generator {

// Text with its line breaks. Lengths are in ems.
struct Lines {
  std::string text;
  double width = 0;
  double height = 0;
};

// Keeps the text's own line breaks.
Lines MeasureLines(std::string_view text, Face face);

// Breaks one line of text at spaces, into the fewest lines that fit the width and as evenly as it
// can. A longer word gets a line of its own.
Lines BreakLines(std::string_view text, Face face, double width);

// The breaks that let the text be largest in a box of this width over height.
Lines BreakToFill(std::string_view text, Face face, double aspect);

std::string Capitals(std::string_view text);

}  // namespace layoutenv::generator
