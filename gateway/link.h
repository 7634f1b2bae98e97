#pragma once

#include <functional>
#include <string_view>
#include <utility>

#include "clients/cpp/connection.h"

namespace layoutenv::gateway {

// The way to the broker. For the gateway's one thread.
class Link {
 public:
  using Handler = client::Connection::Handler;

  Link() = default;
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  virtual ~Link() = default;

  // Calls the handler once, after it has returned. Requests in one non-empty lane run in order.
  template <class Request>
  void Send(const Request& request, std::string_view lane, Handler handler) {
    codec::Writer fields;
    codec::WriteFields(fields, request);
    Transmit(Request::kOp, codec::CountFields(request), fields.bytes(), lane, std::move(handler));
  }

  // Calls the function once the loop has handled what is ready now.
  virtual void AfterTurn(std::function<void()> call) = 0;

 private:
  virtual void Transmit(transport::Op op, std::size_t field_count, std::string_view fields,
                        std::string_view lane, Handler handler) = 0;
};

}  // namespace layoutenv::gateway
