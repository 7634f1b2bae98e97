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
  kBadFile,     // A file in a folder cannot be read.
  kBadSyntax,   // A record cannot be parsed.
  kBadField,    // A field is missing or wrong.
  kWrongUnits,  // It has pixels where fractions are expected, or the reverse.
  kNoElements,  // It has no element.
  kTooLarge,    // It has more than 256 elements.
  kBadMedia,    // A file that it needs is missing, damaged or outside the allowed folders.
  // These are warnings.
  kSwappedCorners,   // A PKU box's corners are put in order.
  kEmptyBox,         // A box without area is dropped.
  kFarBox,           // A box that is ten canvases away is dropped.
  kInvalidClass,     // A box of PKU's class 0, or of CGL's highlighted words, is dropped.
  kOffCanvas,        // A box that is wholly outside the canvas is kept.
  kWrongCount,       // PKU's total_elem differs from the number of rows. The rows count.
  kStrayAnnotation,  // A COCO annotation of an unknown image is ignored.
  kNoPicture,        // The picture that a PKU or COCO layout names was not found.
  kRepeatedId,       // Two layouts share an id. Both are kept.
  kTypeSpelling,     // Two types differ only in letter case. Both are kept.
  kBadCategory,      // A COCO category is malformed. The layouts that use it are skipped.
  kIgnoredBox,       // A hidden or crowd box is dropped.
  kRotatedBox,       // A rotated box becomes the upright box around it.
  kUnusedGeometry,   // A key such as `transform` is not applied. The box stays as written.
  kPictureSize,      // The background does not fit the canvas, and is stretched.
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
