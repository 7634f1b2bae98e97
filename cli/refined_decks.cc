#include "cli/refined_decks.h"

#include "common/core/text.h"
#include "dataset/formats/format.h"

namespace layoutenv::cli {

void RefinedDecks::Add(const Record& record, std::span<const Box> boxes) {
  const RecordSource& source = *record.source;
  if (source.format != formats::kPptx.name) return;
  edits_by_deck_[source.folder / source.path.filename()].push_back(
      {record.place, record.layout.Boxes(), {boxes.begin(), boxes.end()}});
}

Result<std::vector<std::string>> RefinedDecks::Write(Outputs& outputs,
                                                     const std::filesystem::path& folder) const {
  std::vector<std::string> names;
  if (edits_by_deck_.empty()) return names;
  // The paths are in order, so what holds the first and the last holds them all.
  std::filesystem::path common = edits_by_deck_.begin()->first.parent_path();
  while (*edits_by_deck_.rbegin()->first.lexically_relative(common).begin() == "..") {
    common = common.parent_path();
  }
  for (const auto& [deck, edits] : edits_by_deck_) {
    const std::string subject = Printable(deck.string());
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(deck, ignored)) {
      return BadRequest("{} cannot be read again to copy it; give the deck as a file", subject);
    }
    const std::string copy =
        LE_TRY_ABOUT(subject, formats::pptx::EditDeck(LE_TRY(ReadFile(deck)), edits));
    const std::filesystem::path name = deck.lexically_relative(common);
    LE_TRY(outputs.Write(folder / name, NamedBy::kCommand, copy));
    names.push_back(Printable(name.string()));
  }
  return names;
}

}  // namespace layoutenv::cli
