#include "broker/dispatcher.h"

#include <algorithm>

#include "common/core/log.h"
#include "common/core/shard.h"
#include "common/core/version.h"

namespace layoutenv::broker {

using transport::Record;
using transport::RecordKind;

void Dispatcher::Submit(Ticket ticket, ClientId client, std::optional<std::uint64_t> shard_hash,
                        std::string_view request, std::string_view drawn_id) {
  for (std::size_t tried = 1; !shard_hash; ++tried) {
    const std::size_t shard = ++last_drawn_shard_ % shards_.size();
    if (shards_[shard].phase == Phase::kServed || tried == shards_.size()) shard_hash = shard;
  }
  Enqueue(ticket, jobs_.emplace(ticket, Job{client, *shard_hash, request, drawn_id}).first->second);
}

void Dispatcher::Enqueue(Ticket ticket, Job& job) {
  Shard& shard = ShardOf(job);
  job.flow = &shard.flows.try_emplace(job.client, &shard).first->second;
  job.flow->waiting.push_back(ticket);
  if (!std::exchange(job.flow->has_turn, true)) turns_.push_back(job.flow);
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
    OnHello(sender, frame_.session, first->payload);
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
      last_worker_trouble_ = Printable(record.payload);
      Remove(found, last_worker_trouble_.empty() ? "left" : "left: " + last_worker_trouble_, false);
      return;
    }
    Apply(found->second, record);
  }
}

void Dispatcher::OnHello(const std::string& name, std::uint64_t session,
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
    turns_.clear();
    for (const Ticket ticket : AllTickets()) Enqueue(ticket, jobs_.at(ticket));
  } else if (!workers_.empty() && hello->info.data != fleet_.info.data) {
    log::Warning("worker {} differs from the others in its version, rules or datasets", hello->pid);
  }
  fleet_ = std::move(*hello);
  last_worker_trouble_.clear();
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
    Recall(job->second);
    jobs_.erase(job);
    port_.Answer(record.ticket, record.payload);
    return;
  }
  if (record.kind == RecordKind::kWork) {
    worker.last_work = transport::Work::From(record).value_or(transport::Work());
    counters_.CountWork(worker.last_work);
    return;
  }
  if (record.shard >= shards_.size() || shards_[record.shard].owner != &worker) return;
  Shard& shard = shards_[record.shard];
  if (record.kind == RecordKind::kAcquired && shard.phase == Phase::kAcquiring) {
    shard.phase = Phase::kServed;
  } else if (record.kind == RecordKind::kTrouble) {
    shard.trouble = Printable(record.payload);
  } else if (record.kind == RecordKind::kReleased) {
    Unassign(shard, false);
    Rebalance();
  }
}

void Dispatcher::Remove(Workers::iterator worker, std::string_view why, bool suspect_requests) {
  log::Write(suspect_requests ? log::Level::kWarning : log::Level::kInfo,
             fmt::format("worker {} on {} {}", worker->second.pid, worker->second.host, why));
  if (suspect_requests) counters_.CountLostWorker();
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
    Recall(job);
    if (suspect_requests && ++job.deliveries >= limits_.deliveries) {
      hopeless.push_back(ticket);
    } else {
      Enqueue(ticket, job);
    }
  }
  for (auto& [client, flow] : shard.flows) std::ranges::sort(flow.waiting);
  shard.phase = Phase::kUnowned;
  shard.owner = nullptr;
  shard.trouble.clear();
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
  // A busy broker's ticks are late, but workers time its silence by their own clocks.
  const Uptime since_last = counters_.now() - std::exchange(last_tick_, counters_.now());
  const bool keepalive_due = ++ticks_ % (transport::kKeepalivePeriod / kTick) == 0 ||
                             since_last > transport::kKeepalivePeriod;
  for (auto next = workers_.begin(); next != workers_.end();) {
    const auto worker = next++;
    worker->second.needs_keepalive |= keepalive_due;
    if (++worker->second.silent_ticks > transport::kSilenceLimit / kTick) {
      port_.OnSilentWorker(worker->second.pid);
      Remove(worker, "fell silent", true);
    }
  }
  for (Shard& shard : shards_) {
    std::erase_if(shard.flows, [](const auto& entry) {
      return !entry.second.has_turn && entry.second.in_flight == 0;
    });
    // A worker that is releasing a shard is alive, and only finishing what it has.
    if (shard.phase != Phase::kServed && shard.phase != Phase::kReleasing) Expire(shard);
  }
}

