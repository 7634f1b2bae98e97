// A worker without sockets, on a real store whose commits can be made to fail.
#include "worker/session.h"

#include <gmock/gmock.h>
#include <poll.h>

#include "common/codec/json.h"
#include "common/core/shard.h"
#include "common/wire/arrays.h"
#include "tests/support/results.h"

namespace layoutenv::worker {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using transport::RecordKind;

// The shard of the episode "e", and the other one.
constexpr std::uint8_t kHome = 1;
constexpr std::uint8_t kOther = 0;

struct Faults {
  bool failing = false;
  std::atomic<int> commits = 0;
  // While this is locked, the commits of kHome wait.
  std::mutex gate;
};

class FaultyWriter final : public store::ShardWriter {
 public:
  FaultyWriter(std::unique_ptr<store::ShardWriter> real, int shard, Faults& faults)
      : real_(std::move(real)), shard_(shard), faults_(faults) {}

  store::ShardReader& reader() override { return real_->reader(); }
  Result<store::Head> AddEpisode(const Episode& e) override { return real_->AddEpisode(e); }
  Result<> AddStep(store::Head& head, const StepRecord& step) override {
    return real_->AddStep(head, step);
  }
  Result<> AddMedia(const MediaHash& hash, std::string_view bytes) override {
    return real_->AddMedia(hash, bytes);
  }
  Result<std::optional<Stale>> TryCommit() override {
    if (std::cmp_equal(shard_, kHome)) {
      const std::scoped_lock passing(faults_.gate);
    }
    ++faults_.commits;
    if (faults_.failing) return Fail(ErrorCode::kUnavailable, "the disk is full");
    return real_->TryCommit();
  }

 private:
  std::unique_ptr<store::ShardWriter> real_;
  int shard_;
  Faults& faults_;
};

class FaultyStore final : public store::Store {
 public:
  FaultyStore(const Store& real, Faults& faults) : real_(real), faults_(faults) {}

  const std::string& id() const override { return real_.id(); }
  int shard_count() const override { return real_.shard_count(); }
  Result<std::unique_ptr<store::ShardReader>> OpenReader(int shard) const override {
    return real_.OpenReader(shard);
  }
  Result<std::unique_ptr<store::ShardWriter>> OpenWriter(
      int shard, store::Durability durability) const override {
    return std::make_unique<FaultyWriter>(LE_TRY(real_.OpenWriter(shard, durability)), shard,
                                          faults_);
  }
  Result<bool> IsInUse() const override { return real_.IsInUse(); }
  Result<std::int64_t> Delete(int shard,
                              std::span<const store::EpisodeVersion> episodes) const override {
    return real_.Delete(shard, episodes);
  }
  Result<> Compact() const override { return real_.Compact(); }

 private:
  const Store& real_;
  Faults& faults_;
};

class SessionTest : public testing::Test {
 protected:
  SessionTest() {
    session.Join();
    Tell({RecordKind::kAssign, 0});
    Tell({RecordKind::kAssign, 1});
    Ask(R"({"op": "reset", "episode_id": "e"})");
    Turn();
    replies.clear();
    tickets.clear();
    faults.commits = 0;
  }

  void Tell(const transport::Record& record) {
    broker.Add(record);
    Must(session.OnFrame(broker.Take()));
  }
  void Ask(std::string_view json, transport::ClientId client = 1, std::uint64_t ticket = 0,
           std::uint8_t shard = kHome) {
    const std::string request = Must(codec::JsonToMessagePack(json));
    Tell({RecordKind::kRequest, shard, ticket, request, {}, client});
  }
  void Turn() {
    session.Turn();
    session.Flush();
  }
  void AwaitSideThread() {
    pollfd finished{session.descriptor(), POLLIN};
    poll(&finished, 1, -1);
    session.Collect();
  }
  void Finish() {
    for (session.Flush(); session.has_work(); session.Flush()) session.Turn();
  }
  // Resets this many episodes, whose ids are in kHome, in one request.
  void AskPacked(int rows, std::uint64_t ticket) {
    wire::PackedRequest request;
    request.steps = request.actions = wire::Zeros<std::int32_t>(rows);
    for (int row = 0; row < rows; ++row) {
      request.episode_ids.push_back(fmt::format("e:{}", row));
      wire::SetItem(request.steps, row, wire::PackedRequest::kReset);
    }
    const transport::RequestId id;
    const std::string bytes =
        codec::Pack(transport::Enveloped<wire::PackedRequest>{wire::Op::kPacked, id, request});
    Tell({RecordKind::kRequest, kHome, ticket, bytes, {}, 1});
  }
  void Step(int step, int action = 1) {
    Ask(fmt::format(R"({{"op": "step", "episode_id": "e", "step": {}, "action": {}}})", step,
                    action));
  }
  int StoredSteps() {
    const auto episodes = Must(Must(real->OpenReader(kHome))->List({}, 0, 1));
    return episodes.empty() ? -1 : episodes[0].steps;
  }
  bool IsLocked() { return Must(real->OpenWriter(kHome, store::Durability::kNormal)) == nullptr; }

