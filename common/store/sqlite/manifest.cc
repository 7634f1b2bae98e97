#include "common/store/sqlite/manifest.h"

#include "common/codec/json.h"
#include "common/core/shard.h"

namespace layoutenv::store::sqlite {

Result<Manifest> ReadManifest(const fs::path& folder) {
  const std::string name = Printable((folder / kManifestName).string());
  Manifest manifest = LE_TRY_ABOUT(
      name, codec::FromJson<Manifest>(LE_TRY(ReadFile(folder / kManifestName, 1U << 20U))));
  if (manifest.format > kFolderFormat) {
    return TooNew(Printable(folder.string()), manifest.format, kFolderFormat);
  }
  if (manifest.shards < 1 || manifest.shards > kMaxShards) {
    return BadRequest("{}: shards ({}) is not from 1 to {}", name, manifest.shards, kMaxShards);
  }
  return manifest;
}

Result<> WriteManifest(const fs::path& file, const Manifest& manifest) {
  return WriteFile(file, codec::ToJson(manifest, codec::JsonStyle::kIndented) + "\n");
}

}  // namespace layoutenv::store::sqlite
