// What `backup` and `prune --archive` share.
#pragma once

#include <filesystem>

#include "analysis/archive.h"
#include "common/store/sqlite/backup.h"

namespace layoutenv::cli {

// As WriteBackup, with a progress bar. Damage is noted in the archive.
Result<store::sqlite::Backup> BackUpWithProgress(analysis::Archive& archive,
                                                 const store::Filter& filter,
                                                 const std::filesystem::path& folder);

}  // namespace layoutenv::cli
