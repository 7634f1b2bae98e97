// Specialises Codec for the layout types that are not encoded as a map of fields.
#pragma once

#include <array>

#include "common/codec/codec.h"
#include "engine/geometry.h"
#include "engine/sample.h"
#include "engine/task.h"

namespace layoutenv::codec {

template <>
struct Codec<SampleId> {
  static Result<> Read(const Value& value, SampleId& out) {
    if (IsText(value)) return codec::Read(value, out.text);
    if (!ReadNumber(value)) return Expected("text or a number", value);
    out.text = Describe(value);
    return {};
  }
  static void Write(Writer& writer, const SampleId& id) { writer.Text(id.text); }
};

// [cx, cy, w, h].
template <>
struct Codec<Box> {
  static Result<> Read(const Value& value, Box& out) {
    const auto [cx, cy, w, h] = LE_TRY(Decode<std::array<double, 4>>(value));
    out = {cx, cy, w, h};
    return {};
  }
  static void Write(Writer& writer, const Box& box) {
    codec::Write(writer, std::array{box.cx, box.cy, box.w, box.h});
  }
};

enum class ShownPart : std::uint8_t { kBoxes, kBrief, kDefects, kScore };
constexpr auto Names(ShownPart) {
  return std::to_array<std::string_view>({"boxes", "brief", "defects", "score"});
}

// A list of the names of what is shown.
template <>
struct Codec<Shown> {
  static constexpr std::array kMembers = {&Shown::boxes, &Shown::brief, &Shown::defects,
                                          &Shown::score};

  static Result<> Read(const Value& value, Shown& out) {
    out = {false, false, false, false};
    for (const ShownPart part : LE_TRY(Decode<std::vector<ShownPart>>(value))) {
      out.*kMembers[static_cast<std::size_t>(part)] = true;
    }
    return {};
  }
  static void Write(Writer& writer, const Shown& shown) {
    std::vector<ShownPart> parts;
    for (std::size_t i = 0; i < kMembers.size(); ++i) {
      if (shown.*kMembers[i]) parts.push_back(static_cast<ShownPart>(i));
    }
    codec::Write(writer, parts);
  }
};

}  // namespace layoutenv::codec
