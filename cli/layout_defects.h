// What `check` and `refine` share: a layout's media, and its defects as lines of text.
#pragma once

#include <span>
#include <string>

#include "dataset/record_media.h"

namespace layoutenv::cli {

struct LayoutMedia {
  Artwork artwork;
  std::shared_ptr<const SaliencyMap> saliency;  // Null in llm mode, and without a picture.
};

Result<LayoutMedia> LoadMedia(const Record& record, Mode mode);

// Returns the layout's id, or else its place in the file, safe to print.
std::string NameOfLayout(const Record& record);

// Returns an indented line for each defect, which begins with `label` and names the element at
// fault by its type and text.
std::string DefectLines(const Layout& layout, std::span<const Defect> defects,
                        std::string_view label);

}  // namespace layoutenv::cli
