// The worker's side of its link to a broker. A Session joins the broker, opens the shards that it
// is assigned, runs requests through the Service, and commits them in groups.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "common/transport/link.h"
#include "worker/fair_queue.h"
#include "worker/painter.h"
#include "worker/service.h"

namespace layoutenv::worker {

inline constexpr std::chrono::milliseconds kTick{100};

// A state machine, without sockets or clocks, for one thread. No reply leaves before the commit
// that backs it.
//
// It works in turns, each of which ends with Flush. Requests run as they arrive while the turn
// lasts. The rest wait in a backlog, which gives each client a similar share of the time whatever
// its requests cost.
class Session {
 public:
  // False if there is no connection to a broker.
  using Send = std::function<bool(std::string frame)>;

  // Called after each request. True if the turn has lasted long enough.
  using IsOverdue = std::function<bool()>;

  // The service and the painter must outlive the session.
  Session(Service& service, Painter& painter, Send send, IsOverdue is_overdue);

  // Fails if the broker turns this worker away for good.
  Result<> OnFrame(std::string_view bytes);
  // Spends the rest of the turn on the backlog.
  void WorkOffBacklog();
  // Commits what the frames so far have written, and replies.
  void Flush();
  void Tick();
  // Says hello, if it has not yet. Call when the connection can take a message.
  void Join();
  // Commits, replies, closes the shards and tells the broker, with what is wrong if anything is.
  void Leave(std::string_view trouble = {});

  bool has_said_hello() const { return said_hello_; }
  // Whether the broker has answered the hello.
  bool is_joined() const { return said_hello_ && next_sequence_ > 0; }
  std::size_t uncommitted() const { return uncommitted_; }
  // Whether WorkOffBacklog would do anything.
  bool has_work() const { return !backlog_.empty() && NextInBacklog(); }
  bool is_painting() const { return !painting_.empty() || !checking_.empty(); }

 private:
  struct Deferred {
    std::uint8_t shard;
    std::uint64_t ticket;
    std::string payload;
    std::string name;
    std::shared_ptr<PictureChecks> checks = {};  // If it has had to wait for any.
  };

  struct Pending {
    std::uint64_t ticket;
    transport::ClientId client;
    std::size_t end;  // Of its reply, in the shard's buffer.
    transport::RequestId id;
    std::unique_ptr<const PictureOrder> picture;
    std::optional<std::string> episode_id;  // Set if the reply must go by the painter.
  };

  struct Shard {
    bool assigned = false;
    bool announced = false;
    std::string trouble;  // As the broker last heard it.
    // A commit that met a full disk is reported until one succeeds, or for this many ticks more.
    int full_disk_ticks = 0;
    int locked_out_ticks = 0;
    codec::Writer replies;
    std::vector<Pending> pending;
    // The pending requests, in case the store asks for them to run again.
    transport::FrameWriter requests{0};
  };

  bool MayRun(transport::ClientId client) const;
  std::optional<transport::ClientId> NextInBacklog() const;
  // Opens the shard if need be, maintains it, and tells the broker how it is.
  void Attend(int shard);
  void ReportHealth(int shard, const Result<>& health);
  void RunInTurn(const transport::Record& request, std::shared_ptr<PictureChecks> checked = {});
  void OnRequest(const transport::Record& request, bool may_wait = false,
                 std::shared_ptr<PictureChecks> checked = {});
  void Commit(int shard);
  void Repeat(Shard& shard);
  transport::Work ReportWork();
  void CollectPictures();
  void Discharge(transport::ClientId client, const PictureOrder* picture);
  void SendFrame();
  void End(std::string_view why);

  Service& service_;
  Painter& painter_;
  Send send_;
  IsOverdue is_overdue_;
  std::vector<Shard> shards_;
  // By episode, the number of replies that go through the painter.
  std::map<std::string, int, std::less<>> painting_;
  std::map<transport::ClientId, std::size_t> picture_bytes_;  // Of those that are not drawn yet.
  std::size_t all_picture_bytes_ = 0;
  std::set<transport::ClientId> checking_;  // Clients that wait for pictures to be decoded.
  FairQueue<Deferred> backlog_;
  bool turn_is_over_ = false;
  transport::ClientId overran_ = 0;  // The client whose request ended the latest turn, or 0.
  transport::FrameWriter outgoing_;
  transport::Frame frame_;
  std::uint64_t next_sequence_ = 0;
  std::size_t uncommitted_ = 0;
  std::size_t held_bytes_ = 0;
  bool said_hello_ = false;
  int silent_ticks_ = 0;
  std::uint64_t ticks_ = 0;
};

}  // namespace layoutenv::worker
