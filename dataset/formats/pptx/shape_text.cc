#include "dataset/formats/pptx/shape_text.h"

#include <algorithm>

#include "common/core/text.h"
#include "dataset/formats/text_file.h"
#include "engine/sample.h"

namespace layoutenv::formats::pptx {
namespace {

using BytesBySize = std::map<double, std::size_t>;

void AppendParagraphs(Node body, const Style& style, std::string& text, BytesBySize& sizes) {
  for (const Node paragraph : body) {
    if (LocalName(paragraph) != "p") continue;
    const std::size_t level = Child(paragraph, "pPr").attribute("lvl").as_uint();
    const double inherited = style.font_sizes[std::min(level, style.font_sizes.size() - 1)];
    for (const Node run : paragraph) {
      if (LocalName(run) == "br") text += '\n';
      const std::string_view words = Child(run, "t").child_value();
      if (words.empty()) continue;
      text += words;
      sizes[FontSizeOf(Child(run, "rPr"), inherited)] += words.size();
    }
    text += '\n';
  }
}

}  // namespace

Result<ShapeText> ReadShapeText(Node shape, const Style& style) {
  std::string text;
  BytesBySize sizes;
  AppendParagraphs(Child(shape, "txBody"), style, text, sizes);
  for (const Node row : TableOf(shape)) {
    for (const Node cell : row) AppendParagraphs(Child(cell, "txBody"), style, text, sizes);
  }
  if (!IsUtf8(text)) return BadField("text", "{} is not valid UTF-8", Quote(text));
  const std::string_view shown = Shortened(Trim(text), kMaxTextBytes);
  if (shown.empty()) return ShapeText();
  const double points =
      std::ranges::max_element(sizes, {}, &BytesBySize::value_type::second)->first;
  return ShapeText{std::string(shown), points * style.font_scale * 96 / 72};
}

}  // namespace layoutenv::formats::pptx
