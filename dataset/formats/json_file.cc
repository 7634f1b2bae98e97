#include "common/core/text.h"
#include "dataset/formats/formats.h"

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

bool IsRicoTree(JsonDocument& document, std::string_view piece) {
  const Result<Members> members = document.Members(piece);
  return members && Has(*members, "bounds") && !Has(*members, "elements");
}

Result<> ReadRecords(JsonDocument& document, const std::vector<std::string_view>& pieces,
                     bool in_list, Intake& intake) {
  const bool is_rico = !pieces.empty() && IsRicoTree(document, pieces.front());
  intake.SetFormat(is_rico ? FileFormat::kRico : FileFormat::kLayoutEnv);
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const std::string_view piece = pieces[index];
    intake.Progress(document.ShareBefore(piece));
    Draft draft;
    draft.record.place = in_list ? fmt::format("record {} (line {})", index, document.LineOf(piece))
                                 : fmt::format("line {}", document.LineOf(piece));
    Result<> read;
    if (is_rico) {
      // RICO names a screen by its file.
      const std::string stem = Printable(intake.source().path.stem().string());
      if (pieces.size() == 1) draft.sample.id = SampleId{stem};
      read = ReadRicoTree(document, piece, intake.options().top_level, draft);
    } else if (const Result<codec::Value> value = document.Parse(piece)) {
      read = ReadLayoutEnvRecord(*value, draft);
      if (read) draft.record.own_keys = ReadOwnKeys(*value);
    } else {
      intake.Report(Cause::kBadSyntax, draft.record.place, value.error());
      continue;
    }
    if (!read) draft.fault = read.error();
    LE_TRY(intake.Accept(std::move(draft)));
  }
  return {};
}

}  // namespace

Result<> ReadJsonFile(std::string_view text, Intake& intake) {
  JsonDocument document(text);
  const std::vector<std::string_view> roots = document.Roots();
  std::string_view list = roots.front();
  if (list.starts_with('{')) {
    const Result<Members> members = document.Members(list);
    if (!members && roots.size() == 1) return Failure(members.error());
    const bool is_coco = members && Has(*members, "images") && !Has(*members, "elements");
    list = members ? FindWrappedList(*members) : "";
    if (!is_coco && list.empty()) return ReadRecords(document, roots, false, intake);
    if (is_coco && roots.size() == 1) return ReadCoco(document, *members, intake);
  }
  if (roots.size() > 1) {
    return BadRequest("line {}: {} follows the end of the JSON", document.LineOf(roots[1]),
                      Quote(roots[1]));
  }
  return ReadRecords(document, LE_TRY(document.Items(list)), true, intake);
}

}  // namespace layoutenv::formats
