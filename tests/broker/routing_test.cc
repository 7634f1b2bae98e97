// The broker's two state machines together, with scripted workers and no sockets.
#include <gmock/gmock.h>

#include <set>

#include "broker/client_frontend.h"
#include "common/codec/json.h"
#include "common/core/shard.h"
#include "tests/support/results.h"

namespace layoutenv::broker {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using transport::RecordKind;

constexpr int kShards = 4;

class RoutingTest : public testing::Test, Dispatcher::Port, ClientFrontend::Port {
 protected:
  struct Worker {
    transport::FrameWriter link{1};
    bool connected = true;
    std::set<int> shards;
    std::vector<transport::Record> orders;         // Assignments and releases not yet obeyed.
    std::vector<std::pair<Ticket, int>> requests;  // With each request's id.
    bool told_to_rejoin = false;
    int frames = 0;
  };

  void Say(const std::string& name, const transport::Record& record) {
    workers[name].link.Add(record);
    dispatcher.OnFrame(name, workers[name].link.Take());
    dispatcher.Flush();
  }

  void Join(const std::string& name) {
    Say(name,
        {.kind = RecordKind::kHello, .payload = codec::Pack(transport::Hello{"s", kShards, 77})});
  }

  // Every worker obeys, until there are no more orders.
  void Settle() {
    for (bool busy = true; std::exchange(busy, false);) {
      for (auto& [name, worker] : workers) {
        for (const transport::Record& order : std::exchange(worker.orders, {})) {
          busy = true;
          if (order.kind == RecordKind::kAssign) {
            for (const auto& [other, peer] : workers) {
              ASSERT_FALSE(peer.connected && peer.shards.contains(order.shard));
            }
            worker.shards.insert(order.shard);
            Say(name, {RecordKind::kAcquired, order.shard});
          } else {
            worker.shards.erase(order.shard);
            Say(name, {RecordKind::kReleased, order.shard});
          }
        }
      }
    }
  }

  void Ask(int id, std::string_view fields = R"("op": "state", "episode_id": "e")") {
    frontend.OnMessage(
        {client}, Must(codec::JsonToMessagePack(fmt::format(R"({{"id": {}, {}}})", id, fields))));
    dispatcher.Flush();
  }

  std::vector<int> Asked(const std::string& name) {
    std::vector<int> ids;
    for (const auto& [ticket, id] : workers[name].requests) ids.push_back(id);
    return ids;
  }

  void AnswerAll(const std::string& name, std::size_t padding = 0) {
    for (const auto& [ticket, id] : std::exchange(workers[name].requests, {})) {
      codec::Writer reply;
      transport::WriteReplyHead(reply, {codec::Pack(id)}, 1);
      codec::FieldWriter{reply}("padding", std::string(padding, ' '));
      Say(name, {.kind = RecordKind::kReply, .ticket = ticket, .payload = reply.bytes()});
    }
  }

  void Pass(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      dispatcher.Tick();
      frontend.Tick();
      dispatcher.Flush();
    }
  }

  ClientFrontend::Port& AsPort() { return *this; }

  std::map<std::string, Worker> workers;
  std::vector<std::string> replies;  // "id outcome"
  std::string last_reply;
  std::vector<int> silent;
  std::string client = "client";  // Who asks.
  bool client_reads = true;
  Dispatcher dispatcher{*this, {.credits = 3, .own_credits = 1}};
  ClientFrontend frontend{
      *this,
      dispatcher,
      {.client_requests = 5, .client_bytes = 10'000, .all_reply_bytes = 30'000, .clients = 4}};

 private:
  bool SendToWorker(const std::string& name, std::string bytes) override {
    Worker& worker = workers[name];
    if (!worker.connected) return false;
    ++worker.frames;
    transport::Frame frame;
    Must(transport::ReadFrame(bytes, frame));
    for (const transport::Record& record : frame.records) {
      if (record.kind == RecordKind::kRequest) {
        worker.requests.emplace_back(record.ticket, IdOf(record.payload));
      } else if (record.kind == RecordKind::kRejoin) {
        worker.told_to_rejoin = true;
      } else {
        worker.orders.push_back({record.kind, record.shard});
      }
    }
    return true;
  }
  void SendToClient(const ReturnAddress&, std::string_view reply,
                    const UnreadBytes& unread) override {
    if (!client_reads) *unread += reply.size();
    last_reply = reply;
    codec::Parser parser;
    const Result<> status = transport::ReadReplyStatus(Must(parser.Parse(reply)));
    replies.push_back(fmt::format("{} {}", IdOf(reply), status ? "ok" : Name(status.error().code)));
  }
  void Answer(Ticket ticket, std::string_view reply) override { frontend.Answer(ticket, reply); }
  void Refuse(Ticket ticket, const Error& error) override { frontend.Refuse(ticket, error); }
  void OnSilentWorker(int pid) override { silent.push_back(pid); }

