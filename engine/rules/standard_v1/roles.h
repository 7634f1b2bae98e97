// Derives an element's role in standard-v1, which says whether others may lie on it.
#pragma once

#include <cstdint>

#include "engine/layout.h"

namespace layoutenv::standard {

enum class Role : std::uint8_t {
  kAction,     // A call to action: content that belongs on a plate.
  kContent,    // Text or a symbol. Anything on it is a collision.
  kSurface,    // A picture, or a type that says nothing. Something smaller may lie on it.
  kContainer,  // A card, panel or bar. It is there to hold others.
  kPlate,      // An underlay or button: a container that may be made for one label.
};

// The ending of the type's name decides, ignoring letter case and any digits or punctuation after
// it. But an element with text or a font size is always content.
Role RoleOf(const Element& element);

}  // namespace layoutenv::standard
