#pragma once

#include <filesystem>
#include <memory>

#include "common/core/files.h"
#include "common/store/sqlite/schema.h"
#include "common/store/store.h"

namespace layoutenv::store::sqlite {

// Heads are written once this many steps have been appended. It bounds what a new writer, and every
// reader, must scan to find an episode's last step.
inline constexpr std::int64_t kCheckpointSteps = 8192;

// Keeps `lock` until the file is closed.
Result<std::unique_ptr<ShardWriter>> OpenWriter(const std::filesystem::path& path, int shard,
                                                Descriptor lock, Durability durability,
                                                Migrations migrations);

}  // namespace layoutenv::store::sqlite
