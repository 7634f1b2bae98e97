#include "worker/packed.h"

#include "common/core/shard.h"
#include "common/transport/limits.h"
#include "common/wire/arrays.h"
#include "engine/scaled_arrays.h"
#include "worker/resets.h"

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

bool IsReset(const wire::PackedRequest& request, std::size_t row) {
  return wire::ItemOf<std::int32_t>(request.steps, row) == wire::PackedRequest::kReset;
}

// Limits the work of the resets, each of which reads, checks and stores the options again.
Result<> CheckResets(const wire::PackedRequest& request) {
  const ResetOptions& options = request.reset;
  if (!options.sample && !options.background && !options.saliency) return {};
  std::size_t resets = 0;
  for (std::size_t row = 0; row < request.episode_ids.size(); ++row) {
    resets += IsReset(request, row);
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
  return IsReset(request, row) == episodes.IsCached(request.episode_ids[row]);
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

PackedReply BlankReply(const wire::PackedRequest& request) {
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
  return reply;
}

std::vector<Resets::Row> ResetRows(const wire::PackedRequest& request, std::size_t first) {
  std::vector<Resets::Row> rows;
  for (std::size_t row = first; row < request.episode_ids.size(); ++row) {
    if (!IsReset(request, row)) continue;
    const std::int64_t seed = request.seeds ? wire::ItemOf<std::int64_t>(*request.seeds, row) : -1;
    rows.push_back(
        {row, &request.episode_ids[row], seed >= 0 ? std::optional(seed) : std::nullopt});
  }
  return rows;
}

// Returns the end of the rows that it has covered. They are few, since a pause discards them.
std::size_t PrefetchFrom(const wire::PackedRequest& request, std::size_t first, int shard,
                         Episodes& episodes) {
  constexpr std::size_t kMostAtOnce = 128;
  std::vector<std::string> wanted;
  std::size_t row = first;
  for (; row < request.episode_ids.size() && wanted.size() < kMostAtOnce; ++row) {
    if (NeedsStore(request, row, episodes)) wanted.push_back(request.episode_ids[row]);
  }
  episodes.Prefetch(shard, wanted);
  return row;
}

}  // namespace

Result<std::optional<PackedReply>> RunPacked(const wire::PackedRequest& request, int shard,
                                             Episodes& episodes, EpisodeBuilder& builder,
                                             const Pausing& pausing) {
  // The clock costs as much as a tenth of a step, so steps from the cache do not each look at it.
  constexpr std::size_t kRowsBetweenLooks = 32;
  LE_TRY(CheckShape(request));
  LE_TRY(CheckResets(request));
  Progress unpaused;
  Progress& progress = pausing.progress != nullptr ? *pausing.progress : unpaused;
  PackedReply& reply = progress.reply;
  std::size_t& row = progress.rows_done;
  // Rows are safe to repeat, so it starts again if any commit of the shard was lost meanwhile.
  if (std::exchange(progress.losses, episodes.losses(shard)) != episodes.losses(shard)) row = 0;

  Resets resets(request.reset, ResetRows(request, row), shard, episodes, builder, pausing.progress);
  // Pausing now, before any step, lets all rows share one commit.
  if (resets.AskForSideWork()) return std::nullopt;
  if (row == 0) reply = BlankReply(request);
  const Resets::Check fits = [&](const Simulation& simulation) {
    return CheckFits(simulation, request.max_elements);
  };
  using Outcome = Result<std::shared_ptr<const View>>;
  const auto step = [&]() -> Outcome {
    const std::string& id = request.episode_ids[row];
    LE_TRY(fits(LE_TRY(episodes.At(shard, id))->simulation));
    return episodes.Step(shard, id, wire::ItemOf<std::int32_t>(request.steps, row),
                         Action::FromFlat(wire::ItemOf<std::int32_t>(request.actions, row)));
  };
  const auto view_of = [&](const StartedEpisode& started) -> Outcome {
    LE_TRY(fits(started.view->simulation));
    return started.view;
  };

  std::size_t prefetched = 0;
  std::size_t first_pause = row + 1;
  for (; row < request.episode_ids.size(); ++row) {
    const bool is_reset = IsReset(request, row);
    const bool needs_store = NeedsStore(request, row, episodes);
    const bool looks =
        row >= first_pause && (is_reset || row <= prefetched || row % kRowsBetweenLooks == 0);
    if (looks && pausing.is_overdue() && pausing.progress != nullptr) return std::nullopt;
    if (needs_store && row >= prefetched) {
      const bool had_time = !pausing.is_overdue();
      prefetched = PrefetchFrom(request, row, shard, episodes);
      // Where a fetch takes a whole turn, pausing after it would repeat it for every row.
      if (had_time && pausing.is_overdue()) first_pause = prefetched;
    }
    episodes.meter().BeginRequest();
    const auto started = is_reset ? resets.RunNext(fits) : std::nullopt;
    if (is_reset && !started) return std::nullopt;
    const Outcome view = is_reset ? started->and_then(view_of) : step();
    if (reply.scaled && is_reset) {
      reply.scaled->brief.data.append(request.max_elements * sizeof(BriefRow), '\0');
    }
    if (view) {
      FillRow(**view, row, request.max_elements, reply);
      if (reply.scaled) FillScaledRow(**view, row, request.max_elements, is_reset, *reply.scaled);
    } else {
      episodes.meter().CountRowError(shard, view.error().code);
      reply.errors.push_back({static_cast<int>(row), transport::ErrorBody::From(view.error())});
    }
  }
  return std::move(reply);
}

}  // namespace layoutenv::worker
