#include "worker/picture_checks.h"

#include "common/core/hash.h"
#include "dataset/media_cache.h"

namespace layoutenv::worker {

void PictureChecks::CheckNext() {
  auto next = waiting.extract(waiting.begin());
  Picture& picture = next.mapped();
  const Result<std::string> bytes =
      next.key().empty() ? std::move(picture.bytes) : catalog.ReadMedia(next.key());
  // An unreadable file is skipped here. The request reports the error when it runs.
  if (!bytes) return;
  const MediaHash hash = ContentHash(*bytes);
  if (Find(hash, picture.needs_estimate) == nullptr) {
    results.insert_or_assign(hash, DecodeAndEstimate(*bytes, picture.needs_estimate));
  }
}

const Result<std::string>* PictureChecks::Find(const MediaHash& hash, bool estimates) const {
  const auto found = results.find(hash);
  if (found == results.end()) return nullptr;
  const Result<std::string>& result = found->second;
  return estimates && result && result->empty() ? nullptr : &result;
}

}  // namespace layoutenv::worker
