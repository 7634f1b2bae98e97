#include "common/store/postgres/writer.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "common/store/full_disk.h"
#include "common/store/postgres/group.h"
#include "common/store/postgres/reader.h"

namespace layoutenv::store::postgres {
namespace {

// More media than this are stored ahead of their episodes, which bounds a statement's size.
constexpr std::size_t kMostMediaBytes = std::size_t{16} << 20U;
constexpr std::size_t kMostKnownMedia = 1 << 16;
// Each lost race decides one request for good, so only a flood of rival requests reaches this.
constexpr int kMostRacesLost = 32;

// Lays the rows that are not committed yet over the stored ones.
class OwnReader final : public Reader {
 public:
  using Reader::Reader;

  Result<std::optional<Head>> Find(std::string_view episode_id) override {
    const auto known = heads.find(episode_id);
    std::optional<Head> head;
    if (known != heads.end()) head = known->second;
    if (!head) head = LE_TRY(Reader::Find(episode_id));
    if (!head) {
      group.ids.emplace_back(episode_id);
      return head;
    }
    for (const Group::NewStep& step : group.steps) {
      if (step.key == head->key) head->last = step.number;
    }
    Use(episode_id, *head);
    return head;
  }

  Result<Episode> ReadEpisode(const Head& head) override {
    const auto added = std::ranges::find(group.episodes, head.key, &Group::NewEpisode::key);
    return added == group.episodes.end() ? Reader::ReadEpisode(head) : Result<Episode>(*added);
  }

  Result<std::vector<StepRecord>> ReadSteps(const Head& head) override {
    std::vector<StepRecord> added;
    for (const Group::NewStep& step : group.steps) {
      if (step.key == head.key && step.number <= head.last) added.push_back(step);
    }
    Head stored = head;
    if (!added.empty()) stored.last = added.front().number - 1;
    std::vector<StepRecord> steps = LE_TRY(Reader::ReadSteps(stored));
    std::ranges::move(added, std::back_inserter(steps));
    return steps;
  }

  Result<std::string> ReadMedia(const MediaHash& hash) override {
    const auto added = group.media.find(hash);
    return added == group.media.end() ? Reader::ReadMedia(hash) : added->second;
  }

  void Use(std::string_view episode_id, const Head& head) {
    if (group.ids.empty() || group.ids.back() != episode_id) group.ids.emplace_back(episode_id);
    const Head last = group.seen.empty() ? Head{.last = -1} : group.seen.back();
    if (last.key != head.key || last.last != head.last) group.seen.push_back(head);
  }

  Group group;
  // Of the episodes that were added or prefetched since the last commit, without the added steps.
  std::map<std::string, Head, std::less<>> heads;
};

// Any worker may write any episode, so a group is played on heads that may be stale. The commit
// finds out: a new row collides with a rival's, and a head that got no new step is compared with
// the store. A commit that fails either check writes nothing. The worker then reads the group's
// episodes again and repeats its requests before it replies, so the rest of the group succeeds.
// The server logs a lost race as a duplicate key.
class Writer final : public ShardWriter {
 public:
  Writer(const std::shared_ptr<Server>& server, const Server::SharedConnection& connection,
         int shard, Durability durability)
      : server_(server),
        connection_(connection),
        shard_(shard),
        durability_(durability),
        reader_(server, shard, connection) {}

  ShardReader& reader() override { return reader_; }

  Result<Head> AddEpisode(const Episode& episode) override {
    if (keys_left_ <= 0 && health_) health_ = TakeKeys();
    --keys_left_;
    const Head head{.key = next_key_++};
    reader_.group.episodes.push_back({episode, head.key});
    reader_.group.ids.push_back(episode.id);
    reader_.heads.insert_or_assign(episode.id, head);
    return head;
  }

  Result<> AddStep(Head& head, const StepRecord& step) override {
    reader_.group.steps.push_back({step, head.key});
    head.last = step.number;
    // The new row itself shows whether the head was still the last.
    std::vector<Head>& seen = reader_.group.seen;
    if (!seen.empty() && seen.back().key == head.key) seen.pop_back();
    return {};
  }

  Result<> AddMedia(const MediaHash& hash, std::string_view bytes) override {
    if (stored_media_.contains(hash) || !reader_.group.media.try_emplace(hash, bytes).second) {
      return {};
    }
    media_bytes_ += bytes.size();
    if (media_bytes_ <= kMostMediaBytes) return {};
    media_bytes_ = 0;
    const Group early{std::exchange(reader_.group.media, {})};
    if (health_) health_ = Append(early);
    return {};
  }

  bool MayHave(std::string_view episode_id) const override {
    return reader_.heads.contains(episode_id);
  }

  void UseCached(std::string_view episode_id, const Head& head) override {
    reader_.Use(episode_id, head);
  }

  void Prefetch(std::span<const std::string> episode_ids) override {
    if (!episode_ids.empty() && health_) health_ = Fetch(episode_ids);
  }

