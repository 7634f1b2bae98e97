// Finds a deck's XML elements by their names without a prefix. Files may choose any prefixes, and
// the Strict and Transitional forms of the format differ in their namespaces but not in these
// names.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <pugixml.hpp>
#include <string_view>

namespace layoutenv::formats::pptx {

// It is valid while its document lives. A null one has no name, attributes or children.
using Node = pugi::xml_node;

inline std::string_view LocalName(Node node) {
  const std::string_view name = node.name();
  return name.substr(name.find(':') + 1);
}

// Returns the first child with one of these names, or null.
inline Node AnyChild(Node parent, std::initializer_list<std::string_view> names) {
  for (const Node child : parent) {
    if (std::ranges::find(names, LocalName(child)) != names.end()) return child;
  }
  return {};
}

// Follows a path of names down from `node`, and returns null if it ends early.
Node Child(Node node, const auto&... path) {
  ((node = AnyChild(node, {path})), ...);
  return node;
}

inline std::string_view Attribute(Node node, const char* name) {
  return node.attribute(name).value();
}

}  // namespace layoutenv::formats::pptx
