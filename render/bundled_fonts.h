// The Python wheel brings its own copy of Fontconfig, with fonts in a folder beside it, so that it
// draws the same pictures on every machine. Any other build uses the system's fonts.
#pragma once

namespace layoutenv::image {

// If this process draws with the wheel's Fontconfig, gives that copy the wheel's fonts and no
// others. The system's Fontconfig, which other libraries may share, is left as it is. Call it
// before Pango's first use. Any thread may, and only the first call does anything.
void UseBundledFonts();

}  // namespace layoutenv::image
