#include "dataset/formats/pptx/writer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "dataset/formats/pptx/deck.h"
#include "dataset/formats/pptx/shape_text.h"

namespace layoutenv::formats::pptx {
namespace {

// Lengths are stored as whole numbers, so a smaller change is a rounding error.
bool IsNegligible(double emu) { return std::abs(emu) < 0.5; }
bool IsNegligible(Vector emu) { return IsNegligible(emu.x) && IsNegligible(emu.y); }

// What is to become of a shape, in EMU on the slide.
struct Change {
  const Shape* shape = nullptr;
  Vector move;    // Of its centre.
  Vector growth;  // Of its upright box.
};

void SetNumber(Node node, const char* name, double number) {
  pugi::xml_attribute attribute = node.attribute(name);
  (attribute ? attribute : node.append_attribute(name)).set_value(std::llround(number));
}

// Inserts an element of DrawingML after `previous`, or first if that is null.
Node InsertDrawingElement(Node parent, const char* name, Node previous = {}) {
  Node added = previous ? parent.insert_child_after(name, previous) : parent.prepend_child(name);
  const Node root = Child(parent.root(), "sld");
  const bool is_strict = root.find_attribute([](pugi::xml_attribute attribute) {
    return std::string_view(attribute.value()) == "http://purl.oclc.org/ooxml/presentationml/main";
  });
  const char* drawing = is_strict ? "http://purl.oclc.org/ooxml/drawingml/main"
                                  : "http://schemas.openxmlformats.org/drawingml/2006/main";
  if (Attribute(root, "xmlns:a") != drawing) added.append_attribute("xmlns:a") = drawing;
  return added;
}

// Gives the shape this offset and size. A shape that has inherited its frame gets all of it.
Result<> WriteFrame(Node shape, const Frame& frame) {
  Node transform = TransformOf(shape);
  if (!transform) {
    const Node properties = Child(shape, "spPr");
    if (!properties) return BadRequest("a shape has no <spPr> to hold its new place");
    transform = InsertDrawingElement(properties, "a:xfrm");
    if (frame.rotation != 0) SetNumber(transform, "rot", frame.rotation);
    if (frame.flip_x) SetNumber(transform, "flipH", 1);
    if (frame.flip_y) SetNumber(transform, "flipV", 1);
  }
  Node offset = Child(transform, "off");
  if (!offset) offset = InsertDrawingElement(transform, "a:off");
  Node size = Child(transform, "ext");
  if (!size) size = InsertDrawingElement(transform, "a:ext", offset);
  SetNumber(offset, "x", frame.offset.x);
  SetNumber(offset, "y", frame.offset.y);
  SetNumber(size, "cx", frame.size.x);
  SetNumber(size, "cy", frame.size.y);
  return {};
}

// A group can be moved by its own offset only if it also states that of its members' coordinates.
bool HasOwnCoordinates(Node group) {
  const Node transform = TransformOf(group);
  return Child(transform, "off") && Child(transform, "chOff");
}

// Moves a shape, a group, or every version in an <AlternateContent>. `inherited` is the frame of a
// shape that states none.
Result<> Shift(Node outermost, Vector move, const Frame& inherited) {
  for (std::vector<Node> waiting = {outermost}; !waiting.empty();) {
    const Node node = waiting.back();
    waiting.pop_back();
    const std::string_view name = LocalName(node);
    if (name == "AlternateContent" || name == "Choice" || name == "Fallback" ||
        (name == "grpSp" && !HasOwnCoordinates(node))) {
      for (const Node child : node) waiting.push_back(child);
    } else if (AnyChild(node, {"spPr", "grpSpPr", "xfrm"})) {
      Frame frame = LE_TRY(ReadFrame(node, inherited)).value();
      frame.offset = {frame.offset.x + move.x, frame.offset.y + move.y};
      LE_TRY(WriteFrame(node, frame));
    }
  }
  return {};
}

// Stretches the columns or the rows of a table, since it is drawn by those and not by its frame.
Result<> StretchTracks(Node parent, std::string_view name, const char* length, double scale) {
  if (scale == 1) return {};
  double edge = 0;
  for (const Node track : parent) {
    if (LocalName(track) != name) continue;
    const double start = std::round(edge);
    edge += LE_TRY(ReadLength(track, length)) * scale;
    SetNumber(track, length, std::round(edge) - start);
  }
  return {};
}

Result<> MoveAndResize(const Change& change) {
  const Shape& shape = *change.shape;
  const Box bounds = shape.on_slide.Bounds();
  const auto scale_by = [](double growth, double side) {
    return growth == 0 ? 1 : 1 + growth / side;
  };
  Vector scale = {scale_by(change.growth.x, bounds.w), scale_by(change.growth.y, bounds.h)};
  if (shape.on_slide.IsSideways()) std::swap(scale.x, scale.y);

  const Vector move = InsideGroups(change.move, shape.groups);
  const auto [x, y] = shape.frame.Centre();
  Frame frame = shape.frame;
  frame.size = {frame.size.x * scale.x, frame.size.y * scale.y};
  frame.offset = {x + move.x - frame.size.x / 2, y + move.y - frame.size.y / 2};
  const Node table = TableOf(shape.node);
  LE_TRY(StretchTracks(Child(table, "tblGrid"), "gridCol", "w", scale.x));
  LE_TRY(StretchTracks(table, "tr", "h", scale.y));
  return WriteFrame(shape.node, frame);
}

// Applies the changes to the shapes under one child of the tree. Returns whether there were any.
Result<bool> ApplyChanges(std::span<const Change> changes) {
  const Change& first = changes.front();
  const bool moves_as_one = std::ranges::all_of(changes, [&](const Change& change) {
    return IsNegligible(change.growth) &&
           IsNegligible(Vector{change.move.x - first.move.x, change.move.y - first.move.y});
  });
  if (moves_as_one && IsNegligible(first.move)) return false;
  if (moves_as_one && HasOwnCoordinates(first.shape->top)) {
    LE_TRY(Shift(first.shape->top, first.move, {}));
    return true;
  }
  Node previous;
  for (const Change& change : changes) {
    const Shape& shape = *change.shape;
    // The shapes of an <AlternateContent> share it as their node.
    if (std::exchange(previous, shape.node) == shape.node) continue;
    if (!IsNegligible(change.growth)) {
      LE_TRY(MoveAndResize(change));
    } else if (!IsNegligible(change.move)) {
      LE_TRY(Shift(shape.node, InsideGroups(change.move, shape.groups), shape.frame));
    }
  }
  return true;
}

Change ChangeOf(const Shape& shape, const Box& before, const Box& after, Vector slide_size) {
  const Box bounds = shape.on_slide.Bounds();
  const bool keeps_size = shape.on_slide.IsOblique() || LocalName(shape.node) == "AlternateContent";
  const auto growth = [&](double emu, double side) {
    return keeps_size || side < kHairline || IsNegligible(emu) ? 0 : emu;
  };
  return {&shape,
          {(after.cx - before.cx) * slide_size.x, (after.cy - before.cy) * slide_size.y},
          {growth((after.w - before.w) * slide_size.x, bounds.w),
           growth((after.h - before.h) * slide_size.y, bounds.h)}};
}

Failure DeckHasChanged() { return BadRequest("the deck has changed since it was read"); }

// Pairs elements with shapes by their boxes, since a shape far off the slide has become no element.
Result<std::vector<Change>> ChangesOf(const Slide& slide, const SlideEdit& edit, Vector size) {
  std::size_t next = 0;
  const auto is_next = [&](const SampleElement& element) {
    if (next == edit.before.size()) return false;
    const Box& box = edit.before[next];
    const std::array corners = {box.left() * size.x, box.top() * size.y, box.right() * size.x,
                                box.bottom() * size.y};
    return std::ranges::equal(corners, element.bbox, [](double emu, double pixels) {
      return IsNegligible(emu - pixels * kEmuPerPixel);
    });
  };
  for (const SampleElement& element : slide.background) {
    if (is_next(element)) ++next;
  }
  std::vector<Change> changes;
  for (const Shape& shape : slide.shapes) {
    if (!is_next(shape.element)) continue;
    changes.push_back(ChangeOf(shape, edit.before[next], edit.after[next], size));
    ++next;
  }
  if (next != edit.before.size()) return DeckHasChanged();
  return changes;
}

// Adds the slide's part to `changed` if the edit changes it.
Result<> EditSlide(Deck& deck, const SlideEdit& edit, ZipEntries& changed) {
  LE_CHECK(edit.before.size() == edit.after.size());
  std::size_t index = 0;
  while (index < deck.slide_count() && PlaceOfSlide(index) != edit.place) ++index;
  if (index == deck.slide_count()) return DeckHasChanged();
  const Slide slide = LE_TRY(deck.ReadSlide(index));
  const std::vector<Change> changes = LE_TRY(ChangesOf(slide, edit, deck.slide_size()));
  bool is_changed = false;
  for (auto first = changes.begin(); first != changes.end();) {
    const auto last = std::find_if(first, changes.end(), [&](const Change& change) {
      return change.shape->top != first->shape->top;
    });
    is_changed |= LE_TRY(ApplyChanges({first, last}));
    first = last;
  }
  if (is_changed) changed[slide.part.name] = slide.part.Text();
  return {};
}

}  // namespace

Result<std::string> EditDeck(std::string_view bytes, std::span<const SlideEdit> edits) {
  Deck deck = LE_TRY(Deck::Open(bytes));
  ZipEntries changed;
  for (const SlideEdit& edit : edits) LE_TRY_ABOUT(edit.place, EditSlide(deck, edit, changed));
  return WithEntries(bytes, changed);
}

}  // namespace layoutenv::formats::pptx
