#include "gateway/connections.h"
// After the header above, which prepares Asio.
#include <boost/asio/write.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

namespace layoutenv::gateway {
namespace {

namespace http = beast::http;

std::string Serialise(const HttpResponse& response, bool keep_alive, bool with_body) {
  std::string text = fmt::format(
      "HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\nConnection: {}\r\n"
      "Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n",
      response.status,
      std::string_view(http::obsolete_reason(http::int_to_status(response.status))),
      response.content_type, response.body.size(), keep_alive ? "keep-alive" : "close");
  for (const auto& [name, value] : response.headers) text += fmt::format("{}: {}\r\n", name, value);
  text += "\r\n";
  if (with_body) text += response.body;
  return text;
}

HttpResponse RefusalOf(const beast::error_code& error) {
  if (error == http::error::body_limit) {
    return Refusal(Fail(ErrorCode::kTooLarge, "a body may have {} bytes", kMaxBodyBytes).value());
  }
  if (error == http::error::header_limit) {
    return Refusal(Fail(ErrorCode::kTooLarge, "headers may have {} bytes", kMaxHeadBytes).value(),
                   431);
  }
  return Refusal({ErrorCode::kBadRequest, "not HTTP/1.1: " + error.message()}, 400);
}

// Answers one request at a time, and reads nothing meanwhile.
class HttpConnection final : public Peer, public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Socket socket, const Services& services)
      : Peer(services.peers), socket_(std::move(socket)), services_(services) {}

  void BeginRequest() {
    phase_ = Phase::kWaiting;
    parser_.emplace();
    parser_->header_limit(kMaxHeadBytes);
    parser_->body_limit(kMaxBodyBytes);
    input_.size() > 0 ? Parse() : Read();
  }

 private:
  enum class Phase : std::uint8_t { kWaiting, kHead, kBody, kAnswering, kDraining };

  void Read() {
    const std::size_t room = input_.max_size() - input_.size();
    const bool bulk = phase_ == Phase::kBody || phase_ == Phase::kDraining;
    reading_ = true;
    socket_.async_read_some(
        input_.prepare(bulk ? room : std::min<std::size_t>(room, 2048)),
        [self = shared_from_this()](const beast::error_code& error, std::size_t size) {
          self->OnRead(error, size);
        });
  }

  void OnRead(const beast::error_code& error, std::size_t size) {
    reading_ = false;
    if (error || phase_ == Phase::kAnswering) return;
    if (phase_ == Phase::kDraining) {
      Read();
      return;
    }
    input_.commit(size);
    Parse();
  }

  void Parse() {
    if (phase_ == Phase::kWaiting) {
      phase_ = Phase::kHead;
      Allow(limits().request);
    }
    while (input_.size() > 0 && !parser_->is_done()) {
      beast::error_code error;
      input_.consume(parser_->put(asio::const_buffer(input_.data()), error));
      if (error == http::error::need_more) {
        if (input_.size() < input_.max_size()) break;
        error = http::error::header_limit;
      }
      if (error) {
        Refuse(RefusalOf(error));
        return;
      }
      if (phase_ == Phase::kHead && parser_->is_header_done() && !AcceptHead()) return;
    }
    const std::size_t body_bytes = parser_->get().body().size();
    Hold(body_bytes - std::exchange(body_bytes_, body_bytes));
    if (parser_->is_done()) {
      Answer();
    } else {
      WhenRoom([self = shared_from_this()] {
        if (self->phase_ == Phase::kHead || self->phase_ == Phase::kBody) self->Read();
      });
    }
  }

