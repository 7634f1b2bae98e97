// Enforces the limits on the gateway's connections: their number, their deadlines and their memory.
// It uses no sockets and no clock, and is for one thread.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <list>
#include <optional>

#include "gateway/limits.h"

namespace layoutenv::gateway {

class Peers;

enum class CloseReason : std::uint8_t { kLate, kStopping };

// The base class of a connection, which registers itself with Peers for its lifetime. Until it
// becomes a session, it may be closed to make room for a newer connection.
class Peer {
 public:
  explicit Peer(Peers& peers);
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;
  virtual ~Peer();

  // Closes the socket at once. May destroy the peer.
  void Cut();

 protected:
  const Limits& limits() const;

  // Takes a place among the sessions, unless it has one. False if all are taken.
  bool BecomeSession();

  // Each replaces the deadline, until the peer is dismissed.
  void Allow(std::chrono::seconds time);
  void AllowForever();

  // Counts received bytes of a request against the memory limit, and extends the deadline for them.
  void Hold(std::size_t bytes);
  void Release(std::size_t bytes);
  // Calls `read` once there is memory for more of a request: at once, unless this one is large.
  // The deadline stands still meanwhile.
  void WhenRoom(std::function<void()> read);
  // The size of the reply that is being written, or 0.
  void SetUnsent(std::size_t bytes);

 private:
  friend class Peers;
  using Time = std::chrono::milliseconds;
  using Place = std::list<Peer*>::iterator;

  // Neither may destroy a peer. Dismiss starts an orderly close, and Cut follows a second later.
  virtual void Dismiss(CloseReason reason) = 0;
  virtual void CloseSocket() = 0;

  void MoveTo(std::list<Peer*>& list);

  Peers& peers_;
  std::list<Peer*>* list_;
  Place place_;
  Time deadline_;
  bool dismissed_ = false;
  std::size_t held_ = 0;
  std::optional<Place> place_among_large_;
  std::function<void()> paused_read_;
  std::size_t unsent_ = 0;
  Time unsent_since_{};
};

// Tracks all connections without owning them, and must outlive them.
class Peers {
 public:
  // Time passes only by ticks, so a stall of the gateway is not held against its clients.
  static constexpr std::chrono::milliseconds kTick{100};

  explicit Peers(const Limits& limits) : limits_(limits) {}

  const Limits& limits() const { return limits_; }
  std::size_t size() const { return sessions_.size() + sessionless_.size(); }
  std::size_t session_count() const { return sessions_.size(); }

  // Makes room for one more connection, if need be by closing the one without a session that has
  // waited longest. Returns false if every connection is being served.
  bool MakeRoom();

  void Tick();
  void DismissAll();
  void CutAll();

 private:
  friend class Peer;

  void ForEach(const std::function<void(Peer&)>& visit);
  void Dismiss(Peer& peer, CloseReason reason) const;
  bool BlocksMemory(const Peer& peer) const;
  bool HasRoomFor(const Peer& peer) const;

  Limits limits_;
  Peer::Time now_{};
  std::list<Peer*> sessions_;
  std::list<Peer*> sessionless_;  // The least recently active first.
  std::list<Peer*> cut_;          // Those that a pending operation keeps alive.
  std::list<Peer*> large_;        // Those that hold a large request, the earliest first.
  std::size_t held_ = 0;
  std::size_t unsent_ = 0;
};

}  // namespace layoutenv::gateway
