#include "worker/episodes.h"

#include <algorithm>

#include "common/core/shard.h"
#include "worker/request_hash.h"

namespace layoutenv::worker {
namespace {

// Each lost race decides one request for good, so only a flood of rival requests reaches this.
constexpr int kMostRacesLost = 32;

Result<std::shared_ptr<View>> MakeView(const store::Episode& episode, const store::Head& head,
                                       EpisodeState state) {
  const store::Setup& setup = episode.setup;
  auto view = std::make_shared<View>(View{std::move(state),
                                          head,
                                          {setup.text_feedback, setup.saliency_source},
                                          {},
                                          episode.mode,
                                          setup.background,
                                          setup.layers});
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
  if (view.presentation.saliency == SaliencySource::kGenerated) bytes += scene.saliency->bytes();
  return bytes;
}

// An episode is read back whole, so what its steps carry must be bounded. The names of an action
// count as a note where they are far longer than any valid ones.
std::size_t NoteBytes(const Action& action, const std::optional<std::string>& note) {
  constexpr std::size_t kUsualNames = 64;
  const std::size_t names = action.action.size() + action.param.size() + action.magnitude.size();
  return (note ? note->size() : 0) + (names > kUsualNames ? names : 0);
}

std::size_t NoteBytes(std::span<const store::Step> steps) {
  std::size_t bytes = 0;
  for (const store::Step& step : steps) bytes += NoteBytes(step.action, step.note);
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
                   SaliencyCache& saliency)
    : store_(store),
      durability_(durability),
      budget_(budget),
      saliency_(saliency),
      is_shared_(store.is_shared()),
      shards_(store.shard_count()),
      groups_(store.shard_count()),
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
  meter_.Forget(shard);
  const auto is_its = [&](std::string_view id) { return ShardOf(id, shard_count()) == shard; };
  playing_.EraseIf(is_its);
  replays_.EraseIf(is_its);
}

Result<> Episodes::Write(int shard, const auto& write) {
  Shard& open = shards_[shard];
  if (open.health) open.health = write(*open.writer);
  return open.health;
}

Result<> Episodes::Commit(int shard) {
  const auto began = Meter::Clock::now();
  Result<> committed = Write(shard, [](store::ShardWriter& writer) { return writer.Commit(); });
  Group& group = groups_[shard];
  if (committed) {
    meter_.CountCommit(shard, began);
    group = {};
  } else if (is_shared_ && committed.error().code == ErrorCode::kConflict) {
    meter_.Forget(shard);
    shards_[shard].health = {};
    for (const std::string& id : group.ids) Evict(id);
  } else {
    Close(shard);
    shards_[shard].health = committed;
  }
  return committed;
}

Result<> Episodes::Maintain(int shard, const store::Retention& retention) {
  // A reader that stayed open would go on reading a log that has been removed.
  committed_.CloseShards();
  const Result<store::Maintenance> done = shards_[shard].writer->Maintain(retention);
  if (!done) {
    Close(shard);
    return shards_[shard].health = Failure(done.error());
  }
  for (const std::string& id : done->deleted) Evict(id);
  return done->health;
}

void Episodes::Evict(std::string_view id) {
  playing_.Erase(id);
  replays_.Erase(id);
}

bool Episodes::Recover(int shard) {
  Group& group = groups_[shard];
  const bool again = is_open(shard) ? ++group.races_lost <= kMostRacesLost
                                    : is_shared_ && ++group.reopenings == 1 && Open(shard) == true;
  if (!again) {
    meter_.CountFailure();
    group = {};
    return false;
  }
  group.is_repeat = true;
  std::vector<std::string> ids = std::exchange(group.ids, {});
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  Prefetch(shard, ids);
  return true;
}

void Episodes::Prefetch(int shard, std::span<const std::string> ids) {
  // A failure is recorded in the shard's health, and the following calls report it.
  static_cast<void>(Write(shard, [&](store::ShardWriter& writer) { return writer.Prefetch(ids); }));
}

void Episodes::Touch(int shard, std::string_view id) {
  if (!is_shared_) return;
  std::vector<std::string>& ids = groups_[shard].ids;
  if (ids.empty() || ids.back() != id) ids.emplace_back(id);
}

void Episodes::RelyOn(int shard, const store::Head& head) {
  // A repeat has just read the head. Checking it again could starve a client that watches an
  // episode which another worker is playing.
  if (!groups_[shard].is_repeat) shards_[shard].writer->Expect(head);
}

Result<StartedEpisode> Episodes::Reset(int shard, const std::string& id, std::int64_t request_hash,
                                       const std::function<Result<PreparedEpisode>()>& prepare) {
  Touch(shard, id);
  const bool look_first = shards_[shard].writer->MayHave(id) || IsCached(id);
  if (look_first) {
    if (auto first = LE_TRY(Repeated(shard, id, request_hash))) return std::move(*first);
  }
  Result<PreparedEpisode> prepared = prepare();
  // Without an insert, only a lookup can tell whether this reset is a repeat.
  if (!prepared && !look_first) {
    if (auto first = LE_TRY(Repeated(shard, id, request_hash))) return std::move(*first);
  }
  PreparedEpisode new_episode = LE_TRY(std::move(prepared));
  new_episode.episode.id = id;
  new_episode.episode.request_hash = request_hash;
  const double reward = new_episode.start.reset_reward();
  return Create(shard, std::move(new_episode.episode), {std::move(new_episode.start), {}, reward},
                new_episode.media, {});
}

Result<StartedEpisode> Episodes::Fork(int shard, const std::string& id,
                                      const wire::ForkRequest& request) {
  if (request.run && !request.run->empty()) LE_TRY_IN("run", transport::CheckName(*request.run));
  if (request.agent && !request.agent->empty()) {
    LE_TRY_IN("agent", transport::CheckName(*request.agent));
  }
  const std::int64_t request_hash = HashFork(request);
  Touch(shard, id);
  if (auto first = LE_TRY(Repeated(shard, id, request_hash))) return std::move(*first);

  // Steps that are not committed yet may be copied only into the transaction that holds them.
  const int home = ShardOf(request.episode_id, shard_count());
  store::ShardReader& source =
      home == shard ? shards_[shard].writer->reader() : *LE_TRY(committed_.Shard(home));
  const Recording parent =
      LE_TRY(home == shard ? Read(shard, request.episode_id)
                           : Recording::Read(source, LE_TRY(FindHead(source, request.episode_id)),
                                             saliency_));
  const auto current = static_cast<int>(parent.steps.size());
  const int step = request.step.value_or(current);
  LE_TRY(CheckReached(step, current));

  store::Episode episode = parent.episode;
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
  store::Episode episode = LE_TRY(reader.ReadEpisode(*head));
  if (episode.request_hash != request_hash) {
    return Fail(ErrorCode::kConflict,
                "episode {} exists, and began with other fields; use a new id for a new episode",
                Quote(id));
  }
  auto view = LE_TRY(At(shard, id, episode.fork_step));
  return StartedEpisode{std::move(episode), std::move(view)};
}

Result<StartedEpisode> Episodes::Create(int shard, store::Episode episode, EpisodeState state,
                                        const MediaFiles& media,
                                        std::span<const store::Step> history) {
  episode.created_at = store::Now();
  // In a shared store, an episode of this id may have been deleted unnoticed.
  replays_.Erase(episode.id);
  std::shared_ptr<View> view = LE_TRY(MakeView(episode, {}, std::move(state)));
  view->note_bytes = NoteBytes(history);
  LE_TRY(Write(shard, [&](store::ShardWriter& writer) -> Result<> {
    for (const auto& [hash, bytes] : media) LE_TRY(writer.AddMedia(hash, bytes));
    view->head = LE_TRY(writer.AddEpisode(episode));
    for (const store::Step& step : history) LE_TRY(writer.AddStep(view->head, step));
    return {};
  }));
  meter_.CountEpisode(shard, view->simulation.done());
  playing_.Put(episode.id, view, BytesOf(*view));
  budget_.Enforce();
  return StartedEpisode{std::move(episode), std::move(view)};
}

Result<std::shared_ptr<const View>> Episodes::Step(int shard, std::string_view id, int step,
                                                   const Action& action,
                                                   std::optional<std::string> note) {
  std::shared_ptr<View> view = LE_TRY(Current(shard, id));
  const int current = view->simulation.step();
  if (step != current || view->simulation.done()) RelyOn(shard, view->head);
  if (step < 0) return StepFailure(ErrorCode::kBadRequest, current, "{} must be 0 or more", step);
  if (step < current) {
    std::shared_ptr<const View> then = LE_TRY(At(shard, id, step + 1));
    if (SameAction(then->last->action, action)) return then;
    return StepFailure(ErrorCode::kConflict, current,
                       "{} was already answered with {}, not {}; the episode is at step {}", step,
                       ToText(then->last->action), ToText(action), current);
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
  store::Step record = view->ToStep();
  record.note = std::move(note);
  LE_TRY(
      Write(shard, [&](store::ShardWriter& writer) { return writer.AddStep(view->head, record); }));
  meter_.CountStep(shard, view->simulation.done());
  // An episode that has ended is seldom asked for again, and would only crowd out the others.
  if (view->simulation.done()) playing_.Erase(id);
  return view;
}

Result<std::shared_ptr<const View>> Episodes::Peek(int shard, std::string_view id) {
  return Current(shard, id);
}

Result<std::shared_ptr<const View>> Episodes::At(int shard, std::string_view id,
                                                 std::optional<int> step) {
  std::shared_ptr<View> view = LE_TRY(Current(shard, id));
  RelyOn(shard, view->head);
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
  for (store::Step& taken : recording.steps) {
    taken.note.reset();
    const Action& action = taken.action;
    bytes += sizeof taken + action.action.size() + action.param.size() + action.magnitude.size();
  }
  EpisodeState start = recording.At(0);
  return &replays_.Put(id, {std::move(recording), std::move(start)}, bytes);
}

Result<std::shared_ptr<View>> Episodes::Current(int shard, std::string_view id) {
  Touch(shard, id);
  // After a failed write the cache is ahead of the store.
  LE_TRY(shards_[shard].health);
  if (const std::shared_ptr<View>* cached = playing_.Find(id)) {
    meter_.CountLookup(shard, true);
    return *cached;
  }
  store::ShardReader& reader = shards_[shard].writer->reader();
  const store::Head head = LE_TRY(FindHead(reader, id));
  meter_.CountLookup(shard, false);
  const Recording recording = LE_TRY(Recording::Read(reader, head, saliency_));
  std::shared_ptr<View> view = LE_TRY(MakeView(recording.episode, head, recording.End()));
  view->note_bytes = NoteBytes(recording.steps);
  playing_.Put(id, view, BytesOf(*view));
  budget_.Enforce();
  return view;
}

Result<Recording> Episodes::Read(int shard, std::string_view id) {
  store::ShardReader& reader = shards_[shard].writer->reader();
  Touch(shard, id);
  const store::Head head = LE_TRY(FindHead(reader, id));
  RelyOn(shard, head);
  return Recording::Read(reader, head, saliency_);
}

Result<std::shared_ptr<const std::string>> Episodes::Media(int shard,
                                                           const store::MediaHash& hash) {
  if (const auto* cached = media_.Find(hash)) return *cached;
  const auto bytes =
      std::make_shared<const std::string>(LE_TRY(shards_[shard].writer->reader().ReadMedia(hash)));
  return media_.Put(hash, bytes, bytes->size());
}

}  // namespace layoutenv::worker
