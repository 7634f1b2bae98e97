#include "gateway/peers.h"

#include <gtest/gtest.h>

namespace layoutenv::gateway {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kMegabyte = std::size_t{1} << 20U;

class RecordingPeer final : public Peer {
 public:
  using Peer::Allow;
  using Peer::AllowForever;
  using Peer::BecomeSession;
  using Peer::Hold;
  using Peer::Peer;
  using Peer::Release;
  using Peer::SetUnsent;

  void Receive(std::size_t bytes) {
    Hold(bytes);
    reading = false;
    WhenRoom([this] { reading = true; });
  }

  bool reading = true;
  bool dismissed = false;
  bool closed = false;

 private:
  void Dismiss(CloseReason) override { dismissed = true; }
  void CloseSocket() override { closed = true; }
};

void Pass(Peers& peers, std::chrono::milliseconds time) {
  for (; time > 0ms; time -= Peers::kTick) peers.Tick();
}

TEST(Peers, ALatePeerIsDismissedAndThenCutWhateverItDoes) {
  Peers peers({});
  RecordingPeer peer(peers);
  Pass(peers, 10s);
  EXPECT_FALSE(peer.dismissed);
  peers.Tick();
  EXPECT_TRUE(peer.dismissed);
  EXPECT_FALSE(peer.closed);
  peer.Allow(1h);
  peer.Hold(kMegabyte);
  Pass(peers, 2s);
  EXPECT_TRUE(peer.closed);
  EXPECT_EQ(peers.size(), 0);
}

TEST(Peers, BytesEarnTimeThatCannotBeSaved) {
  Peers peers({});
  RecordingPeer steady(peers);
  RecordingPeer trickling(peers);
  RecordingPeer stalled(peers);
  stalled.Hold(15 * kMegabyte);
  for (int second = 0; second < 12; ++second) {
    steady.Hold(peers.limits().slowest_bytes_per_second);
    trickling.Hold(1000);
    Pass(peers, 1s);
  }
  EXPECT_FALSE(steady.dismissed);
  EXPECT_TRUE(trickling.dismissed);
  EXPECT_TRUE(stalled.dismissed);
}

TEST(Peers, LargeRequestsWaitForMemoryButForTheEarliest) {
  Peers peers({.buffered_bytes = 3 * kMegabyte});
  RecordingPeer earliest(peers);
  RecordingPeer later(peers);
  RecordingPeer small(peers);
  earliest.Receive(kMegabyte);
  later.Receive(2 * kMegabyte);
  earliest.Receive(kMegabyte);
  small.Receive(1000);
  peers.Tick();
  EXPECT_TRUE(earliest.reading);
  EXPECT_TRUE(small.reading);
  EXPECT_FALSE(later.reading);
  earliest.Release(2 * kMegabyte);
  peers.Tick();
  EXPECT_TRUE(later.reading);
}

TEST(Peers, TheWaitForMemoryIsNotHeldAgainstAPeer) {
  Peers peers({.buffered_bytes = kMegabyte});
  RecordingPeer served(peers);
  RecordingPeer paused(peers);
  served.Receive(kMegabyte);
  served.AllowForever();
  paused.Receive(kMegabyte);
  Pass(peers, 60s);
  EXPECT_FALSE(paused.reading || paused.dismissed);
  served.Release(kMegabyte);
  Pass(peers, 9s);
  EXPECT_TRUE(paused.reading);
  EXPECT_FALSE(paused.dismissed);
  Pass(peers, 2s);
  EXPECT_TRUE(paused.dismissed);
}

TEST(Peers, ARequestBehindAnUnreadReplyDoesNotKeepOthersWaiting) {
  Peers peers({.buffered_bytes = 3 * kMegabyte});
  RecordingPeer deaf(peers);
  RecordingPeer other(peers);
  deaf.SetUnsent(100);
  deaf.Receive(2 * kMegabyte);
  deaf.Allow(1h);
  Pass(peers, 3s);
  EXPECT_FALSE(deaf.closed);
  other.Receive(kMegabyte);
  peers.Tick();
  EXPECT_TRUE(deaf.closed);
  EXPECT_FALSE(other.closed);
}

TEST(Peers, UnreadRepliesAreDroppedOnlyBeyondTheBudget) {
  Peers peers({.buffered_bytes = 3 * kMegabyte});
  RecordingPeer old(peers);
  RecordingPeer recent(peers);
  old.SetUnsent(2 * kMegabyte);
  Pass(peers, 3s);
  EXPECT_FALSE(old.closed);
  recent.SetUnsent(2 * kMegabyte);
  Pass(peers, 3s);
  EXPECT_TRUE(old.closed);
  EXPECT_FALSE(recent.closed);
}

TEST(Peers, RoomIsMadeOnlyAtTheCostOfWaitingPeersWithoutASession) {
  Peers peers({.sessions = 1, .connections = 4});
  RecordingPeer session(peers);
  RecordingPeer served(peers);
  RecordingPeer active(peers);
  RecordingPeer idle(peers);
  EXPECT_TRUE(session.BecomeSession());
  EXPECT_FALSE(served.BecomeSession());
  served.AllowForever();
  active.Allow(10s);

  EXPECT_TRUE(peers.MakeRoom());
  EXPECT_TRUE(idle.closed);
  RecordingPeer newcomer(peers);
  newcomer.AllowForever();
  active.AllowForever();
  EXPECT_FALSE(peers.MakeRoom());
  EXPECT_FALSE(session.closed || served.closed || active.closed);

  session.Cut();
  EXPECT_TRUE(served.BecomeSession());
}

}  // namespace
}  // namespace layoutenv::gateway
