#include "worker/session.h"

#include "common/core/log.h"
#include "common/core/random.h"
#include "common/store/full_disk.h"

namespace layoutenv::worker {

using transport::Record;
using transport::RecordKind;

// More replies than this are committed and sent without waiting for the rest of their frame.
constexpr std::size_t kMaxHeldBytes = std::size_t{4} << 20U;
// A client whose pictures hold more than this must wait for them.
constexpr std::size_t kMaxPictureBytes = std::size_t{64} << 20U;
// While all clients' pictures hold more than this, any client with one must.
constexpr std::size_t kMaxAllPictureBytes = std::size_t{128} << 20U;
// A shard's last owner normally lets go well within this.
constexpr int kReopeningTicks = 20;

Session::Session(Service& service, Painter& painter, Send send, IsOverdue is_overdue)
    : service_(service),
      painter_(painter),
      send_(std::move(send)),
      is_overdue_(std::move(is_overdue)),
      shards_(service.episodes().shard_count()) {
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
    if (record.kind == RecordKind::kRequest) {
      if (!turn_is_over_ && backlog_.empty() && MayRun(record.client)) {
        RunInTurn(record);
        if (!said_hello_) break;
      } else {
        backlog_.Add(record.client, {record.shard, record.ticket, std::string(record.payload),
                                     std::string(record.name)});
      }
    } else if (record.kind == RecordKind::kAssign) {
      shards_[record.shard].assigned = true;
      Commit(record.shard);
      Attend(record.shard);
    } else if (record.kind == RecordKind::kRelease) {
      // The broker gives whatever is unanswered to the next owner.
      backlog_.EraseIf([&](const Deferred& request) { return request.shard == record.shard; });
      Commit(record.shard);
      service_.episodes().Close(record.shard);
      shards_[record.shard] = {};
      outgoing_.Add({RecordKind::kReleased, record.shard});
    }
  }
  return {};
}

void Session::WorkOffBacklog() {
  if (turn_is_over_ || backlog_.empty()) return;
  backlog_.SendToBack(overran_);
  std::optional<transport::ClientId> client = NextInBacklog();
  while (client && !turn_is_over_) {
    const Deferred next = backlog_.Take(*client);
    RunInTurn({RecordKind::kRequest, next.shard, next.ticket, next.payload, next.name, *client},
              next.checks);
    const transport::ClientId served = *std::exchange(client, NextInBacklog());
    // Send the others' replies before the slow client runs again. It goes first in the next turn.
    if (client == overran_ && served != overran_) {
      overran_ = 0;
      break;
    }
  }
}

bool Session::MayRun(transport::ClientId client) const {
  if (checking_.contains(client)) return false;
  const auto held = picture_bytes_.find(client);
  return held == picture_bytes_.end() ||
         (held->second < kMaxPictureBytes && all_picture_bytes_ < kMaxAllPictureBytes);
}

std::optional<transport::ClientId> Session::NextInBacklog() const {
  return backlog_.FirstWho([this](transport::ClientId client) { return MayRun(client); });
}

void Session::RunInTurn(const Record& request, std::shared_ptr<PictureChecks> checked) {
  const bool may_wait = checked == nullptr;
  OnRequest(request, may_wait, std::move(checked));
  if (held_bytes_ > kMaxHeldBytes) Flush();
  turn_is_over_ = is_overdue_();
  if (turn_is_over_) overran_ = request.client;
}

void Session::OnRequest(const Record& request, bool may_wait,
                        std::shared_ptr<PictureChecks> checked) {
  Shard& shard = shards_[request.shard];
  const std::size_t begin = shard.replies.size();
  Service::Handled handled = service_.Handle(request, shard.replies, may_wait, std::move(checked));
  if (handled.awaited) {
    // The client's later requests wait behind it, and the other clients go on.
    checking_.insert(request.client);
    backlog_.AddFirst(request.client, {request.shard, request.ticket, std::string(request.payload),
                                       std::string(request.name), handled.awaited});
    painter_.Submit({.client = request.client, .checks = std::move(handled.awaited)});
    return;
  }
  shard.requests.Add(request);
  held_bytes_ += shard.replies.size() - begin;
  Pending& pending =
      shard.pending.emplace_back(Pending{request.ticket, request.client, shard.replies.size(),
                                         std::move(handled.id), std::move(handled.picture)});
  if (pending.picture || painting_.contains(handled.episode_id)) {
    ++painting_[pending.episode_id.emplace(handled.episode_id)];
  }
  if (pending.picture) {
    picture_bytes_[request.client] += pending.picture->bytes();
    all_picture_bytes_ += pending.picture->bytes();
  }
  ++uncommitted_;
}

