#include "dataset/media_cache.h"

#include "dataset/generator/backdrop.h"
#include "dataset/saliency.h"

namespace layoutenv {

Result<std::string> DecodeAndEstimate(std::string_view picture, bool estimates) {
  const Bitmap bitmap = LE_TRY(DecodePicture(picture));
  return estimates ? EstimateSaliency(bitmap) : std::string();
}

Result<MediaCache::Map> MediaCache::SaliencyOf(const EpisodeSetup& setup, const ReadFile& read) {
  if (!setup.saliency_source) return nullptr;
  if (setup.saliency_source != SaliencySource::kGenerated) return MapOfFile(setup.saliency, read);
  return std::make_shared<const SaliencyMap>(LE_TRY(BackdropSaliency(setup.start)));
}

Result<MediaCache::Map> MediaCache::MapOfFile(const MediaHash& hash, const ReadFile& read) {
  if (const Map* cached = maps_.Find(hash)) return *cached;
  const auto map = std::make_shared<const SaliencyMap>(LE_TRY(ReadSaliency(LE_TRY(read()))));
  return maps_.Put(hash, map, map->bytes());
}

}  // namespace layoutenv
