#include "common/core/text.h"
#include "dataset/formats/formats.h"
#include "dataset/formats/qualifiers.h"

namespace layoutenv::formats {
namespace {

using Members = std::vector<JsonDocument::Member>;

bool Has(const Members& members, std::string_view name) {
  return !FindMember(members, name).empty();
}

// The list of an object such as {"version": 2, "layouts": [...]}.
std::string_view FindWrappedList(const Members& members) {
  if (Has(members, "elements")) return {};
  for (const std::string_view name : {"layouts", "samples", "tasks", "records", "data"}) {
    if (const auto list = FindMember(members, name); list.starts_with('[')) return list;
  }
  return {};
}

// The first record that shows its format decides, as any record may be a bad one.
bool AreRicoTrees(JsonDocument& document, const std::vector<std::string_view>& pieces) {
  for (const std::string_view piece : pieces) {
    const Result<Members> members = document.Members(piece);
    if (!members) continue;
    if (Has(*members, "elements") || Has(*members, "sample")) return false;
    if (Has(*members, "bounds") && !Has(*members, "canvas_size")) return true;
  }
  return false;
}

Result<> ReadRecords(JsonDocument& document, const std::vector<std::string_view>& pieces,
                     bool in_list, DraftConverter& converter) {
  const bool is_rico = AreRicoTrees(document, pieces);
  converter.SetFormat(is_rico ? FileFormat::kRico : FileFormat::kLayoutEnv);
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const std::string_view piece = pieces[index];
    converter.Progress(document.ShareBefore(piece));
    Draft draft;
    draft.record.place = in_list ? fmt::format("record {} (line {})", index, document.LineOf(piece))
                                 : fmt::format("line {}", document.LineOf(piece));
    Result<> read;
    if (is_rico) {
      // RICO names a screen by its file.
      const std::string stem = Printable(converter.source().path.stem().string());
      if (pieces.size() == 1) draft.sample.id = SampleId{stem};
      read = ReadRicoTree(document, piece, converter.options(), draft);
    } else if (const Result<codec::Value> value = document.Parse(piece)) {
      read = ReadLayoutEnvRecord(*value, draft);
    } else {
      converter.Report(Cause::kBadSyntax, draft.record.place, value.error());
      continue;
    }
    if (!read) draft.fault = read.error();
    LE_TRY(converter.Accept(std::move(draft)));
  }
  return {};
}

}  // namespace

Result<> ReadJsonFile(std::string_view text, DraftConverter& converter) {
  JsonDocument document(text);
  const std::vector<std::string_view> roots = document.Roots();
  const std::string_view root = roots.front();
  const bool is_alone = roots.size() == 1;
  const auto text_follows = [&] {
    return BadRequest("line {}: {} follows the end of the JSON", document.LineOf(roots[1]),
                      Quote(roots[1]));
  };

  if (root.starts_with('[') && !IsJsonLines(text)) {
    const auto items = document.Items(root);
    if (items && is_alone) return ReadRecords(document, *items, true, converter);
    const std::vector<std::string_view> indented = document.IndentedItems();
    if (indented.size() > 1) return ReadRecords(document, indented, true, converter);
    return is_alone ? Failure(items.error()) : text_follows();
  }
  const Result<Members> members = document.Members(root);
  if (!members && is_alone) return Failure(members.error());
  const bool is_coco = members && Has(*members, "images") && !Has(*members, "elements") &&
                       (is_alone || Has(*members, "annotations"));
  const std::string_view list = members ? FindWrappedList(*members) : "";
  if (!is_coco && list.empty()) return ReadRecords(document, roots, false, converter);
  if (!is_alone) return text_follows();
  if (is_coco) return ReadCoco(document, *members, converter);
  ReportFileQualifiers(document, *members, BoxForm::kCorners, converter);
  return ReadRecords(document, LE_TRY(document.Items(list)), true, converter);
}

}  // namespace layoutenv::formats
