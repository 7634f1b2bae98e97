// Who may read what is copied out of a store.
#pragma once

#include <filesystem>

#include "common/store/store.h"

namespace layoutenv::store {

// The most that a copy may allow, as a folder's permissions: everything to its owner, and reading
// to those who can read all of the store, and whom the user's umask admits. `copy` is the new file
// or folder, whose group counts. A copy of a database is its owner's alone.
std::filesystem::perms PermissionsOfCopy(const Store& store, const std::filesystem::path& copy);

}  // namespace layoutenv::store
