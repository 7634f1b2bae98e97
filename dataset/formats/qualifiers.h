// Handles the keys that annotation and design tools write beside a box to change its meaning.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dataset/formats/draft_converter.h"
#include "dataset/formats/json_document.h"

namespace layoutenv::formats {

using BoxNumbers = std::array<double, 4>;

enum class BoxForm : std::uint8_t { kCorners, kLeftTopAndSize, kCentreAndSize };

// Collects such keys of one box, layout or file. None of them is silently ignored: the reader
// either applies it, with Corners and AddElement, or reports it, with Unapplied.
class Qualifiers {
 public:
  // `usual` is how the format writes a box when the file does not say.
  explicit Qualifiers(BoxForm usual) : usual_(usual) {}

  // Other keys, and values that change nothing, are ignored. The last two also look in
  // `attributes`.
  void Note(std::string_view key, std::string_view value);
  void Note(const codec::Value& map);
  void Note(JsonDocument& document, const std::vector<JsonDocument::Member>& members);

  // Makes this box hidden if the file hides the box that it lies in.
  void InheritHiding(const Qualifiers& outer);
  bool is_hidden() const { return hiding_.has_value(); }
  bool is_rotated() const { return rotation_.has_value(); }

  // Fails if the file names a form that is not known here.
  Result<BoxNumbers> Corners(const BoxNumbers& numbers) const;

  // Adds an element whose box came from Corners, unless the file hides it. A rotated one gets the
  // upright box around it. The draft needs its canvas, and gets warnings about `field`.
  void AddElement(SampleElement element, std::string_view field, Units units, Draft& draft) const;

  // Returns an error for each key, for a reader that applies none. A stated width or height is
  // compared with the canvas and the box, where those are given.
  std::vector<Error> Unapplied(const std::array<double, 2>& canvas = {},
                               const BoxNumbers& corners = {}) const;

 private:
  struct Key {
    std::string name;
    std::string value;
    double number = 0;
  };

  std::vector<Key> UnusedKeys(const std::array<double, 2>& canvas, const BoxNumbers& corners) const;

  BoxForm usual_;
  std::optional<Key> form_;
  std::optional<Key> rotation_;
  std::optional<Key> hiding_;
  std::array<std::vector<Key>, 2> sizes_;  // Widths and heights.
  std::vector<Key> others_;
};

// Warns of the qualifiers among the members of a file's outermost object.
void ReportFileQualifiers(JsonDocument& document, const std::vector<JsonDocument::Member>& members,
                          BoxForm usual, DraftConverter& converter);

}  // namespace layoutenv::formats
