#include "worker/saliency_maps.h"

#include <optional>

#include "dataset/saliency.h"
#include "dataset/saliency/tiles.h"

namespace layoutenv::worker {
namespace {

constexpr std::size_t kScratchBytesPerCacheByte = 16;
// A map's own fields, and its entries in the indexes.
constexpr std::size_t kBookkeepingBytes = 1024;

}  // namespace

struct SaliencyMaps::Held {
  Held(SaliencyMaps& maps, MediaHash file, const saliency::Plane& plane)
      : owner(maps),
        hash(std::move(file)),
        tiles(std::make_shared<saliency::Tiles>(plane)),
        map(plane.width, plane.height, plane.values) {}
  Held(const Held&) = delete;
  Held& operator=(const Held&) = delete;
  ~Held() { owner.Forget(*this); }

  std::size_t tile_bytes() const { return tiles->bytes() + kBookkeepingBytes; }

  SaliencyMaps& owner;
  MediaHash hash;
  std::shared_ptr<saliency::Tiles> tiles;
  SaliencyMap map;
  std::uint64_t tiles_age = 0;
  std::uint64_t table_age = 0;
  std::optional<ScratchFile::Extent> on_disk;
};

SaliencyMaps::SaliencyMaps(CacheBudget& budget)
    : limit_(budget.limit()), scratch_(kScratchBytesPerCacheByte * limit_), recent_(limit_) {
  budget.Track(
      CacheBudget::Cache::kMapTables, [this] { return table_bytes_; },
      [this] { return DropOldestTable(); });
  budget.Track(
      CacheBudget::Cache::kMaps, [this] { return tile_bytes_; }, [this] { return ShrinkTiles(); });
}

Result<MediaCache::Map> SaliencyMaps::MapOfFile(const MediaHash& hash, const ReadFile& read) {
  std::shared_ptr<Held> held;
  if (const auto known = by_hash_.find(hash); known != by_hash_.end()) {
    held = known->second.lock();
    const std::size_t pixels = static_cast<std::size_t>(held->map.width()) * held->map.height();
    // The budget leaves tables this much, so a small dataset's maps never stay slow.
    if (table_bytes_ + pixels * sizeof(double) < limit_ / 16) RestoreTable(&held->map);
  } else {
    const saliency::Plane plane = LE_TRY(ReadSaliencyValues(LE_TRY(read())));
    held = std::make_shared<Held>(*this, hash, plane);
    by_hash_[hash] = held;
    by_map_[&held->map] = held.get();
    held->tiles_age = ++clock_;
    in_memory_[held->tiles_age] = held.get();
    tile_bytes_ += held->tile_bytes();
    NoteTable(*held);
  }
  const std::size_t bytes = held->tile_bytes() + (held->on_disk ? held->on_disk->size : 0);
  return recent_.Put(hash, Map(held, &held->map), bytes);
}

void SaliencyMaps::RestoreTable(const SaliencyMap* map) {
  const auto found = by_map_.find(map);
  if (found == by_map_.end() || map->bytes() > 0) return;
  Held& held = *found->second;
  const saliency::Plane plane = held.tiles->Unpack();
  held.map = SaliencyMap(plane.width, plane.height, plane.values);
  NoteTable(held);
}

void SaliencyMaps::NoteTable(Held& held) {
  held.table_age = ++clock_;
  with_tables_[held.table_age] = &held;
  table_bytes_ += held.map.bytes();
}

bool SaliencyMaps::DropOldestTable() {
  if (with_tables_.empty()) return false;
  Held& held = *with_tables_.extract(with_tables_.begin()).mapped();
  table_bytes_ -= held.map.bytes();
  held.map.DropTable(held.tiles);
  return true;
}

// Maps that no episode uses go first. The disk is only for those that fill half of the cache.
bool SaliencyMaps::ShrinkTiles() {
  if (recent_.bytes() > limit_ / 32 && recent_.EraseOldest()) return true;
  if (tile_bytes_ <= limit_ / 2 || in_memory_.empty()) return false;
  Held& held = *in_memory_.begin()->second;
  held.on_disk = scratch_.Write(held.tiles->data());
  if (!held.on_disk) return false;
  in_memory_.erase(held.tiles_age);
  tile_bytes_ -= held.tile_bytes();
  held.tiles->ReadFrom([this, extent = *held.on_disk](std::size_t offset, std::span<char> part) {
    scratch_.Read(extent, offset, part);
  });
  tile_bytes_ += held.tile_bytes();
  return true;
}

void SaliencyMaps::Forget(const Held& held) {
  by_hash_.erase(held.hash);
  by_map_.erase(&held.map);
  with_tables_.erase(held.table_age);
  in_memory_.erase(held.tiles_age);
  table_bytes_ -= held.map.bytes();
  tile_bytes_ -= held.tile_bytes();
  if (held.on_disk) scratch_.Free(*held.on_disk);
}

}  // namespace layoutenv::worker
