// Decodes pictures and saliency maps for the engine. Episodes that share a saliency file share its
// map, for as long as that fits a budget of bytes.
#pragma once

#include "common/core/lru_cache.h"
#include "engine/sources.h"

namespace layoutenv {

// Fails unless the picture decodes, and returns its estimated saliency file if that is asked for.
// Any thread may call it.
Result<std::string> DecodeAndEstimate(std::string_view picture, bool estimates);

// Only one thread at a time may use it.
class MediaCache : public MediaDecoder {
 public:
  explicit MediaCache(std::size_t bytes = std::size_t{256} << 20U) : maps_(bytes) {}

  Result<std::string> CheckPicture(const MediaHash&, std::string_view bytes,
                                   bool estimates) override {
    return DecodeAndEstimate(bytes, estimates);
  }
  Result<Map> SaliencyOf(const EpisodeSetup& setup, const ReadFile& read) override;

 private:
  virtual Result<Map> MapOfFile(const MediaHash& hash, const ReadFile& read);

  LruCache<Map> maps_;
};

}  // namespace layoutenv
