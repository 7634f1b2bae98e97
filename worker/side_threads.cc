#include "worker/side_threads.h"

#include <poll.h>
#include <sys/eventfd.h>

#include <utility>  // Asio 1.74 uses std::exchange without including it.
// clang-format off
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
// clang-format on
#include <mutex>
#include <vector>

#include "common/core/files.h"

namespace layoutenv::worker {

struct SideThreads::Shared {
  explicit Shared(int threads) : pool(threads) {}

  Descriptor signal{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
  std::mutex mutex;
  std::vector<Completion> ended;
  boost::asio::thread_pool pool;
};

SideThreads::SideThreads(int threads) : shared_(std::make_unique<Shared>(threads)) {
  LE_CHECK(shared_->signal);
}

SideThreads::~SideThreads() = default;

void SideThreads::Submit(Job job) {
  ++jobs_;
  boost::asio::post(shared_->pool, [shared = shared_.get(), job = std::move(job)] {
    Completion completion = job();
    const std::scoped_lock lock(shared->mutex);
    shared->ended.push_back(std::move(completion));
    eventfd_write(shared->signal.get(), 1);
  });
}

void SideThreads::Complete() {
  std::vector<Completion> ended;
  {
    const std::scoped_lock lock(shared_->mutex);
    ended.swap(shared_->ended);
    eventfd_t count = 0;
    if (!ended.empty()) eventfd_read(descriptor(), &count);
  }
  for (const Completion& completion : ended) {
    --jobs_;
    completion();
  }
}

void SideThreads::AwaitAny() {
  LE_CHECK(jobs_ > 0);
  pollfd signal{descriptor(), POLLIN};
  poll(&signal, 1, -1);
  Complete();
}

int SideThreads::descriptor() const { return shared_->signal.get(); }

}  // namespace layoutenv::worker
