// Reads and writes store.json, the file whose presence makes a folder a store.
#pragma once

#include <filesystem>
#include <string>

#include "common/core/fields.h"
#include "common/store/sqlite/files.h"
#include "common/store/sqlite/schema.h"

namespace layoutenv::store::sqlite {

// This is the version of the folder's own layout. Each shard has another for its tables.
inline constexpr int kFolderFormat = 1;

struct Manifest {
  int format = kFolderFormat;
  std::string id;
  int shards = 0;

  Identity Of(int shard) const { return {id, shard, shards}; }

  static void Fields(auto& self, auto& field) {
    field.Required("format", self.format);
    LE_VISIT(id, shards);
  }
};

// Fails with kNotFound if there is none, and kForbidden for a newer format.
Result<Manifest> ReadManifest(const fs::path& folder);
Result<> WriteManifest(const fs::path& file, const Manifest& manifest);

}  // namespace layoutenv::store::sqlite
