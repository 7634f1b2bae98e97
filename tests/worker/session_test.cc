// A worker without sockets, on a real store whose commits can be made to fail.
#include "worker/session.h"

#include <gmock/gmock.h>

#include "common/codec/json.h"
#include "tests/support/results.h"

namespace layoutenv::worker {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using transport::RecordKind;

struct Faults {
  bool failing = false;
  int commits = 0;
};

class FaultyWriter final : public store::ShardWriter {
 public:
  FaultyWriter(std::unique_ptr<store::ShardWriter> real, Faults& faults)
      : real_(std::move(real)), faults_(faults) {}

  store::ShardReader& reader() override { return real_->reader(); }
  Result<store::Head> AddEpisode(const Episode& e) override { return real_->AddEpisode(e); }
  Result<> AddStep(store::Head& head, const StepRecord& step) override {
    return real_->AddStep(head, step);
  }
  Result<> AddMedia(const MediaHash& hash, std::string_view bytes) override {
    return real_->AddMedia(hash, bytes);
  }
  Result<> Commit(const Redo&) override {
    ++faults_.commits;
    return faults_.failing ? Fail(ErrorCode::kUnavailable, "the disk is full") : real_->Commit();
  }

 private:
  std::unique_ptr<store::ShardWriter> real_;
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
    return std::make_unique<FaultyWriter>(LE_TRY(real_.OpenWriter(shard, durability)), faults_);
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
    Tell({RecordKind::kAssign});
    Ask(R"({"op": "reset", "episode_id": "e"})");
    session.Flush();
    replies.clear();
    tickets.clear();
    faults.commits = 0;
  }

  void Tell(const transport::Record& record) {
    broker.Add(record);
    Must(session.OnFrame(broker.Take()));
  }
  void Ask(std::string_view json, transport::ClientId client = 1, std::uint64_t ticket = 0) {
    const std::string request = Must(codec::JsonToMessagePack(json));
    Tell({RecordKind::kRequest, 0, ticket, request, {}, client});
  }
  void Turn() {
    session.WorkOffBacklog();
    session.Flush();
  }
  void Step(int step, int action = 1) {
    Ask(fmt::format(R"({{"op": "step", "episode_id": "e", "step": {}, "action": {}}})", step,
                    action));
  }
  int StoredSteps() {
    const auto episodes = Must(Must(real->OpenReader(0))->List({}, 0, 1));
    return episodes.empty() ? -1 : episodes[0].steps;
  }
  bool IsLocked() { return Must(real->OpenWriter(0, store::Durability::kNormal)) == nullptr; }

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
  std::unique_ptr<store::Store> real = Must(store::Store::OpenOrCreate(folder.path(), 1));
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
  session.Flush();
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
  while (session.is_painting() || session.has_work()) Turn();
  EXPECT_THAT(tickets, ElementsAre(21, 11, 12));
  EXPECT_THAT(replies, ElementsAre("ok with 1 stored", "forbidden", "ok with 1 stored"));
}

TEST_F(SessionTest, AReleasedShardsBacklogIsLeftToItsNextOwner) {
  overdue = true;
  Step(0);
  Step(1);
  Tell({RecordKind::kRelease});
  Turn();
  Turn();
  EXPECT_THAT(replies, ElementsAre("ok with 1 stored", "released"));
}

TEST_F(SessionTest, ForgetsThePastThatAFailedCommitUndid) {
  Step(0);
  Step(1);
  Step(0);
  faults.failing = true;
  session.Flush();
  faults.failing = false;
  session.Tick();
  replies.clear();
  for (const int step : {0, 1, 0}) Step(step, 2);
  session.Flush();
  EXPECT_EQ(replies, std::vector<std::string>(3, "ok with 2 stored"));
}

TEST_F(SessionTest, AFailedCommitRefusesTheGroupAndForgetsIt) {
  faults.failing = true;
  Step(0);
  Step(0, 2);  // A conflict with a step that never was.
  session.Flush();
  faults.failing = false;
  session.Tick();
  Step(1);
  Step(0, 2);
  session.Flush();
  EXPECT_THAT(replies,
              ElementsAre("unavailable", "unavailable", "out_of_order", "ok with 1 stored"));
}

TEST_F(SessionTest, CommitsAndUnlocksBeforeItReleasesAShard) {
  Step(0);
  EXPECT_TRUE(IsLocked());
  Tell({RecordKind::kRelease});
  EXPECT_FALSE(IsLocked());
  session.Flush();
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
  session.Flush();
  EXPECT_THAT(replies, IsEmpty());
  EXPECT_EQ(StoredSteps(), 0);
}

}  // namespace
}  // namespace layoutenv::worker
