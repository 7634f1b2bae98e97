#include "bindings/thread_team.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

namespace layoutenv::bindings {

namespace {

// Waking a thread takes about as long as Python does between two steps, so it first stays awake.
template <class T>
void AwaitChange(const std::atomic<T>& value, T old) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
  while (value == old && std::chrono::steady_clock::now() < end) std::this_thread::yield();
  value.wait(old);
}

}  // namespace

struct ThreadTeam::Shared {
  // Each thread has a share of the rows, which stays in its core's cache. It then helps the others.
  struct alignas(64) Share {
    std::atomic<std::size_t> next = 0;
    std::size_t first = 0;
    std::size_t end = 0;
  };

  Shared(std::size_t threads, std::size_t rows)
      : shares(threads), portion(std::clamp<std::size_t>(rows / threads / 8, 1, 16)) {
    for (std::size_t i = 0; i < threads; ++i) {
      shares[i].first = rows * i / threads;
      shares[i].next = shares[i].end = rows * (i + 1) / threads;
    }
  }

  void TakeRows(std::size_t thread) {
    for (std::size_t i = 0; i < shares.size(); ++i) {
      Share& share = shares[(thread + i) % shares.size()];
      while (true) {
        const std::size_t first = share.next.fetch_add(portion);
        if (first >= share.end) break;
        const std::size_t end = std::min(first + portion, share.end);
        (*work)(first, end);
        const auto count = static_cast<int>(end - first);
        if (rows_left.fetch_sub(count) == count) rows_left.notify_one();
      }
    }
  }

  void Help(std::size_t thread) {
    for (unsigned seen = 0; !is_over; AwaitChange(round, seen)) {
      seen = round;
      if (is_over) return;
      TakeRows(thread);
    }
  }

  std::vector<Share> shares;
  std::size_t portion;
  const Work* work = nullptr;
  std::atomic<int> rows_left = 0;
  std::atomic<unsigned> round = 0;
  std::atomic<bool> is_over = false;
};

ThreadTeam::ThreadTeam(std::size_t threads, std::size_t rows)
    : threads_(std::min(threads, rows)), rows_(rows) {}

ThreadTeam::ThreadTeam(const ThreadTeam& other) : ThreadTeam(other.threads_, other.rows_) {}

ThreadTeam::~ThreadTeam() {
  if (!shared_) return;
  shared_->is_over = true;
  ++shared_->round;
  shared_->round.notify_all();
}

void ThreadTeam::ForEachPortion(const Work& work) {
  if (threads_ <= 1) {
    work(0, rows_);
    return;
  }
  if (!shared_) {
    shared_ = std::make_shared<Shared>(threads_, rows_);
    // A forked process could not join them.
    for (std::size_t i = 1; i < threads_; ++i) std::thread(&Shared::Help, shared_, i).detach();
  }
  Shared& shared = *shared_;
  shared.work = &work;
  shared.rows_left = static_cast<int>(rows_);
  for (Shared::Share& share : shared.shares) share.next = share.first;
  ++shared.round;
  shared.round.notify_all();
  shared.TakeRows(0);
  for (int left = shared.rows_left; left != 0; left = shared.rows_left) {
    AwaitChange(shared.rows_left, left);
  }
}

}  // namespace layoutenv::bindings
