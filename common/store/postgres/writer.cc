#include "common/store/postgres/writer.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "common/store/postgres/group.h"
#include "common/store/postgres/reader.h"

namespace layoutenv::store::postgres {
namespace {

// More media than this are stored ahead of their episodes, which bounds a statement's size.
constexpr std::size_t kMostMediaBytes = std::size_t{16} << 20U;
constexpr std::size_t kMostKnownMedia = 1 << 16;

// Lays the rows that are not committed yet over the stored ones.
class OwnReader final : public Reader {
 public:
  using Reader::Reader;

  Result<std::optional<Head>> Find(std::string_view episode_id) override {
    const auto known = heads.find(episode_id);
    std::optional<Head> head;
    if (known != heads.end()) head = known->second;
    if (!head) head = LE_TRY(Reader::Find(episode_id));
    if (!head) return head;
    for (const Group::NewStep& step : group.steps) {
      if (step.key == head->key) head->last = step.number;
    }
    return head;
  }

  Result<Episode> ReadEpisode(const Head& head) override {
    const auto added = std::ranges::find(group.episodes, head.key, &Group::NewEpisode::key);
    return added == group.episodes.end() ? Reader::ReadEpisode(head) : Result<Episode>(*added);
  }

  Result<std::vector<Step>> ReadSteps(const Head& head) override {
    std::vector<Step> added;
    for (const Group::NewStep& step : group.steps) {
      if (step.key == head.key && step.number <= head.last) added.push_back(step);
    }
    Head stored = head;
    if (!added.empty()) stored.last = added.front().number - 1;
    std::vector<Step> steps = LE_TRY(Reader::ReadSteps(stored));
    std::ranges::move(added, std::back_inserter(steps));
    return steps;
  }

  Result<std::string> ReadMedia(const MediaHash& hash) override {
    const auto added = group.media.find(hash);
    return added == group.media.end() ? Reader::ReadMedia(hash) : added->second;
  }

  Group group;
  // Of the episodes that were added or prefetched since the last commit, without the added steps.
  std::map<std::string, Head, std::less<>> heads;
};

class Writer final : public ShardWriter {
 public:
  Writer(const std::shared_ptr<Server>& server, const Server::Line& line, int shard,
         Durability durability)
      : server_(server),
        line_(line),
        shard_(shard),
        durability_(durability),
        reader_(server, shard, line) {}

  ShardReader& reader() override { return reader_; }

  Result<Head> AddEpisode(const Episode& episode) override {
    if (keys_left_ == 0) {
      const Rows block = LE_TRY(server_->Run(line_, {R"(
          SELECT nextval(seqrelid), seqincrement FROM pg_sequence
          WHERE seqrelid = 'episode_keys'::regclass)",
                                                     {},
                                                     kWorkerPatience}));
      LE_TRY(block.Read(next_key_, keys_left_));
    }
    --keys_left_;
    const Head head{.key = next_key_++};
    reader_.group.episodes.push_back({episode, head.key});
    reader_.heads.insert_or_assign(episode.id, head);
    return head;
  }

  Result<> AddStep(Head& head, const Step& step) override {
    reader_.group.steps.push_back({step, head.key});
    head.last = step.number;
    return {};
  }

  Result<> AddMedia(const MediaHash& hash, std::string_view bytes) override {
    if (stored_media_.contains(hash) || !reader_.group.media.try_emplace(hash, bytes).second) {
      return {};
    }
    media_bytes_ += bytes.size();
    if (media_bytes_ <= kMostMediaBytes) return {};
    media_bytes_ = 0;
    return Append({std::exchange(reader_.group.media, {}), {}, {}, {}});
  }

  bool MayHave(std::string_view episode_id) const override {
    return reader_.heads.contains(episode_id);
  }

  void Expect(const Head& head) override { reader_.group.seen.push_back(head); }

  Result<> Prefetch(std::span<const std::string> episode_ids) override {
    if (episode_ids.empty()) return {};
    std::vector<Head> heads;
    auto found = LE_TRY(reader_.FindAll(episode_ids));
    for (auto& [id, head] : found) {
      heads.push_back(head);
      reader_.heads.try_emplace(std::move(id), head);
    }
    return reader_.Hold(heads);
  }

  Result<> Commit() override {
    Group& group = reader_.group;
    Result<> committed = group.empty() ? server_->CheckAlive(line_) : Append(group);
    group.media.clear();
    group.episodes.clear();
    group.steps.clear();
    group.seen.clear();
    media_bytes_ = 0;
    reader_.heads.clear();
    reader_.DropHeld();
    return committed;
  }

  Result<Maintenance> Maintain(const Retention& retention) override {
    constexpr std::int64_t kMostMilliseconds = 200;
    if (!retention.is_on() || !server_->TakeTurnAtRetention()) return Maintenance{{}, retained_};
    const std::int64_t deadline = Now() + kMostMilliseconds;
    for (bool more = true; more && Now() < deadline;) {
      more = false;
      retained_ = server_
                      ->Run(line_, {"SELECT retain($1, $2)",
                                    {retention.bytes, retention.milliseconds},
                                    kWorkerPatience})
                      .and_then([&](const Rows& rows) { return rows.Read(more); });
    }
    LE_TRY(server_->CheckAlive(line_));
    return Maintenance{{}, retained_};
  }

 private:
  Result<> Append(const Group& group) {
    std::string verdict;
    const Statement call = group.ToStatement(*server_, shard_, durability_);
    LE_TRY(LE_TRY(server_->Run(line_, call)).Read(verdict));
    if (verdict == "behind") {
      stored_media_.clear();
      return Fail(ErrorCode::kConflict, "one of the episodes has been advanced or deleted");
    }
    if (verdict != "committed") {
      return Fail(ErrorCode::kForbidden, "{} has been restored, or migrated by a newer LayoutEnv",
                  server_->name());
    }
    if (stored_media_.size() > kMostKnownMedia) stored_media_.clear();
    for (const auto& [hash, bytes] : group.media) stored_media_.insert(hash);
    return {};
  }

  std::shared_ptr<Server> server_;
  Server::Line line_;
  int shard_;
  Durability durability_;
  OwnReader reader_;
  std::int64_t next_key_ = 0;
  std::int64_t keys_left_ = 0;
  std::size_t media_bytes_ = 0;
  std::unordered_set<MediaHash> stored_media_;
  Result<> retained_;
};

}  // namespace

Result<std::unique_ptr<ShardWriter>> OpenWriter(const std::shared_ptr<Server>& server, int shard,
                                                Durability durability) {
  return std::make_unique<Writer>(server, LE_TRY(server->OpenForWriting()), shard, durability);
}

}  // namespace layoutenv::store::postgres
