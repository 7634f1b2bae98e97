// The options with which a client asks for a picture of a layout. They are all defined here, so
// that clients need no drawing library.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "common/core/error.h"

namespace layoutenv {

enum class PictureFormat : std::uint8_t { kPng, kJpeg };
constexpr auto Names(PictureFormat) { return std::to_array<std::string_view>({"png", "jpeg"}); }

// kBoxes shows translucent boxes with id tags; kPoster shows the elements' content.
enum class PictureStyle : std::uint8_t { kBoxes, kPoster };
constexpr auto Names(PictureStyle) { return std::to_array<std::string_view>({"boxes", "poster"}); }

inline constexpr int kMinPictureSize = 64;
inline constexpr int kMaxPictureSize = 2048;

struct PictureOptions {
  PictureFormat format = PictureFormat::kPng;
  int size = 512;  // Pixels on the long side.
  PictureStyle style = PictureStyle::kBoxes;

  static constexpr bool kStrict = true;
  static void Fields(auto& self, auto& field) {
    field("format", self.format);
    field("size", self.size);
    field("style", self.style);
  }

  bool operator==(const PictureOptions&) const = default;
};

inline Result<> Validate(const PictureOptions& options) {
  if (options.size >= kMinPictureSize && options.size <= kMaxPictureSize) return {};
  return BadField("size", "{} must be from {} to {} pixels", options.size, kMinPictureSize,
                  kMaxPictureSize);
}

}  // namespace layoutenv
