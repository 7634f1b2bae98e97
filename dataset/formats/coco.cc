// COCO's images, categories and annotations. CGL's first version keeps a list of annotations for
// each image, and both of its versions name their categories in Chinese.

#include <algorithm>
#include <charconv>
#include <cmath>
#include <deque>
#include <map>
#include <unordered_map>

#include "common/core/text.h"
#include "dataset/formats/format.h"
#include "dataset/formats/loose_fields.h"
#include "dataset/formats/qualifiers.h"
#include "dataset/formats/text_file.h"

namespace layoutenv::formats {
namespace {

struct CglCategory {
  std::string_view name;
  std::string_view type;
};

// Words inside a text's box, which are no element of their own.
constexpr std::string_view kHighlight = "highlighted_text";
// In the order of their ids, from 1. The published metrics look for these types.
constexpr auto kCglCategories = std::to_array<CglCategory>({{"Logo", "logo"},
                                                            {"文字", "text"},
                                                            {"衬底", "underlay"},
                                                            {"符号元素", "embellishment"},
                                                            {"强调突出子部分文字", kHighlight}});

// The corners around an annotation's polygons. Their text may be most of the file, so it is only
// scanned for numbers.
std::optional<BoxNumbers> BoundsOfOutline(std::string_view polygons) {
  if (!polygons.starts_with('[')) return std::nullopt;
  BoxNumbers bounds = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
  std::size_t count = 0;
  const char* end = std::to_address(polygons.end());
  for (const char* at = std::to_address(polygons.begin()); at < end; ++at) {
    if (*at != '-' && (*at < '0' || *at > '9')) continue;
    double number = 0;
    at = std::from_chars(at, end, number).ptr;
    const std::size_t axis = count++ % 2;
    bounds[axis] = std::min(bounds[axis], number);
    bounds[axis + 2] = std::max(bounds[axis + 2], number);
  }
  return count < 6 ? std::nullopt : std::optional(bounds);
}

// What an annotation says of its own extent may show that `bbox` is wrong, or in another form.
Result<> CheckExtent(const std::vector<JsonDocument::Member>& members, const BoxNumbers& corners) {
  const auto [x1, y1, x2, y2] = corners;
  const double width = x2 - x1;
  const double height = y2 - y1;
  if (const auto outline = BoundsOfOutline(FindMember(members, "segmentation"))) {
    for (std::size_t k = 0; k < corners.size(); ++k) {
      if (std::abs((*outline)[k] - corners[k]) <= 2 + 0.05 * (k % 2 == 0 ? width : height))
        continue;
      return BadField("segmentation",
                      "reaches from {:g}, {:g} to {:g}, {:g}, but bbox, which is used, from {:g}, "
                      "{:g} to {:g}, {:g}",
                      (*outline)[0], (*outline)[1], (*outline)[2], (*outline)[3], x1, y1, x2, y2);
    }
    return {};
  }
  // The area is that of a mask, so it may be less than the box's.
  const std::string_view written = FindMember(members, "area");
  const double area = written.empty() ? 0 : ParseNumber(written).value_or(0);
  if (area <= 0 || width <= 0 || height <= 0) return {};
  if (area > 1.05 * (width + 1) * (height + 1)) {
    return BadField("area", "is {:g}, but bbox, which is used, holds only {:g}", area,
                    width * height);
  }
  if (area < 0.95 * width * height &&
      std::abs((width - x1) * (height - y1) - area) < 0.001 * area) {
    return BadField(
        "area", "is {:g}, as if bbox were two corners; it is read as left, top, width and height",
        area);
  }
  return {};
}

class CocoReader {
 public:
  using Members = std::vector<JsonDocument::Member>;

  CocoReader(JsonDocument& document, DraftConverter& converter)
      : document_(document), converter_(converter) {}

