#include "worker/episodes.h"

#include "common/core/shard.h"
#include "worker/request_hash.h"

namespace layoutenv::worker {
namespace {

Result<std::shared_ptr<View>> MakeView(const Episode& episode, const store::Head& head,
                                       EpisodeState state) {
  const EpisodeSetup& setup = episode.setup;
  auto view = std::make_shared<View>(View{std::move(state),
                                          head,
                                          Presentation::Of(setup),
                                          {},
                                          episode.mode,
                                          setup.background,
                                          setup.layers,
                                          episode.threshold});
  if (setup.picture.data != codec::Packed().data) {
    view->picture = LE_TRY(codec::Unpack<PictureOptions>(setup.picture.data));
  }
  return view;
}

// An estimate. A map from a file may be shared, so SaliencyMaps counts it.
std::size_t BytesOf(const View& view) {
  const Scene& scene = view.simulation.scene();
  const Layout& layout = scene.start;
  const std::size_t count = layout.elements.size();
  std::size_t bytes = 1024 + sizeof view + count * 416 + layout.id.size() +
                      layout.image_path.size() + layout.saliency_image_path.size() +
                      layout.backdrop.size() + view.layers.size() * 80;
  for (const Element& element : layout.elements) {
    bytes += element.type.size() + element.text.size() + element.layer_image_path.size();
  }
  // A rule is there with and without its sentence, and each of its elements has constraints.
  for (const Rule& rule : scene.brief) bytes += 2 * sizeof rule + 160 + 96 * rule.elements.size();
  if (view.presentation.saliency == SaliencySource::kGenerated) bytes += scene.saliency->bytes();
  return bytes;
}

std::size_t BytesOf(const Action& action) {
  std::size_t bytes = action.action.size() + action.param.size() + action.magnitude.size();
  for (const auto& [name, value] : action.others) bytes += name.size() + value.data.size();
  return bytes;
}

// An episode is read back whole, so what its steps carry must be bounded. An action counts as a
// note where it is far longer than any of the discrete ones.
std::size_t NoteBytes(const Action& action, const std::optional<std::string>& note) {
  constexpr std::size_t kUsualBytes = 64;
  const std::size_t bytes = BytesOf(action);
  return (note ? note->size() : 0) + (bytes > kUsualBytes ? bytes : 0);
}

std::size_t NoteBytes(std::span<const Recording::Step> steps) {
  std::size_t bytes = 0;
  for (const Recording::Step& step : steps) bytes += NoteBytes(step.action, step.note);
  return bytes;
}

Result<store::Head> FindHead(store::ShardReader& shard, std::string_view id) {
  const std::optional<store::Head> head = LE_TRY(shard.Find(id));
  if (head) return *head;
  return Fail(ErrorCode::kNotFound, "episode_id: there is no episode {}", Quote(id));
}

template <class... Args>
Failure StepFailure(ErrorCode code, int current, fmt::format_string<Args...> format,
                    Args&&... args) {
  return Failure(Error{code, fmt::format(format, std::forward<Args>(args)...), "step", current});
}

Result<> CheckReached(int step, int current) {
  if (step >= 0 && step <= current) return {};
  return StepFailure(ErrorCode::kBadRequest, current, "{} must be from 0 to the episode's step, {}",
                     step, current);
}

}  // namespace

Episodes::Episodes(const store::Store& store, store::Durability durability, CacheBudget& budget,
                   SaliencyMaps& saliency)
    : store_(store),
      durability_(durability),
      budget_(budget),
      saliency_(saliency),
      shards_(store.shard_count()),
      committed_(store),
      playing_(budget.limit()) {
  budget.Track(CacheBudget::Cache::kEpisodes, playing_);
  budget.Track(CacheBudget::Cache::kReplays, replays_);
  budget.Track(CacheBudget::Cache::kFiles, media_);
}

Result<bool> Episodes::Open(int shard) {
  if (is_open(shard)) return true;
  auto writer = store_.OpenWriter(shard, durability_);
  shards_[shard] = writer ? Shard{std::move(*writer)} : Shard{nullptr, Failure(writer.error())};
  return shards_[shard].health.map([&] { return is_open(shard); });
}

Result<> Episodes::CheckOpen(int shard) const {
  if (is_open(shard)) return {};
  const Result<>& health = shards_[shard].health;
  return Fail(ErrorCode::kUnavailable, "{}",
              health ? fmt::format("shard {} is not open", shard) : health.error().Text());
}

void Episodes::Close(int shard) {
  if (!is_open(shard)) return;
  // A reader would keep the log from being removed.
  committed_.CloseShards();
  shards_[shard] = {};
  ++losses_[shard];
  meter_.Forget(shard);
  EvictShard(shard);
}

void Episodes::EvictShard(int shard) {
  const auto is_its = [&](std::string_view id) { return ShardOf(id, shard_count()) == shard; };
  playing_.EraseIf(is_its);
  replays_.EraseIf(is_its);
}

Result<> Episodes::Write(int shard, const auto& write) {
  Shard& open = shards_[shard];
  if (open.health) open.health = write(*open.writer);
  return open.health;
}

Episodes::CommitAttempt Episodes::TryCommit(int shard) const {
  const Shard& open = shards_[shard];
  const auto began = Meter::Clock::now();
  auto outcome = open.health.and_then([&] { return open.writer->TryCommit(); });
  return {std::move(outcome), Meter::Clock::now() - began};
}

Result<bool> Episodes::FinishCommit(int shard, const CommitAttempt& attempt) {
  if (!attempt.outcome) {
    meter_.CountFailure();
    Close(shard);
    shards_[shard].health = Failure(attempt.outcome.error());
    return Failure(attempt.outcome.error());
  }
  const std::optional<store::ShardWriter::Stale>& stale = *attempt.outcome;
  if (!stale) {
    meter_.CountCommit(shard, attempt.taken);
    return true;
  }
  ++losses_[shard];
  meter_.Forget(shard);
  if (stale->all_episodes) EvictShard(shard);
  for (const std::string& id : stale->episode_ids) Evict(id);
  return false;
}

Result<store::Maintenance> Episodes::TryMaintain(int shard,
                                                 const store::Retention& retention) const {
  return shards_[shard].writer->Maintain(retention);
}

Result<> Episodes::FinishMaintenance(int shard, const Result<store::Maintenance>& done) {
  if (!done) {
    Close(shard);
    return shards_[shard].health = Failure(done.error());
  }
  for (const std::string& id : done->deleted) Evict(id);
  return done->health;
}

Result<> Episodes::AddMedia(int shard, const MediaHash& hash, std::string_view bytes) {
  return Write(shard, [&](store::ShardWriter& writer) { return writer.AddMedia(hash, bytes); });
}

Result<bool> Episodes::Has(int shard, std::string_view id) {
  return LE_TRY(shards_[shard].writer->reader().Find(id)).has_value();
}

void Episodes::Evict(std::string_view id) {
  playing_.Erase(id);
  replays_.Erase(id);
}

Result<StartedEpisode> Episodes::Reset(int shard, const std::string& id, std::int64_t request_hash,
                                       const std::function<Result<NewEpisode>()>& prepare) {
  const bool look_first = shards_[shard].writer->MayHave(id) || IsCached(id);
  if (look_first) {
    if (auto first = LE_TRY(Repeated(shard, id, request_hash))) return std::move(*first);
  }
  Result<NewEpisode> prepared = prepare();
  // Without an insert, only a lookup can tell whether this reset is a repeat.
  if (!prepared && !look_first) {
    if (auto first = LE_TRY(Repeated(shard, id, request_hash))) return std::move(*first);
  }
  NewEpisode new_episode = LE_TRY(std::move(prepared));
  new_episode.episode.id = id;
  new_episode.episode.request_hash = request_hash;
  return Create(shard, std::move(new_episode.episode), {std::move(new_episode.start)},
                new_episode.media, {});
}

Result<StartedEpisode> Episodes::Fork(int shard, const std::string& id,
                                      const wire::ForkRequest& request) {
  LE_TRY(CheckLabels(request.run, request.agent));
  const std::int64_t request_hash = HashFork(request);
  if (auto first = LE_TRY(Repeated(shard, id, request_hash))) return std::move(*first);

  // Steps that are not committed yet may be copied only into the transaction that holds them.
  const int home = ShardOf(request.episode_id, shard_count());
  store::ShardReader& source =
      home == shard ? shards_[shard].writer->reader() : *LE_TRY(committed_.Shard(home));
  const Recording parent =
      LE_TRY(home == shard
                 ? Read(shard, request.episode_id)
                 : source.ReadRecording(LE_TRY(FindHead(source, request.episode_id)), saliency_));
  const auto current = static_cast<int>(parent.steps.size());
  const int step = request.step.value_or(current);
  LE_TRY(CheckReached(step, current));

  Episode episode = parent.episode;
  episode.id = id;
  episode.parent = parent.episode.id;
  episode.fork_step = step;
  if (request.run) episode.run = request.run;
  if (request.agent) episode.agent = request.agent;
  episode.request_hash = request_hash;
  MediaFiles media;
  if (home != shard) {
    for (const auto& hash : episode.setup.Media()) media[hash] = LE_TRY(source.ReadMedia(hash));
  }
  return Create(shard, std::move(episode), parent.At(step), media,
                std::span(parent.steps).first(step));
}

Result<std::optional<StartedEpisode>> Episodes::Repeated(int shard, const std::string& id,
                                                         std::int64_t request_hash) {
  store::ShardReader& reader = shards_[shard].writer->reader();
  const std::optional<store::Head> head = LE_TRY(reader.Find(id));
  if (!head) return std::nullopt;
  Episode episode = LE_TRY(reader.ReadEpisode(*head));
  if (episode.request_hash != request_hash) {
    return Fail(ErrorCode::kConflict,
                "episode {} exists, and began with other fields; use a new id for a new episode",
                Quote(id));
  }
  auto view = LE_TRY(At(shard, id, episode.fork_step));
  return StartedEpisode{std::move(episode), std::move(view)};
}

Result<StartedEpisode> Episodes::Create(int shard, Episode episode, EpisodeState state,
                                        const MediaFiles& media,
                                        std::span<const Recording::Step> history) {
  episode.created_at = store::Now();
  // An earlier episode of this id may have been deleted unnoticed.
  replays_.Erase(episode.id);
  std::shared_ptr<View> view = LE_TRY(MakeView(episode, {}, std::move(state)));
  view->note_bytes = NoteBytes(history);
  LE_TRY(Write(shard, [&](store::ShardWriter& writer) -> Result<> {
    for (const auto& [hash, bytes] : media) LE_TRY(writer.AddMedia(hash, bytes));
    view->head = LE_TRY(writer.AddEpisode(episode));
    for (const StepRecord& step : history) LE_TRY(writer.AddStep(view->head, step));
    return {};
  }));
  meter_.CountEpisode(shard, view->simulation.done());
  saliency_.RestoreTableIfRoom(view->simulation.scene().saliency.get());
  playing_.Put(episode.id, view, BytesOf(*view));
  budget_.Enforce();
  return StartedEpisode{std::move(episode), std::move(view)};
}

Result<std::shared_ptr<const View>> Episodes::Step(int shard, std::string_view id, int step,
                                                   const Action& action,
                                                   std::optional<std::string> note) {
  std::shared_ptr<View> view = LE_TRY(Current(shard, id));
  const int current = view->simulation.step();
  const ActionSet& actions = view->simulation.actions();
  LE_TRY_IN("action", CheckFields(action, actions.own_fields()));
  if (step < 0) return StepFailure(ErrorCode::kBadRequest, current, "{} must be 0 or more", step);
  if (step < current) {
    std::shared_ptr<const View> then = LE_TRY(At(shard, id, step + 1));
    if (actions.AreSame(then->last->action, action)) return then;
    return StepFailure(ErrorCode::kConflict, current,
                       "{} was already answered with {}, not {}; the episode is at step {}", step,
                       actions.Text(then->last->action), actions.Text(action), current);
  }
  if (view->simulation.done()) {
    return StepFailure(ErrorCode::kEpisodeDone, current,
                       "{} comes after the episode's end at step {}; reset to begin another", step,
                       current);
  }
  if (step > current) {
    return StepFailure(ErrorCode::kOutOfOrder, current,
                       "{} is ahead of the episode, which is at {}", step, current);
  }

  const std::size_t note_bytes = view->note_bytes + NoteBytes(action, note);
  if (note_bytes > kMaxEpisodeNoteBytes) {
    return Fail(
        ErrorCode::kTooLarge,
        "note: the episode's notes would have {} bytes, and the limit is {}; send this step "
        "without one",
        note_bytes, kMaxEpisodeNoteBytes);
  }

  view->note_bytes = note_bytes;
  view->Take(action);
  StepRecord record = view->ToRecord();
  record.note = std::move(note);
  LE_TRY(
      Write(shard, [&](store::ShardWriter& writer) { return writer.AddStep(view->head, record); }));
  meter_.CountStep(shard, view->simulation.done());
  // An episode that has ended is seldom asked for again, and would only crowd out the others.
  if (view->simulation.done()) playing_.Erase(id);
  return view;
}

Result<std::shared_ptr<const View>> Episodes::At(int shard, std::string_view id,
                                                 std::optional<int> step) {
  std::shared_ptr<View> view = LE_TRY(Current(shard, id));
  if (!step || *step == view->simulation.step()) return view;
  LE_TRY(CheckReached(*step, view->simulation.step()));
  auto& [recording, cursor] = *LE_TRY(Recall(shard, id, *view, *step));
  if (*step == cursor.simulation.step() + 1) {
    cursor.Take(recording.steps[*step - 1].action);
  } else if (*step != cursor.simulation.step()) {
    cursor = recording.At(*step);
  }
  return MakeView(recording.episode, view->head, cursor);
}

Result<Episodes::CachedReplay*> Episodes::Recall(int shard, std::string_view id, const View& now,
                                                 int step) {
  CachedReplay* known = replays_.Find(id);
  if (known != nullptr && step <= std::ssize(known->recording.steps)) return known;
  Recording recording = LE_TRY(Read(shard, id));
  std::size_t bytes = 2 * BytesOf(now);
  for (Recording::Step& taken : recording.steps) {
    taken.note.reset();
    // The action is there as it was stored too, and perhaps in an error.
    bytes += sizeof taken + 3 * BytesOf(taken.action);
  }
  EpisodeState start = recording.At(0);
  return &replays_.Put(id, {std::move(recording), std::move(start)}, bytes);
}

Result<std::shared_ptr<View>> Episodes::Current(int shard, std::string_view id) {
  // After a failed write the cache is ahead of the store.
  LE_TRY(shards_[shard].health);
  if (const std::shared_ptr<View>* cached = playing_.Find(id)) {
    meter_.CountLookup(shard, true);
    shards_[shard].writer->UseCached(id, (*cached)->head);
    return *cached;
  }
  store::ShardReader& reader = shards_[shard].writer->reader();
  const store::Head head = LE_TRY(FindHead(reader, id));
  meter_.CountLookup(shard, false);
  const Recording recording = LE_TRY(reader.ReadRecording(head, saliency_));
  std::shared_ptr<View> view = LE_TRY(MakeView(recording.episode, head, recording.End()));
  view->note_bytes = NoteBytes(recording.steps);
  playing_.Put(id, view, BytesOf(*view));
  budget_.Enforce();
  return view;
}

Result<Recording> Episodes::Read(int shard, std::string_view id) {
  store::ShardReader& reader = shards_[shard].writer->reader();
  return reader.ReadRecording(LE_TRY(FindHead(reader, id)), saliency_);
}

Result<std::shared_ptr<const std::string>> Episodes::Media(int shard, const MediaHash& hash) {
  if (const auto* cached = media_.Find(hash)) return *cached;
  const auto bytes =
      std::make_shared<const std::string>(LE_TRY(shards_[shard].writer->reader().ReadMedia(hash)));
  return media_.Put(hash, bytes, bytes->size());
}

}  // namespace layoutenv::worker
