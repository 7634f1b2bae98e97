// Turns the tree of shapes on a slide, a slide layout or a master into a list of elements.
//
// Their types are title, subtitle and footer for those placeholders; text for text without a fill
// or an outline; picture, also for videos and embedded files; table; chart, also for SmartArt;
// line; and shape for the rest. Hidden shapes, empty placeholders and shapes that draw nothing are
// left out. A box is the shape's frame, or the upright box around a turned one.
//
// The shapes in an outermost group share a `group`, as do those that a glued connector joins. A
// shape that cannot be resized gets a group of its own.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "dataset/formats/pptx/style.h"
#include "engine/sample.h"

namespace layoutenv::formats::pptx {

// A side that is shorter, such as the height of a level line, is read as this long. In EMU.
inline constexpr double kHairline = kEmuPerPixel;

// A shape that is drawn. Its nodes are valid while its part lives.
struct Shape {
  SampleElement element;  // Its box is in pixels.
  Frame frame;            // In the coordinates of its innermost group.
  Frame on_slide;
  // This is the shape or, if the file has several versions of it, their <AlternateContent>.
  Node node;
  std::vector<GroupFrame> groups;  // Those around `node`, the outermost first.
  Node top;                        // The child of the tree that is, or holds, the shape.
};

struct ShapeTree {
  std::vector<Shape> shapes;  // From the back to the front.
  // Only a template has these. Each is a <ph>, with the style that it passes down.
  std::vector<std::pair<Node, Style>> placeholders;
};

// `root` is the part's outermost element. Any but a slide's is a template, whose placeholders are
// not drawn, and whose other shapes are locked.
Result<ShapeTree> ReadShapeTree(Node root, const InheritedStyles& styles);

}  // namespace layoutenv::formats::pptx