  Result<> Read(const Members& members) {
    const auto list = [&](std::string_view name) -> Result<std::vector<std::string_view>> {
      const std::string_view piece = FindMember(members, name);
      if (piece.empty()) return BadField(name, "missing, but required in a COCO file");
      return LE_TRY_IN(name, document_.Items(piece));
    };
    const std::vector<std::string_view> annotations = LE_TRY(list("annotations"));
    const std::vector<std::string_view> images = LE_TRY(list("images"));
    const bool is_nested = std::ranges::any_of(
        annotations, [](std::string_view piece) { return piece.starts_with('['); });
    if (is_nested && FindMember(members, "categories").empty()) {
      for (const CglCategory& category : kCglCategories) {
        types_.emplace(std::to_string(types_.size() + 1), std::string(category.name));
      }
    } else {
      AddCategories(LE_TRY(list("categories")));
    }
    const bool has_cgl_names = TranslateCglNames();
    if (is_nested || has_cgl_names) converter_.SetFormat("cgl");
    ReportFileQualifiers(document_, members, BoxForm::kLeftTopAndSize, converter_);

    for (const std::string_view image : images) AddImage(image);
    for (std::size_t i = 0; i < annotations.size(); ++i) {
      converter_.Progress(document_.ShareBefore(annotations[i]) * kParsingShare);
      AddAnnotations(annotations[i], i);
    }

    const auto count = static_cast<double>(drafts_.size());
    for (; !drafts_.empty(); drafts_.pop_front()) {
      converter_.Progress(1 - static_cast<double>(drafts_.size()) / count * (1 - kParsingShare));
      if (drafts_.front()) LE_TRY(converter_.Accept(*std::move(drafts_.front())));
    }
    return {};
  }

 private:
  static constexpr double kParsingShare = 0.8;
  static constexpr auto kUsedKeys = std::to_array<std::string_view>(
      {"bbox", "category_id", "file_name", "height", "id", "image_id", "name", "width"});

  // One required key of a piece, whose others may be broken.
  Result<std::string> ReadName(std::string_view piece, std::string_view key) {
    const Members members = LE_TRY(document_.Members(piece));
    return Required(LE_TRY(document_.ParseMembers(piece, members, {&key, 1})), key, AsName);
  }

  void AddCategories(const std::vector<std::string_view>& pieces) {
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      if (const Result<> added = AddCategory(pieces[i]); !added) {
        converter_.Report(Cause::kBadCategory, fmt::format("categories[{}]", i), added.error());
      }
    }
  }

  Result<> AddCategory(std::string_view piece) {
    const std::string id = LE_TRY(ReadName(piece, "id"));
    const auto [entry, is_new] = types_.try_emplace(id);
    std::optional<std::string>& type = entry->second;
    const std::string name = LE_TRY(ReadName(piece, "name"));
    if (is_new) type = name;
    if (type == name) return {};
    type.reset();
    return BadField("id", "{} is also the id of a category with another name", Quote(id));
  }

  // Says whether any name was one of CGL's Chinese ones.
  bool TranslateCglNames() {
    const auto is_used = [&](const CglCategory& category) {
      return std::ranges::any_of(types_,
                                 [&](const auto& type) { return type.second == category.name; });
    };
    if (std::ranges::none_of(std::span(kCglCategories).subspan(1), is_used)) return false;
    for (auto& [id, type] : types_) {
      for (const CglCategory& category : kCglCategories) {
        if (type == category.name) type = category.type;
      }
    }
    return true;
  }

  void AddImage(std::string_view piece) {
    const std::size_t index = drafts_.size();
    std::optional<Draft>& slot = drafts_.emplace_back();
    const Result<std::string> id = ReadName(piece, "id");
    if (!id) {
      converter_.Report(Cause::kBadField, fmt::format("images[{}]", index), id.error());
      return;
    }
    Draft draft;
    draft.record.place = "image " + Printable(*id, 60);
    draft.sample.id = SampleId{*id};
    if (const Result<> read = ReadImage(piece, draft); !read) draft.fault = read.error();

    const auto [entry, is_new] = by_id_.emplace(*id, index);
    if (is_new) {
      slot = std::move(draft);
      return;
    }
    Draft& earlier = *drafts_[entry->second];
    if (draft.picture == earlier.picture &&
        draft.sample.canvas_size == earlier.sample.canvas_size) {
      earlier.Warn(Cause::kRepeatedId, "",
                   BadField("id", "images[{}] lists this image again", index).value());
    } else if (!earlier.fault) {
      earlier.fault =
          BadField("id", "images[{}] has it too, so the annotations could be of either", index)
              .value();
    }
  }

  Result<> ReadImage(std::string_view piece, Draft& draft) {
    const Members members = LE_TRY(document_.Members(piece));
    const codec::Value image = LE_TRY(document_.ParseMembers(piece, members, kUsedKeys));
    draft.sample.canvas_size[0] = LE_TRY(Required(image, "width", AsNumber));
    draft.sample.canvas_size[1] = LE_TRY(Required(image, "height", AsNumber));
    draft.picture = LE_TRY(Optional(image, "file_name", AsPath)).value_or("");
    Qualifiers qualifiers(BoxForm::kLeftTopAndSize);
    qualifiers.Note(document_, members);
    draft.WarnOfUnused("", qualifiers.Unapplied(draft.sample.canvas_size));
    return {};
  }