  bool Receive(const std::string& bytes) {
    transport::Frame frame;
    Must(transport::ReadFrame(bytes, frame));
    for (const transport::Record& record : frame.records) {
      if (record.kind == RecordKind::kHello) broker = transport::FrameWriter(frame.session);
      if (record.kind == RecordKind::kReleased) replies.emplace_back("released");
      if (record.kind != RecordKind::kReply) continue;
      tickets.push_back(record.ticket);
      codec::Parser parser;
      const Result<> status = transport::ReadReplyStatus(Must(parser.Parse(record.payload)));
      replies.push_back(status ? fmt::format("ok with {} stored", StoredSteps())
                               : std::string(Name(status.error().code)));
    }
    return true;
  }

  TemporaryFolder folder = Must(TemporaryFolder::Create());
  std::unique_ptr<store::Store> real = Must(store::Store::OpenOrCreate(folder.path(), 2));
  Faults faults;
  bool overdue = false;
  FaultyStore faulty{*real, faults};
  Service service{faulty, Must(Catalog::Open({})), {}};
  Painter painter;
  Session session{service, painter, [this](const std::string& frame) { return Receive(frame); },
                  [this] { return overdue; }};
  transport::FrameWriter broker;
  std::vector<std::string> replies;
  std::vector<std::uint64_t> tickets;  // Of the replies.
};

TEST_F(SessionTest, RepliesOnlyAfterOneCommitForTheWholeGroup) {
  Step(0);
  Step(0);
  Step(1);
  EXPECT_THAT(replies, IsEmpty());
  Turn();
  EXPECT_EQ(replies, std::vector<std::string>(3, "ok with 2 stored"));
  EXPECT_EQ(faults.commits, 1);
}

constexpr std::string_view kState = R"({"op": "state", "episode_id": "e"})";

TEST_F(SessionTest, DoesNotHoldRepliesThatAreOverdue) {
  overdue = true;
  Step(0);
  Step(1);
  Turn();
  EXPECT_THAT(replies, ElementsAre("ok with 1 stored"));
  EXPECT_TRUE(session.has_work());
  Turn();
  EXPECT_THAT(replies, ElementsAre("ok with 1 stored", "ok with 2 stored"));
  EXPECT_FALSE(session.has_work());
}

TEST_F(SessionTest, ClientsWithSlowRequestsTakeTurns) {
  overdue = true;
  for (const int ticket : {11, 12, 13, 21, 22, 23}) Ask(kState, ticket / 10, ticket);
  while (session.has_work()) Turn();
  EXPECT_THAT(tickets, ElementsAre(11, 21, 12, 22, 13, 23));
}

TEST_F(SessionTest, QuickRequestsAreAnsweredBeforeTheNextSlowOneBegins) {
  overdue = true;
  for (const int ticket : {11, 12, 13}) Ask(kState, 1, ticket);
  Turn();
  overdue = false;
  for (const int ticket : {21, 22, 23}) Ask(kState, 2, ticket);
  Turn();
  EXPECT_THAT(tickets, ElementsAre(11, 21, 22, 23));
  // Nor can a stream of quick ones starve the slow.
  overdue = true;
  Ask(kState, 2, 24);
  Turn();
  EXPECT_EQ(tickets.back(), 12);
}

TEST_F(SessionTest, OthersAreCommittedWhileAClientWaitsForItsBackground) {
  Ask(R"({"op": "reset", "episode_id": "p", "mode": "vlm", "sample": {"canvas_size": [4, 3],
          "image_path": "p.png", "elements": [{"type": "logo", "bbox": [0, 0, 1, 1]}]}})",
      1, 11);
  Ask(kState, 1, 12);
  Ask(R"({"op": "step", "episode_id": "e", "step": 0, "action": 1})", 2, 21);
  Turn();
  EXPECT_THAT(tickets, ElementsAre(21));
  Finish();
  EXPECT_THAT(tickets, ElementsAre(21, 11, 12));
  EXPECT_THAT(replies, ElementsAre("ok with 1 stored", "forbidden", "ok with 1 stored"));
}

