// Keeps a command's output from changing a store's files, or exposing its episodes to other users.
#pragma once

#include <filesystem>
#include <string>

#include "common/core/files.h"

namespace layoutenv::cli {

// Fails if writing `path` would change any store or backup: by adding to its folder, or by
// replacing one of its files, even one that has been copied elsewhere or renamed.
Result<> CheckOutsideStores(const std::filesystem::path& path);

// Tightens the process's umask, so that what it writes from now on is closed to those who cannot
// read the store. For a store in PostgreSQL that is everyone but the user.
void WriteAsPrivatelyAs(const std::string& store);

}  // namespace layoutenv::cli
