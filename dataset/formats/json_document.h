// Cuts a JSON or JSON Lines file into pieces by its brackets, and parses one piece at a time. So a
// huge file never becomes one tree, and a bad record does not take the others with it, as it would
// in a parser.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "common/codec/json.h"

namespace layoutenv::formats {

// Every piece is a view of the text, which must outlive the document. Only one thread at a time may
// use it.
class JsonDocument {
 public:
  struct Member {
    std::string_view key;
    std::string_view value;
  };

  explicit JsonDocument(std::string_view text) : text_(text) {}

  // Returns the outermost values. In JSON Lines each ends with its line, even if it is broken.
  std::vector<std::string_view> Roots() const;

  // Returns the items of a file that is one list, found by indentation since their brackets may be
  // broken. Returns none unless the list's own brackets, and each item's first, start a line.
  std::vector<std::string_view> IndentedItems() const;

  // These split a list and an object into their parts, and fail for any other piece.
  Result<std::vector<std::string_view>> Items(std::string_view list);
  Result<std::vector<Member>> Members(std::string_view object);

  // The value is valid until the next call. A syntax error names its line and column in the file.
  Result<codec::Value> Parse(std::string_view piece);

  // Parses only those of an object's members whose keys spell one of the names. The others, which
  // may be most of the file, are skipped unchecked.
  Result<codec::Value> ParseMembers(std::string_view object, const std::vector<Member>& members,
                                    std::span<const std::string_view> names);

  // This is fast when pieces are asked for in order.
  std::size_t LineOf(std::string_view piece);

  // Returns the share of the text that lies before the piece.
  double ShareBefore(std::string_view piece) const {
    return static_cast<double>(piece.data() - text_.data()) / static_cast<double>(text_.size());
  }

 private:
  Failure Refuse(std::string_view piece, std::string_view expected);

  std::string_view text_;
  codec::JsonParser parser_;
  std::size_t counted_ = 0;  // The offset that the next two describe.
  std::size_t line_ = 1;
  std::size_t line_start_ = 0;
};

// Whether the text has an object a line. Some of its lines may be broken, the first and last too.
bool IsJsonLines(std::string_view text);

// Returns the value whose key spells `name` (see Spells), or empty text if it is absent or null.
std::string_view FindMember(const std::vector<JsonDocument::Member>& members,
                            std::string_view name);
inline bool HasMember(const std::vector<JsonDocument::Member>& members, std::string_view name) {
  return !FindMember(members, name).empty();
}

}  // namespace layoutenv::formats