TEST_F(SessionTest, PlaysAndCommitsOneShardWhileAnotherCommits) {
  std::unique_lock slow_disk(faults.gate);
  Ask(R"({"op": "step", "episode_id": "e", "step": 0, "action": 1})", 1, 11);
  Ask(R"({"op": "reset", "episode_id": "f"})", 1, 12, kOther);
  Ask(R"({"op": "reset", "episode_id": "g"})", 2, 21, kOther);
  overdue = true;  // Work is then left over, and no commit runs on this thread.
  session.Turn();
  overdue = false;
  while (tickets.size() < 2) session.has_work() ? session.Turn() : AwaitSideThread();
  EXPECT_THAT(tickets, ElementsAre(12, 21));

  Ask(R"({"op": "step", "episode_id": "e", "step": 1, "action": 1})", 1, 13);
  EXPECT_FALSE(session.has_work());
  session.Tick();
  EXPECT_EQ(StoredSteps(), 0);
  slow_disk.unlock();
  Finish();
  EXPECT_THAT(tickets, ElementsAre(12, 21, 11, 13));
  EXPECT_EQ(replies.back(), "ok with 2 stored");
}

TEST_F(SessionTest, OthersAreServedBetweenTheRowsOfALongRequest) {
  overdue = true;
  AskPacked(5, 11);
  Ask(kState, 1, 12);
  Turn();
  Ask(kState, 2, 21);
  Finish();
  EXPECT_THAT(tickets, ElementsAre(21, 11, 12));
  EXPECT_THAT(replies, testing::Each("ok with 0 stored"));
  EXPECT_EQ(Must(Must(real->OpenReader(kHome))->CountEpisodes()), 6);
}

TEST_F(SessionTest, ALongRequestStartsAgainIfItsFirstRowsWereNotCommitted) {
  overdue = true;
  faults.failing = true;
  AskPacked(2, 11);
  Turn();
  faults.failing = false;
  session.Tick();
  Finish();
  EXPECT_THAT(replies, ElementsAre("ok with 0 stored"));
  EXPECT_EQ(Must(Must(real->OpenReader(kHome))->CountEpisodes()), 3);
}

TEST_F(SessionTest, AReleasedShardsBacklogIsLeftToItsNextOwner) {
  overdue = true;
  Step(0);
  Step(1);
  session.Turn();
  Tell({RecordKind::kRelease, kHome});
  Turn();
  Turn();
  EXPECT_THAT(replies, ElementsAre("ok with 1 stored", "released"));
}

TEST_F(SessionTest, ForgetsThePastThatAFailedCommitUndid) {
  Step(0);
  Step(1);
  Step(0);
  faults.failing = true;
  Turn();
  faults.failing = false;
  session.Tick();
  replies.clear();
  for (const int step : {0, 1, 0}) Step(step, 2);
  Turn();
  EXPECT_EQ(replies, std::vector<std::string>(3, "ok with 2 stored"));
}

TEST_F(SessionTest, AFailedCommitRefusesTheGroupAndForgetsIt) {
  faults.failing = true;
  Step(0);
  Step(0, 2);  // A conflict with a step that never was.
  Turn();
  faults.failing = false;
  session.Tick();
  Step(1);
  Step(0, 2);
  Turn();
  EXPECT_THAT(replies,
              ElementsAre("unavailable", "unavailable", "out_of_order", "ok with 1 stored"));
}

TEST_F(SessionTest, CommitsAndUnlocksBeforeItReleasesAShard) {
  Step(0);
  Ask(R"({"op": "state", "episode_id": "none"})", 1, 0,
      kOther);  // So that the commit goes to a side thread.
  session.Turn();
  session.Turn();
  EXPECT_TRUE(IsLocked());
  Tell({RecordKind::kRelease, kHome});
  EXPECT_FALSE(IsLocked());
  Turn();
  std::erase(replies, "not_found");
  EXPECT_THAT(replies, ElementsAre("ok with 1 stored", "released"));
}

TEST_F(SessionTest, LetsGoOfItsShardsWhenTheBrokerIsSilent) {
  for (int tick = 0; tick < 20; ++tick) session.Tick();
  EXPECT_TRUE(IsLocked());
  session.Tick();
  EXPECT_FALSE(IsLocked());
  EXPECT_FALSE(session.has_said_hello());
}

TEST_F(SessionTest, RunsNothingThatFollowsALostFrame) {
  broker.Take();
  Step(0);
  Turn();
  EXPECT_THAT(replies, IsEmpty());
  EXPECT_EQ(StoredSteps(), 0);
}

}  // namespace
}  // namespace layoutenv::worker
