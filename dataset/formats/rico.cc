// RICO's semantic annotations: a tree of views, of which the labelled ones are the elements.

#include "common/core/text.h"
#include "dataset/formats/format.h"
#include "dataset/formats/loose_fields.h"
#include "dataset/formats/qualifiers.h"

namespace layoutenv::formats {
namespace {

class RicoWalk {
 public:
  RicoWalk(JsonDocument& document, const ReadOptions& options, Draft& draft)
      : document_(document), options_(options), draft_(draft) {}

  // `outer` has the qualifiers of the node's parent.
  Result<> Visit(std::string_view node, int depth, const Qualifiers& outer) {
    constexpr int kDeepest = 200;
    if (depth > kDeepest) return BadRequest("the tree is deeper than {} levels", kDeepest);
    const std::vector<JsonDocument::Member> members = LE_TRY(document_.Members(node));
    Qualifiers qualifiers(BoxForm::kCorners);
    qualifiers.Note(document_, members);
    qualifiers.InheritHiding(outer);
    if (depth == 0) {
      const auto [left, top, right, bottom] = LE_TRY(Bounds(members));
      origin_ = {left, top};
      draft_.sample.canvas_size = {right - left, bottom - top};
      draft_.WarnOfUnused("", qualifiers.Unapplied(draft_.sample.canvas_size));
      // The root is the canvas, whatever it says of itself.
      qualifiers = outer;
    } else if (std::string type = LE_TRY(Words(members, "component_label", AsName));
               !type.empty()) {
      const BoxNumbers bounds = LE_TRY(Bounds(members));
      const auto [left, top, right, bottom] = LE_TRY(qualifiers.Corners(bounds));
      const auto [x, y] = origin_;
      SampleElement element{std::move(type), LE_TRY(Words(members, "text", AsText))};
      element.bbox = {left - x, top - y, right - x, bottom - y};
      qualifiers.AddElement(std::move(element), Field(), options_.units, draft_);
      if (options_.top_level) return {};
    } else if (!qualifiers.is_hidden()) {
      draft_.WarnOfUnused(Field(), qualifiers.Unapplied());
    }
    const std::string_view list = FindMember(members, "children");
    if (list.empty()) return {};
    const std::vector<std::string_view> children = LE_TRY_IN("children", document_.Items(list));
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (children[i] == "null") continue;
      path_.push_back(fmt::format("children[{}]", i));
      LE_TRY_IN(path_[depth], Visit(children[i], depth + 1, qualifiers));
      path_.pop_back();
    }
    return {};
  }

 private:
  std::string Field() const { return Join(path_, "."); }

  Result<std::array<double, 4>> Bounds(const std::vector<JsonDocument::Member>& members) {
    const std::string_view piece = FindMember(members, "bounds");
    if (piece.empty()) return BadField("bounds", "missing, but required");
    return LE_TRY_IN("bounds", document_.Parse(piece).and_then(AsNumbers<4>));
  }

  // Empty where the key is absent.
  Result<std::string> Words(const std::vector<JsonDocument::Member>& members, std::string_view name,
                            ValueReader<std::string> read) {
    const std::string_view piece = FindMember(members, name);
    if (piece.empty()) return "";
    return LE_TRY_IN(name, document_.Parse(piece).and_then(read));
  }

  JsonDocument& document_;
  const ReadOptions& options_;
  Draft& draft_;
  std::vector<std::string> path_;  // From the root to the node that is being visited.
  std::array<double, 2> origin_{};
};

// The first record that shows its format decides, as any record may be a bad one.
Result<bool> HasRicoTrees(InputFile& file) {
  JsonFile* json = LE_TRY(file.Json());
  if (json == nullptr) return false;
  for (const std::string_view record : json->records) {
    const auto members = json->document.Members(record);
    if (!members) continue;
    if (HasMember(*members, "elements") || HasMember(*members, "sample")) return false;
    if (HasMember(*members, "bounds") && !HasMember(*members, "canvas_size")) return true;
  }
  return false;
}

Result<> ReadRico(InputFile& file, DraftConverter& converter) {
  JsonFile& json = *LE_TRY(file.Json());
  return json.ReadRecords(converter, [&](std::string_view root, Draft& draft) {
    // RICO names a screen by its file.
    const std::string stem = Printable(converter.source().path.stem().string());
    if (json.records.size() == 1) draft.sample.id = SampleId{stem};
    return RicoWalk(json.document, converter.options(), draft)
        .Visit(root, 0, Qualifiers(BoxForm::kCorners));
  });
}

}  // namespace

const FileFormat kRico = {"rico", {".json"}, HasRicoTrees, ReadRico};

}  // namespace layoutenv::formats
