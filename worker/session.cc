#include "worker/session.h"

#include "common/core/log.h"
#include "common/core/random.h"
#include "common/store/full_disk.h"

namespace layoutenv::worker {

using transport::Record;
using transport::RecordKind;

// A turn ends after this many bytes of replies.
constexpr std::size_t kMaxHeldBytes = std::size_t{4} << 20U;
// A client whose pictures hold more than this must wait for them.
constexpr std::size_t kMaxPictureBytes = std::size_t{64} << 20U;
// While all clients' pictures hold more than this, any client with one must.
constexpr std::size_t kMaxAllPictureBytes = std::size_t{128} << 20U;
// A shard's last owner normally lets go well within this.
constexpr int kReopeningTicks = 20;
// The session waits for a commit that takes longer, so that one which hangs stalls the worker, and
// the process ends.
constexpr int kSlowCommitTicks = 10;

Session::Session(Service& service, Painter& painter, Send send, IsOverdue is_overdue)
    : service_(service),
      episodes_(service.episodes()),
      painter_(painter),
      send_(std::move(send)),
      pausing_{nullptr, std::move(is_overdue)},
      shards_(episodes_.shard_count()) {
  painter.ShareBudget(service.budget());
}

void Session::Join() {
  if (said_hello_) return;
  outgoing_ = transport::FrameWriter(1 + DrawSeed());
  next_sequence_ = 0;
  silent_ticks_ = 0;
  outgoing_.Add({.kind = RecordKind::kHello, .payload = codec::Pack(service_.hello())});
  said_hello_ = send_(outgoing_.Take());
}

Result<> Session::OnFrame(std::string_view bytes) {
  if (const Result<> read = transport::ReadFrame(bytes, frame_); !read) {
    return BadRequest(
        "--connect does not lead to the workers' endpoint of a broker of this version; use its "
        "--worker-bind, not its --bind");
  }
  if (!said_hello_ || frame_.session != outgoing_.session()) return {};
  silent_ticks_ = 0;
  const bool rejoin = !frame_.records.empty() && frame_.records[0].kind == RecordKind::kRejoin;
  if (rejoin || frame_.sequence != next_sequence_++) {
    End(rejoin ? "the broker does not know this worker" : "a message from the broker was lost");
    return {};
  }
  for (const Record& record : frame_.records) {
    if (record.kind == RecordKind::kRefuse) {
      return Fail(ErrorCode::kForbidden, "the broker refuses this worker: {}", record.payload);
    }
    if (record.shard >= shards_.size()) continue;
    Shard& shard = shards_[record.shard];
    if (record.kind == RecordKind::kRequest) {
      shard.arrived.push_back({record.shard, record.ticket, record.client,
                               std::string(record.payload), std::string(record.name)});
    } else if (record.kind == RecordKind::kAssign) {
      Await(record.shard);
      shard.assigned = true;
      Attend(record.shard);
    } else if (record.kind == RecordKind::kRelease) {
      // The broker gives whatever is unanswered to the next owner.
      backlog_.EraseIf([&](const Request& request) { return request.shard == record.shard; });
      Await(record.shard);
      episodes_.Close(record.shard);
      shard = {};
      outgoing_.Add({RecordKind::kReleased, record.shard});
    }
  }
  return {};
}

void Session::Turn() {
  Collect();
  if (busy_shards_ < kCommits) {
    Admit();
    WorkOffBacklog();
  }
  for (int shard = 0; std::cmp_less(shard, shards_.size()); ++shard) {
    if (std::exchange(shards_[shard].needs_commit, false)) Commit(shard);
  }
  SendFrame();
}

bool Session::has_work() const {
  const auto is_ready = [](const Shard& shard) { return !shard.is_busy && !shard.arrived.empty(); };
  return busy_shards_ < kCommits && (std::ranges::any_of(shards_, is_ready) || NextInBacklog());
}

// Moves the next shard's requests into the backlog. If earlier turns have left some there, every
// shard's go in, so that no client waits for more than its turn.
void Session::Admit() {
  const bool admits_all = !backlog_.empty();
  for (std::size_t tried = 0; tried < shards_.size(); ++tried) {
    last_admitted_ = (last_admitted_ + 1) % shards_.size();
    Shard& shard = shards_[last_admitted_];
    if (shard.is_busy || shard.arrived.empty()) continue;
    for (Request& request : shard.arrived) {
      const transport::ClientId client = request.client;
      backlog_.Add(client, std::move(request));
    }
    shard.arrived.clear();
    if (!admits_all) return;
  }
}

void Session::WorkOffBacklog() {
  if (std::exchange(has_just_overrun_, false)) backlog_.SendToBack(overran_);
  std::size_t reply_bytes = 0;
  for (std::optional<transport::ClientId> client = NextInBacklog(); client;) {
    Request request = backlog_.Take(*client);
    const codec::Writer& replies = shards_[request.shard].replies;
    const std::size_t before = replies.size();
    Run(std::move(request), true);
    reply_bytes += replies.size() - before;
    if (pausing_.is_overdue() || reply_bytes > kMaxHeldBytes) {
      overran_ = *client;
      has_just_overrun_ = true;
      return;
    }
    const transport::ClientId served = *std::exchange(client, NextInBacklog());
    // Send the others' replies before the slow client runs again. It goes first in the next turn.
    if (client == overran_ && served != overran_) {
      overran_ = 0;
      return;
    }
  }
}

bool Session::MayRun(const Request& request) const {
  const Shard& shard = shards_[request.shard];
  if (const Paused* paused = request.paused.get()) {
    if (paused->is_on_side_thread) return false;
    if (paused->side_work) return FreePreparation() < kPreparations;
    // Each of a request's parts has a commit of its own.
    if (shard.has_paused_request) return false;
  }
  if (shard.is_busy) return false;
  const auto held = picture_bytes_.find(request.client);
  return held == picture_bytes_.end() ||
         (held->second < kMaxPictureBytes && all_picture_bytes_ < kMaxAllPictureBytes);
}

std::optional<transport::ClientId> Session::NextInBacklog() const {
  return backlog_.FirstWith([this](const Request& request) { return MayRun(request); });
}

// Returns kPreparations if none is free.
int Session::FreePreparation() const {
  const auto is_free = [](const std::weak_ptr<Paused>& holder) {
    const std::shared_ptr<Paused> paused = holder.lock();
    return !paused || (!paused->is_on_side_thread && paused->prepared.empty());
  };
  return static_cast<int>(std::ranges::find_if(preparations_, is_free) - preparations_.begin());
}

void Session::Run(Request request, bool may_pause) {
  const transport::ClientId client = request.client;
  // The client's later requests wait behind it, and the other clients go on.
  const auto put_back = [&] {
    backlog_.AddFirst(client, std::move(request));
    backlog_.SendToBack(client);
  };
  if (request.paused && request.paused->side_work) {
    Prepare(request.paused);
    put_back();
    return;
  }

  Shard& shard = shards_[request.shard];
  shard.needs_commit = true;
  Paused unpaused;
  pausing_.progress = request.paused ? request.paused.get() : &unpaused;
  if (!may_pause) pausing_.progress = nullptr;
  Service::Handled handled = service_.Handle(
      {RecordKind::kRequest, request.shard, request.ticket, request.payload, request.drawn_id},
      shard.replies, pausing_);
  pausing_.progress = nullptr;
  if (handled.is_paused) {
    if (!request.paused) request.paused = std::make_shared<Paused>(std::move(unpaused));
    shard.has_paused_request = true;
    put_back();
    return;
  }

  std::optional<std::string> episode_id;
  if (handled.picture || painting_.contains(handled.episode_id)) {
    ++painting_[episode_id.emplace(handled.episode_id)];
  }
  if (handled.picture) {
    picture_bytes_[client] += handled.picture->bytes();
    all_picture_bytes_ += handled.picture->bytes();
  }
  request.paused.reset();
  shard.pending.push_back({std::move(request), shard.replies.size(), std::move(handled.id),
                           std::move(handled.picture), std::move(episode_id)});
}

void Session::Prepare(const std::shared_ptr<Paused>& paused) {
  for (auto& holder : preparations_) {
    if (holder.lock() == paused) holder.reset();
  }
  preparations_[FreePreparation()] = paused;
  paused->is_on_side_thread = true;
  threads_.Submit([paused]() -> SideThreads::Completion {
    std::exchange(paused->side_work, nullptr)(*paused);
    return [paused] { paused->is_on_side_thread = false; };
  });
}

// Runs a job that needs the shard's writer. Waking another thread takes as long as a quick commit,
// so the job runs here if nothing else is to be done.
void Session::Lend(int shard, SideThreads::Job job) {
  const auto is_active = [](const Shard& other) {
    return other.needs_commit || !other.arrived.empty();
  };
  if (threads_.jobs() == 0 && backlog_.empty() && std::ranges::none_of(shards_, is_active)) {
    job()();
    return;
  }
  shards_[shard].is_busy = true;
  shards_[shard].busy_ticks = 0;
  ++busy_shards_;
  threads_.Submit([this, shard, job = std::move(job)]() -> SideThreads::Completion {
    return [this, shard, completion = job()] {
      shards_[shard].is_busy = false;
      --busy_shards_;
      completion();
    };
  });
}

void Session::Await(int shard) {
  shards_[shard].needs_maintenance = false;
  while (shards_[shard].is_busy) threads_.AwaitAny();
}

void Session::Commit(int shard) {
  shards_[shard].has_paused_request = false;
  // A closed shard has only refused its requests.
  if (!episodes_.is_open(shard)) {
    OnCommitted(shard, {});
    return;
  }
  Lend(shard, [this, shard]() -> SideThreads::Completion {
    return [this, shard, attempt = episodes_.TryCommit(shard)] {
      const Result<bool> stands = episodes_.FinishCommit(shard, attempt);
      if (stands == false) {
        Repeat(shards_[shard]);
        Commit(shard);
      } else {
        OnCommitted(shard, stands.map([](bool) {}));
      }
    };
  });
}

void Session::Attend(int shard) {
  Shard& state = shards_[shard];
  const Result<bool> opened = episodes_.Open(shard);
  if (opened == false && ++state.locked_out_ticks == kReopeningTicks) {
    log::Warning("waiting for shard {}: another process holds its lock", shard);
  }
  if (opened != true) {
    OnAttended(shard, opened.map([](bool) {}));
    return;
  }
  // A reader that stayed open would go on reading a log that has been removed.
  episodes_.committed().CloseShards();
  Lend(shard, [this, shard]() -> SideThreads::Completion {
    return [this, shard, done = episodes_.TryMaintain(shard, service_.retention())] {
      OnAttended(shard, episodes_.FinishMaintenance(shard, done));
      if (!std::exchange(shards_[shard].announced, true)) {
        outgoing_.Add({RecordKind::kAcquired, static_cast<std::uint8_t>(shard)});
      }
    };
  });
}

void Session::OnAttended(int shard, const Result<>& health) {
  Shard& state = shards_[shard];
  service_.NoteProgress();
  state.full_disk_ticks = std::max(state.full_disk_ticks - 1, 0);
  if (!health || state.full_disk_ticks == 0) ReportHealth(shard, health);
}

void Session::ReportHealth(int shard, const Result<>& health) {
  const std::string trouble = health ? "" : health.error().Text();
  if (std::exchange(shards_[shard].trouble, trouble) == trouble) return;
  if (!health) log::Error("{}", trouble);
  if (!said_hello_) return;
  outgoing_.Add({.kind = RecordKind::kTrouble,
                 .shard = static_cast<std::uint8_t>(shard),
                 .payload = trouble});
}

void Session::OnCommitted(int shard, const Result<>& committed) {
  Shard& state = shards_[shard];
  if (!committed) log::Error("cannot commit: {}", committed.error().Text());
  const transport::Work work = ReportWork();
  if (!committed && store::IsDiskFull(committed.error())) {
    state.full_disk_ticks = kReopeningTicks;
    ReportHealth(shard, committed);
  } else if (work.steps + work.episodes_started > 0 &&
             std::exchange(state.full_disk_ticks, 0) > 0) {
    ReportHealth(shard, {});
  }

  std::size_t begin = 0;
  std::string refusal;
  outgoing_.Reserve(state.pending.size(), state.replies.size());
  for (Pending& pending : state.pending) {
    const Request& request = pending.request;
    std::string_view reply = state.replies.bytes().substr(begin, pending.end - begin);
    begin = pending.end;
    if (!committed) {
      reply = refusal = transport::ErrorReply(
          pending.id, {ErrorCode::kUnavailable, "cannot commit: " + committed.error().Text()});
      Discharge(request.client, std::exchange(pending.picture, nullptr).get());
    }
    if (pending.episode_id) {
      painter_.Submit({outgoing_.session(), request.ticket, request.client,
                       std::move(*pending.episode_id), std::move(pending.id), std::string(reply),
                       std::move(pending.picture)});
    } else {
      outgoing_.Add({.kind = RecordKind::kReply, .ticket = request.ticket, .payload = reply});
    }
  }
  state.pending.clear();
  state.replies.Clear();
  if (begin > kMaxHeldBytes) state.replies = {};
  if (std::exchange(state.needs_maintenance, false)) Attend(shard);
}

// Nobody has seen the group's replies, so it can simply run again.
void Session::Repeat(Shard& shard) {
  shard.replies.Clear();
  std::vector<Request> requests;
  for (Pending& pending : std::exchange(shard.pending, {})) {
    Discharge(pending.request.client, pending.picture.get());
    if (pending.episode_id && --painting_[*pending.episode_id] == 0) {
      painting_.erase(*pending.episode_id);
    }
    requests.push_back(std::move(pending.request));
  }
  for (Request& request : requests) {
    service_.NoteProgress();
    Run(std::move(request), false);
  }
  shard.needs_commit = false;
}

// Without a session, the counts wait for the next one.
transport::Work Session::ReportWork() {
  if (!said_hello_) return {};
  const transport::Work work = episodes_.TakeWork();
  outgoing_.Add(work.ToRecord());
  return work;
}

void Session::Collect() {
  threads_.Complete();
  CollectPictures();
  SendFrame();
}

void Session::Flush() {
  while (threads_.jobs() > 0) threads_.AwaitAny();
  Collect();
}

void Session::CollectPictures() {
  if (!is_painting()) return;
  for (const PaintJob& job : painter_.TakeFinished()) {
    const auto count = painting_.find(job.episode_id);
    if (--count->second == 0) painting_.erase(count);
    Discharge(job.client, job.picture.get());
    if (job.session != outgoing_.session()) continue;
    outgoing_.Add({.kind = RecordKind::kReply, .ticket = job.ticket, .payload = job.reply});
  }
}

void Session::Discharge(transport::ClientId client, const PictureRequest* picture) {
  if (picture == nullptr) return;
  const auto held = picture_bytes_.find(client);
  held->second -= picture->bytes();
  all_picture_bytes_ -= picture->bytes();
  if (held->second == 0) picture_bytes_.erase(held);
}

void Session::SendFrame() {
  if (!outgoing_.has_records()) return;
  std::string frame = outgoing_.Take();
  if (said_hello_ && !send_(std::move(frame))) End("the connection to the broker is lost");
}

void Session::Tick() {
  if (!said_hello_) return;
  if (++silent_ticks_ > transport::kSilenceLimit / kTick) {
    End("the broker is silent");
    return;
  }
  for (int shard = 0; std::cmp_less(shard, shards_.size()); ++shard) {
    Shard& state = shards_[shard];
    if (state.is_busy && ++state.busy_ticks > kSlowCommitTicks) Await(shard);
    state.needs_maintenance = state.assigned && state.is_busy;
    if (state.assigned && !state.is_busy) Attend(shard);
  }
  // The report serves as the keepalive, and tells an idle broker of the cache.
  if (++ticks_ % (transport::kKeepalivePeriod / kTick) == 0) ReportWork();
  SendFrame();
}

// Another broker may give the shards to other workers, so their locks must go.
void Session::End(std::string_view why) {
  if (!why.empty()) log::Warning("{}; joining again", why);
  said_hello_ = false;
  backlog_ = {};
  for (int shard = 0; std::cmp_less(shard, shards_.size()); ++shard) {
    Await(shard);
    episodes_.Close(shard);
    shards_[shard] = {};
  }
}

void Session::Leave(std::string_view trouble) {
  for (int shard = 0; std::cmp_less(shard, shards_.size()); ++shard) Await(shard);
  Collect();
  const bool known = said_hello_;
  End("");
  outgoing_.Add({.kind = RecordKind::kGoodbye, .payload = trouble});
  if (known) send_(outgoing_.Take());
}

}  // namespace layoutenv::worker
