// Runs jobs beside the session's thread, and hands their results back to it.
#pragma once

#include <functional>
#include <memory>

namespace layoutenv::worker {

// Owns the threads. Only one thread, the owner's, may call it.
class SideThreads {
 public:
  // A job runs on one of the threads, and returns what the owner's thread is to do afterwards.
  using Completion = std::function<void()>;
  using Job = std::function<Completion()>;

  explicit SideThreads(int threads);
  SideThreads(const SideThreads&) = delete;
  SideThreads& operator=(const SideThreads&) = delete;
  // Waits for the jobs that have begun. It drops the others, and all completions.
  ~SideThreads();

  void Submit(Job job);
  // Runs the completions of the jobs that have ended.
  void Complete();
  // The same, but first waits for a job to end. There must be one.
  void AwaitAny();

  // The number of jobs whose completions have not run.
  int jobs() const { return jobs_; }
  // Readable while Complete has something to do.
  int descriptor() const;

 private:
  struct Shared;

  std::unique_ptr<Shared> shared_;
  int jobs_ = 0;
};

}  // namespace layoutenv::worker
