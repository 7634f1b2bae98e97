// Runs work that would block the gateway's event loop for too long.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "gateway/http.h"
#include "gateway/link.h"

namespace layoutenv::gateway {

// Owns a thread, which starts with the first job and runs the jobs in order. Only jobs may call
// Ask, and only the loop's thread the rest. The loop must have stopped before this is destroyed.
class SideThread {
 public:
  // Returns a response's JSON.
  using Job = std::function<Result<std::string>(SideThread& side)>;

  explicit SideThread(Link& link) : link_(link) {}

  // Either fails, because too many jobs wait, or sees to it that `respond` is called on the loop.
  Result<> Submit(Job job, Respond respond);

  // For jobs: sends the request through the loop, and waits for the reply.
  template <class Request>
  Result<typename Request::Reply> Ask(Request request) {
    return codec::Unpack<typename Request::Reply>(
        LE_TRY(Await([&link = link_, request = std::move(request)](Link::Handler handler) {
          link.Send(request, "", std::move(handler));
        })));
  }

 private:
  Result<std::string> Await(std::function<void(Link::Handler)> send);
  void Run();

  Link& link_;
  // One for each unanswered job. They own connections, and so never leave the loop's thread.
  std::deque<Respond> waiting_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Job> jobs_;
  std::optional<Result<std::string>> reply_;
  std::stop_token stop_;
  std::jthread thread_;
};

}  // namespace layoutenv::gateway
