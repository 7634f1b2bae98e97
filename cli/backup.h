// Writes a backup for `backup` and for `prune --archive`.
#pragma once

#include <filesystem>

#include "analysis/archive.h"
#include "common/store/sqlite/backup.h"

namespace layoutenv::cli {

// Runs WriteBackup with a progress bar, and notes any damage in the archive.
Result<store::sqlite::Backup> BackUpWithProgress(analysis::Archive& archive,
                                                 const store::Filter& filter,
                                                 const std::filesystem::path& folder);

}  // namespace layoutenv::cli
