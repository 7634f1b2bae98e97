#include "cli/layout_defects.h"

#include <algorithm>

#include "common/core/text.h"

namespace layoutenv::cli {

Result<Scene> LoadScene(const Record& record, const Artwork& artwork, Mode mode) {
  Scene scene{.start = record.layout,
              .is_saliency_estimated = record.layout.saliency_image_path.empty()};
  if (mode == Mode::kVlm) scene.saliency = LE_TRY(LoadSaliency(record, artwork.background.get()));
  return scene;
}

std::string NameOfLayout(const Record& record) {
  return record.layout.id.empty() ? record.Where() : Printable(record.layout.id, 60);
}

std::string DefectLines(const Layout& layout, std::span<const Defect> defects,
                        std::string_view label) {
  std::string lines;
  for (const Defect& defect : defects) {
    const Element& element = layout.elements[defect.elements[0]];
    std::string words = element.text;
    std::ranges::replace(words, '\n', ' ');
    lines +=
        fmt::format("  {}{}{}: {}\n", label, Printable(element.type, 24),
                    words.empty() ? "" : fmt::format(" \"{}\"", Printable(words, 24)), defect.text);
  }
  return lines;
}

}  // namespace layoutenv::cli
