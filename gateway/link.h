// Link is the gateway's interface to the broker. server.cc implements it with a client::Connection,
// and tests substitute their own. Only the gateway's thread may use one.
#pragma once

#include <functional>
#include <string_view>
#include <utility>

#include "clients/cpp/connection.h"

namespace layoutenv::gateway {

// A request of any type, ready to be sent.
struct Encoded {
  template <class Request>
  explicit Encoded(const Request& request)
      : op(Request::kOp), field_count(codec::CountFields(request)) {
    codec::WriteFields(fields, request);
  }

  transport::Op op;
  std::size_t field_count;
  codec::Writer fields;
};

class Link {
 public:
  using Handler = client::Connection::Handler;

  Link() = default;
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  virtual ~Link() = default;

  // Calls the handler once, and never before Send has returned. Requests that share a non-empty
  // lane run in order.
  template <class Request>
  void Send(const Request& request, std::string_view lane, Handler handler) {
    Send(Encoded(request), lane, std::move(handler));
  }
  void Send(const Encoded& request, std::string_view lane, Handler handler) {
    Transmit(request.op, request.field_count, request.fields.bytes(), lane, std::move(handler));
  }

  // Calls the function once the loop has handled what is ready now.
  virtual void AfterTurn(std::function<void()> call) = 0;

 private:
  virtual void Transmit(transport::Op op, std::size_t field_count, std::string_view fields,
                        std::string_view lane, Handler handler) = 0;
};

}  // namespace layoutenv::gateway
