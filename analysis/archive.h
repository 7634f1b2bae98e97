// Reads a store's episodes for the offline commands. It uses bounded memory, and reports and skips
// whatever is damaged.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "common/store/store.h"
#include "dataset/media_cache.h"

namespace layoutenv::analysis {

// Owns the store, and is for one thread at a time. It is safe to use while a fleet is running, and
// leaves out episodes that begin later.
class Archive {
 public:
  // `on_damage` is called once for each harmless extra file and each problem, up to kMostNamed
  // each.
  Archive(std::unique_ptr<store::Store> store, std::function<void(const std::string&)> on_damage);
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;

  static constexpr std::size_t kMostNamed = 100;
  static constexpr std::size_t kSaliencyBytes = std::size_t{32} << 20U;

  const store::Store& store() const { return *store_; }
  // For the media of a visited episode: reader().Shard(summary.shard).
  store::StoreReader& reader() { return reader_; }

  // Each skips what cannot be read, and fails only with an error of `visit`.
  Result<> ForEachSummary(const store::Filter& filter,
                          const std::function<Result<>(const store::Summary&)>& visit,
                          std::int64_t limit = INT64_MAX);
  Result<> ForEachRecording(
      const store::Filter& filter,
      const std::function<Result<>(const store::Summary&, const Recording&)>& visit,
      std::int64_t limit = INT64_MAX);

  // Fails with kNotFound if its shard has no such episode.
  Result<store::Summary> Find(std::string_view episode_id);
  Result<Recording> Read(const store::Summary& summary);

  // For a problem that a visitor finds, and goes on from.
  void NoteDamage(const Error& error);
  // For a listed episode that cannot be read. That is no damage if it has been deleted meanwhile.
  void NoteUnreadable(const store::Summary& episode, Error error);
  const std::vector<std::string>& damage() const { return damage_; }

  // Fails if anything was skipped. A command returns this last, once its results are out.
  Result<> CheckWhole() const;

 private:
  std::unique_ptr<store::Store> store_;
  std::function<void(const std::string&)> on_damage_;
  store::StoreReader reader_;
  MediaCache saliency_{kSaliencyBytes};
  std::vector<std::string> damage_;
};

}  // namespace layoutenv::analysis