  // `entry` is one annotation, or the list of those of the image with this index.
  void AddAnnotations(std::string_view entry, std::size_t index) {
    const std::string field = fmt::format("annotations[{}]", index);
    if (!entry.starts_with('[')) {
      AddAnnotation(entry, field, std::nullopt);
    } else if (const auto pieces = document_.Items(entry)) {
      for (std::size_t i = 0; i < pieces->size(); ++i) {
        AddAnnotation((*pieces)[i], fmt::format("{}[{}]", field, i), index);
      }
    } else {
      converter_.Report(Cause::kBadSyntax, field, pieces.error());
    }
  }

  // A bad annotation costs its layout, if it says which that is, and else only itself.
  void AddAnnotation(std::string_view piece, const std::string& field,
                     std::optional<std::size_t> image) {
    const Result<Members> members = document_.Members(piece);
    if (!members) {
      converter_.Report(Cause::kBadField, field, members.error());
      return;
    }
    const Result<codec::Value> value = document_.ParseMembers(piece, *members, kUsedKeys);
    std::string id;
    if (!image || !FindMember(*members, "image_id").empty()) {
      const Result<std::string> named =
          value ? Required(*value, "image_id", AsName) : ReadName(piece, "image_id");
      if (!named) {
        converter_.Report(Cause::kBadField, field, named.error());
        return;
      }
      id = *named;
      const auto found = by_id_.find(id);
      image = found == by_id_.end() ? drafts_.size() : found->second;
    }
    if (*image >= drafts_.size() || !drafts_[*image]) {
      converter_.Report(Cause::kStrayAnnotation, field,
                        BadField("image_id", "no image has the id {}", Quote(id)).value());
      return;
    }
    Draft& draft = *drafts_[*image];
    Result<> added = value ? AddElement(*value, *members, field, draft) : Failure(value.error());
    if (!added && !draft.fault) draft.fault = std::move(added.error()).Within(field);
  }

  Result<> AddElement(const codec::Value& annotation, const Members& members,
                      std::string_view field, Draft& draft) {
    const std::string category = LE_TRY(Required(annotation, "category_id", AsName));
    const auto entry = types_.find(category);
    if (entry == types_.end()) {
      return BadField("category_id", "no category has the id {}", Quote(category));
    }
    if (!entry->second) {
      return BadField("category_id", "the category {} has no name, or several", Quote(category));
    }
    const std::string& type = *entry->second;
    if (Spells(type, kHighlight)) {
      draft.Warn(Cause::kInvalidClass, field,
                 BadField("category_id", "marks highlighted words inside a text; dropped").value());
      return {};
    }
    const BoxNumbers numbers = LE_TRY(Required(annotation, "bbox", AsNumbers<4>));
    Qualifiers qualifiers(BoxForm::kLeftTopAndSize);
    qualifiers.Note(document_, members);
    const BoxNumbers corners = LE_TRY(qualifiers.Corners(numbers));
    const Units units = converter_.options().units;
    if (units != Units::kFractions && !qualifiers.is_rotated()) {
      const Result<> agrees = CheckExtent(members, corners);
      if (!agrees) draft.Warn(Cause::kUnusedGeometry, field, agrees.error());
    }
    qualifiers.AddElement({type, {}, corners}, field, units, draft);
    return {};
  }

  JsonDocument& document_;
  DraftConverter& converter_;
  // By id. Empty for a category without a name, or with several.
  std::map<std::string, std::optional<std::string>> types_;
  // One for each entry of `images`. Empty for one without an id of its own.
  std::deque<std::optional<Draft>> drafts_;
  std::unordered_map<std::string, std::size_t> by_id_;
};

Result<bool> IsCoco(InputFile& file) {
  const JsonFile* json = LE_TRY(file.Json());
  return json != nullptr && json->has_image_list;
}

Result<> ReadCoco(InputFile& file, DraftConverter& converter) {
  JsonFile& json = *LE_TRY(file.Json());
  return CocoReader(json.document, converter).Read(json.members);
}

}  // namespace

const FileFormat kCoco = {"coco", {".json"}, IsCoco, ReadCoco};

}  // namespace layoutenv::formats
