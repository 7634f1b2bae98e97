#include "worker/packed.h"

#include "common/core/shard.h"
#include "common/transport/limits.h"
#include "common/wire/arrays.h"
#include "engine/scaled_arrays.h"

namespace layoutenv::worker {
namespace {

using wire::PackedReply;

Result<> CheckShape(const wire::PackedRequest& request) {
  const std::vector<std::string>& ids = request.episode_ids;
  if (ids.size() > transport::kMaxBatch) {
    return Fail(ErrorCode::kTooLarge, "episode_ids: {} are more than the limit of {}", ids.size(),
                transport::kMaxBatch);
  }
  for (std::size_t i = 0; i < ids.size(); ++i) {
    LE_TRY_IN(fmt::format("episode_ids[{}]", i), transport::CheckName(ids[i]));
    if (ShardKey(ids[i]) != ShardKey(ids[0])) {
      return BadField(fmt::format("episode_ids[{}]", i), "{} must equal {} up to a first ':'",
                      Quote(ids[i]), Quote(ids[0]));
    }
  }
  LE_TRY_IN("steps", wire::CheckItems<std::int32_t>(request.steps, ids.size()));
  LE_TRY_IN("actions", wire::CheckItems<std::int32_t>(request.actions, ids.size()));
  if (request.seeds) LE_TRY_IN("seeds", wire::CheckItems<std::int64_t>(*request.seeds, ids.size()));
  LE_TRY(CheckRange("max_elements", request.max_elements, 1, kMaxElements));
  if (ids.size() * request.max_elements <= wire::kMaxPackedCells) return {};
  return Fail(ErrorCode::kTooLarge,
              "max_elements: {} times {} episodes is more than the limit of {}",
              request.max_elements, ids.size(), wire::kMaxPackedCells);
}

bool Resets(const wire::PackedRequest& request, std::size_t row) {
  return wire::ItemOf<std::int32_t>(request.steps, row) == wire::PackedRequest::kReset;
}

// Limits the work of the resets: each reads, checks and stores the options again, while the worker
// serves nobody else.
Result<> CheckResets(const wire::PackedRequest& request) {
  const ResetOptions& options = request.reset;
  if (!options.sample && !options.background && !options.saliency) return {};
  std::size_t resets = 0;
  for (std::size_t row = 0; row < request.episode_ids.size(); ++row) {
    resets += Resets(request, row);
  }
  const std::size_t bytes = resets > 0 ? codec::Pack(options).size() : 0;
  if (resets * bytes <= kMaxPackedResetBytes) return {};
  return Fail(
      ErrorCode::kTooLarge,
      "reset: {} bytes times {} rows is more than the limit of {}; reset fewer rows at once", bytes,
      resets, kMaxPackedResetBytes);
}

// Returns whether the row will probably read the store. That is so for a step of an episode that is
// not cached, and for a reset of one that is, since such a reset is a repeat.
bool NeedsStore(const wire::PackedRequest& request, std::size_t row, Episodes& episodes) {
  return Resets(request, row) == episodes.IsCached(request.episode_ids[row]);
}

void FillRow(const View& view, std::size_t row, std::size_t max_elements, PackedReply& reply) {
  const Simulation& simulation = view.simulation;
  view.packed.Update(view);
  wire::SetItems(reply.elements, row * max_elements, view.packed.rows());
  wire::SetItems(reply.types, row * max_elements, view.packed.types());
  if (reply.defects) {
    const std::vector<DefectRow> defects = DefectRowsOf(simulation);
    wire::SetItems(*reply.defects, row * max_elements, std::span(defects));
  }
  wire::SetItem(reply.metrics, row, MetricsRowOf(simulation));
  wire::SetItem(reply.status, row, StatusRowOf(simulation));
  wire::SetItem(reply.rewards, row, static_cast<float>(view.reward + 0.0));
  wire::SetItem(reply.terminated, row, simulation.ending() == Ending::kTerminated);
  wire::SetItem(reply.truncated, row, simulation.ending() == Ending::kTruncated);
}

// Needs FillRow first. The last item of `arrays.brief` is this row's, if it `resets`.
void FillScaledRow(const View& view, std::size_t row, std::size_t max_elements, bool resets,
                   wire::ScaledArrays& arrays) {
  const Simulation& simulation = view.simulation;
  const std::size_t count = simulation.boxes().size();
  const std::size_t first = row * max_elements;
  for (std::size_t i = 0; i < count; ++i) {
    wire::SetItem(arrays.elements, first + i,
                  ScaledElementRowOf(view.packed.rows()[i], view.packed.types()[i]));
  }
  wire::SetItem(arrays.progress, row, ProgressRowOf(simulation, view.threshold));
  const std::vector<DefectRow> defects = DefectRowsOf(simulation);
  std::vector<DefectRow> misses(count);
  std::vector<RoomRow> room(count);
  ScaleDefects(defects, misses, room);
  wire::SetItems(arrays.defects, first, std::span(misses));
  wire::SetItems(arrays.room, first, std::span(room));
  std::vector<std::uint32_t> allowed(1 + count);
  FillAllowedActions(simulation, view.threshold, defects, allowed);
  wire::SetItems(arrays.allowed, first + row, std::span(allowed));
  if (!resets) return;
  std::vector<BriefRow> brief(count);
  FillBriefRows(simulation, brief);
  wire::SetItems(arrays.brief, arrays.brief.data.size() / sizeof(BriefRow) - max_elements,
                 std::span(brief));
}

}  // namespace

Result<PackedReply> RunPacked(const wire::PackedRequest& request, int shard, Episodes& episodes,
                              EpisodeBuilder& builder, const std::function<void()>& on_progress) {
  LE_TRY(CheckShape(request));
  LE_TRY(CheckResets(request));
  const ResetHasher hasher(request.reset);
  const auto reset = [&](std::size_t row) -> Result<std::shared_ptr<const View>> {
    std::optional<std::int64_t> seed;
    if (request.seeds) seed = wire::ItemOf<std::int64_t>(*request.seeds, row);
    if (seed < 0) seed.reset();
    const auto prepare = [&]() -> Result<NewEpisode> {
      NewEpisode new_episode = LE_TRY(builder.Prepare(request.reset, seed));
      LE_TRY(CheckFits(new_episode.start, request.max_elements));
      return new_episode;
    };
    auto view =
        LE_TRY(episodes.Reset(shard, request.episode_ids[row], hasher.With(seed), prepare)).view;
    LE_TRY(CheckFits(view->simulation, request.max_elements));
    return view;
  };
  bool prefetched = false;
  const auto run = [&](std::size_t row) -> Result<std::shared_ptr<const View>> {
    const auto step = wire::ItemOf<std::int32_t>(request.steps, row);
    if (!prefetched && NeedsStore(request, row, episodes)) {
      std::vector<std::string> wanted;
      for (std::size_t later = row; later < request.episode_ids.size(); ++later) {
        if (NeedsStore(request, later, episodes)) wanted.push_back(request.episode_ids[later]);
      }
      episodes.Prefetch(shard, wanted);
      prefetched = true;
    }
    if (step == wire::PackedRequest::kReset) return reset(row);
    const std::string& id = request.episode_ids[row];
    LE_TRY(CheckFits(LE_TRY(episodes.At(shard, id))->simulation, request.max_elements));
    return episodes.Step(shard, id, step,
                         Action::FromFlat(wire::ItemOf<std::int32_t>(request.actions, row)));
  };

  const std::size_t rows = request.episode_ids.size();
  const std::size_t cells = rows * request.max_elements;
  PackedReply reply{wire::Zeros<ElementRow>(cells), wire::Zeros<std::uint8_t>(cells),
                    wire::Zeros<MetricsRow>(rows),  wire::Zeros<StatusRow>(rows),
                    wire::Zeros<float>(rows),       wire::Zeros<bool>(rows),
                    wire::Zeros<bool>(rows)};
  if (request.defects == true) reply.defects = wire::Zeros<DefectRow>(cells);
  if (request.scaled == true) {
    reply.scaled = {wire::Zeros<ScaledElementRow>(cells), wire::Zeros<ProgressRow>(rows),
                    wire::Zeros<DefectRow>(cells), wire::Zeros<RoomRow>(cells),
                    wire::Zeros<std::uint32_t>(rows + cells)};
  }
  for (std::size_t row = 0; row < rows; ++row) {
    on_progress();
    episodes.meter().BeginRequest();
    const bool resets = Resets(request, row);
    if (reply.scaled && resets) {
      reply.scaled->brief.data.append(request.max_elements * sizeof(BriefRow), '\0');
    }
    if (const auto view = run(row)) {
      FillRow(**view, row, request.max_elements, reply);
      if (reply.scaled) FillScaledRow(**view, row, request.max_elements, resets, *reply.scaled);
    } else {
      episodes.meter().CountRowError(shard, view.error().code);
      reply.errors.push_back({static_cast<int>(row), transport::ErrorBody::From(view.error())});
    }
  }
  return reply;
}

}  // namespace layoutenv::worker
