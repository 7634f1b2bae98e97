#include "broker/dispatcher.h"

#include <algorithm>

#include "common/core/log.h"
#include "common/core/shard.h"
#include "common/core/version.h"

namespace layoutenv::broker {

using transport::Record;
using transport::RecordKind;

void Dispatcher::Submit(Ticket ticket, std::optional<std::uint64_t> shard_hash,
                        std::string_view request, std::string_view drawn_id) {
  for (std::size_t tried = 1; !shard_hash; ++tried) {
    const std::size_t shard = ++turn_ % shards_.size();
    if (shards_[shard].phase == Phase::kServed || tried == shards_.size()) shard_hash = shard;
  }
  const Job& job = jobs_.emplace(ticket, Job{*shard_hash, request, drawn_id}).first->second;
  ShardOf(job).waiting.push_back(ticket);
}

void Dispatcher::OnFrame(const std::string& sender, std::string_view bytes) {
  if (const Result<> read = transport::ReadFrame(bytes, frame_); !read) {
    log::Warning("ignoring a message on the workers' endpoint: {}", read.error().Text());
    return;
  }
  const Record* first = frame_.records.empty() ? nullptr : frame_.records.data();
  if (first != nullptr && first->kind == RecordKind::kHeartbeat) {
    const auto beating = workers_.find(std::string(first->name));
    if (beating != workers_.end()) beating->second.silent_ticks = 0;
    return;
  }
  if (first != nullptr && first->kind == RecordKind::kHello) {
    Welcome(sender, frame_.session, first->payload);
    return;
  }

  const auto found = workers_.find(sender);
  const bool known = found != workers_.end() && found->second.outgoing.session() == frame_.session;
  if (!known || frame_.sequence != found->second.next_sequence++) {
    if (known) Remove(found, "lost a message", false);
    Tell(sender, frame_.session, {RecordKind::kRejoin});
    return;
  }
  found->second.silent_ticks = 0;
  for (const Record& record : frame_.records) {
    if (record.kind == RecordKind::kGoodbye) {
      Remove(found, "left", false);
      return;
    }
    Apply(found->second, record);
  }
}

void Dispatcher::Welcome(const std::string& name, std::uint64_t session,
                         std::string_view hello_bytes) {
  Result<transport::Hello> hello = codec::Unpack<transport::Hello>(hello_bytes);
  if (!hello || hello->shards < 1 || hello->shards > kMaxShards) {
    Tell(name, session, {.kind = RecordKind::kRefuse, .payload = "its hello is malformed"});
    return;
  }
  if (const auto old = workers_.find(name); old != workers_.end()) {
    Remove(old, "began a new session", false);
  }
  if (hello->store_id != fleet_.store_id || hello->shards != fleet_.shards) {
    if (!workers_.empty()) {
      Tell(name, session,
           {.kind = RecordKind::kRefuse,
            .payload = "the other workers use another store; give all of them the same --store"});
      return;
    }
    shards_.assign(hello->shards, {});
    for (const auto& [ticket, job] : jobs_) ShardOf(job).waiting.push_back(ticket);
    for (Shard& shard : shards_) std::ranges::sort(shard.waiting);
  } else if (!workers_.empty() && hello->info.data != fleet_.info.data) {
    log::Warning("worker {} differs from the others in its version, rules or datasets", hello->pid);
  }
  fleet_ = std::move(*hello);
  workers_.emplace(name, Worker{fleet_.pid, transport::FrameWriter(session)}).first->second.host =
      fleet_.host;
  log::Info("worker {} on {} joined", fleet_.pid, fleet_.host);
  Rebalance();
}

void Dispatcher::Tell(const std::string& name, std::uint64_t session, const Record& record) {
  transport::FrameWriter writer(session);
  writer.Add(record);
  port_.SendToWorker(name, writer.Take());
}

void Dispatcher::Apply(Worker& worker, const Record& record) {
  if (record.kind == RecordKind::kReply) {
    const auto job = jobs_.find(record.ticket);
    // A picture may be finished after its shard has moved; the new owner answers then.
    if (job == jobs_.end() || job->second.worker != &worker) return;
    --worker.in_flight;
    worker.in_flight_bytes -= job->second.request.size();
    jobs_.erase(job);
    port_.Answer(record.ticket, record.payload);
    return;
  }
  if (record.kind == RecordKind::kWork) {
    worker.last_work = transport::Work::From(record).value_or(transport::Work());
    ledger_.CountWork(worker.last_work);
    return;
  }
  if (record.shard >= shards_.size() || shards_[record.shard].owner != &worker) return;
  Shard& shard = shards_[record.shard];
  if (record.kind == RecordKind::kAcquired && shard.phase == Phase::kAcquiring) {
    shard.phase = Phase::kServed;
  } else if (record.kind == RecordKind::kReleased) {
    Unassign(shard, false);
    Rebalance();
  }
}

void Dispatcher::Remove(Workers::iterator worker, std::string_view why, bool suspect_requests) {
  log::Write(suspect_requests ? log::Level::kWarning : log::Level::kInfo,
             fmt::format("worker {} on {} {}", worker->second.pid, worker->second.host, why));
  if (suspect_requests) ledger_.CountLostWorker();
  for (Shard& shard : shards_) {
    if (shard.owner == &worker->second) Unassign(shard, suspect_requests);
  }
  workers_.erase(worker);
  Rebalance();
}

void Dispatcher::Unassign(Shard& shard, bool suspect_requests) {
  std::vector<Ticket> hopeless;
  for (auto& [ticket, job] : jobs_) {
    if (job.worker == nullptr || &ShardOf(job) != &shard) continue;
    --job.worker->in_flight;
    job.worker->in_flight_bytes -= job.request.size();
    job.worker = nullptr;
    if (suspect_requests && ++job.deliveries >= limits_.deliveries) {
      hopeless.push_back(ticket);
    } else {
      shard.waiting.push_back(ticket);
    }
  }
  std::ranges::sort(shard.waiting);
  shard.phase = Phase::kUnowned;
  shard.owner = nullptr;
  std::ranges::sort(hopeless);
  Refuse(hopeless, {ErrorCode::kUnavailable,
                    fmt::format("{} workers died before answering this request; it is safe to "
                                "send it again",
                                limits_.deliveries)});
}

void Dispatcher::Rebalance() {
  if (workers_.empty()) return;
  const auto load = [&](const Workers::value_type& worker) {
    return std::ranges::count(shards_, &worker.second, &Shard::owner);
  };
  for (Shard& shard : shards_) {
    if (shard.phase != Phase::kUnowned) continue;
    shard.owner = &std::ranges::min_element(workers_, {}, load)->second;
    shard.phase = Phase::kAcquiring;
    shard.owner->outgoing.Add({RecordKind::kAssign, IndexOf(shard)});
  }
  // One shard moves at a time; its release brings us back here.
  if (std::ranges::count(shards_, Phase::kReleasing, &Shard::phase) > 0) return;
  const auto [idlest, busiest] = std::ranges::minmax_element(workers_, {}, load);
  if (load(*busiest) - load(*idlest) < 2) return;
  Shard& moving = *std::ranges::find(shards_, &busiest->second, &Shard::owner);
  moving.phase = Phase::kReleasing;
  moving.owner->outgoing.Add({RecordKind::kRelease, IndexOf(moving)});
}

void Dispatcher::Tick() {
  const bool keepalive_due = ++ticks_ % (transport::kKeepalivePeriod / kTick) == 0;
  for (auto next = workers_.begin(); next != workers_.end();) {
    const auto worker = next++;
    worker->second.needs_keepalive |= keepalive_due;
    if (++worker->second.silent_ticks > transport::kSilenceLimit / kTick) {
      port_.OnSilentWorker(worker->second.pid);
      Remove(worker, "fell silent", true);
    }
  }
  for (Shard& shard : shards_) {
    // A worker that is releasing a shard is alive, and only finishing what it has.
    if (shard.phase == Phase::kServed || shard.phase == Phase::kReleasing) continue;
    std::vector<Ticket> expired;
    std::erase_if(shard.waiting, [&](Ticket ticket) {
      if (++jobs_.at(ticket).waited_ticks <= limits_.patience_ticks) return false;
      expired.push_back(ticket);
      return true;
    });
    if (expired.empty()) continue;
    Refuse(expired, {ErrorCode::kUnavailable,
                     workers_.empty() ? "no worker is connected to the broker"
                                      : fmt::format("no worker can open shard {}: it is locked or "
                                                    "damaged, and the workers' logs say which",
                                                    IndexOf(shard))});
  }
}

void Dispatcher::Dispatch() {
  // Shards take turns, so that a long queue cannot use up all of a worker's credits.
  for (bool moved = true; moved;) {
    moved = false;
    ++turn_;
    for (std::size_t i = 0; i < shards_.size(); ++i) {
      Shard& shard = shards_[(turn_ + i) % shards_.size()];
      if (shard.phase != Phase::kServed || shard.waiting.empty()) continue;
      Worker& worker = *shard.owner;
      if (worker.in_flight >= limits_.credits || worker.in_flight_bytes >= limits_.credit_bytes) {
        continue;
      }
      const Ticket ticket = shard.waiting.front();
      shard.waiting.pop_front();
      Job& job = jobs_.at(ticket);
      job.worker = &worker;
      ++worker.in_flight;
      worker.in_flight_bytes += job.request.size();
      worker.outgoing.Add(
          {RecordKind::kRequest, IndexOf(shard), ticket, job.request, job.drawn_id});
      moved = true;
    }
  }
}

void Dispatcher::Flush() {
  Dispatch();
  for (auto worker = workers_.begin(); worker != workers_.end();) {
    auto& [name, state] = *worker;
    const bool due = std::exchange(state.needs_keepalive, false) || state.outgoing.has_records();
    if (!due || port_.SendToWorker(name, state.outgoing.Take())) {
      ++worker;
      continue;
    }
    Remove(worker, "is gone", true);
    Dispatch();
    worker = workers_.begin();
  }
}

void Dispatcher::RefuseAll(const Error& error) {
  while (!jobs_.empty()) {
    std::vector<Ticket> tickets;
    tickets.reserve(jobs_.size());
    for (const auto& [ticket, job] : jobs_) tickets.push_back(ticket);
    std::ranges::sort(tickets);
    for (Shard& shard : shards_) shard.waiting.clear();
    for (auto& [name, worker] : workers_) worker.in_flight = worker.in_flight_bytes = 0;
    Refuse(tickets, error);
  }
}

void Dispatcher::Refuse(const std::vector<Ticket>& tickets, const Error& error) {
  for (const Ticket ticket : tickets) {
    jobs_.erase(ticket);
    port_.Refuse(ticket, error);
  }
}

bool Dispatcher::ready() const {
  return std::ranges::all_of(shards_, [](const Shard& s) { return s.phase == Phase::kServed; });
}

transport::Status Dispatcher::Describe() const {
  transport::Status status;
  status.version = Version();
  status.shards = fleet_.shards;
  for (const auto& [name, worker] : workers_) {
    std::vector<int> served;
    for (const Shard& shard : shards_) {
      if (shard.owner == &worker && shard.phase == Phase::kServed) served.push_back(IndexOf(shard));
    }
    status.shards_served += static_cast<int>(served.size());
    status.in_flight += worker.in_flight;
    status.workers.push_back({Printable(name), worker.host, worker.pid, std::move(served),
                              worker.in_flight, worker.last_work.cache_episodes,
                              worker.last_work.cache_bytes});
  }
  status.ready = ready();
  if (workers_.empty()) {
    status.cause = "no worker is connected to the broker";
  } else if (!status.ready) {
    status.cause = fmt::format(
        "{} of {} shards are not served: they are moving, locked or damaged, and the workers' logs "
        "say which",
        status.shards - status.shards_served, status.shards);
  }
  ledger_.Describe(status);
  return status;
}

}  // namespace layoutenv::broker
