#include "engine/rules/standard_v2/working_layout.h"

#include <algorithm>
#include <cmath>

#include "common/core/numeric.h"
#include "common/core/text.h"

namespace layoutenv::standard_v2 {
namespace {

// A pixel's rounding on a usual canvas.
constexpr double kExactPrecision = 0.001;
// A hand misses an edge by about this much.
constexpr double kRoughPrecision = 0.003;
// Shorter shifts than these, or than two pixels, would mend nothing that can be seen.
constexpr double kLeastExactShift = 0.0022;
constexpr double kLeastRoughShift = 0.007;
// A canvas with larger pixels than this is measured in some other unit.
constexpr double kCoarsestPixel = 0.003;
// Centres on whole pixels can miss each other by half of one.
constexpr double kPixelShare = 0.6;
// Editors that snap leave no more between anchors that are in line.
constexpr double kSnapped = 0.0002;
// A layout is rough if it has this many near misses for each snapped pair.
constexpr double kRoughShare = 0.6;
// A box whose sides are both shorter than this cannot be read.
constexpr double kSpeck = 0.0125;
// A shadow or an outline is a copy that is no further off than this.
constexpr double kCopyOffset = 0.012;

// Generous measures of text, in font sizes. A letter of several bytes counts as several.
constexpr double kLetterWidth = 0.62;
constexpr double kLineHeight = 1.4;
constexpr std::size_t kMostLines = 32;
constexpr double kNearlyFull = 0.08;

// Drops the last bits, so that a layout that was written and read again is judged alike.
Span Settled(const Span& span) {
  const auto settled = [](double edge) { return RoundHalfEven(edge * 1e10) / 1e10; };
  return {settled(span.low), settled(span.high)};
}

Extent ExtentOf(const Box& box) {
  return {Settled({box.left(), box.right()}), Settled({box.top(), box.bottom()})};
}

std::vector<double> LineWidths(const Element& element, double height_over_width) {
  if (element.text.empty() || element.font_size == 0) return {};
  std::vector<double> widths = {0};
  for (const char byte : element.text) {
    if (byte != '\n') {
      widths.back() += kLetterWidth * element.font_size * height_over_width;
    } else if (widths.size() < kMostLines) {
      widths.push_back(0);
    }
  }
  return widths;
}

}  // namespace

ElementKind KindOf(const Element& element) {
  std::string type = AsciiLower(element.type);
  type.erase(type.find_last_not_of("0123456789 _-.#") + 1);
  const auto ends_with = [&](std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](auto ending) { return type.ends_with(ending); });
  };
  using enum ElementKind;
  if (ends_with({"logo", "icon", "pictogram"})) return kSymbol;
  if (ends_with({"underlay", "button"})) return kPlate;
  if (ends_with({"image", "picture", "photo", "figure", "illustration", "video", "map"}))
    return kPicture;
  if (ends_with({"container", "panel", "card", "bar", "item", "input"})) return kContainer;
  if (ends_with({"shape", "background", "frame", "group"})) return kShape;
  const bool is_text = ends_with({"text", "title", "heading", "headline", "caption", "paragraph",
                                  "list", "table", "action", "cta", "website", "date"});
  if (is_text || element.has_text()) return kText;
  return ends_with({"label"}) ? kContainer : kShape;
}

WorkingLayout::WorkingLayout(const Layout& layout)
    : elements_(layout.elements),
      groups_(canvas()),
      reasons_(canvas()),
      pixel_(std::min(1 / std::min(layout.width, layout.height), kCoarsestPixel)) {
  for (int id = 0; id < canvas(); ++id) {
    const Element& own = elements_[id];
    kinds_.push_back(KindOf(own));
    line_widths_.push_back(LineWidths(own, layout.height / layout.width));
    types_.push_back(static_cast<int>(std::ranges::find(elements_, own.type, &Element::type) -
                                      elements_.begin()));
    extents_.push_back(ExtentOf(own.box));
    groups_[id][id] = true;
    if (own.locked) fixed_[id] = true;
    for (int other = 0; other < id && !own.group.empty(); ++other) {
      if (elements_[other].group == own.group) groups_[id][other] = groups_[other][id] = true;
    }
  }
  extents_.push_back(ExtentOf(kCanvas));
  Survey();
}

void WorkingLayout::Fix(const ElementSet& ids, bool are_evidence) {
  fixed_ |= ids;
  if (!are_evidence) ignored_ |= ids;
  Survey();
}

Box WorkingLayout::box(int id) const {
  Box box = elements_[id].box;
  const Extent given = ExtentOf(box);
  for (const int axis : {0, 1}) {
    const Span& now = span(id, axis);
    double& size = axis == 0 ? box.w : box.h;
    if (std::abs(now.centre() - given[axis].centre()) > 1e-9)
      (axis == 0 ? box.cx : box.cy) = now.centre();
    if (std::abs(now.size() - size) > 1e-9) size = now.size();
  }
  return box;
}

