#include "gateway/peers.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace layoutenv::gateway {
namespace {

// Requests and replies up to this size are never held back: the limit on connections bounds them.
constexpr std::size_t kSmallBytes = std::size_t{16} << 10U;
constexpr std::chrono::milliseconds kGrace{1000};
constexpr std::chrono::milliseconds kNever = std::chrono::milliseconds::max();

}  // namespace

Peer::Peer(Peers& peers)
    : peers_(peers),
      list_(&peers.sessionless_),
      place_(list_->insert(list_->end(), this)),
      deadline_(peers.now_ + peers.limits_.request) {}

Peer::~Peer() {
  Release(held_);
  SetUnsent(0);
  list_->erase(place_);
}

void Peer::Cut() {
  dismissed_ = true;
  MoveTo(peers_.cut_);
  SetUnsent(0);
  CloseSocket();
  // This may hold the last reference to the peer.
  const std::function<void()> abandoned = std::exchange(paused_read_, nullptr);
}

const Limits& Peer::limits() const { return peers_.limits_; }

bool Peer::BecomeSession() {
  if (list_ == &peers_.sessionless_ && std::cmp_less(peers_.sessions_.size(), limits().sessions)) {
    MoveTo(peers_.sessions_);
  }
  return list_ == &peers_.sessions_;
}

void Peer::Allow(std::chrono::seconds time) {
  if (dismissed_) return;
  deadline_ = peers_.now_ + time;
  if (list_ == &peers_.sessionless_) MoveTo(*list_);
}

void Peer::AllowForever() {
  if (!dismissed_) deadline_ = kNever;
}

void Peer::Hold(std::size_t bytes) {
  held_ += bytes;
  peers_.held_ += bytes;
  if (held_ > kSmallBytes && !place_among_large_) {
    place_among_large_ = peers_.large_.insert(peers_.large_.end(), this);
  }
  if (dismissed_) return;
  const Time most = peers_.now_ + limits().request;
  const Time earned(bytes * 1000 / limits().slowest_bytes_per_second);
  deadline_ = std::min(std::min(deadline_, most) + earned, most);
}

void Peer::Release(std::size_t bytes) {
  held_ -= bytes;
  peers_.held_ -= bytes;
  if (held_ <= kSmallBytes && place_among_large_) {
    peers_.large_.erase(*std::exchange(place_among_large_, std::nullopt));
  }
}

void Peer::WhenRoom(std::function<void()> read) {
  if (list_ == &peers_.cut_) return;
  if (peers_.HasRoomFor(*this)) {
    read();
  } else {
    paused_read_ = std::move(read);
  }
}

void Peer::SetUnsent(std::size_t bytes) {
  peers_.unsent_ += bytes - std::exchange(unsent_, bytes);
  unsent_since_ = peers_.now_;
}

void Peer::MoveTo(std::list<Peer*>& list) {
  list.splice(list.end(), *list_, place_);
  list_ = &list;
}

bool Peers::MakeRoom() {
  if (std::cmp_less(size(), limits_.connections)) return true;
  const auto waiting = std::ranges::find_if(
      sessionless_, [](const Peer* peer) { return peer->deadline_ != kNever; });
  if (waiting == sessionless_.end()) return false;
  (*waiting)->Cut();
  return true;
}

void Peers::Tick() {
  now_ += kTick;
  ForEach([this](Peer& peer) {
    // Time spent waiting for memory does not count against the client's deadline.
    if (peer.paused_read_ && !peer.dismissed_ && peer.deadline_ != kNever) peer.deadline_ += kTick;
    if (BlocksMemory(peer) || (now_ > peer.deadline_ && peer.dismissed_)) {
      peer.Cut();
    } else if (now_ > peer.deadline_) {
      Dismiss(peer, CloseReason::kLate);
    } else if (peer.paused_read_ && HasRoomFor(peer)) {
      std::exchange(peer.paused_read_, nullptr)();
    }
  });
}

void Peers::DismissAll() {
  ForEach([this](Peer& peer) { Dismiss(peer, CloseReason::kStopping); });
}

void Peers::CutAll() { ForEach(&Peer::Cut); }

void Peers::ForEach(const std::function<void(Peer&)>& visit) {
  // A visit may move or destroy its own peer.
  std::vector<Peer*> all(sessions_.begin(), sessions_.end());
  all.insert(all.end(), sessionless_.begin(), sessionless_.end());
  for (Peer* peer : all) visit(*peer);
}

void Peers::Dismiss(Peer& peer, CloseReason reason) const {
  if (std::exchange(peer.dismissed_, true)) return;
  peer.deadline_ = now_ + kGrace;
  peer.Dismiss(reason);
}

// Whether it leaves a reply unread, and thereby keeps memory that others need: the reply's own, or
// that of a large request which waits behind it.
bool Peers::BlocksMemory(const Peer& peer) const {
  if (peer.unsent_ == 0 || now_ <= peer.unsent_since_ + kGrace) return false;
  return (peer.unsent_ > kSmallBytes && unsent_ > limits_.buffered_bytes) ||
         (peer.place_among_large_ && held_ >= limits_.buffered_bytes);
}

// The earliest large request always goes on, so that a crowd of them cannot block each other.
bool Peers::HasRoomFor(const Peer& peer) const {
  return !peer.place_among_large_ || held_ < limits_.buffered_bytes || large_.front() == &peer;
}

}  // namespace layoutenv::gateway
