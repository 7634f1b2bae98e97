// What a command's output must respect of stores: their files, and their privacy.
#pragma once

#include <filesystem>
#include <string>

#include "common/core/error.h"

namespace layoutenv::cli {

// The absolute path without links or "..", whether or not anything is there.
std::filesystem::path RealPath(const std::filesystem::path& path);

// Fails if writing `path` would change any store or backup: by adding to its folder, or by
// replacing one of its files, even one that has been copied elsewhere or renamed.
Result<> CheckOutsideStores(const std::filesystem::path& path);

// Tightens the process's umask, so that what it writes from now on is closed to those who cannot
// read the store. For a store in PostgreSQL that is everyone but the user.
void WriteAsPrivatelyAs(const std::string& store);

}  // namespace layoutenv::cli
