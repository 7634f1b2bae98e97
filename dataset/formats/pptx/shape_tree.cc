#include "dataset/formats/pptx/shape_tree.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "common/core/text.h"
#include "dataset/formats/pptx/shape_text.h"

namespace layoutenv::formats::pptx {
namespace {

constexpr int kDeepestGroup = 32;

// Returns the child that has a shape's id, name, locks and placeholder. Other nodes have none.
Node DescriptionOf(Node shape) {
  return AnyChild(shape, {"nvSpPr", "nvPicPr", "nvCxnSpPr", "nvGraphicFramePr", "nvGrpSpPr"});
}

bool IsHidden(Node description) {
  return Child(description, "cNvPr").attribute("hidden").as_bool();
}

bool HasLock(Node description, const char* lock) {
  const Node options = AnyChild(
      description, {"cNvSpPr", "cNvPicPr", "cNvCxnSpPr", "cNvGraphicFramePr", "cNvGrpSpPr"});
  return AnyChild(options, {"spLocks", "picLocks", "cxnSpLocks", "graphicFrameLocks", "grpSpLocks"})
      .attribute(lock)
      .as_bool();
}

// The fallback is the version that needs no extension of the format.
Node VersionToRead(Node alternatives) {
  const Node fallback = Child(alternatives, "Fallback");
  return fallback.find_child(DescriptionOf) ? fallback : Child(alternatives, "Choice");
}

bool IsLine(Node shape, const Frame& frame) {
  const std::string_view preset = Attribute(Child(shape, "spPr", "prstGeom"), "prst");
  return LocalName(shape) == "cxnSp" || preset == "line" || preset == "straightConnector1" ||
         frame.size.x == 0 || frame.size.y == 0;
}

std::string_view KindOfGraphic(Node shape) {
  const std::string_view uri = Attribute(Child(shape, "graphic", "graphicData"), "uri");
  return uri.substr(uri.rfind('/') + 1);
}

std::string_view TypeOfGraphic(Node shape) {
  if (TableOf(shape)) return "table";
  // The rest are charts and SmartArt, and embedded files, which show as pictures.
  const std::string_view kind = KindOfGraphic(shape);
  return kind == "chart" || kind == "chartex" || kind == "diagram" ? "chart" : "picture";
}

// Returns the empty name for a shape that is not drawn.
std::string_view TypeOf(Node shape, Node placeholder, const Style& style, bool has_text) {
  if (LocalName(shape) == "pic") return "picture";
  if (LocalName(shape) == "graphicFrame") return TypeOfGraphic(shape);
  if (!has_text) {
    if (style.frame->size == Vector()) return "";
    // Only a picture of its own fills a placeholder that has no text.
    if (placeholder && !Child(shape, "spPr", "blipFill")) return "";
    if (style.fill == Fill::kPicture) return "picture";
    if (IsLine(shape, *style.frame)) return style.has_outline ? "line" : "";
    return style.fill != Fill::kNone || style.has_outline ? "shape" : "";
  }
  if (RoleOf(placeholder) == Role::kTitle) return "title";
  if (RoleOf(placeholder) != Role::kBody) return "footer";
  if (Attribute(placeholder, "type") == "subTitle") return "subtitle";
  return style.fill != Fill::kNone || style.has_outline ? "shape" : "text";
}

// Google Slides states this one size for every table. What is drawn is the rows and the columns.
Result<Vector> DrawnSize(Node shape, Vector stated) {
  const Node table = TableOf(shape);
  if (!table || stated != Vector{3'000'000, 3'000'000}) return stated;
  Vector size;
  for (const Node column : Child(table, "tblGrid")) {
    if (LocalName(column) == "gridCol") size.x += LE_TRY(ReadLength(column, "w"));
  }
  for (const Node row : table) {
    if (LocalName(row) == "tr") size.y += LE_TRY(ReadLength(row, "h"));
  }
  return size;
}

std::array<double, 4> CornersInPixels(const Frame& frame) {
  Box box = frame.Bounds();
  box.w = std::max(box.w, kHairline);
  box.h = std::max(box.h, kHairline);
  return {box.left() / kEmuPerPixel, box.top() / kEmuPerPixel, box.right() / kEmuPerPixel,
          box.bottom() / kEmuPerPixel};
}

class TreeReader {
 public:
  TreeReader(Node root, const InheritedStyles& styles)
      : root_(root), styles_(styles), is_template_(LocalName(root) != "sld") {}

  Result<ShapeTree> Read() && {
    for (const Node top : Child(root_, "cSld", "spTree")) LE_TRY(Visit(top, {.top = top}));
    JoinGluedShapes();
    NameGroups();
    return std::move(tree_);
  }

 private:
  // What a shape takes from the nodes around it.
  struct Context {
    Node top;
    Node alternatives = {};  // The outermost <AlternateContent>.
    std::size_t groups_around_alternatives = 0;
    bool is_locked = false;
    int depth = 0;
  };

