#include "render/typesetter.h"

#include <pango/pangocairo.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numbers>

#include "render/bundled_fonts.h"

#ifdef __SANITIZE_ADDRESS__
// Fontconfig links its tables by offsets, which the leak checker cannot follow.
extern "C" const char* __lsan_default_suppressions() { return "leak:libfontconfig\n"; }
extern "C" const char* __lsan_default_options() { return "print_suppressions=0"; }
#endif

namespace layoutenv::image {
namespace {

// All text is shaped at one size, unhinted, and scaled when drawn. Its extents are then the same at
// every picture size, and Pango holds one font a face.
constexpr double kEm = 100;
constexpr double kUnitsPerEm = kEm * PANGO_SCALE;

struct Unreference {
  void operator()(void* object) const { g_object_unref(object); }
};
template <class T>
using Object = std::unique_ptr<T, Unreference>;

Object<PangoContext> MakeContext() {
  UseBundledFonts();
  const Object<PangoFontMap> fonts(pango_cairo_font_map_new());
  Object<PangoContext> context(pango_font_map_create_context(fonts.get()));
  const std::unique_ptr<cairo_font_options_t, decltype(&cairo_font_options_destroy)> options(
      cairo_font_options_create(), cairo_font_options_destroy);
  cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context.get(), options.get());
  pango_context_set_round_glyph_positions(context.get(), 0);
  // Python takes up the user's locale, whose language would choose other fonts and letter forms.
  pango_context_set_language(context.get(), pango_language_from_string("C"));
  return context;
}

Object<PangoLayout> MakeLayout(PangoContext* context, const Typeface& typeface) {
  Object<PangoLayout> layout(pango_layout_new(context));
  const std::unique_ptr<PangoFontDescription, decltype(&pango_font_description_free)> font(
      pango_font_description_new(), pango_font_description_free);
  pango_font_description_set_family(font.get(), typeface.families);
  pango_font_description_set_weight(font.get(), static_cast<PangoWeight>(typeface.weight));
  pango_font_description_set_style(font.get(),
                                   typeface.italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
  pango_font_description_set_absolute_size(font.get(), kUnitsPerEm);
  pango_layout_set_font_description(layout.get(), font.get());
  if (typeface.tracking > 0) {
    const std::unique_ptr<PangoAttrList, decltype(&pango_attr_list_unref)> attributes(
        pango_attr_list_new(), pango_attr_list_unref);
    pango_attr_list_insert(
        attributes.get(),
        pango_attr_letter_spacing_new(static_cast<int>(typeface.tracking * kUnitsPerEm)));
    pango_layout_set_attributes(layout.get(), attributes.get());
  }
  return layout;
}

// This thread's layout for the face, holding the text without any wrapping.
PangoLayout* Shaped(const std::string& text, Face face) {
  thread_local const Object<PangoContext> context = MakeContext();
  thread_local std::array<Object<PangoLayout>, kTypefaces.size()> layouts;
  auto& layout = layouts[static_cast<std::size_t>(face)];
  if (!layout) layout = MakeLayout(context.get(), TypefaceOf(face));
  pango_layout_set_width(layout.get(), -1);
  pango_layout_set_text(layout.get(), text.data(), static_cast<int>(text.size()));
  return layout.get();
}

// Lengths are in ems.
struct Setting {
  struct Line {
    std::string_view text;
    double width;
    bool from_right;
  };
  std::vector<Line> lines;
  double width = 0;
};

Setting ReadSetting(PangoLayout* layout, std::string_view text) {
  Setting setting;
  for (const GSList* node = pango_layout_get_lines_readonly(layout); node; node = node->next) {
    auto* line = static_cast<PangoLayoutLine*>(node->data);
    PangoRectangle extent;
    pango_layout_line_get_extents(line, nullptr, &extent);
    std::string_view part = text.substr(line->start_index, line->length);
    part = part.substr(0, part.find_last_not_of(' ') + 1);
    setting.lines.push_back(
        {part, extent.width / kUnitsPerEm, line->resolved_dir == PANGO_DIRECTION_RTL});
    setting.width = std::max(setting.width, setting.lines.back().width);
  }
  return setting;
}

void PutLine(cairo_t* cairo, const TextLine& line, void (*put)(cairo_t*, PangoLayoutLine*)) {
  cairo_save(cairo);
  cairo_translate(cairo, line.origin.x, line.origin.y);
  if (line.upward) cairo_rotate(cairo, -std::numbers::pi / 2);
  cairo_scale(cairo, line.size / kEm, line.size / kEm);
  cairo_move_to(cairo, 0, 0);
  put(cairo, pango_layout_get_line_readonly(Shaped(line.text, line.face), 0));
  cairo_restore(cairo);
}

bool IsLineBreak(gunichar letter) {
  return letter == 0x03 || (letter >= '\n' && letter <= '\r') || letter == 0x85 ||
         letter == 0x2028 || letter == 0x2029;
}

gunichar Visible(gunichar letter) {
  if (IsLineBreak(letter)) return '\n';
  if (letter == '\t') return ' ';
  return letter == 0xFFFE || letter == 0xFFFF ? 0xFFFD : letter;
}

}  // namespace

std::string CleanText(std::string_view text, std::size_t limit) {
  std::string clean;
  for (; !text.empty() && limit > 0; --limit) {
    if (text.starts_with("\r\n")) text.remove_prefix(1);
    const gunichar letter =
        text[0] == 0 ? 0 : g_utf8_get_char_validated(text.data(), static_cast<gssize>(text.size()));
    const bool valid = g_unichar_validate(letter);
    text.remove_prefix(valid ? g_unichar_to_utf8(letter, nullptr) : 1);
    const gunichar shown = valid ? Visible(letter) : 0xFFFD;
    if (shown != '\n' && g_unichar_iscntrl(shown)) {
      clean += fmt::format("\\x{:02X}", shown);
    } else {
      std::array<char, 6> bytes{};
      clean.append(bytes.data(), g_unichar_to_utf8(shown, bytes.data()));
    }
  }
  clean.erase(clean.find_last_not_of(" \n") + 1);
  clean.erase(0, clean.find_first_not_of(" \n"));
  return text.empty() ? clean : clean + "…";
}

std::vector<TextLine> FitText(const std::string& text, const TextStyle& style, const Rect& frame) {
  if (text.empty() || frame.shorter() < 0.1 || style.max_size < 0.1) return {};
  const Typeface& typeface = TypefaceOf(style.face);
  const auto baselines = [&](const Setting& setting) {
    return (static_cast<double>(setting.lines.size()) - 1) * typeface.leading;
  };
  const double line_height = std::min(typeface.leading, 1.0);
  const double ceiling = std::min(style.max_size, frame.h / line_height);
  const auto size_of = [&](const Setting& setting) {
    return std::min({ceiling, frame.w / std::max(setting.width, 0.01),
                     frame.h / (baselines(setting) + line_height)});
  };

  PangoLayout* layout = Shaped(text, style.face);
  Setting best = ReadSetting(layout, text);
  // Bisects on the size for which lines are wrapped, while a tenth or more is to be gained.
  for (double low = size_of(best), high = ceiling; high > 1.1 * low;) {
    const double tried = std::sqrt(low * high);
    pango_layout_set_width(layout, static_cast<int>(frame.w / tried * kUnitsPerEm));
    Setting wrapped = ReadSetting(layout, text);
    (size_of(wrapped) >= tried ? low : high) = tried;
    if (size_of(wrapped) > size_of(best)) best = std::move(wrapped);
  }

  const double size = size_of(best);
  double baseline = frame.centre().y + size * (typeface.cap_height - baselines(best)) / 2;
  std::vector<TextLine> lines;
  for (const auto& [part, width, from_right] : best.lines) {
    const double along = static_cast<int>(style.flush) / 2.0;
    const double x = frame.x + (frame.w - width * size) * (from_right ? 1 - along : along);
    if (!part.empty()) {
      lines.push_back({std::string(part), style.face, size, {x, baseline}, width * size});
    }
    baseline += size * typeface.leading;
  }
  return lines;
}

std::vector<TextLine> FitOrTurnText(const std::string& text, const TextStyle& style,
                                    const Rect& frame) {
  std::vector<TextLine> level = FitText(text, style, frame);
  if (level.empty() || frame.h < 3 * frame.w) return level;
  std::vector<TextLine> turned = FitText(text, style, {0, 0, frame.h, frame.w});
  if (turned.empty() || turned[0].size < 2 * level[0].size) return level;
  for (TextLine& line : turned) {
    line.origin = {frame.x + line.origin.y, frame.bottom() - line.origin.x};
    line.upward = true;
  }
  return turned;
}

void TraceLine(cairo_t* cairo, const TextLine& line) {
  PutLine(cairo, line, pango_cairo_layout_line_path);
}

void ShowLine(cairo_t* cairo, const TextLine& line) {
  PutLine(cairo, line, pango_cairo_show_layout_line);
  cairo_new_path(cairo);
}

}  // namespace layoutenv::image
