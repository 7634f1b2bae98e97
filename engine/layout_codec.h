// Specialises Codec for the layout types that are not encoded as a map of fields.
#pragma once

#include <array>

#include "common/codec/codec.h"
#include "engine/geometry.h"
#include "engine/sample.h"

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

}  // namespace layoutenv::codec
