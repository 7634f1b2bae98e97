// Collects the new boxes of layouts that were read from PowerPoint files, and writes a copy of each
// of those files with its shapes moved.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "cli/outputs.h"
#include "dataset/formats/pptx/writer.h"
#include "dataset/record.h"

namespace layoutenv::cli {

// Only one thread at a time may use it.
class RefinedDecks {
 public:
  // Takes one box for each of the record's elements. It ignores records of other formats.
  void Add(const Record& record, std::span<const Box> boxes);

  // Reads each deck again, and writes its copy. Slides that were not added stay as they are.
  // Returns the copies' names, which are the decks' paths below the folder that holds them all.
  Result<std::vector<std::string>> Write(Outputs& outputs,
                                         const std::filesystem::path& folder) const;

 private:
  std::map<std::filesystem::path, std::vector<formats::pptx::SlideEdit>> edits_by_deck_;
};

}  // namespace layoutenv::cli
