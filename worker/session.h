// The worker's side of its link to a broker. A Session joins the broker, opens the shards that it
// is assigned, runs requests through the Service, and commits them in groups.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/transport/link.h"
#include "worker/fair_queue.h"
#include "worker/painter.h"
#include "worker/service.h"
#include "worker/side_threads.h"

namespace layoutenv::worker {

inline constexpr std::chrono::milliseconds kTick{100};

// A state machine, without sockets or clocks, for one thread. No reply leaves before the commit
// that backs it.
//
// It works in turns. A turn plays the requests that have gathered for one shard, and hands the
// shard to a side thread, which commits it while the next turn plays another. What a turn does not
// reach stays in a backlog, which gives each client a similar share of the time whatever its
// requests cost.
class Session {
 public:
  // False if there is no connection to a broker.
  using Send = std::function<bool(std::string frame)>;

  // Called after each request, and within long ones. True if the turn has lasted long enough.
  using IsOverdue = std::function<bool()>;

  // The service and the painter must outlive the session.
  Session(Service& service, Painter& painter, Send send, IsOverdue is_overdue);

  // Queues the frame's requests. Fails if the broker turns this worker away for good.
  Result<> OnFrame(std::string_view bytes);
  // Sends the replies that are ready, and plays one turn.
  void Turn();
  // Sends the replies that are ready.
  void Collect();
  // Waits for the side threads, and sends the replies that are then ready.
  void Flush();
  void Tick();
  // Says hello, if it has not yet. Call when the connection can take a message.
  void Join();
  // Replies to what has run, closes the shards and tells the broker, with what is wrong if anything
  // is.
  void Leave(std::string_view trouble = {});

  bool has_said_hello() const { return said_hello_; }
  // Whether the broker has answered the hello.
  bool is_joined() const { return said_hello_ && next_sequence_ > 0; }
  // Whether a turn would play anything.
  bool has_work() const;
  bool is_painting() const { return !painting_.empty(); }
  // Readable when a side thread has finished something, for Collect or Turn to take up.
  int descriptor() const { return threads_.descriptor(); }

 private:
  // So many shards may commit at once, and so many requests may have side work.
  static constexpr int kCommits = 4;
  static constexpr int kPreparations = 2;

  // A request's Progress, and whether a side thread has it.
  struct Paused : Progress {
    bool is_on_side_thread = false;
  };

  struct Request {
    std::uint8_t shard;
    std::uint64_t ticket;
    transport::ClientId client;
    std::string payload;
    std::string drawn_id;
    std::shared_ptr<Paused> paused = {};
  };

  // A request that has run, and waits for its commit.
  struct Pending {
    Request request;  // Kept in case the store asks for it to run again.
    std::size_t end;  // Of its reply, in the shard's buffer.
    transport::RequestId id;
    std::unique_ptr<const PictureRequest> picture;
    std::optional<std::string> episode_id;  // Set if the reply must go by the painter.
  };

  struct Shard {
    bool assigned = false;
    bool announced = false;
    bool needs_commit = false;
    bool has_paused_request = false;  // In the group that is to be committed.
    bool needs_maintenance = false;
    bool is_busy = false;  // A side thread has its writer.
    int busy_ticks = 0;
    std::string trouble;  // As the broker last heard it.
    // A commit that met a full disk is reported until one succeeds, or for this many ticks more.
    int full_disk_ticks = 0;
    int locked_out_ticks = 0;
    std::vector<Request> arrived;  // These are newer than its requests in the backlog.
    codec::Writer replies;
    std::vector<Pending> pending;
  };

  // Playing.
  void Admit();
  void WorkOffBacklog();
  bool MayRun(const Request& request) const;
  std::optional<transport::ClientId> NextInBacklog() const;
  int FreePreparation() const;
  void Run(Request request, bool may_pause);
  void Prepare(const std::shared_ptr<Paused>& paused);

  // Committing and maintaining.
  void Lend(int shard, SideThreads::Job job);
  void Await(int shard);
  void Commit(int shard);
  void OnCommitted(int shard, const Result<>& committed);
  void Repeat(Shard& shard);
  // Opens the shard if need be, maintains it, and tells the broker how it is.
  void Attend(int shard);
  void OnAttended(int shard, const Result<>& health);
  void ReportHealth(int shard, const Result<>& health);
  transport::Work ReportWork();

  void CollectPictures();
  void Discharge(transport::ClientId client, const PictureRequest* picture);
  void SendFrame();
  void End(std::string_view why);

  Service& service_;
  Episodes& episodes_;
  Painter& painter_;
  Send send_;
  Pausing pausing_;
  std::vector<Shard> shards_;
  // By episode, the number of replies that go through the painter.
  std::map<std::string, int, std::less<>> painting_;
  std::map<transport::ClientId, std::size_t> picture_bytes_;  // Of those that are not drawn yet.
  std::size_t all_picture_bytes_ = 0;
  FairQueue<Request> backlog_;
  std::size_t last_admitted_ = 0;    // A shard.
  transport::ClientId overran_ = 0;  // The client whose request ended the latest turn, or 0.
  bool has_just_overrun_ = false;
  // A request holds one of these from the start of its side work until it has used the results.
  std::array<std::weak_ptr<Paused>, kPreparations> preparations_;
  int busy_shards_ = 0;
  transport::FrameWriter outgoing_;
  transport::Frame frame_;
  std::uint64_t next_sequence_ = 0;
  bool said_hello_ = false;
  int silent_ticks_ = 0;
  std::uint64_t ticks_ = 0;
  // It comes last, so that its jobs end before anything that they use.
  SideThreads threads_{kCommits + kPreparations};
};

}  // namespace layoutenv::worker
