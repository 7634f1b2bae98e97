// The options with which a client asks for a picture of a layout. They are all defined here, so
// that clients need no drawing library.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "common/codec/codec.h"

namespace layoutenv {

enum class PictureFormat : std::uint8_t { kPng, kJpeg };
constexpr auto Names(PictureFormat) { return std::to_array<std::string_view>({"png", "jpeg"}); }

// kBoxes shows translucent boxes with id tags, and kPoster the elements' content. kMarked is the
// poster with an outline and a tag for each element.
enum class PictureStyle : std::uint8_t { kBoxes, kPoster, kMarked };
constexpr auto Names(PictureStyle) {
  return std::to_array<std::string_view>({"boxes", "poster", "marked"});
}

inline constexpr int kMinPictureSize = 64;
inline constexpr int kMaxPictureSize = 2048;

struct PictureOptions {
  PictureFormat format = PictureFormat::kPng;
  int size = 512;  // Pixels on the long side.
  PictureStyle style = PictureStyle::kBoxes;

  static constexpr bool kStrict = true;
  LE_FIELDS(format, size, style);

  bool operator==(const PictureOptions&) const = default;
};

inline Result<> Validate(const PictureOptions& options) {
  if (options.size >= kMinPictureSize && options.size <= kMaxPictureSize) return {};
  return BadField("size", "{} must be from {} to {} pixels", options.size, kMinPictureSize,
                  kMaxPictureSize);
}

// Whether a picture is wanted. It is written as false, true, or a map of options.
struct PictureChoice {
  std::optional<PictureOptions> options;
};

template <>
struct codec::Codec<PictureChoice> {
  static Result<> Read(const Value& value, PictureChoice& out) {
    if (IsMap(value))
      return codec::Read(value, out.options).and_then([&] { return Validate(*out.options); });
    const Result<bool> wanted = Decode<bool>(value);
    if (!wanted) return Expected("true, false, or a map of format, size and style", value);
    out.options = *wanted ? std::optional(PictureOptions()) : std::nullopt;
    return {};
  }
  static void Write(Writer& writer, const PictureChoice& choice) {
    choice.options ? codec::Write(writer, *choice.options) : writer.Bool(false);
  }
};

}  // namespace layoutenv
