// What `check` and `refine` share: a layout's scene, and its defects as lines of text.
#pragma once

#include <span>
#include <string>

#include "dataset/record_media.h"
#include "engine/scorer.h"

namespace layoutenv::cli {

// Returns the record's layout with its saliency, which it has only in vlm mode.
Result<Scene> LoadScene(const Record& record, const Artwork& artwork, Mode mode);

// Returns the layout's id, or else its place in the file, safe to print.
std::string NameOfLayout(const Record& record);

// Returns an indented line for each defect, which begins with `label` and names the element at
// fault by its type and text.
std::string DefectLines(const Layout& layout, std::span<const Defect> defects,
                        std::string_view label);

}  // namespace layoutenv::cli
