#include "dataset/formats/qualifiers.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <numbers>

#include "common/core/text.h"
#include "dataset/formats/text_file.h"

namespace layoutenv::formats {
namespace {

bool SpellsAny(std::string_view written, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [&](std::string_view name) { return Spells(written, name); });
}

// The numbers and the names that end in _abs are Detectron2's.
std::optional<BoxForm> ParseBoxForm(std::string_view name) {
  if (SpellsAny(name, {"xyxy", "ltrb", "x1y1x2y2", "xyxy_abs", "0"})) return BoxForm::kCorners;
  if (SpellsAny(name, {"xywh", "ltwh", "coco", "xywh_abs", "1"})) return BoxForm::kLeftTopAndSize;
  if (SpellsAny(name, {"cxcywh", "center_xywh"})) return BoxForm::kCentreAndSize;
  return std::nullopt;
}

// Such as "angle_rad", "isRotated" or "text_angle", but not "rectangle".
bool MentionsRotation(std::string_view text) {
  const std::string lower = AsciiLower(text);
  for (const std::string_view word : {"rotat", "_angle", "\"angle"}) {
    if (lower.find(word) != std::string::npos) return true;
  }
  return lower.starts_with("angle");
}

// Rounded, so that a quarter turn is exact, and the C library's last bits do not reach a start.
double RoundedSine(double degrees) {
  return std::round(std::abs(std::sin(degrees * std::numbers::pi / 180)) * 1e9) / 1e9;
}

// `aspect` is the length of a unit along x over that of a unit along y.
BoxNumbers UprightBoxAround(const BoxNumbers& corners, double degrees, double aspect) {
  const auto [x1, y1, x2, y2] = corners;
  const Box box = Box::FromCorners(x1, y1, x2, y2);
  const double sine = RoundedSine(std::fmod(degrees, 180));
  const double cosine = RoundedSine(90 - std::fmod(degrees, 180));
  const Box around{box.cx, box.cy, box.w * cosine + box.h * sine / aspect,
                   box.h * cosine + box.w * sine * aspect};
  return {around.left(), around.top(), around.right(), around.bottom()};
}

Error NotApplied(std::string_view key, std::string_view value) {
  return BadField(Printable(key, 60), "is {}, which is not applied; check the boxes", Quote(value))
      .value();
}

}  // namespace

void Qualifiers::Note(std::string_view key, std::string_view value) {
  if (SpellsAny(value, {"", "null", "nil", "nan", "none"})) return;
  const auto is = [&](double number) { return ParseNumber(value) == number; };
  const auto is_off = [&] { return SpellsAny(value, {"false", "no"}) || is(0); };
  const auto noted = [&](double number = 0) {
    return Key{std::string(key), std::string(value), number};
  };
  const auto note_size = [&](std::size_t axis) {
    if (const Result<double> size = ParseNumber(value)) sizes_[axis].push_back(noted(*size));
  };

  bool is_other = false;
  bool hides = false;
  if (SpellsAny(key, {"rotation", "rotate", "angle", "rotation_angle", "rotation_deg",
                      "rotation_degrees", "angle_deg", "angle_degrees"})) {
    const Result<double> degrees = ParseNumber(value);
    if (degrees && std::fmod(*degrees, 180) != 0) rotation_ = noted(*degrees);
    is_other = !degrees && !is_off();
  } else if (SpellsAny(key, {"bbox_mode", "bbox_format", "box_mode", "box_format"})) {
    if (ParseBoxForm(value) != usual_) form_ = noted();
  } else if (SpellsAny(key, {"iscrowd", "ignore", "hidden"})) {
    hides = SpellsAny(value, {"true", "yes"}) || is(1);
  } else if (SpellsAny(key, {"visible", "visible_to_user"})) {
    hides = is_off();
  } else if (Spells(key, "visibility")) {
    hides = SpellsAny(value, {"gone", "invisible", "hidden"});
  } else if (SpellsAny(key, {"width", "image_width", "canvas_width"})) {
    note_size(0);
  } else if (SpellsAny(key, {"height", "image_height", "canvas_height"})) {
    note_size(1);
  } else if (SpellsAny(key, {"scale", "scale_x", "scale_y"})) {
    is_other = !is(1);
  } else if (SpellsAny(key, {"unit", "units"})) {
    // Pixels and fractions are told apart by their size.
    is_other = !SpellsAny(value, {"px", "pixel", "pixels", "fractions", "normalized"});
  } else if (Spells(key, "origin")) {
    is_other = SpellsAny(value, {"bottom_left", "center", "centre"});
  } else if (Spells(key, "orientation")) {
    // In Exif 1 is upright, and a word such as "portrait" turns nothing.
    is_other = ParseNumber(value).has_value() && !is(0) && !is(1);
  } else if (MentionsRotation(key) ||
             SpellsAny(key,
                       {"theta", "transform", "matrix", "skew", "skew_x", "skew_y", "translation_x",
                        "translation_y", "offset_x", "offset_y", "obb", "rbox"})) {
    // Such a rotation may be in radians, or about another point.
    is_other = !is_off();
  }
  if (hides) hiding_ = noted();
  if (is_other) others_.push_back(noted());
}