double WorkingLayout::least_shift() const {
  return is_rough_ ? kLeastRoughShift : std::max(kLeastExactShift, 2.2 * pixel_);
}

bool WorkingLayout::IsSpeck(int id) const {
  return std::max(span(id, 0).size(), span(id, 1).size()) < kSpeck;
}

Extent WorkingLayout::InkAt(int id, Extent place) const {
  if (line_widths_[id].empty()) return place;
  double lines = 0;
  double widest = 0;
  for (const double width : line_widths_[id]) {
    lines += 1 + std::floor(width / place[0].size());
    widest = std::max(widest, width);
  }
  place[0].high -= std::max(place[0].size() - widest, 0.0) / 2;
  // A single line may be in the middle of its frame, and a frame that is nearly full counts whole.
  const double spare =
      std::max(place[1].size() - lines * kLineHeight * elements_[id].font_size, 0.0);
  if (spare > kNearlyFull) place[1].high -= lines > 1 ? spare : spare / 2;
  return place;
}

bool WorkingLayout::AreTwins(int a, int b) const {
  constexpr double kLeastShare = 0.8;
  const auto [smaller, larger] = std::minmax({Area(extent(a)), Area(extent(b))});
  return HaveSameType(a, b) && smaller > kLeastShare * larger;
}

bool WorkingLayout::AreCopies(int a, int b) const {
  const auto is_near = [&](int axis) {
    const Span& first = span(a, axis);
    const Span& second = span(b, axis);
    return std::max(std::abs(first.low - second.low), std::abs(first.high - second.high)) <=
           std::min({kCopyOffset, first.size() / 3, second.size() / 3});
  };
  return HaveSameType(a, b) && is_near(0) && is_near(1) && elements_[a].text == elements_[b].text;
}

void WorkingLayout::Survey() {
  no_evidence_ = ignored_;
  int snapped = 0;
  int near_misses = 0;
  for (int a = 0; a < canvas(); ++a) {
    if (IsSpeck(a)) no_evidence_[a] = true;
    for (int b = 0; b < a && !no_evidence_[a]; ++b) no_evidence_[a] = AreCopies(a, b);
    for (int b = 0; b < a && !no_evidence_[a]; ++b) {
      if (no_evidence_[b]) continue;
      for (const int axis : {0, 1}) {
        for (const int side : {0, 2}) {
          const double edge = span(a, axis).At(side);
          const double offset = std::abs(edge - span(b, axis).At(side));
          // Edges that were clipped to the canvas agree however rough the layout is.
          if (offset <= kSnapped) {
            snapped += edge > kSnapped && edge < 1 - kSnapped;
          } else {
            near_misses += offset <= 2.1 * kExactPrecision;
          }
        }
      }
    }
  }
  is_rough_ = near_misses > kRoughShare * snapped;
  precision_ = is_rough_ ? kRoughPrecision : std::max(kExactPrecision, kPixelShare * pixel_);
  FindParents();
}

void WorkingLayout::FindParents() {
  const auto rank = [&](int id) { return std::pair(Area(extent(id)), -id); };
  parents_.assign(canvas(), canvas());
  families_ = groups_;
  for (int id = 0; id < canvas(); ++id) {
    for (int plate = 0; plate < canvas(); ++plate) {
      // A shadow goes with its original.
      if (AreCopies(id, plate) && IsShadow(id, plate)) families_[id][plate] = true;
      const double shared = SharedArea(extent(id), extent(plate));
      const bool may_hold = std::max(kind(plate), kind(id)) != ElementKind::kText &&
                            (kind(id) > ElementKind::kContainer || !AreTwins(id, plate));
      if (shared <= kNestedShare * rank(id).first || rank(plate) <= rank(id) || !may_hold) continue;
      if (parents_[id] == canvas() || rank(plate) < rank(parents_[id])) parents_[id] = plate;
    }
  }
  for (int id = 0; id < canvas(); ++id) {
    for (int plate = parents_[id]; plate != canvas(); plate = parents_[plate]) {
      // What is locked stays behind when its plate moves.
      if (!fixed_[id]) families_[plate] |= groups_[id];
    }
  }
  const std::vector<ElementSet> own = families_;
  for (int id = 0; id < canvas(); ++id) {
    ForEachIn(groups_[id], canvas(), [&](int member) { families_[id] |= own[member]; });
  }
}

void WorkingLayout::Shift(int lead, const ElementSet& moving, int axis, double by,
                          const Reason& reason) {
  ForEachIn(moving, canvas(), [&](int id) {
    extents_[id][axis] = Settled(span(id, axis).Shifted(by));
    reasons_[id][axis] = id == lead ? reason : Reason{RuleKind::kMargin, lead};
  });
}

void WorkingLayout::Resize(int id, int axis, const Span& to, const std::optional<Reason>& reason) {
  extents_[id][axis] = Settled(to);
  if (reason) reasons_[id][axis] = reason;
}

}  // namespace layoutenv::standard_v2