  Result<std::optional<Stale>> TryCommit() override {
    Group& group = reader_.group;
    // A repeat has just read its heads. Checking them again could starve a client that watches an
    // episode which another worker is playing.
    if (repeats_ > 0) group.seen.clear();
    const Result<> committed = health_.and_then(
        [&] { return group.empty() ? server_->CheckAlive(connection_) : Append(group); });
    std::vector<std::string> ids = DropGroup();
    if (committed) {
      repeats_ = 0;
      has_reconnected_ = false;
      return std::nullopt;
    }
    const bool lost_race = committed.error().code == ErrorCode::kConflict;
    if (repeats_++ == kMostRacesLost ||
        (!lost_race && (std::exchange(has_reconnected_, true) || !Reconnect()))) {
      return Failure(committed.error());
    }
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    Prefetch(ids);
    // A database that was restarted may have lost commits, so no cached head can be trusted.
    return Stale{committed.error(), std::move(ids), !lost_race};
  }

  Result<Maintenance> Maintain(const Retention& retention) override {
    constexpr std::int64_t kMostMilliseconds = 200;
    const auto report = [&] {
      return Maintenance{{}, server_->CheckSpace().and_then([&] { return retained_; })};
    };
    if (!retention.is_on() || !server_->TakeTurnAtRetention()) return report();
    const std::int64_t deadline = Now() + kMostMilliseconds;
    for (bool more = true; more && Now() < deadline;) {
      more = false;
      retained_ = server_
                      ->Run(connection_, {"SELECT retain($1, $2)",
                                          {retention.bytes, retention.milliseconds},
                                          kWorkerTimeout})
                      .and_then([&](const Rows& rows) { return rows.Read(more); });
    }
    LE_TRY(server_->CheckAlive(connection_));
    return report();
  }

 private:
  Result<> TakeKeys() {
    const Rows block = LE_TRY(server_->Run(connection_, {R"(
        SELECT nextval(seqrelid), seqincrement FROM pg_sequence
        WHERE seqrelid = 'episode_keys'::regclass)",
                                                         {},
                                                         kWorkerTimeout}));
    return block.Read(next_key_, keys_left_);
  }

  Result<> Fetch(std::span<const std::string> episode_ids) {
    std::vector<Head> heads;
    auto found = LE_TRY(reader_.FindAll(episode_ids));
    for (auto& [id, head] : found) {
      heads.push_back(head);
      reader_.heads.try_emplace(std::move(id), head);
    }
    return reader_.Hold(heads);
  }

  // Returns the ids of the episodes that the group concerned.
  std::vector<std::string> DropGroup() {
    std::vector<std::string> ids = std::exchange(reader_.group, {}).ids;
    media_bytes_ = 0;
    health_ = {};
    reader_.heads.clear();
    reader_.DropHeld();
    return ids;
  }

  Result<> Reconnect() {
    connection_ = LE_TRY(server_->OpenForWriting());
    reader_ = OwnReader(server_, shard_, connection_);
    keys_left_ = 0;
    stored_media_.clear();
    return {};
  }

  Result<> Append(const Group& group) {
    std::string verdict;
    const Result<Rows> rows =
        server_->Run(connection_, group.ToStatement(*server_, shard_, durability_));
    if (!rows && IsDiskFull(rows.error())) server_->NoteSpace(Failure(rows.error()));
    LE_TRY(rows.and_then([&](const Rows& answer) { return answer.Read(verdict); }));
    if (verdict == "behind") {
      stored_media_.clear();
      return Fail(ErrorCode::kConflict, "one of the episodes has been advanced or deleted");
    }
    if (verdict != "committed") {
      return Fail(ErrorCode::kForbidden, "{} has been restored, or migrated by a newer LayoutEnv",
                  server_->name());
    }
    if (!group.steps.empty() || !group.episodes.empty()) server_->NoteSpace({});
    if (stored_media_.size() > kMostKnownMedia) stored_media_.clear();
    for (const auto& [hash, bytes] : group.media) stored_media_.insert(hash);
    return {};
  }

  std::shared_ptr<Server> server_;
  Server::SharedConnection connection_;
  int shard_;
  Durability durability_;
  OwnReader reader_;
  std::int64_t next_key_ = 0;
  std::int64_t keys_left_ = 0;
  std::size_t media_bytes_ = 0;
  // Since the last commit that succeeded.
  int repeats_ = 0;
  bool has_reconnected_ = false;
  std::unordered_set<MediaHash> stored_media_;
  // A failure while the group is gathered waits here for the commit, which may mend it.
  Result<> health_;
  Result<> retained_;
};

}  // namespace

Result<std::unique_ptr<ShardWriter>> OpenWriter(const std::shared_ptr<Server>& server, int shard,
                                                Durability durability) {
  return std::make_unique<Writer>(server, LE_TRY(server->OpenForWriting()), shard, durability);
}

}  // namespace layoutenv::store::postgres