void Qualifiers::Note(const codec::Value& map) {
  for (const auto& [key, value] : codec::Entries(map)) {
    if (Spells(codec::Text(key), "attributes")) {
      Note(value);
    } else {
      Note(codec::Text(key),
           codec::IsText(value) ? std::string(codec::Text(value)) : codec::Describe(value));
    }
  }
}

void Qualifiers::Note(JsonDocument& document, const std::vector<JsonDocument::Member>& members) {
  const auto note_each = [&](const std::vector<JsonDocument::Member>& some) {
    for (const auto& [key, value] : some) {
      Note(key, value.starts_with('"') ? value.substr(1, value.size() - 2) : value);
    }
  };
  note_each(members);
  const std::string_view attributes = FindMember(members, "attributes");
  if (!attributes.starts_with('{') && !MentionsRotation(attributes)) return;
  if (const auto inner = document.Members(attributes)) {
    note_each(*inner);
  } else {
    others_.push_back({"attributes", std::string(attributes)});
  }
}

void Qualifiers::InheritHiding(const Qualifiers& outer) {
  if (!hiding_) hiding_ = outer.hiding_;
}

Result<BoxNumbers> Qualifiers::Corners(const BoxNumbers& numbers) const {
  const std::optional<BoxForm> form = form_ ? ParseBoxForm(form_->value) : usual_;
  if (!form) {
    return BadField(Printable(form_->name, 60), "{} is not one of xyxy, xywh, cxcywh",
                    Quote(form_->value));
  }
  const auto [x, y, width, height] = numbers;
  if (form == BoxForm::kCorners) return numbers;
  if (form == BoxForm::kLeftTopAndSize) return BoxNumbers{x, y, x + width, y + height};
  return BoxNumbers{x - width / 2, y - height / 2, x + width / 2, y + height / 2};
}

void Qualifiers::AddElement(SampleElement element, std::string_view field, Units units,
                            Draft& draft) const {
  if (hiding_) {
    draft.Warn(
        Cause::kIgnoredBox, field,
        BadField(Printable(hiding_->name, 60), "is {}; dropped", Quote(hiding_->value)).value());
    return;
  }
  const std::array<double, 2> canvas = draft.sample.canvas_size;
  for (const Key& key : UnusedKeys(canvas, element.bbox)) {
    draft.Warn(Cause::kUnusedGeometry, field, NotApplied(key.name, key.value));
  }
  // Turning must not give an area to a box that has none.
  const auto [x1, y1, x2, y2] = element.bbox;
  if (rotation_ && x2 > x1 && y2 > y1) {
    element.bbox = UprightBoxAround(element.bbox, rotation_->number,
                                    units == Units::kFractions ? canvas[0] / canvas[1] : 1);
    draft.Warn(
        Cause::kRotatedBox, field,
        BadField(Printable(rotation_->name, 60),
                 "turned by {:g} degrees about its centre; the upright box around it is used",
                 rotation_->number)
            .value());
  }
  draft.sample.elements.push_back(std::move(element));
}

std::vector<Error> Qualifiers::Unapplied(const std::array<double, 2>& canvas,
                                         const BoxNumbers& corners) const {
  std::vector<Error> errors;
  for (const std::optional<Key>* key : {&form_, &rotation_, &hiding_}) {
    if (*key) errors.push_back(NotApplied((*key)->name, (*key)->value));
  }
  for (const Key& key : UnusedKeys(canvas, corners))
    errors.push_back(NotApplied(key.name, key.value));
  return errors;
}

std::vector<Qualifiers::Key> Qualifiers::UnusedKeys(const std::array<double, 2>& canvas,
                                                    const BoxNumbers& corners) const {
  std::vector<Key> unused = others_;
  for (std::size_t axis = 0; axis < 2 && canvas[axis] > 0; ++axis) {
    const double side = corners[axis + 2] - corners[axis];
    for (const Key& size : sizes_[axis]) {
      // A size may be rounded to whole pixels, or to a few decimals of the canvas.
      const auto agrees = [&](double ours) {
        return std::abs(size.number - ours) <= (ours > 2 ? 1 : 0.005);
      };
      if (!agrees(canvas[axis]) && !agrees(side) && !agrees(side * canvas[axis]))
        unused.push_back(size);
    }
  }
  return unused;
}

void ReportFileQualifiers(JsonDocument& document, const std::vector<JsonDocument::Member>& members,
                          BoxForm usual, DraftConverter& converter) {
  Qualifiers qualifiers(usual);
  qualifiers.Note(document, members);
  for (Error& error : qualifiers.Unapplied())
    converter.Report(Cause::kUnusedGeometry, "", std::move(error));
}

}  // namespace layoutenv::formats
