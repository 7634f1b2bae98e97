#include "common/store/store.h"

#include <algorithm>
#include <charconv>

#include "common/store/sqlite/folder.h"

namespace layoutenv::store {
namespace {

// A cursor is the position in each shard, such as "12.0.7.9.".
Result<std::vector<std::int64_t>> ReadCursor(std::string_view cursor, int shards) {
  std::vector<std::int64_t> positions(shards);
  if (cursor.empty()) return positions;
  const char* next = cursor.data();
  const char* const end = next + cursor.size();
  std::size_t read = 0;
  for (; read < positions.size(); ++read) {
    const auto [stop, error] = std::from_chars(next, end, positions[read]);
    if (error != std::errc() || stop == end || *stop != '.') break;
    next = stop + 1;
  }
  if (read == positions.size() && next == end) return positions;
  return BadField("cursor", "{} is not from a page of this store", Quote(cursor));
}

Result<> CheckLocation(const std::string& location) {
  if (location.empty()) return BadRequest("the store's location is empty; name a folder");
  // The rest of a URL may hold a password, so it is not quoted.
  const std::size_t scheme = location.find("://");
  if (scheme == std::string::npos) return {};
  return BadRequest("a store is a folder, not a {} URL", Quote(location.substr(0, scheme)));
}

}  // namespace

Result<std::unique_ptr<Store>> Store::Open(const std::string& location) {
  LE_TRY(CheckLocation(location));
  return sqlite::OpenFolder(location);
}

Result<std::unique_ptr<Store>> Store::OpenOrCreate(const std::string& location, int shards) {
  LE_TRY(CheckLocation(location));
  LE_TRY(sqlite::CreateFolder(location, shards));
  return sqlite::OpenFolder(location);
}

Result<ShardReader*> StoreReader::Shard(int shard) {
  if (!shards_[shard]) shards_[shard] = LE_TRY(store_.OpenReader(shard));
  return shards_[shard].get();
}

Result<StoreReader::Page> StoreReader::List(const Filter& filter, std::string_view cursor,
                                            int limit) {
  std::vector<std::int64_t> positions = LE_TRY(ReadCursor(cursor, shard_count()));
  // Newest first, so that the next of each is at the back.
  std::vector<std::vector<Summary>> queues;
  for (int shard = 0; shard < shard_count(); ++shard) {
    queues.push_back(LE_TRY(LE_TRY(Shard(shard))->List(filter, positions[shard], limit + 1)));
    std::ranges::reverse(queues.back());
  }
  const auto next_time = [](const std::vector<Summary>& queue) {
    return queue.empty() ? INT64_MAX : queue.back().created_at;
  };
  Page page;
  while (!std::ranges::all_of(queues, &std::vector<Summary>::empty)) {
    if (std::ssize(page.episodes) == limit) {
      page.cursor.emplace();
      for (const std::int64_t position : positions) *page.cursor += fmt::format("{}.", position);
      break;
    }
    auto oldest = std::ranges::min_element(
        queues, {}, [&](const auto& queue) { return std::pair(queue.empty(), next_time(queue)); });
    positions[oldest->back().shard] = oldest->back().head.episode;
    page.episodes.push_back(std::move(oldest->back()));
    oldest->pop_back();
  }
  return page;
}

Result<> StoreReader::ForEach(const Filter& filter,
                              const std::function<Result<>(const Summary&)>& visit,
                              std::int64_t limit) {
  constexpr std::int64_t kPageSize = 4096;
  for (std::optional<std::string> cursor = ""; cursor && limit > 0;) {
    Page page = LE_TRY(List(filter, *cursor, static_cast<int>(std::min(limit, kPageSize))));
    for (const Summary& summary : page.episodes) LE_TRY(visit(summary));
    limit -= std::ssize(page.episodes);
    cursor = std::move(page.cursor);
  }
  return {};
}

}  // namespace layoutenv::store
