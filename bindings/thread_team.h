// Threads that share the rows of a batch with the thread that calls them.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace layoutenv::bindings {

// The caller waits only for rows that another thread has begun. So a busy machine costs little, and
// a forked process, which has none of the threads, does all the rows itself. Only one thread at a
// time may call a team.
class ThreadTeam {
 public:
  // `threads` counts the caller.
  ThreadTeam(std::size_t threads, std::size_t rows);
  ThreadTeam(const ThreadTeam& other);
  ThreadTeam& operator=(const ThreadTeam&) = delete;
  ~ThreadTeam();

  // Each calls `work`, which must not throw: with a few rows from `first` up to `end`, or with one.
  using Work = std::function<void(std::size_t first, std::size_t end)>;
  void ForEachPortion(const Work& work);
  void ForEachRow(const auto& work) {
    ForEachPortion([&](std::size_t first, std::size_t end) {
      for (std::size_t row = first; row < end; ++row) work(row);
    });
  }

 private:
  struct Shared;

  std::size_t threads_;
  std::size_t rows_;
  std::shared_ptr<Shared> shared_;  // Null until the threads are needed.
};

}  // namespace layoutenv::bindings
