#include "dataset/formats/input_file.h"

#include "common/core/text.h"
#include "dataset/formats/qualifiers.h"
#include "dataset/formats/text_file.h"

namespace layoutenv::formats {
namespace {

// A language model's answer, saved as it came, is in a Markdown code block. Lines keep their
// numbers.
std::string_view WithoutFence(std::string_view text) {
  const std::string_view content = Trim(text);
  const std::size_t first_break = text.find('\n');
  if (!text.starts_with("```") || !content.ends_with("\n```")) return text;
  return text.substr(first_break, content.size() - 3 - first_break);
}

bool StartsAsJson(std::string_view text) {
  text = Trim(text);
  return text.starts_with('{') || text.starts_with('[');
}

bool IsJsonUnderComment(std::string_view content) {
  const auto is_comment = [&] {
    return content.starts_with('#') || content.starts_with("//") || content.starts_with("/*");
  };
  if (!is_comment()) return false;
  while (is_comment()) {
    content = Trim(content.substr(std::min(content.find('\n'), content.size())));
  }
  return StartsAsJson(content);
}

// The list of an object such as {"version": 2, "layouts": [...]}.
std::string_view FindWrappedList(const std::vector<JsonDocument::Member>& members) {
  for (const std::string_view name : {"layouts", "samples", "tasks", "records", "data"}) {
    if (const auto list = FindMember(members, name); list.starts_with('[')) return list;
  }
  return {};
}

Result<JsonFile> CutUp(std::string_view text) {
  JsonFile file{JsonDocument(text)};
  JsonDocument& document = file.document;
  file.records = document.Roots();
  const std::string_view root = file.records.front();
  const bool is_alone = file.records.size() == 1;
  const auto text_follows = [&, second = file.records[is_alone ? 0 : 1]] {
    return BadRequest("line {}: {} follows the end of the JSON", document.LineOf(second),
                      Quote(second));
  };

  if (root.starts_with('[') && !IsJsonLines(text)) {
    const auto items = document.Items(root);
    const bool is_whole = items && is_alone;
    file.records = is_whole ? *items : document.IndentedItems();
    file.records_are_listed = true;
    if (is_whole || file.records.size() > 1) return file;
    return is_alone ? Failure(items.error()) : text_follows();
  }
  const auto members = document.Members(root);
  if (!members && is_alone) return Failure(members.error());
  if (!members || HasMember(*members, "elements")) return file;
  file.has_image_list =
      HasMember(*members, "images") && (is_alone || HasMember(*members, "annotations"));
  const std::string_view list = FindWrappedList(*members);
  if (!file.has_image_list && list.empty()) return file;
  if (!is_alone) return text_follows();
  file.members = *members;
  file.records.clear();
  if (!file.has_image_list) file.records = LE_TRY(document.Items(list));
  file.records_are_listed = true;
  return file;
}

}  // namespace

Result<> JsonFile::ReadRecords(DraftConverter& converter,
                               const std::function<Result<>(std::string_view, Draft&)>& read) {
  if (!members.empty()) ReportFileQualifiers(document, members, BoxForm::kCorners, converter);
  for (std::size_t index = 0; index < records.size(); ++index) {
    const std::string_view piece = records[index];
    converter.Progress(document.ShareBefore(piece));
    Draft draft;
    draft.record.place = records_are_listed
                             ? fmt::format("record {} (line {})", index, document.LineOf(piece))
                             : fmt::format("line {}", document.LineOf(piece));
    if (const Result<> filled = read(piece, draft); !filled) draft.fault = filled.error();
    LE_TRY(converter.Accept(std::move(draft)));
  }
  return {};
}

Result<std::string_view> InputFile::Text() {
  if (text_) return *text_;
  content_ = LE_TRY(DecodeText(std::move(content_)));
  const std::string_view text = WithoutFence(content_);
  if (Trim(text).empty()) return BadRequest("the file is empty");
  return text_.emplace(text);
}

Result<JsonFile*> InputFile::Json() {
  if (json_) return &*json_;
  const std::string_view text = LE_TRY(Text());
  if (IsJsonUnderComment(Trim(text)))
    return BadRequest("JSON has no comments; delete those at its top");
  if (!StartsAsJson(text) && !IsJsonLines(text)) return nullptr;
  return &json_.emplace(LE_TRY(CutUp(text)));
}

}  // namespace layoutenv::formats
