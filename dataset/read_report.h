// A ReadReport records what was skipped or changed in reading layout files. It does no locking.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/error.h"
#include "common/core/fields.h"

namespace layoutenv {

enum class Cause : std::uint8_t {
  // These cause the whole layout or file to be skipped.
  kBadFile,
  kBadSyntax,
  kBadField,
  kWrongUnits,
  kNoElements,
  kTooLarge,
  kBadMedia,
  // These are warnings.
  kSwappedCorners,
  kEmptyBox,
  kFarBox,
  kInvalidClass,
  kOffCanvas,
  kWrongCount,
  kStrayAnnotation,
  kNoPicture,
  kRepeatedId,
  kTypeSpelling,
  kBadCategory,
  kIgnoredBox,
  kRotatedBox,
  kUnusedGeometry,
  kPictureSize,
};

constexpr auto Names(Cause) {
  return std::to_array<std::string_view>(
      {"bad_file",        "bad_syntax",    "bad_field",       "wrong_units",      "no_elements",
       "too_large",       "bad_media",     "swapped_corners", "empty_box",        "far_box",
       "invalid_class",   "off_canvas",    "wrong_count",     "stray_annotation", "no_picture",
       "repeated_id",     "type_spelling", "bad_category",    "ignored_box",      "rotated_box",
       "unused_geometry", "picture_size"});
}

constexpr bool Skips(Cause cause) { return cause < Cause::kSwappedCorners; }

struct Problem {
  Cause cause = Cause::kBadFile;
  std::string file;
  std::string record;  // Empty for a whole file.
  std::string field;   // Empty for a whole record.
  std::string message;

  // Returns a line such as "a.jsonl: line 3: elements[2].bbox: ...".
  std::string Text() const;

  LE_FIELDS(cause, file, record, field, message);
};

// Counts the problems of one cause, and keeps the first as an example.
struct ProblemTally {
  std::size_t count = 0;
  Problem first;

  static void Fields(auto& self, auto& field) {
    field("cause", self.first.cause);
    LE_VISIT(count, first);
  }
};

class ReadReport {
 public:
  static constexpr std::size_t kMaxListed = 10'000;

  void Add(Cause cause, std::string_view file, std::string_view record, Error error);

  // Returns the first kMaxListed problems. The counts include the later ones too.
  std::span<const Problem> problems() const { return problems_; }
  std::vector<ProblemTally> Tallies() const;
  std::size_t skipped() const { return skipped_; }
  std::size_t warnings() const { return warnings_; }

  // Returns the error for input of which nothing could be used. It quotes a problem, if any.
  Failure NothingUsable(std::string_view input) const;

 private:
  std::vector<Problem> problems_;
  std::array<ProblemTally, Names(Cause{}).size()> tallies_;
  std::size_t skipped_ = 0;
  std::size_t warnings_ = 0;
};

}  // namespace layoutenv
