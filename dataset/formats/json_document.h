#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/codec/value.h"

namespace layoutenv::formats {

// Cuts a JSON or JSON Lines file into pieces by its brackets, and parses one piece at a time. So a
// huge file never becomes one tree, and a bad record does not take the others with it.
// Every piece is a view of the text, which must outlive the document.
class JsonDocument {
 public:
  struct Member {
    std::string_view key;
    std::string_view value;
  };

  explicit JsonDocument(std::string_view text) : text_(text) {}

  // The outermost values. Those of JSON Lines end with their line, even if they are broken.
  std::vector<std::string_view> Roots() const;

  // The items of a file that is one list, told by their indentation and not by their brackets,
  // which may be broken. Empty unless the list's own brackets, and each item's first, start a line.
  std::vector<std::string_view> IndentedItems() const;

  // The parts of a list and of an object. Fail for any other piece.
  Result<std::vector<std::string_view>> Items(std::string_view list);
  Result<std::vector<Member>> Members(std::string_view object);

  // Valid until the next call. A syntax error names its line and column in the file.
  Result<codec::Value> Parse(std::string_view piece);

  // As Parse, but only those of an object's members that spell one of the names. The others, which
  // may be most of the file, are passed over unchecked.
  Result<codec::Value> ParseMembers(std::string_view object, const std::vector<Member>& members,
                                    std::span<const std::string_view> names);

  // Quick when pieces are asked for in order.
  std::size_t LineOf(std::string_view piece);

  // The share of the text that lies before the piece.
  double ShareBefore(std::string_view piece) const {
    return static_cast<double>(piece.data() - text_.data()) / static_cast<double>(text_.size());
  }

 private:
  Failure Refuse(std::string_view piece, std::string_view expected);

  std::string_view text_;
  codec::Parser parser_;
  std::string packed_;
  std::size_t counted_ = 0;  // The offset that the next two describe.
  std::size_t line_ = 1;
  std::size_t line_start_ = 0;
};

// Whether the text has an object a line. Some of its lines may be broken, the first and last too.
bool IsJsonLines(std::string_view text);

// The value under a key however it is spelled. Empty where it is absent or null.
std::string_view FindMember(const std::vector<JsonDocument::Member>& members,
                            std::string_view name);

}  // namespace layoutenv::formats
