// A MediaDecoder for several threads, which decodes a picture once however many episodes have it.
#pragma once

#include <mutex>

#include "dataset/media_cache.h"

namespace layoutenv::bindings {

// Any thread may call it.
class SharedDecoder final : public MediaDecoder {
 public:
  Result<std::string> CheckPicture(const MediaHash& hash, std::string_view bytes,
                                   bool estimates) override {
    const std::string key = (estimates ? "estimate " : "check ") + hash;
    std::unique_lock lock(mutex_);
    if (const std::string* known = pictures_.Find(key)) return *known;
    lock.unlock();
    const std::string estimate = LE_TRY(DecodeAndEstimate(bytes, estimates));
    lock.lock();
    return pictures_.Put(key, estimate, estimate.size());
  }

  Result<Map> SaliencyOf(const EpisodeSetup& setup, const ReadFile& read) override {
    const std::scoped_lock lock(mutex_);
    return maps_.SaliencyOf(setup, read);
  }

 private:
  std::mutex mutex_;
  LruCache<std::string> pictures_{std::size_t{64} << 20U};
  MediaCache maps_;
};

}  // namespace layoutenv::bindings
