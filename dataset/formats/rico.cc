// RICO's semantic annotations: a tree of views, of which the labelled ones are the elements.

#include "dataset/formats/formats.h"
#include "dataset/formats/loose_fields.h"

namespace layoutenv::formats {
namespace {

class RicoWalk {
 public:
  RicoWalk(JsonDocument& document, bool top_level, Sample& sample)
      : document_(document), top_level_(top_level), sample_(sample) {}

  Result<> Visit(std::string_view node, int depth) {
    constexpr int kDeepest = 200;
    if (depth > kDeepest) return BadRequest("the tree is deeper than {} levels", kDeepest);
    const std::vector<JsonDocument::Member> members = LE_TRY(document_.Members(node));
    if (depth == 0) {
      const auto [left, top, right, bottom] = LE_TRY(Bounds(members));
      origin_ = {left, top};
      sample_.canvas_size = {right - left, bottom - top};
    } else if (std::string type = LE_TRY(Words(members, "component_label", AsName));
               !type.empty()) {
      const auto [left, top, right, bottom] = LE_TRY(Bounds(members));
      const auto [x, y] = origin_;
      SampleElement element{std::move(type), LE_TRY(Words(members, "text", AsText))};
      element.bbox = {left - x, top - y, right - x, bottom - y};
      sample_.elements.push_back(std::move(element));
      if (top_level_) return {};
    }
    const std::string_view list = FindMember(members, "children");
    if (list.empty()) return {};
    const std::vector<std::string_view> children = LE_TRY_IN("children", document_.Items(list));
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (children[i] == "null") continue;
      LE_TRY_IN(fmt::format("children[{}]", i), Visit(children[i], depth + 1));
    }
    return {};
  }

 private:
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
  bool top_level_;
  Sample& sample_;
  std::array<double, 2> origin_{};
};

}  // namespace

Result<> ReadRicoTree(JsonDocument& document, std::string_view root, bool top_level, Draft& draft) {
  return RicoWalk(document, top_level, draft.sample).Visit(root, 0);
}

}  // namespace layoutenv::formats
