#include "dataset/formats/pptx/deck.h"

#include <set>

#include "common/core/text.h"

namespace layoutenv::formats::pptx {
namespace {

constexpr std::size_t kMaxSlides = 5000;

// A <sldId> has two ids. The one with a prefix is that of its relationship.
std::string RelationshipId(Node slide) {
  for (const pugi::xml_attribute attribute : slide.attributes()) {
    if (std::string_view(attribute.name()).ends_with(":id")) return attribute.value();
  }
  return "";
}

Failure NotAPresentation() {
  return BadRequest(
      "the file is a ZIP archive, a workbook or a document, but not a PowerPoint presentation; "
      "unpack it, or save slides as .pptx and a table as CSV");
}

}  // namespace

Result<Deck> Deck::Open(std::string_view bytes) {
  Deck deck(LE_TRY(Package::Open(bytes)));
  LE_TRY(deck.ReadPresentation());
  return deck;
}

Result<> Deck::ReadPresentation() {
  const std::string name = LE_TRY(package_.RelationshipsOf("")).by_type["officeDocument"];
  if (name.empty()) return NotAPresentation();
  const Part part = LE_TRY(package_.Read(name));
  if (LocalName(part.root()) != "presentation") return NotAPresentation();

  slide_size_ = {9'144'000, 6'858'000};  // PowerPoint takes this if the file states none.
  if (const Node size = Child(part.root(), "sldSz")) {
    slide_size_ = {LE_TRY(ReadLength(size, "cx")), LE_TRY(ReadLength(size, "cy"))};
  }
  plain_style_ = Style().WithListStyle(Child(part.root(), "defaultTextStyle"));

  Relationships related = LE_TRY(package_.RelationshipsOf(name));
  std::set<std::string> seen;
  for (const Node slide : Child(part.root(), "sldIdLst")) {
    if (LocalName(slide) != "sldId") continue;
    if (slide_parts_.size() == kMaxSlides) {
      return Fail(ErrorCode::kTooLarge, "the deck has more than the limit of {} slides; split it",
                  kMaxSlides);
    }
    const std::string& target = slide_parts_.emplace_back(related.by_id[RelationshipId(slide)]);
    // Moving a shape on one would move it on the other.
    if (!target.empty() && !seen.insert(AsciiLower(target)).second) {
      return BadRequest("the deck is damaged: two slides are the same part, {}", Quote(target));
    }
  }
  if (slide_parts_.empty()) return BadRequest("the deck has no slides");
  return {};
}

Result<std::vector<SampleElement>> Deck::BackgroundFrom(const Template& base, Node root) {
  if (!root.attribute("showMasterSp").as_bool(true)) return std::vector<SampleElement>();
  for (const SampleElement& element : base.background) {
    LE_TRY(package_.Count(sizeof element + (element.text ? element.text->size() : 0)));
  }
  return base.background;
}

Result<const Deck::Template*> Deck::Master(const std::string& name) {
  if (const auto known = masters_.find(name); known != masters_.end()) return &known->second;
  const Part part = LE_TRY(package_.Read(name, "sldMaster"));
  Template master{InheritedStyles::OfMaster(part.root(), plain_style_)};
  ShapeTree tree = LE_TRY_ABOUT("its master", ReadShapeTree(part.root(), master.styles));
  for (Shape& shape : tree.shapes) master.background.push_back(std::move(shape.element));
  // Of several with one role, the first counts.
  for (std::size_t i = tree.placeholders.size(); i-- > 0;) {
    master.styles.by_role[RoleOf(tree.placeholders[i].first)] = tree.placeholders[i].second;
  }
  return &masters_.emplace(name, std::move(master)).first->second;
}

Result<const Deck::Template*> Deck::SlideLayout(const std::string& name) {
  const auto known = slide_layouts_.find(name);
  if (known != slide_layouts_.end()) return &known->second;
  const Part part = LE_TRY(package_.Read(name, "sldLayout"));
  const Template& master =
      *LE_TRY(Master(LE_TRY(package_.RelationshipsOf(name)).by_type["slideMaster"]));
  Template layout{master.styles, LE_TRY(BackgroundFrom(master, part.root()))};
  ShapeTree tree = LE_TRY_ABOUT("its slide layout", ReadShapeTree(part.root(), master.styles));
  for (Shape& shape : tree.shapes) layout.background.push_back(std::move(shape.element));
  for (const auto& [placeholder, style] : tree.placeholders) {
    layout.styles.AddByIndex(placeholder, style);
    // There may be many bodies, but one of each other role, which a slide may give any index.
    if (RoleOf(placeholder) != Role::kBody) layout.styles.by_role[RoleOf(placeholder)] = style;
  }
  return &slide_layouts_.emplace(name, std::move(layout)).first->second;
}

Result<Slide> Deck::ReadSlide(std::size_t index) {
  const std::string& name = slide_parts_[index];
  Slide slide{LE_TRY(package_.Read(name, "sld"))};
  const Template& layout =
      *LE_TRY(SlideLayout(LE_TRY(package_.RelationshipsOf(name)).by_type["slideLayout"]));
  slide.background = LE_TRY(BackgroundFrom(layout, slide.part.root()));
  slide.shapes = LE_TRY(ReadShapeTree(slide.part.root(), layout.styles)).shapes;
  return slide;
}

}  // namespace layoutenv::formats::pptx