void Dispatcher::Expire(Shard& shard) {
  std::vector<Ticket> expired;
  for (auto& [client, flow] : shard.flows) {
    std::erase_if(flow.waiting, [&](Ticket ticket) {
      if (++jobs_.at(ticket).waited_ticks <= limits_.unserved_ticks) return false;
      expired.push_back(ticket);
      return true;
    });
  }
  if (expired.empty()) return;
  const std::string cause =
      shard.trouble.empty() ? "another process holds its lock" : shard.trouble;
  Refuse(expired, {ErrorCode::kUnavailable,
                   workers_.empty()
                       ? NoWorkerCause()
                       : fmt::format("no worker can open shard {}: {}", IndexOf(shard), cause)});
}

std::string Dispatcher::NoWorkerCause() const {
  return fmt::format("no worker is connected to the broker: {}",
                     last_worker_trouble_.empty()
                         ? "none runs, or none can reach the broker and the store; see their logs"
                         : "the last one left, as " + last_worker_trouble_);
}

void Dispatcher::Dispatch() {
  // Blocked flows collect at the front in their order, so they go first when credits return.
  std::size_t stuck = 0;
  while (stuck < turns_.size()) {
    const std::size_t round = turns_.size();
    for (std::size_t i = stuck; i < round; ++i) {
      Flow* flow = turns_[i];
      if (!flow->waiting.empty() && !SendNext(*flow)) {
        turns_[stuck++] = flow;
      } else if (flow->waiting.empty()) {
        flow->has_turn = false;
      } else {
        served_.push_back(flow);
      }
    }
    turns_.resize(stuck);
    turns_.insert(turns_.end(), served_.begin(), served_.end());
    served_.clear();
  }
}

bool Dispatcher::SendNext(Flow& flow) {
  if (flow.shard->phase != Phase::kServed) return false;
  Worker& worker = *flow.shard->owner;
  const bool has_credit =
      worker.in_flight < limits_.credits && worker.in_flight_bytes < limits_.credit_bytes;
  if (!has_credit && flow.in_flight >= limits_.own_credits) return false;
  const Ticket ticket = flow.waiting.front();
  Job& job = jobs_.at(ticket);
  if (!has_credit && job.request.size() > kSmallRequestBytes) return false;
  flow.waiting.pop_front();
  job.worker = &worker;
  ++flow.in_flight;
  ++worker.in_flight;
  worker.in_flight_bytes += job.request.size();
  worker.outgoing.Add(
      {RecordKind::kRequest, IndexOf(*flow.shard), ticket, job.request, job.drawn_id, job.client});
  return true;
}

// Gives back the credits of a request that is in flight.
void Dispatcher::Recall(Job& job) {
  Worker& worker = *std::exchange(job.worker, nullptr);
  --job.flow->in_flight;
  --worker.in_flight;
  worker.in_flight_bytes -= job.request.size();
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
    turns_.clear();
    for (Shard& shard : shards_) shard.flows.clear();
    for (auto& [name, worker] : workers_) worker.in_flight = worker.in_flight_bytes = 0;
    Refuse(AllTickets(), error);
  }
}

std::vector<Ticket> Dispatcher::AllTickets() const {
  std::vector<Ticket> tickets;
  tickets.reserve(jobs_.size());
  for (const auto& [ticket, job] : jobs_) tickets.push_back(ticket);
  std::ranges::sort(tickets);
  return tickets;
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
  const auto is_troubled = [](const Shard& shard) { return !shard.trouble.empty(); };
  const auto troubled = std::ranges::find_if(shards_, is_troubled);
  if (workers_.empty()) {
    status.cause = NoWorkerCause();
  } else if (troubled != shards_.end()) {
    status.cause = troubled->trouble;
  } else if (!ready()) {
    status.cause = fmt::format("{} of {} shards are not served: they are moving or locked",
                               status.shards - status.shards_served, status.shards);
  }
  status.ready = !status.cause;
  counters_.Describe(status);
  return status;
}

}  // namespace layoutenv::broker
