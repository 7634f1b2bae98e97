// Carries out the protocol's operations: it parses a request, runs it and writes the reply. The
// Service owns the worker's episodes and their caches. The Session decides when to commit.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "common/transport/link.h"
#include "worker/episode_builder.h"
#include "worker/episodes.h"
#include "worker/painter.h"
#include "worker/progress.h"
#include "worker/saliency_maps.h"

namespace layoutenv::worker {

struct Settings {
  const Ruleset* default_rules = &StandardRuleset();
  bool oracles = true;  // Without them, it is a benchmark's server: see docs/benchmark.md.
  store::Durability durability = store::Durability::kFull;
  std::size_t cache_bytes = std::size_t{512} << 20U;
  store::Retention retention = {};
  // Called between the pieces of long work.
  std::function<void()> on_progress = [] {};
};

// For one thread at a time.
class Service {
 public:
  // What else the caller needs of a request whose reply has been written.
  struct Handled {
    transport::RequestId id;
    std::string_view episode_id = {};  // Points into the request.
    std::unique_ptr<const PictureRequest> picture = {};
    bool is_paused = false;  // Then there is no reply yet.
  };

  // The store must outlive the service.
  Service(const store::Store& store, const Catalog& catalog, const Settings& settings);

  // Appends one reply, which must wait for the shard's commit. If the request pauses instead, run
  // its side work, and handle it again with the same Progress.
  Handled Handle(const transport::Record& request, codec::Writer& replies,
                 const Pausing& pausing = {});

  void NoteProgress() const { settings_.on_progress(); }
  const store::Retention& retention() const { return settings_.retention; }
  CacheBudget& budget() { return budget_; }
  Episodes& episodes() { return episodes_; }
  const transport::Hello& hello() const { return hello_; }

 private:
  struct Call {
    int shard;
    std::string_view drawn_id;
    Handled& handled;
    codec::Writer& replies;
    const Pausing& pausing;
  };

  Result<> Dispatch(const codec::Value& request, Call& call);
  template <class Request>
  Result<> Run(const codec::Value& value, Call& call);

  Result<const wire::StepReply*> Answer(const wire::StepRequest& request, Call& call);

  // These three return nothing if they have paused.
  Result<std::optional<wire::PackedReply>> Answer(const wire::PackedRequest& request, Call& call);
  Result<std::optional<wire::ResetReply>> Answer(const wire::ResetRequest& request, Call& call);
  Result<std::optional<wire::MeasureReply>> Answer(const wire::MeasureRequest& request, Call& call);

  Result<wire::ResetReply> Answer(const wire::ForkRequest& request, Call& call);
  Result<wire::StateReply> Answer(const wire::StateRequest& request, Call& call);
  Result<wire::LookaheadReply> Answer(const wire::LookaheadRequest& request, Call& call);
  Result<wire::Snapshot> Answer(const wire::SnapshotRequest& request, Call& call);
  Result<wire::GradeReply> Answer(const wire::GradeRequest& request, Call& call);
  Result<wire::TrajectoryReply> Answer(const wire::TrajectoryRequest& request, Call& call);
  Result<wire::EpisodesReply> Answer(const wire::EpisodesRequest& request, Call& call);
  Result<wire::StandingsReply> Answer(const wire::StandingsRequest& request, Call& call);

  Result<std::shared_ptr<const View>> UnhiddenView(std::string_view id, int shard);
  Result<wire::ResetReply> ResetReplyFor(const StartedEpisode& started, Call& call);
  bool MayHoldMemory(const Call& call);
  Result<std::vector<PictureFile>> ReadLayers(const View& view, Call& call);
  // May pause the request.
  Result<> Show(const View& view, const std::optional<PictureOptions>& picture,
                Observation& observation, Call& call);

  Settings settings_;
  transport::Hello hello_;
  CacheBudget budget_{settings_.cache_bytes};
  SaliencyMaps saliency_{budget_};
  EpisodeBuilder builder_;
  Episodes episodes_;
  const std::shared_ptr<const void> memory_permit_ = std::make_shared<int>();
  codec::Parser parser_;
  wire::StepReply step_reply_;  // Reused, to avoid allocations.
};

}  // namespace layoutenv::worker
