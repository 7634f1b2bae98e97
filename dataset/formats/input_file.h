// An InputFile holds a file's content while its format is detected and read. It is decoded as text,
// and split up as JSON, only when a format asks for that, and then once for all formats.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dataset/formats/draft_converter.h"
#include "dataset/formats/json_document.h"

namespace layoutenv::formats {

// Describes a JSON file's outermost structure. Its pieces are views of the InputFile's text.
struct JsonFile {
  JsonDocument document;
  // These are set if the file is one object with lists in it, such as {"layouts": [...]}.
  std::vector<JsonDocument::Member> members = {};
  // These are the items of its list of layouts, or else its outermost values.
  std::vector<std::string_view> records = {};
  bool records_are_listed = false;
  bool has_image_list = false;  // A COCO file has one. `records` is then empty.

  // Lets `read` fill in a draft for each record, and hands that to the converter.
  Result<> ReadRecords(DraftConverter& converter,
                       const std::function<Result<>(std::string_view record, Draft& draft)>& read);
};

// It owns the content. Only one thread at a time may use it.
class InputFile {
 public:
  explicit InputFile(std::string bytes) : content_(std::move(bytes)) {}
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  // Text and Json decode these in place.
  std::string_view bytes() const { return content_; }
  // Fails for a file that is empty or not text.
  Result<std::string_view> Text();
  // Returns null for text that is not JSON.
  Result<JsonFile*> Json();

 private:
  std::string content_;
  std::optional<std::string_view> text_;
  std::optional<JsonFile> json_;
};

}  // namespace layoutenv::formats