  static int IdOf(std::string_view message) {
    return Must(codec::Unpack<int>(transport::SalvagedId(message).data));
  }
};

TEST_F(RoutingTest, SharesShardsEvenlyAndNeverGivesOneToTwo) {
  for (const char* name : {"a", "b", "c"}) {
    Join(name);
    Settle();
  }
  EXPECT_TRUE(dispatcher.ready());
  EXPECT_THAT((std::multiset{workers["a"].shards.size(), workers["b"].shards.size(),
                             workers["c"].shards.size()}),
              ElementsAre(1, 1, 2));
}

TEST_F(RoutingTest, StatusShowsTheQueueAndHowLongRequestsWaited) {
  Join("a");
  Settle();
  for (int id = 1; id <= 6; ++id) Ask(id);
  Ask(7, R"("op": "status")");
  EXPECT_THAT(replies, ElementsAre("6 overloaded", "7 ok"));
  const auto status = Must(codec::Unpack<transport::Status>(last_reply));
  EXPECT_EQ(status.in_flight, 3);
  EXPECT_EQ(status.queued, 2);
  EXPECT_EQ(status.total.errors.at("overloaded"), 1);

  dispatcher.counters().AdvanceTo(Uptime(0.25));
  AnswerAll("a");
  dispatcher.counters().AdvanceTo(Uptime(11));
  AnswerAll("a");
  const transport::Histogram times = dispatcher.Describe().total.request_seconds.at("state");
  EXPECT_EQ(times.Count(), 6);
  EXPECT_EQ(times.sum, 3 * 0.25 + 2 * 11);
  EXPECT_EQ(times.BoundOf(0.5), 0.25);
  EXPECT_EQ(times.BoundOf(0.99), std::nullopt);
}

TEST_F(RoutingTest, RecentCountsAreThoseOfTenSeconds) {
  Join("a");
  for (int second = 1; second <= 30; ++second) {
    Say("a", transport::Work{.steps = 5}.ToRecord());
    dispatcher.counters().AdvanceTo(Uptime(second));
  }
  const transport::Status status = dispatcher.Describe();
  EXPECT_EQ(status.total.steps, 150);
  EXPECT_EQ(status.recent_seconds, 10);
  EXPECT_EQ(status.recent.steps, 50);
  EXPECT_EQ(status.recent.commit_rows.Count(), 10);
}

TEST_F(RoutingTest, KeepsWithinCreditsAndAnswersOverload) {
  Join("a");
  Settle();
  for (int id = 1; id <= 6; ++id) Ask(id);
  EXPECT_THAT(Asked("a"), ElementsAre(1, 2, 3));
  AnswerAll("a");
  EXPECT_THAT(Asked("a"), ElementsAre(4, 5));
  EXPECT_THAT(replies, ElementsAre("6 overloaded", "1 ok", "2 ok", "3 ok"));
}

TEST_F(RoutingTest, AMovedShardGetsItsUnansweredRequestsFirst) {
  Ask(1);
  Join("a");
  Settle();
  for (int id = 2; id <= 4; ++id) Ask(id);
  workers["a"].connected = false;
  Pass(2);
  Join("b");
  Settle();
  EXPECT_THAT(Asked("b"), ElementsAre(1, 2, 3));
  EXPECT_THAT(replies, IsEmpty());
}

TEST_F(RoutingTest, GivesUpOnARequestThatOutlivesThreeWorkers) {
  Ask(1);
  for (const char* name : {"a", "b", "c"}) {
    EXPECT_THAT(replies, IsEmpty());
    Join(name);
    Settle();
    workers[name].connected = false;
    Pass(2);
  }
  EXPECT_THAT(replies, ElementsAre("1 unavailable"));
}

TEST_F(RoutingTest, ABusyWorkerIsNotADeadOne) {
  Join("a");
  Settle();
  Ask(1);
  for (int beat = 0; beat < 100; ++beat) {
    Pass(5);
    transport::FrameWriter heartbeat;
    heartbeat.Add({.kind = RecordKind::kHeartbeat, .name = "a"});
    dispatcher.OnFrame("a heart", heartbeat.Take());
  }
  EXPECT_THAT(silent, IsEmpty());
  Pass(21);
  EXPECT_THAT(silent, ElementsAre(77));
  // Its late reply belongs to a session that has ended.
  AnswerAll("a");
  EXPECT_TRUE(workers["a"].told_to_rejoin);
  Pass(31);
  EXPECT_THAT(replies, ElementsAre("1 unavailable"));
}

TEST_F(RoutingTest, ALostFrameEndsTheSession) {
  Join("a");
  Settle();
  workers["a"].link.Take();
  Say("a", {RecordKind::kAcquired});
  EXPECT_TRUE(workers["a"].told_to_rejoin);
  EXPECT_EQ(dispatcher.worker_count(), 0);
}

