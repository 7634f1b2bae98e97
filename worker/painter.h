// Draws pictures on a thread of its own, so that no commit waits for one. The session's
// thread submits jobs, and collects them when they are finished.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "common/core/files.h"
#include "common/core/lru_cache.h"
#include "common/store/episode.h"
#include "common/transport/envelope.h"
#include "engine/simulation.h"
#include "render/render.h"
#include "worker/cache_budget.h"
#include "worker/fair_queue.h"

namespace layoutenv::worker {

struct PictureFile {
  MediaHash hash;  // Empty for none.
  std::shared_ptr<const std::string> bytes;
};

struct PictureRequest {
  Simulation simulation;  // Its saliency map is not for the painter's thread to read or free.
  PictureOptions options;
  bool shows_backdrop = false;
  PictureFile background = {};
  std::vector<PictureFile> layers = {};

  // What it keeps in memory, though the caches may let go of it.
  std::size_t bytes() const;
};

// With `picture`, a job is a committed reply whose last value, a nil, is to be replaced by the
// picture. Without, it is a reply that must not overtake an earlier one of its episode.
struct PaintJob {
  std::uint64_t session = 0;
  std::uint64_t ticket = 0;
  transport::ClientId client = 0;
  std::string episode_id;
  transport::RequestId id;
  std::string reply;
  std::unique_ptr<const PictureRequest> picture;
};

// Owns the thread and a cache of decoded pictures. It finishes each client's jobs in order, and the
// clients take turns. The broker's limit on requests in flight bounds its queue.
class Painter {
 public:
  Painter();
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;
  // Waits for the current job, and drops the others.
  ~Painter();

  // Has the budget count and shrink the decoded pictures.
  void ShareBudget(CacheBudget& budget);

  void Submit(PaintJob job);
  std::vector<PaintJob> TakeFinished();
  // Readable while there are finished replies.
  int descriptor() const { return finished_signal_.get(); }

 private:
  void Run();
  Result<std::string> Paint(const PictureRequest& request);
  Result<std::shared_ptr<const Bitmap>> Load(const PictureFile& file,
                                             std::optional<PixelSize> size);
  Result<std::shared_ptr<const Bitmap>> Cached(const std::string& key,
                                               const std::function<Result<Bitmap>()>& make);

  Descriptor finished_signal_;
  std::mutex mutex_;
  std::condition_variable wake_;
  FairQueue<PaintJob> waiting_;
  std::vector<PaintJob> finished_;
  bool stopping_ = false;
  LruCache<std::shared_ptr<const Bitmap>> bitmaps_{std::size_t{256} << 20U};
  std::jthread thread_;
};

}  // namespace layoutenv::worker
