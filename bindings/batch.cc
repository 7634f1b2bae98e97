#include "bindings/batch.h"

#include <algorithm>

#include "agents/brief_program.h"

namespace layoutenv::bindings {
namespace {

// Returns the items of the row's first `count` elements. With `clears`, the whole row is zeroed.
template <class T>
std::span<T> PartOf(std::span<T> array, std::size_t row, std::size_t width, std::size_t count,
                    bool clears) {
  const std::span<T> whole = array.subspan(row * width, width);
  if (clears) std::ranges::fill(whole, T());
  return whole.first(count);
}

std::span<const DefectRow> DefectsIn(std::array<DefectRow, kMaxElements>& room,
                                     const Simulation& simulation) {
  const std::span<DefectRow> rows = std::span(room).first(simulation.boxes().size());
  FillDefectRows(simulation, rows);
  return rows;
}

}  // namespace

Batch::Batch(Catalog catalog, const BatchShape& shape)
    : catalog_(std::move(catalog)),
      shape_(shape),
      rows_(shape.rows),
      team_(shape.threads, shape.rows) {}

bool Batch::has_begun() const {
  return std::ranges::all_of(rows_, [](const std::optional<Row>& row) { return row.has_value(); });
}

const Batch::Row& Batch::Playing(std::size_t row) const {
  const std::optional<Row>& played = rows_[row];
  LE_CHECK(played.has_value());
  return *played;
}

Result<LocalEpisode> Batch::Begin(const Start& start) const {
  const ResetSources sources{catalog_, *decoder_, StandardRuleset(), CheckPossible};
  LocalEpisode episode(LE_TRY(Reset(*start.options, start.seed, sources)));
  LE_TRY(CheckFits(episode.simulation(), static_cast<int>(shape_.max_elements)));
  for (const std::int64_t action : start.actions) {
    if (episode.simulation().done()) return BadRequest("the actions go on after the episode's end");
    episode.Step(action);
  }
  return episode;
}

Result<> Batch::Play(std::span<const Start> starts, std::span<const std::int64_t> actions,
                     const ThreadTeam::Work& on_written) {
  // Only a reset can fail, so all of those are made before any row changes.
  std::vector<const Start*> start_of(starts.empty() ? 0 : shape_.rows);
  std::vector<Result<LocalEpisode>> begun(starts.size(), Failure(Error()));
  for (const Start& start : starts) start_of[start.row] = &start;
  const auto episode_of = [&](std::size_t row) -> Result<LocalEpisode>& {
    return begun[start_of[row] - starts.data()];
  };
  if (!starts.empty()) {
    team_.ForEachRow([&](std::size_t row) {
      if (start_of[row] != nullptr) episode_of(row) = Begin(*start_of[row]);
    });
  }
  for (Result<LocalEpisode>& episode : begun) {
    if (!episode) return PassOn(std::move(episode.error()));
  }
  team_.ForEachPortion([&](std::size_t first, std::size_t end) {
    for (std::size_t row = first; row < end; ++row) {
      if (!starts.empty() && start_of[row] != nullptr) {
        Row fresh{*std::move(episode_of(row)), start_of[row]->options};
        Write(row, rows_[row].emplace(std::move(fresh)), nullptr);
      } else if (!actions.empty()) {
        if (row + 1 < end) Prefetch(row + 1);
        Step(row, actions[row]);
      }
    }
    if (on_written) on_written(first, end);
  });
  return {};
}

// Hundreds of episodes do not fit a core's cache, so the next one is fetched during a step.
void Batch::Prefetch(std::size_t row) const {
  const std::optional<Row>& played = rows_[row];
  if (!played) return;
  const auto fetch = [](const auto& items) {
    constexpr std::size_t kLine = 64;
    const auto bytes = std::as_bytes(items);
    for (std::size_t i = 0; i < bytes.size(); i += kLine) __builtin_prefetch(&bytes[i]);
  };
  const Simulation& simulation = played->episode.simulation();
  fetch(simulation.boxes());
  fetch(played->elements.rows());
  fetch(std::span(&simulation.scene(), 1));
  __builtin_prefetch(&simulation.rules());
  __builtin_prefetch(&simulation.access());
  __builtin_prefetch(std::to_address(played->episode.actions().end()));
  __builtin_prefetch(&played->episode.episode().threshold);
}

void Batch::Step(std::size_t row, std::int64_t action) {
  std::optional<Row>& played = rows_[row];
  LE_CHECK(played.has_value());
  const Transition transition = played->episode.Step(action);
  Write(row, *played, &transition);
}

void Batch::Write(std::size_t row, Row& played, const Transition* last) const {
  const Simulation& simulation = played.episode.simulation();
  played.elements.Update(simulation, last != nullptr ? &last->changed : nullptr);
  if (last == nullptr) {
    std::ranges::fill(
        PartOf(arrays_.mask, row, shape_.max_elements, simulation.boxes().size(), true), 1);
  }
  arrays_.metrics[row] = MetricsRowOf(simulation);
  arrays_.progress.empty() ? WriteRaw(row, played, last == nullptr)
                           : WriteScaled(row, played, last);

  // Workers send these as floats.
  const StatusRow status = StatusRowOf(simulation);
  arrays_.quality[row] = status[0];
  arrays_.q_delta[row] = static_cast<double>(status[0]) - status[1];
  arrays_.rewards[row] = last != nullptr ? static_cast<float>(last->reward + 0.0) : 0;
  // A learner bootstraps past a truncation, which would count a paid bonus twice.
  const bool truncates =
      simulation.ending() == Ending::kTruncated && !simulation.rules().terminal_bonus;
  arrays_.terminated[row] = simulation.done() && !truncates;
  arrays_.truncated[row] =
      truncates || (shape_.step_limit > 0 && simulation.step() >= shape_.step_limit);
}

void Batch::WriteRaw(std::size_t row, const Row& played, bool is_new) const {
  const Simulation& simulation = played.episode.simulation();
  const auto part = [&](auto array) {
    return PartOf(array, row, shape_.max_elements, simulation.boxes().size(), is_new);
  };
  std::ranges::copy(played.elements.rows(), part(arrays_.elements).begin());
  if (is_new) std::ranges::copy(played.elements.types(), part(arrays_.types).begin());
  arrays_.status[row] = StatusRowOf(simulation);
  if (!arrays_.defects.empty()) FillDefectRows(simulation, part(arrays_.defects));
}

void Batch::WriteScaled(std::size_t row, const Row& played, const Transition* last) const {
  const Simulation& simulation = played.episode.simulation();
  const auto part = [&](auto array) {
    return PartOf(array, row, shape_.max_elements, simulation.boxes().size(), last == nullptr);
  };
  arrays_.progress[row] = ProgressRowOf(simulation, played.episode.episode().threshold);
  arrays_.is_success[row] = arrays_.progress[row][0] == 1;
  if (last == nullptr) FillBriefRows(simulation, part(arrays_.brief));

  // The end shows what was hidden.
  const bool is_all_new = last == nullptr || simulation.done();
  if (!is_all_new && last->changed.none()) return;
  const std::span<ScaledElementRow> elements = part(arrays_.scaled_elements);
  for (std::size_t i = 0; i < elements.size(); ++i) {
    if (!is_all_new && !last->changed[i]) continue;
    elements[i] = ScaledElementRowOf(played.elements.rows()[i], played.elements.types()[i]);
  }
  std::array<DefectRow, kMaxElements> room;
  ScaleDefects(DefectsIn(room, simulation), part(arrays_.misses), part(arrays_.room));
}

Batch::Start Batch::HistoryOf(std::size_t row) const {
  const Row& played = Playing(row);
  const std::span<const std::int64_t> actions = played.episode.actions();
  return {row,
          static_cast<std::int64_t>(played.episode.episode().seed),
          played.options,
          {actions.begin(), actions.end()}};
}

void Batch::FillAllowedActions(std::span<std::uint32_t> allowed) {
  const std::size_t width = 1 + shape_.max_elements;
  team_.ForEachRow([&](std::size_t row) {
    const LocalEpisode& episode = Playing(row).episode;
    std::array<DefectRow, kMaxElements> room;
    layoutenv::FillAllowedActions(episode.simulation(), episode.episode().threshold,
                                  DefectsIn(room, episode.simulation()),
                                  allowed.subspan(row * width, width));
  });
}

Result<std::vector<Bitmap>> Batch::Draw(std::span<const bool> wanted,
                                        const PictureOptions& options) {
  std::vector<Result<Bitmap>> drawn(shape_.rows);
  team_.ForEachRow([&](std::size_t row) {
    std::optional<Row>& played = rows_[row];
    if (wanted[row] && played) drawn[row] = played->episode.Draw(options);
  });
  std::vector<Bitmap> pictures;
  pictures.reserve(drawn.size());
  for (Result<Bitmap>& picture : drawn) pictures.push_back(LE_TRY(std::move(picture)));
  return pictures;
}

}  // namespace layoutenv::bindings
