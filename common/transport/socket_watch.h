// A SocketWatch calls a function from an Asio loop whenever a ZeroMQ socket may have messages.
#pragma once

#include <utility>  // Asio 1.74 uses std::exchange without including it.
// clang-format off
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
// clang-format on
#include <functional>
#include <zmq.hpp>

namespace layoutenv::transport {

// The socket's descriptor signals only changes, and any use of the socket can swallow one. So call
// Check after using the socket from anywhere but that function, and only on the loop's thread.
class SocketWatch {
 public:
  // The socket must outlive the watch, and the loop must not run after the watch is destroyed.
  SocketWatch(boost::asio::io_context& io, zmq::socket_t& socket, std::function<void()> on_readable)
      : socket_(socket),
        descriptor_(io, socket.get(zmq::sockopt::fd)),
        on_readable_(std::move(on_readable)) {
    Check();
  }
  SocketWatch(const SocketWatch&) = delete;
  SocketWatch& operator=(const SocketWatch&) = delete;
  // The descriptor is ZeroMQ's to close.
  ~SocketWatch() { descriptor_.release(); }  // NOLINT(bugprone-exception-escape)

  void Check() {
    if (posted_) return;
    if (IsReadable()) {
      posted_ = true;
      boost::asio::post(descriptor_.get_executor(), [this] { Read(); });
    } else if (!std::exchange(waiting_, true)) {
      descriptor_.async_wait(boost::asio::posix::descriptor_base::wait_read,
                             [this](const boost::system::error_code& error) {
                               if (error) return;
                               waiting_ = false;
                               // Checking for messages first would cost as much as an empty read.
                               if (!std::exchange(posted_, true)) Read();
                             });
    }
  }

 private:
  void Read() {
    on_readable_();
    posted_ = false;
    Check();
  }

  bool IsReadable() {
    int events = 0;
    std::size_t size = sizeof events;
    // Failing means interrupted by a signal; trying to read does no harm.
    return zmq_getsockopt(socket_.handle(), ZMQ_EVENTS, &events, &size) != 0 ||
           (events & ZMQ_POLLIN) != 0;
  }

  zmq::socket_t& socket_;
  boost::asio::posix::stream_descriptor descriptor_;
  std::function<void()> on_readable_;
  bool posted_ = false;
  bool waiting_ = false;
};

}  // namespace layoutenv::transport
