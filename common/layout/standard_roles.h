// What standard-v1 reads from an element's type and content: whether others may lie on it.
#pragma once

#include <cstdint>

#include "common/layout/layout.h"

namespace layoutenv::standard {

enum class Role : std::uint8_t {
  kContent,    // Text or a symbol. Anything on it is a collision.
  kSurface,    // A picture, or a type that says nothing. Something smaller may lie on it.
  kContainer,  // An underlay, card or bar. It is there to hold others.
};

// An element with text or a font size is content. Otherwise the last letters of its type decide,
// in any letter case, and whatever digits or punctuation follow them.
Role RoleOf(const Element& element);

}  // namespace layoutenv::standard
