#include "dataset/formats/pptx/style.h"

namespace layoutenv::formats::pptx {
namespace {

// Returns the fill that the properties of a shape or an outline state, or else `inherited`.
Fill FillOf(Node properties, Fill inherited) {
  const Node fill =
      AnyChild(properties, {"noFill", "solidFill", "gradFill", "pattFill", "grpFill", "blipFill"});
  if (!fill) return inherited;
  if (LocalName(fill) == "blipFill") return Fill::kPicture;
  const Node alpha = Child(AnyChild(fill, {"srgbClr", "schemeClr", "prstClr"}), "alpha");
  const bool is_clear = alpha.attribute("val").as_double(1) == 0;
  return is_clear || LocalName(fill) == "noFill" ? Fill::kNone : Fill::kColour;
}

// The same for a reference to one of the theme's fills or outlines, where 0 means none.
Fill ThemeFillOf(Node reference, Fill inherited) {
  if (!reference) return inherited;
  return reference.attribute("idx").as_uint() == 0 ? Fill::kNone : Fill::kColour;
}

// Strict files write "62.5%" for what others write as "62500".
double FontScaleOf(Node autofit) {
  const double whole = Attribute(autofit, "fontScale").ends_with('%') ? 100 : 100'000;
  const double scale = autofit.attribute("fontScale").as_double() / whole;
  return scale >= 0.01 && scale < 1 ? scale : 1;
}

unsigned IndexOf(Node placeholder) { return placeholder.attribute("idx").as_uint(); }

}  // namespace

double FontSizeOf(Node properties, double inherited) {
  const int hundredths = properties.attribute("sz").as_int();
  return hundredths > 0 ? hundredths / 100.0 : inherited;
}

Style Style::WithListStyle(Node list) const {
  Style style = *this;
  for (std::size_t level = 0; level < font_sizes.size(); ++level) {
    const Node defaults = Child(list, fmt::format("lvl{}pPr", level + 1), "defRPr");
    style.font_sizes[level] = FontSizeOf(defaults, font_sizes[level]);
  }
  return style;
}

Result<Style> Style::With(Node shape) const {
  Style style = WithListStyle(Child(shape, "txBody", "lstStyle"));
  style.frame = LE_TRY(ReadFrame(shape, frame));
  const Node properties = Child(shape, "spPr");
  style.fill = FillOf(properties, ThemeFillOf(Child(shape, "style", "fillRef"), fill));
  const Fill outline =
      ThemeFillOf(Child(shape, "style", "lnRef"), has_outline ? Fill::kColour : Fill::kNone);
  style.has_outline = FillOf(Child(properties, "ln"), outline) != Fill::kNone;
  const Node autofit =
      AnyChild(Child(shape, "txBody", "bodyPr"), {"normAutofit", "noAutofit", "spAutoFit"});
  if (autofit) style.font_scale = FontScaleOf(autofit);
  return style;
}

Role RoleOf(Node placeholder) {
  const std::string_view type = Attribute(placeholder, "type");
  if (type == "title" || type == "ctrTitle") return Role::kTitle;
  if (type == "dt") return Role::kDate;
  if (type == "ftr") return Role::kFooter;
  return type == "sldNum" ? Role::kSlideNumber : Role::kBody;
}

InheritedStyles InheritedStyles::OfMaster(Node master, const Style& plain) {
  const auto style = [&](std::string_view name) {
    return plain.WithListStyle(Child(master, "txStyles", name));
  };
  return {plain,
          {{Role::kTitle, style("titleStyle")},
           {Role::kBody, style("bodyStyle")},
           {Role::kDate, style("otherStyle")},
           {Role::kFooter, style("otherStyle")},
           {Role::kSlideNumber, style("otherStyle")}}};
}

const Style& InheritedStyles::For(Node placeholder) const {
  if (!placeholder) return plain;
  const Role role = RoleOf(placeholder);
  const auto same = by_index.find({IndexOf(placeholder), role});
  if (same != by_index.end()) return same->second;
  // A placeholder that names no type has that of the one with its index.
  const auto indexed = by_index.lower_bound({IndexOf(placeholder), Role::kTitle});
  const bool has_index = indexed != by_index.end() && indexed->first.first == IndexOf(placeholder);
  return has_index && !placeholder.attribute("type") ? indexed->second : by_role.at(role);
}

void InheritedStyles::AddByIndex(Node placeholder, const Style& style) {
  by_index.emplace(std::pair(IndexOf(placeholder), RoleOf(placeholder)), style);
}

}  // namespace layoutenv::formats::pptx
