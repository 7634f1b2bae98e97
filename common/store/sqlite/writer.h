#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "common/core/files.h"
#include "common/store/sqlite/schema.h"
#include "common/store/store.h"

namespace layoutenv::store::sqlite {

// Heads are written once this many steps or episodes have been appended. It bounds what a new
// writer, and every reader, must scan to find an episode's last step.
inline constexpr std::int64_t kCheckpointSteps = 8192;
inline constexpr std::int64_t kCheckpointEpisodes = 1024;

// Keeps `lock` until the file is closed.
Result<std::unique_ptr<ShardWriter>> OpenWriter(const std::filesystem::path& path,
                                                const Identity& identity, Descriptor lock,
                                                Durability durability, Migrations migrations);

// Writes a new shard as one file that needs no log. It is synced once `fill` has returned, and
// worthless before; a failure removes it.
Result<> WriteShard(const std::filesystem::path& path, const Identity& identity,
                    const std::function<Result<>(ShardWriter&)>& fill);

}  // namespace layoutenv::store::sqlite
