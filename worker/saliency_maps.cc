#include "worker/saliency_maps.h"

#include <algorithm>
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
  int pins = 0;
  std::uint64_t tiles_age = 0;  // 0 until it is registered.
  std::uint64_t table_age = 0;
  std::optional<ScratchFile::Extent> on_disk;
};

SaliencyMaps::SaliencyMaps(CacheBudget& budget)
    : limit_(budget.limit()), scratch_(kScratchBytesPerCacheByte * limit_), recent_(limit_) {
  budget.Track(
      CacheBudget::Cache::kMapTables, [this] { return table_bytes_.load(); },
      [this] { return DropOldestTable(); });
  budget.Track(
      CacheBudget::Cache::kMaps, [this] { return tile_bytes_.load(); },
      [this] { return ShrinkTiles(); });
}

SaliencyMaps::Reader::~Reader() {
  const std::scoped_lock lock(owner_.mutex_);
  for (const auto& held : pinned_) --held->pins;
}

Result<MediaCache::Map> SaliencyMaps::Reader::MapOfFile(const MediaHash& hash,
                                                        const ReadFile& read) {
  std::shared_ptr<Held> held = owner_.Find(hash);
  if (!held)
    held = std::make_shared<Held>(owner_, hash, LE_TRY(ReadSaliencyValues(LE_TRY(read()))));
  const std::scoped_lock lock(owner_.mutex_);
  // Another thread may have decoded the same file meanwhile.
  if (auto known = owner_.Find(hash)) {
    held = std::move(known);
  } else {
    owner_.Register(held);
  }
  ++held->pins;
  pinned_.push_back(held);
  const std::size_t bytes = held->tile_bytes() + (held->on_disk ? held->on_disk->size : 0);
  return owner_.recent_.Put(hash, Map(held, &held->map), bytes);
}

Result<MediaCache::Map> SaliencyMaps::MapOfFile(const MediaHash& hash, const ReadFile& read) {
  Map map = LE_TRY(Reader(*this).MapOfFile(hash, read));
  RestoreTableIfRoom(map.get());
  return map;
}

std::shared_ptr<SaliencyMaps::Held> SaliencyMaps::Find(const MediaHash& hash) {
  const std::scoped_lock lock(mutex_);
  const auto known = by_hash_.find(hash);
  return known != by_hash_.end() ? known->second.lock() : nullptr;
}

void SaliencyMaps::Register(const std::shared_ptr<Held>& held) {
  by_hash_[held->hash] = held;
  by_map_[&held->map] = held.get();
  held->tiles_age = ++clock_;
  in_memory_[held->tiles_age] = held.get();
  tile_bytes_ += held->tile_bytes();
  NoteTable(*held);
}

void SaliencyMaps::RestoreTableIfRoom(const SaliencyMap* map) {
  if (map == nullptr) return;
  const std::size_t pixels = static_cast<std::size_t>(map->width()) * map->height();
  // The budget leaves tables this much.
  if (table_bytes_ + pixels * sizeof(double) < limit_ / 16) RestoreTable(map);
}

void SaliencyMaps::RestoreTable(const SaliencyMap* map) {
  const std::scoped_lock lock(mutex_);
  const auto found = by_map_.find(map);
  if (found == by_map_.end() || map->bytes() > 0 || found->second->pins > 0) return;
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

SaliencyMaps::Held* SaliencyMaps::OldestUnpinned(const ByAge& maps) {
  const auto found = std::ranges::find(maps, 0, [](const auto& map) { return map.second->pins; });
  return found != maps.end() ? found->second : nullptr;
}

bool SaliencyMaps::DropOldestTable() {
  const std::scoped_lock lock(mutex_);
  Held* const oldest = OldestUnpinned(with_tables_);
  if (oldest == nullptr) return false;
  Held& held = *oldest;
  with_tables_.erase(held.table_age);
  table_bytes_ -= held.map.bytes();
  held.map.DropTable(held.tiles);
  return true;
}

// Maps that no episode uses go first. The disk is only for those that fill half of the cache.
bool SaliencyMaps::ShrinkTiles() {
  const std::scoped_lock lock(mutex_);
  if (recent_.bytes() > limit_ / 32 && recent_.EraseOldest()) return true;
  Held* const oldest = OldestUnpinned(in_memory_);
  if (tile_bytes_ <= limit_ / 2 || oldest == nullptr) return false;
  Held& held = *oldest;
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
  const std::scoped_lock lock(mutex_);
  if (held.tiles_age == 0) return;
  // Another thread may have registered the same file anew.
  if (const auto entry = by_hash_.find(held.hash);
      entry != by_hash_.end() && entry->second.expired()) {
    by_hash_.erase(entry);
  }
  by_map_.erase(&held.map);
  with_tables_.erase(held.table_age);
  in_memory_.erase(held.tiles_age);
  table_bytes_ -= held.map.bytes();
  tile_bytes_ -= held.tile_bytes();
  if (held.on_disk) scratch_.Free(*held.on_disk);
}

}  // namespace layoutenv::worker