TEST_F(RoutingTest, AForkIntoAnotherShardRunsAlone) {
  Join("a");
  Settle();
  Ask(1);
  Ask(2, R"("op": "fork", "episode_id": "e", "new_episode_id": "f")");
  Ask(3);
  Ask(4, R"("op": "fork", "episode_id": "e")");
  for (const std::vector<int>& turn : {std::vector{1}, {2}, {3, 4}}) {
    EXPECT_EQ(Asked("a"), turn);
    AnswerAll("a");
  }
}

TEST_F(RoutingTest, AClientThatNeverReadsCostsBoundedMemory) {
  Join("a");
  Settle();
  client_reads = false;
  for (int id = 1; id <= 1000; ++id) {
    Ask(id);
    AnswerAll("a", 6000);
  }
  EXPECT_THAT(std::span(replies).first(3), ElementsAre("1 ok", "2 ok", "3 overloaded"));
  EXPECT_LT(replies.size(), 100);
}

TEST_F(RoutingTest, ClientsThatNeverReadShareOneBudget) {
  Join("a");
  Settle();
  client_reads = false;
  for (int id = 1; id <= 6; ++id) {
    client = fmt::format("deaf {}", id);
    Ask(id);
    AnswerAll("a", 6000);
    Pass(1);
  }
  replies.clear();
  Ask(7);
  client = "reader";
  client_reads = true;
  for (int id = 8; id <= 9; ++id) {
    Ask(id);
    AnswerAll("a", 6000);
  }
  EXPECT_THAT(replies, ElementsAre("7 overloaded", "8 ok", "9 ok"));
}

TEST_F(RoutingTest, AClientWithAllTheCreditsKeepsNobodyFromTheWorker) {
  Join("a");
  Settle();
  for (int id = 1; id <= 5; ++id) Ask(id);
  client = "other";
  for (int id = 11; id <= 14; ++id) Ask(id);
  EXPECT_THAT(Asked("a"), ElementsAre(1, 2, 3, 11));
}

TEST_F(RoutingTest, ClientsTakeTurnsInTheirOwnOrder) {
  for (int id = 1; id <= 4; ++id) Ask(id);
  client = "other";
  for (int id = 11; id <= 14; ++id) Ask(id);
  Join("a");
  Settle();
  while (!workers["a"].requests.empty()) AnswerAll("a");
  EXPECT_THAT(std::span(replies).first(4), ElementsAre("1 ok", "11 ok", "2 ok", "12 ok"));
  EXPECT_EQ(replies.size(), 8);
  EXPECT_LT(std::ranges::find(replies, "3 ok"), std::ranges::find(replies, "4 ok"));
  EXPECT_LT(std::ranges::find(replies, "13 ok"), std::ranges::find(replies, "14 ok"));
}

TEST_F(RoutingTest, OnlySoManyClientsMayHaveRequestsInFlight) {
  Join("a");
  Settle();
  for (int id = 1; id <= 5; ++id) {
    client = fmt::format("client {}", id);
    Ask(id);
  }
  EXPECT_THAT(replies, ElementsAre("5 overloaded"));
  AnswerAll("a");
  Ask(6);
  EXPECT_THAT(Asked("a"), ElementsAre(6));
}

TEST_F(RoutingTest, FullQueuesStillHaveRoomForAModestClient) {
  ClientFrontend full(AsPort(), dispatcher, {.all_requests = 20});
  const auto ask = [&](const char* who, int id) {
    const std::string json = fmt::format(R"({{"id": {}, "op": "reset"}})", id);
    full.OnMessage({who}, Must(codec::JsonToMessagePack(json)));
  };
  for (int id = 1; id <= 21; ++id) ask("greedy", id);
  for (int id = 101; id <= 117; ++id) ask("modest", id);
  EXPECT_THAT(replies, ElementsAre("21 overloaded", "117 overloaded"));
}

TEST_F(RoutingTest, SaysWhyTheLastWorkerLeft) {
  Join("a");
  Settle();
  Say("a", {.kind = RecordKind::kGoodbye, .payload = "it cannot reach the store"});
  Ask(1);
  Pass(31);
  EXPECT_THAT(last_reply, testing::HasSubstr("cannot reach the store"));
  EXPECT_THAT(dispatcher.Describe().cause.value(), testing::HasSubstr("cannot reach the store"));
}

TEST_F(RoutingTest, EveryLateTickSendsAKeepalive) {
  Join("a");
  Settle();
  workers["a"].frames = 0;
  Pass(4);
  EXPECT_EQ(std::exchange(workers["a"].frames, 0), 2);
  for (int second = 1; second <= 4; ++second) {
    dispatcher.counters().AdvanceTo(Uptime(second));
    Pass(1);
  }
  EXPECT_EQ(workers["a"].frames, 4);
}

}  // namespace
}  // namespace layoutenv::broker