  Result<> Visit(Node node, Context context) {
    if (LocalName(node) == "AlternateContent") {
      if (!context.alternatives) {
        context.alternatives = node;
        context.groups_around_alternatives = groups_.size();
      }
      return VisitChildren(VersionToRead(node), context);
    }
    const Node description = DescriptionOf(node);
    if (!description) return {};
    const Node identity = Child(description, "cNvPr");
    context.is_locked |= HasLock(description, "noMove");
    const auto field = [&] { return "shape " + Quote(Attribute(identity, "name")); };
    if (LocalName(node) != "grpSp") {
      LE_TRY_IN(field(), AddShape(node, description, context));
    } else if (!IsHidden(description)) {
      groups_.push_back(LE_TRY_IN(field(), ReadGroupFrame(node)));
      LE_TRY(VisitChildren(node, context));
      groups_.pop_back();
    }
    top_by_id_.emplace(Attribute(identity, "id"), context.top);
    return {};
  }

  Result<> VisitChildren(Node parent, Context context) {
    if (++context.depth > kDeepestGroup) {
      return BadRequest("groups are nested deeper than the limit of {} levels", kDeepestGroup);
    }
    for (const Node child : parent) LE_TRY(Visit(child, context));
    return {};
  }

  Result<> AddShape(Node node, Node description, const Context& context) {
    const Node placeholder = Child(description, "nvPr", "ph");
    const Style style = LE_TRY(styles_.For(placeholder).With(node));
    // Even a hidden placeholder passes its style down.
    if (is_template_ && placeholder) {
      tree_.placeholders.emplace_back(placeholder, style);
      return {};
    }
    if (!style.frame || IsHidden(description)) return {};
    auto [text, font_size] = LE_TRY(ReadShapeText(node, style));
    const std::string_view type = TypeOf(node, placeholder, style, !text.empty());
    if (type.empty()) return {};

    Shape shape{{std::string(type)}, *style.frame, {}, node, groups_, context.top};
    shape.frame.size = LE_TRY(DrawnSize(node, shape.frame.size));
    shape.on_slide = OnSlide(shape.frame, groups_);
    if (context.alternatives) {
      shape.node = context.alternatives;
      shape.groups.resize(context.groups_around_alternatives);
    }
    SampleElement& element = shape.element;
    element.bbox = CornersInPixels(shape.on_slide);
    if (!std::ranges::all_of(element.bbox, [](double x) { return std::isfinite(x); })) {
      return BadRequest("its groups stretch it beyond any size");
    }
    if (!text.empty()) {
      element.text = std::move(text);
      element.font_size = font_size;
    }
    if (is_template_ || context.is_locked) element.locked = true;
    // The members of a group keep their sizes, so a group of one keeps a shape from being resized.
    // SmartArt is drawn from another part, which would keep its old size.
    if (node != context.top || shape.on_slide.IsOblique() || HasLock(description, "noResize") ||
        KindOfGraphic(node) == "diagram") {
      Leader(context.top);
    }
    for (const std::string_view end : {"stCxn", "endCxn"}) {
      const Node glue = Child(description, "cNvCxnSpPr", end);
      if (glue) glued_.emplace_back(context.top, Attribute(glue, "id"));
    }
    tree_.shapes.push_back(std::move(shape));
    return {};
  }

  // Returns the child of the tree that stands for all that move with `top`. It makes a group of
  // `top` if that is in none.
  Node Leader(Node top) {
    leaders_.emplace(top, top);
    while (leaders_[top] != top) top = leaders_[top] = leaders_[leaders_[top]];
    return top;
  }

  void JoinGluedShapes() {
    for (const auto& [connector, id] : glued_) {
      const auto target = top_by_id_.find(id);
      if (target == top_by_id_.end()) continue;
      const Node leader = Leader(target->second);
      leaders_[Leader(connector)] = leader;
    }
  }

  void NameGroups() {
    std::string_view prefix;
    if (is_template_) prefix = LocalName(root_) == "sldMaster" ? "master " : "layout ";
    std::map<Node, std::size_t> numbers;
    for (Shape& shape : tree_.shapes) {
      if (!leaders_.contains(shape.top)) continue;
      const std::size_t number =
          numbers.emplace(Leader(shape.top), numbers.size() + 1).first->second;
      shape.element.group = SampleId{fmt::format("{}group {}", prefix, number)};
    }
  }

  Node root_;
  const InheritedStyles& styles_;
  bool is_template_;
  ShapeTree tree_;
  std::vector<GroupFrame> groups_;  // Those around the node that is being visited.
  std::map<std::string_view, Node> top_by_id_;
  std::vector<std::pair<Node, std::string_view>> glued_;  // A connector's top, and an end's id.
  std::map<Node, Node> leaders_;                          // A union-find forest.
};

}  // namespace

Result<ShapeTree> ReadShapeTree(Node root, const InheritedStyles& styles) {
  return TreeReader(root, styles).Read();
}

}  // namespace layoutenv::formats::pptx
