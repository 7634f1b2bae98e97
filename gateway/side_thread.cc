#include "gateway/side_thread.h"

namespace layoutenv::gateway {

Result<> SideThread::Submit(Job job, Respond respond) {
  constexpr std::size_t kMaxWaiting = 32;
  if (waiting_.size() >= kMaxWaiting) {
    return Fail(ErrorCode::kOverloaded, "{} requests of this kind are waiting", kMaxWaiting);
  }
  waiting_.push_back(std::move(respond));
  if (!thread_.joinable()) {
    thread_ = std::jthread([this](std::stop_token stop) {
      stop_ = std::move(stop);
      Run();
    });
  }
  const std::scoped_lock lock(mutex_);
  jobs_.push_back(std::move(job));
  changed_.notify_one();
  return {};
}

void SideThread::Run() {
  while (!stop_.stop_requested()) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait(lock, stop_, [this] { return !jobs_.empty(); })) return;
    const Job job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    link_.AfterTurn([this, response = ToResponse(job(*this))]() mutable {
      const Respond respond = std::move(waiting_.front());
      waiting_.pop_front();
      respond(std::move(response));
    });
  }
}

Result<std::string> SideThread::Await(std::function<void(Link::Handler)> send) {
  link_.AfterTurn([this, send = std::move(send)] {
    send([this](const Result<codec::Value>& value) {
      Result<codec::Packed> reply = value.and_then(codec::Decode<codec::Packed>);
      const std::scoped_lock lock(mutex_);
      reply_ = std::move(reply).map([](codec::Packed&& packed) { return std::move(packed.data); });
      changed_.notify_one();
    });
  });
  std::unique_lock lock(mutex_);
  if (!changed_.wait(lock, stop_, [this] { return reply_.has_value(); })) {
    return Fail(ErrorCode::kUnavailable, "the gateway is shutting down");
  }
  return *std::exchange(reply_, std::nullopt);
}

}  // namespace layoutenv::gateway
