// Listings across shards, which go around damage.
#include <algorithm>
#include <charconv>
#include <mutex>
#include <thread>

#include "common/store/store.h"

namespace layoutenv::store {
namespace {

constexpr std::int64_t kPastTheEnd = -1;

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

}  // namespace

Result<ShardReader*> StoreReader::Shard(int shard) {
  if (!shards_[shard]) shards_[shard] = LE_TRY(store_.OpenReader(shard));
  return shards_[shard].get();
}

void StoreReader::CloseShards() {
  for (std::unique_ptr<ShardReader>& shard : shards_) shard.reset();
}

void StoreReader::StopAtPresent() {
  ends_.assign(shard_count(), INT64_MAX);
  for (int shard = 0; shard < shard_count(); ++shard) {
    // A listing will tell of any failure.
    const Result<ShardReader*> reader = Shard(shard);
    if (!reader) continue;
    const auto newest = (*reader)->List({.newest_first = true}, 0, 1);
    if (newest) ends_[shard] = newest->empty() ? 0 : newest->front().head.episode;
  }
}

Result<std::vector<Summary>> StoreReader::ListShard(int shard, const Filter& filter,
                                                    std::int64_t& after, int limit) {
  // Damage is passed one position at a time. This many in a row mean that nothing is left.
  constexpr int kMostSkipped = 500;
  for (int skipped = 0; skipped < kMostSkipped;) {
    Result<std::vector<Summary>> batch = ListOnce(shard, filter, after, limit);
    if (batch || !on_damage_) return batch;
    const bool is_damage = shards_[shard] && batch.error().code == ErrorCode::kInternal;
    if (is_damage && limit > 1) {
      limit /= 2;
      continue;
    }
    if (skipped++ == 0) ReportDamage(batch.error());
    if (!is_damage) break;
    // A search may have met the damage far ahead.
    if (PassUnwanted(shard, filter, after)) {
      skipped = 1;
      continue;
    }
    if (filter.newest_first && after <= 1) break;
    after += filter.newest_first ? -1 : 1;
  }
  after = kPastTheEnd;
  return std::vector<Summary>();
}

Result<std::vector<Summary>> StoreReader::ListOnce(int shard, const Filter& filter,
                                                   std::int64_t& after, int limit) {
  const std::int64_t end = ends_.empty() ? INT64_MAX : ends_[shard];
  if (filter.newest_first && after == 0 && end != INT64_MAX) after = end + 1;
  if (after == kPastTheEnd) return std::vector<Summary>();
  ShardReader* reader = LE_TRY(Shard(shard));
  std::vector<Summary> batch = LE_TRY(reader->List(filter, after, limit));
  if (const Result<> listed = reader->CheckListed(); !listed) {
    if (!on_damage_) return Failure(listed.error());
    ReportDamage(listed.error());
  }
  std::erase_if(batch, [&](const Summary& summary) { return summary.head.episode > end; });
  after = std::ssize(batch) < limit ? kPastTheEnd : batch.back().head.episode;
  return batch;
}

bool StoreReader::PassUnwanted(int shard, const Filter& filter, std::int64_t& after) {
  constexpr int kLongestStride = 256;
  const std::int64_t start = after;
  for (int stride = 1; stride > 0 && after != kPastTheEnd;) {
    std::int64_t next = after;
    const auto batch = ListOnce(shard, {.newest_first = filter.newest_first}, next, stride);
    const auto is_wanted = [&](const Summary& summary) { return filter.Matches(summary); };
    if (batch && std::ranges::none_of(*batch, is_wanted)) {
      after = next;
      stride = std::min(2 * stride, kLongestStride);
    } else {
      stride /= 2;
    }
  }
  return after != start;
}

void StoreReader::ReportDamage(const Error& error) const {
  static std::mutex one_at_a_time;  // Merge lists shards on several threads.
  const std::scoped_lock lock(one_at_a_time);
  on_damage_(error);
}

Result<> StoreReader::Merge(const Filter& filter, std::vector<std::int64_t> positions, int batch,
                            const std::function<Result<bool>(Summary&)>& visit) {
  // The next of each is at the back. One that stays empty has reached its shard's end.
  std::vector<std::vector<Summary>> queues(shard_count());
  const auto refill = [&](int shard) -> Result<> {
    queues[shard] = LE_TRY(ListShard(shard, filter, positions[shard], batch));
    std::ranges::reverse(queues[shard]);
    return {};
  };
  const auto turn = [&](const std::vector<Summary>& queue) {
    const std::int64_t time = queue.empty() ? 0 : queue.back().created_at;
    return std::pair(queue.empty(), filter.newest_first ? ~time : time);
  };
  // A rare match makes each shard scan far, so the shards are first read side by side.
  std::vector<Result<>> filled(shard_count());
  const unsigned cores = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
  const int lanes = std::min(static_cast<int>(cores), shard_count());
  const auto fill = [&](int lane) {
    for (int shard = lane; shard < shard_count(); shard += lanes) {
      filled[shard] = refill(shard);
      if (!filled[shard]) return;
    }
  };
  std::vector<std::jthread> others(lanes - 1);
  for (int lane = 1; lane < lanes; ++lane) others[lane - 1] = std::jthread(fill, lane);
  fill(0);
  others.clear();
  for (const Result<>& result : filled) LE_TRY(result);
  while (true) {
    const auto next = std::ranges::min_element(queues, {}, turn);
    if (next->empty() || !LE_TRY(visit(next->back()))) return {};
    next->pop_back();
    if (next->empty()) LE_TRY(refill(static_cast<int>(next - queues.begin())));
  }
}

Result<StoreReader::Page> StoreReader::List(const Filter& filter, std::string_view cursor,
                                            int limit) {
  std::vector<std::int64_t> positions = LE_TRY(ReadCursor(cursor, shard_count()));
  Page page;
  LE_TRY(Merge(filter, positions, limit + 1, [&](Summary& summary) -> Result<bool> {
    if (std::ssize(page.episodes) == limit) {
      page.cursor.emplace();
      for (const std::int64_t position : positions) *page.cursor += fmt::format("{}.", position);
      return false;
    }
    positions[summary.shard] = summary.head.episode;
    page.episodes.push_back(std::move(summary));
    return true;
  }));
  return page;
}

Result<> StoreReader::ForEach(const Filter& filter,
                              const std::function<Result<>(const Summary&)>& visit,
                              std::int64_t limit) {
  if (limit <= 0) return {};
  constexpr int kMostHeld = 16384;
  const auto batch = static_cast<int>(std::min<std::int64_t>(limit, kMostHeld / shard_count()));
  return Merge(filter, std::vector<std::int64_t>(shard_count()), batch,
               [&](const Summary& summary) -> Result<bool> {
                 LE_TRY(visit(summary));
                 return --limit > 0;
               });
}

}  // namespace layoutenv::store
