#include "cli/layout_defects.h"

#include "common/core/text.h"

namespace layoutenv::cli {

Result<LayoutMedia> LoadMedia(const Record& record, Mode mode) {
  LayoutMedia media{LE_TRY(LoadArtwork(record))};
  if (mode == Mode::kVlm)
    media.saliency = LE_TRY(LoadSaliency(record, media.artwork.background.get()));
  return media;
}

std::string NameOfLayout(const Record& record) {
  return record.layout.id.empty() ? record.Where() : Printable(record.layout.id, 60);
}

std::string DefectLines(const Layout& layout, std::span<const Defect> defects,
                        std::string_view label) {
  std::string lines;
  for (const Defect& defect : defects) {
    const Element& element = layout.elements[defect.elements[0]];
    lines +=
        fmt::format("  {}{}{}: {}\n", label, Printable(element.type, 24),
                    element.text.empty() ? "" : fmt::format(" \"{}\"", Printable(element.text, 24)),
                    defect.text);
  }
  return lines;
}

}  // namespace layoutenv::cli
