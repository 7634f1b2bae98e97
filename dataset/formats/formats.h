// One reader a format. Each fails for a file that it cannot make sense of at all, and hands single
// records, good or bad, to the converter.
#pragma once

#include <string_view>
#include <vector>

#include "dataset/formats/draft_converter.h"
#include "dataset/formats/json_document.h"

namespace layoutenv::formats {

// Tells the JSON formats apart, and calls one of the next three.
Result<> ReadJsonFile(std::string_view text, DraftConverter& converter);

// A sample, or an entry of a task list.
Result<> ReadLayoutEnvRecord(const codec::Value& value, Draft& draft);
// Of a record whose fields have been read without an error.
OwnKeys ReadOwnKeys(const codec::Value& record);
Result<> ReadRicoTree(JsonDocument& document, std::string_view root, const ReadOptions& options,
                      Draft& draft);
// CGL's variant too.
Result<> ReadCoco(JsonDocument& document, const std::vector<JsonDocument::Member>& members,
                  DraftConverter& converter);

Result<> ReadPku(std::string_view text, DraftConverter& converter);

}  // namespace layoutenv::formats