  bool AcceptHead() {
    phase_ = Phase::kBody;
    if (parser_->content_length().value_or(0) > kMaxBodyBytes) {
      Refuse(RefusalOf(http::error::body_limit));
      return false;
    }
    if (const Result<> admitted = services_.routes.Admit(View()); !admitted) {
      Refuse(Refusal(admitted.error()));
      return false;
    }
    if (const auto challenge = services_.token && !services_.routes.IsPageFile(View())
                                   ? services_.token->Challenge(View())
                                   : std::nullopt) {
      Refuse(*challenge);
      return false;
    }
    if (!parser_->is_done() &&
        beast::iequals(parser_->get()[http::field::expect], "100-continue")) {
      // If the socket takes none of it, the client sends its body after a pause.
      constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";
      send(socket_.native_handle(), kContinue.data(), kContinue.size(), MSG_NOSIGNAL);
    }
    return true;
  }

  HttpRequest View() const {
    const http::request<RequestBody>& request = parser_->get();
    const asio::const_buffer body = request.body().data();
    return {request.method_string(),
            request.target(),
            request[http::field::host],
            request["X-Forwarded-Host"],
            request[http::field::origin],
            {static_cast<const char*>(body.data()), body.size()},
            request[http::field::accept],
            request[http::field::authorization],
            request["MCP-Protocol-Version"],
            request["Mcp-Method"],
            request["Mcp-Name"]};
  }

  void Answer() {
    const HttpRequest request = View();
    if (request.path() == kWebSocketPath && beast::websocket::is_upgrade(parser_->get())) {
      ServeWebSocket(std::move(socket_), parser_->get(), services_);
      return;
    }
    phase_ = Phase::kAnswering;
    keep_alive_ = keep_alive_ && parser_->keep_alive();
    // The link to the broker has a deadline of its own.
    AllowForever();
    services_.routes.Handle(request, [self = shared_from_this(), head = request.method == "HEAD"](
                                         const HttpResponse& response) {
      self->Write(Serialise(response, self->keep_alive_, !head));
    });
  }

  void Refuse(const HttpResponse& response) {
    phase_ = Phase::kAnswering;
    keep_alive_ = false;
    Write(Serialise(response, false, true));
  }

  void Write(std::string text) {
    output_ = std::move(text);
    SetUnsent(output_.size());
    Allow(limits().reuse);
    asio::async_write(socket_, asio::buffer(output_),
                      [self = shared_from_this()](const beast::error_code& error, std::size_t) {
                        if (!error) self->OnWritten();
                      });
  }

  void OnWritten() {
    std::string().swap(output_);
    SetUnsent(0);
    Release(std::exchange(body_bytes_, 0));
    if (keep_alive_) {
      if (input_.size() == 0) input_.shrink_to_fit();
      Allow(limits().reuse);
      BeginRequest();
      return;
    }
    // Closing with input unread would reset the connection, and the response could be lost.
    phase_ = Phase::kDraining;
    parser_.reset();
    Allow(limits().request);
    beast::error_code ignored;
    std::ignore = socket_.shutdown(Socket::shutdown_send, ignored);
    if (reading_) return;
    input_.clear();
    Read();
  }

  void Dismiss(CloseReason reason) override {
    keep_alive_ = false;
    if (phase_ == Phase::kWaiting || phase_ == Phase::kDraining) {
      CloseSocket();
    } else if (phase_ != Phase::kAnswering) {
      Refuse(reason == CloseReason::kLate
                 ? Refusal({ErrorCode::kBadRequest, "the request came too slowly"}, 408)
                 : Refusal({ErrorCode::kUnavailable, "the gateway is shutting down"}));
    }
  }

  void CloseSocket() override {
    beast::error_code ignored;
    std::ignore = socket_.close(ignored);
  }

  Socket socket_;
  Services services_;
  Phase phase_ = Phase::kWaiting;
  bool keep_alive_ = true;
  bool reading_ = false;
  // What is not parsed yet. Its limit also bounds a chunk's extensions and trailers.
  beast::flat_buffer input_{kMaxHeadBytes};
  std::optional<http::request_parser<RequestBody>> parser_;
  std::size_t body_bytes_ = 0;
  std::string output_;
};

}  // namespace

void ServeHttp(Socket socket, const Services& services) {
  std::make_shared<HttpConnection>(std::move(socket), services)->BeginRequest();
}

}  // namespace layoutenv::gateway
