// COCO's images, categories and annotations. CGL keeps a list of annotations for each image.

#include <deque>
#include <map>
#include <unordered_map>

#include "common/core/text.h"
#include "dataset/formats/formats.h"
#include "dataset/formats/loose_fields.h"

namespace layoutenv::formats {
namespace {

class CocoReader {
 public:
  CocoReader(JsonDocument& document, Intake& intake) : document_(document), intake_(intake) {}

  Result<> Read(const std::vector<JsonDocument::Member>& members) {
    const auto list = [&](std::string_view name) -> Result<std::vector<std::string_view>> {
      const std::string_view piece = FindMember(members, name);
      if (piece.empty()) return BadField(name, "missing, but required in a COCO file");
      return LE_TRY_IN(name, document_.Items(piece));
    };
    const std::vector<std::string_view> annotations = LE_TRY(list("annotations"));
    const bool is_cgl = !annotations.empty() && annotations.front().starts_with('[');
    intake_.SetFormat(is_cgl ? FileFormat::kCgl : FileFormat::kCoco);

    if (!is_cgl || !FindMember(members, "categories").empty()) {
      LE_TRY(ForEach("categories", LE_TRY(list("categories")), &CocoReader::AddCategory));
    }
    if (is_cgl) {
      // Its own names are Chinese, and the published metrics look for these.
      types_["1"] = "logo";
      types_["2"] = "text";
      types_["3"] = "underlay";
      types_["4"] = "embellishment";
    }
    LE_TRY(ForEach("images", LE_TRY(list("images")), &CocoReader::AddImage));
    LE_TRY(ForEach("annotations", annotations, &CocoReader::AddAnnotations));

    const auto count = static_cast<double>(drafts_.size());
    for (; !drafts_.empty(); drafts_.pop_front()) {
      intake_.Progress(1 - static_cast<double>(drafts_.size()) / count * (1 - kParsingShare));
      LE_TRY(intake_.Accept(std::move(drafts_.front())));
    }
    return {};
  }

 private:
  static constexpr double kParsingShare = 0.8;
  static constexpr auto kUsedKeys = std::to_array<std::string_view>(
      {"bbox", "category_id", "file_name", "height", "id", "image_id", "name", "width"});

  Result<> ForEach(std::string_view name, const std::vector<std::string_view>& pieces,
                   Result<> (CocoReader::*add)(const codec::Value&)) {
    for (index_ = 0; index_ < pieces.size(); ++index_) {
      if (name == "annotations") {
        intake_.Progress(document_.ShareBefore(pieces[index_]) * kParsingShare);
      }
      const codec::Value value = LE_TRY(document_.ParseMembers(pieces[index_], kUsedKeys));
      LE_TRY_IN(fmt::format("{}[{}]", name, index_), (this->*add)(value));
    }
    return {};
  }

  Result<> AddCategory(const codec::Value& category) {
    const std::string id = LE_TRY(Required(category, "id", AsName));
    types_[id] = LE_TRY(Required(category, "name", AsName));
    return {};
  }

  Result<> AddImage(const codec::Value& image) {
    const std::string id = LE_TRY(Required(image, "id", AsName));
    if (!by_id_.emplace(id, drafts_.size()).second) {
      return BadField("id", "{} is also the id of an earlier image", Quote(id));
    }
    Draft& draft = drafts_.emplace_back();
    draft.record.place = "image " + Printable(id, 60);
    draft.sample.id = SampleId{id};
    if (const Result<> read = ReadImage(image, draft); !read) draft.fault = read.error();
    return {};
  }

  static Result<> ReadImage(const codec::Value& image, Draft& draft) {
    draft.sample.canvas_size[0] = LE_TRY(Required(image, "width", AsNumber));
    draft.sample.canvas_size[1] = LE_TRY(Required(image, "height", AsNumber));
    draft.picture = LE_TRY(Optional(image, "file_name", AsPath)).value_or("");
    return {};
  }

  Result<> AddAnnotations(const codec::Value& entry) {
    if (!codec::IsArray(entry)) return AddAnnotation(entry, "");
    std::size_t inner = 0;
    for (const codec::Value& annotation : codec::Items(entry)) {
      const std::string subscript = fmt::format("[{}]", inner++);
      LE_TRY_IN(subscript, AddAnnotation(annotation, subscript));
    }
    return {};
  }

  // `subscript` is the annotation's place in its image's list, if it is in one.
  Result<> AddAnnotation(const codec::Value& annotation, std::string_view subscript) {
    const auto field = [&] { return fmt::format("annotations[{}]{}", index_, subscript); };
    std::size_t image = index_;
    const std::optional<std::string> id = LE_TRY(Optional(annotation, "image_id", AsName));
    if (id || subscript.empty()) {
      const auto found = by_id_.find(LE_TRY(Required(annotation, "image_id", AsName)));
      image = found == by_id_.end() ? drafts_.size() : found->second;
    }
    if (image >= drafts_.size()) {
      intake_.Report(
          Cause::kStrayAnnotation, field(),
          BadField("image_id", "no image has the id {}", Quote(id.value_or(""))).value());
      return {};
    }
    Draft& draft = drafts_[image];
    if (Result<SampleElement> element = ReadElement(annotation)) {
      draft.sample.elements.push_back(*std::move(element));
    } else if (!draft.fault) {
      draft.fault = std::move(element.error()).Within(field());
    }
    return {};
  }

  Result<SampleElement> ReadElement(const codec::Value& annotation) const {
    const std::string category = LE_TRY(Required(annotation, "category_id", AsName));
    const auto type = types_.find(category);
    if (type == types_.end()) {
      return BadField("category_id", "no category has the id {}", Quote(category));
    }
    const auto [left, top, width, height] = LE_TRY(Required(annotation, "bbox", AsNumbers<4>));
    return SampleElement{type->second, {}, {left, top, left + width, top + height}};
  }

  JsonDocument& document_;
  Intake& intake_;
  std::map<std::string, std::string> types_;
  std::deque<Draft> drafts_;
  std::unordered_map<std::string, std::size_t> by_id_;
  std::size_t index_ = 0;  // In the list that is being read.
};

}  // namespace

Result<> ReadCoco(JsonDocument& document, const std::vector<JsonDocument::Member>& members,
                  Intake& intake) {
  return CocoReader(document, intake).Read(members);
}

}  // namespace layoutenv::formats
