#pragma once

#include "common/store/sqlite/manifest.h"
#include "common/store/store.h"

namespace layoutenv::store::sqlite {

// Store::Prune. What a shard keeps is written to a new file, which then takes its place in one
// rename. A shard that cannot be rewritten stays as it is, and the error names each such one.
Result<std::int64_t> PruneFolder(const fs::path& folder, const Manifest& manifest,
                                 const Filter& filter, const std::function<Result<>()>& confirm);

}  // namespace layoutenv::store::sqlite
