#pragma once

#include <memory>
#include <string>

#include "common/store/store.h"

namespace layoutenv::fuzz {

// A real store whose commits can be turned off. Closing a writer then undoes what it has written.
class TentativeStore final : public store::Store {
 public:
  explicit TentativeStore(std::unique_ptr<Store> real) : real_(std::move(real)) {}

  const std::string& id() const override { return real_->id(); }
  int shard_count() const override { return real_->shard_count(); }
  Result<std::unique_ptr<store::ShardReader>> OpenReader(int shard) const override {
    return real_->OpenReader(shard);
  }
  Result<std::unique_ptr<store::ShardWriter>> OpenWriter(
      int shard, store::Durability durability) const override {
    auto real = LE_TRY(real_->OpenWriter(shard, durability));
    LE_CHECK(real != nullptr);
    return std::make_unique<Writer>(std::move(real), commits);
  }
  Result<bool> IsInUse() const override { return real_->IsInUse(); }
  Result<std::int64_t> Delete(int shard,
                              std::span<const store::EpisodeVersion> episodes) const override {
    return real_->Delete(shard, episodes);
  }
  Result<> Compact() const override { return real_->Compact(); }

  bool commits = true;

 private:
  class Writer final : public store::ShardWriter {
   public:
    Writer(std::unique_ptr<ShardWriter> real, const bool& commits)
        : real_(std::move(real)), commits_(commits) {}

    store::ShardReader& reader() override { return real_->reader(); }
    Result<store::Head> AddEpisode(const Episode& episode) override {
      return real_->AddEpisode(episode);
    }
    Result<> AddStep(store::Head& head, const StepRecord& step) override {
      return real_->AddStep(head, step);
    }
    Result<> AddMedia(const MediaHash& hash, std::string_view bytes) override {
      return real_->AddMedia(hash, bytes);
    }
    Result<std::optional<Stale>> TryCommit() override {
      return commits_ ? real_->TryCommit() : std::nullopt;
    }

   private:
    std::unique_ptr<ShardWriter> real_;
    const bool& commits_;
  };

  std::unique_ptr<Store> real_;
};

}  // namespace layoutenv::fuzz
