// A long request runs in parts, between which the worker commits and serves other clients. Progress
// is what such a request keeps from one part to the next.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "common/wire/replies.h"
#include "engine/reset.h"

namespace layoutenv::worker {

// Only one thread at a time may use it.
struct Progress {
  struct Prepared {
    Result<NewEpisode> episode;
    std::size_t files_stored = 0;  // Ahead of the episode.
  };

  // If this is set, it must run before the next part does. It is slow, and any thread may run it.
  std::function<void(Progress&)> side_work;
  // What side work leaves. Resets go by their row in a packed request, and a plain one is row 0.
  std::map<std::size_t, Prepared> prepared;
  std::optional<Result<MeasuredScore>> measured;

  // The files that its picture needs, as far as they are read.
  std::map<MediaHash, std::shared_ptr<const std::string>> files;
  // Set if it may keep many megabytes through a pause: see Service::MayHoldMemory.
  std::shared_ptr<const void> memory_permit;

  // A packed request's rows so far. They hold only while the shard's count of losses is this one.
  std::size_t rows_done = 0;
  wire::PackedReply reply;
  int losses = 0;
};

// Lets a request pause. Without `progress` it runs to its end.
struct Pausing {
  Progress* progress = nullptr;
  // Called now and then. Returns whether the request should pause.
  std::function<bool()> is_overdue = [] { return false; };
};

}  // namespace layoutenv::worker
