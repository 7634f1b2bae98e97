// What standard-v1 reads from an element's type and content: whether others may lie on it.
#pragma once

#include <cstdint>

#include "common/layout/layout.h"

namespace layoutenv::standard {

enum class Role : std::uint8_t {
  kAction,     // A call to action: content that belongs on a plate.
  kContent,    // Text or a symbol. Anything on it is a collision.
  kSurface,    // A picture, or a type that says nothing. Something smaller may lie on it.
  kContainer,  // A card, panel or bar. It is there to hold others.
  kPlate,      // An underlay or button: a container that may be made for one label.
};

// The last letters of the type decide, in any letter case, and whatever digits or punctuation
// follow them. But an element with text or a font size is always content.
Role RoleOf(const Element& element);

}  // namespace layoutenv::standard