void Session::Attend(int shard) {
  Shard& state = shards_[shard];
  const Result<bool> opened = service_.episodes().Open(shard);
  if (opened == false && ++state.locked_out_ticks == kReopeningTicks) {
    log::Warning("waiting for shard {}: another process holds its lock", shard);
  }
  const Result<> health = opened.and_then(
      [&](bool is_open) { return is_open ? service_.Maintain(shard) : Result<>(); });
  service_.NoteProgress();
  state.full_disk_ticks = std::max(state.full_disk_ticks - 1, 0);
  if (!health || state.full_disk_ticks == 0) ReportHealth(shard, health);
  if (opened == true && !std::exchange(state.announced, true)) {
    outgoing_.Add({RecordKind::kAcquired, static_cast<std::uint8_t>(shard)});
  }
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

void Session::Commit(int shard) {
  Shard& state = shards_[shard];
  if (state.pending.empty()) return;
  Episodes& episodes = service_.episodes();
  const Result<> committed =
      episodes.is_open(shard) ? episodes.Commit(shard, [&] { Repeat(state); }) : Result<>();
  if (state.requests.has_records()) state.requests.Take();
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
  for (Pending& pending : state.pending) {
    std::string_view reply = state.replies.bytes().substr(begin, pending.end - begin);
    begin = pending.end;
    if (!committed) {
      reply = refusal = transport::ErrorReply(
          pending.id, {ErrorCode::kUnavailable, "cannot commit: " + committed.error().Text()});
      Discharge(pending.client, std::exchange(pending.picture, nullptr).get());
    }
    if (pending.episode_id) {
      painter_.Submit({outgoing_.session(), pending.ticket, pending.client,
                       std::move(*pending.episode_id), std::move(pending.id), std::string(reply),
                       std::move(pending.picture)});
    } else {
      outgoing_.Add({.kind = RecordKind::kReply, .ticket = pending.ticket, .payload = reply});
    }
  }
  uncommitted_ -= state.pending.size();
  held_bytes_ -= begin;
  state.pending.clear();
  state.replies.Clear();
  if (begin > kMaxHeldBytes) state.replies = {};
}

// Nobody has seen the group's replies, so it can simply run again.
void Session::Repeat(Shard& shard) {
  for (const Pending& pending : shard.pending) {
    Discharge(pending.client, pending.picture.get());
    if (pending.episode_id && --painting_[*pending.episode_id] == 0) {
      painting_.erase(*pending.episode_id);
    }
  }
  uncommitted_ -= shard.pending.size();
  held_bytes_ -= shard.replies.size();
  shard.pending.clear();
  shard.replies.Clear();
  const std::string requests = shard.requests.Take();
  transport::Frame group;
  LE_CHECK(transport::ReadFrame(requests, group));
  for (const Record& request : group.records) {
    service_.NoteProgress();
    OnRequest(request);
  }
}

// Without a session, the counts wait for the next one.
transport::Work Session::ReportWork() {
  if (!said_hello_) return {};
  const transport::Work work = service_.episodes().TakeWork();
  outgoing_.Add(work.ToRecord());
  return work;
}

void Session::Flush() {
  turn_is_over_ = false;
  // Each shard's replies leave at once, so that clients work while the next shard syncs.
  for (std::size_t shard = 0; shard < shards_.size(); ++shard) {
    Commit(static_cast<int>(shard));
    if (outgoing_.has_records()) SendFrame();
  }
  CollectPictures();
}

void Session::CollectPictures() {
  if (!is_painting()) return;
  for (const PaintJob& job : painter_.TakeFinished()) {
    if (job.checks) {
      checking_.erase(job.client);
      continue;
    }
    const auto count = painting_.find(job.episode_id);
    if (--count->second == 0) painting_.erase(count);
    Discharge(job.client, job.order.get());
    if (job.session != outgoing_.session()) continue;
    outgoing_.Add({.kind = RecordKind::kReply, .ticket = job.ticket, .payload = job.reply});
  }
  if (outgoing_.has_records()) SendFrame();
}

void Session::Discharge(transport::ClientId client, const PictureOrder* picture) {
  if (picture == nullptr) return;
  const auto held = picture_bytes_.find(client);
  held->second -= picture->bytes();
  all_picture_bytes_ -= picture->bytes();
  if (held->second == 0) picture_bytes_.erase(held);
}

void Session::SendFrame() {
  std::string frame = outgoing_.Take();
  if (said_hello_ && !send_(std::move(frame))) End("the connection to the broker is lost");
}

void Session::Tick() {
  if (!said_hello_) return;
  if (++silent_ticks_ > transport::kSilenceLimit / kTick) {
    End("the broker is silent");
    return;
  }
  for (std::size_t shard = 0; shard < shards_.size(); ++shard) {
    // What was refused while the shard was closed goes out before it opens.
    Commit(static_cast<int>(shard));
    if (shards_[shard].assigned) Attend(static_cast<int>(shard));
  }
  // The report serves as the keepalive, and tells an idle broker of the cache.
  if (++ticks_ % (transport::kKeepalivePeriod / kTick) == 0) ReportWork();
  if (outgoing_.has_records()) SendFrame();
}

// Another broker may give the shards to other workers, so their locks must go.
void Session::End(std::string_view why) {
  if (!why.empty()) log::Warning("{}; joining again", why);
  said_hello_ = false;
  backlog_ = {};
  for (std::size_t shard = 0; shard < shards_.size(); ++shard) {
    Commit(static_cast<int>(shard));
    service_.episodes().Close(static_cast<int>(shard));
    shards_[shard] = {};
  }
}

void Session::Leave(std::string_view trouble) {
  Flush();
  const bool known = said_hello_;
  End("");
  outgoing_.Add({.kind = RecordKind::kGoodbye, .payload = trouble});
  if (known) send_(outgoing_.Take());
}

}  // namespace layoutenv::worker
