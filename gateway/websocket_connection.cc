#include "gateway/connections.h"
// After the header above, which prepares Asio.
#include <boost/beast/websocket/stream.hpp>

#include "gateway/session.h"

namespace layoutenv::gateway {
namespace {

namespace websocket = beast::websocket;

// Answers one message at a time. Meanwhile it reads on, up to one message ahead, so that pings are
// answered and a closed socket is noticed however long the fleet takes.
class WebSocketConnection final : public Peer,
                                  public std::enable_shared_from_this<WebSocketConnection> {
 public:
  WebSocketConnection(Socket socket, const Services& services)
      : Peer(services.peers), stream_(std::move(socket)), session_(services.episodes) {
    stream_.read_message_max(kMaxBodyBytes);
    stream_.auto_fragment(false);
    stream_.control_callback([this](websocket::frame_type, std::string_view) { AwaitMessage(); });
  }

  void Accept(const beast::http::request<RequestBody>& handshake) {
    stream_.async_accept(handshake, [self = shared_from_this()](const beast::error_code& error) {
      if (error) return;
      self->AwaitMessage();
      self->Read();
    });
  }

 private:
  static constexpr std::size_t kLeastRead = 512;
  static constexpr std::size_t kMostRead = std::size_t{64} << 10U;

  // Sets the deadline between messages. Within one, its bytes earn the time.
  void AwaitMessage() {
    if (closing_ || (received_ > 0 && !message_waits_)) return;
    if (!BecomeSession()) {
      Allow(limits().reuse);
    } else if (answering_ && reply_.empty()) {
      AllowForever();  // The link to the broker has a deadline of its own.
    } else {
      Allow(limits().idle);
    }
  }

  void Read() {
    message_.resize(received_ + std::clamp(received_, kLeastRead, kMostRead));
    stream_.async_read_some(
        asio::buffer(message_) + received_,
        [self = shared_from_this()](const beast::error_code& error, std::size_t size) {
          error ? self->Cut() : self->OnRead(size);
        });
  }

  void OnRead(std::size_t size) {
    if (closing_) return;
    received_ += size;
    Hold(size);
    if (!stream_.is_message_done()) {
      WhenRoom([self = shared_from_this()] {
        if (!self->closing_) self->Read();
      });
    } else if (answering_) {
      message_waits_ = true;
      AwaitMessage();
    } else {
      Answer();
    }
  }

  void Answer() {
    answering_ = true;
    message_waits_ = false;
    answered_bytes_ = std::exchange(received_, 0);
    AwaitMessage();
    if (BecomeSession()) {
      session_.Handle({message_.data(), answered_bytes_},
                      [self = shared_from_this()](std::optional<std::string> reply) {
                        reply ? self->Write(std::move(*reply))
                              : self->Close(websocket::close_code::normal);
                      });
    } else {
      // Clients read only after they have asked, so this could not be said any earlier.
      Write(Session::ErrorMessage(Fail(ErrorCode::kOverloaded,
                                       "all {} sessions are in use; try again later",
                                       limits().sessions)
                                      .value()));
    }
    if (message_.capacity() > 8 * kLeastRead) std::string().swap(message_);
    if (!closing_) Read();
  }

  void Write(std::string reply) {
    if (closing_) return;
    reply_ = std::move(reply);
    SetUnsent(reply_.size());
    AwaitMessage();
    Release(std::exchange(answered_bytes_, 0));
    // A batch's replies are all printed first, and then leave in a row: a client with many
    // connections is woken once for them, and waking it costs as much as sending.
    asio::post(stream_.get_executor(), [self = shared_from_this()] { self->SendReply(); });
  }

  void SendReply() {
    if (closing_) return;
    stream_.async_write(asio::const_buffer(reply_.data(), reply_.size()),
                        [self = shared_from_this()](const beast::error_code& error, std::size_t) {
                          error ? self->Cut() : self->OnWritten();
                        });
  }

  void OnWritten() {
    std::string().swap(reply_);
    SetUnsent(0);
    answering_ = false;
    if (stopping_) {
      Close(websocket::close_code::going_away);
    } else if (message_waits_ && !closing_) {
      Answer();
    }
  }

  void Close(const websocket::close_reason& reason) {
    if (std::exchange(closing_, true)) return;
    Allow(limits().request);
    if (!stream_.is_open()) return;
    stream_.async_close(reason,
                        [self = shared_from_this()](const beast::error_code&) { self->Cut(); });
  }

  void Dismiss(CloseReason reason) override {
    if (reason == CloseReason::kLate) {
      Close({websocket::close_code::policy_error,
             received_ > 0 && !message_waits_ ? "the message came too slowly" : "idle too long"});
    } else if (answering_) {
      stopping_ = true;
    } else {
      Close(websocket::close_code::going_away);
    }
  }

  void CloseSocket() override {
    closing_ = true;
    beast::error_code ignored;
    std::ignore = stream_.next_layer().close(ignored);
  }

  websocket::stream<Socket, /*deflateSupported=*/false> stream_;
  Session session_;
  std::string message_;
  std::size_t received_ = 0;        // Of the message that is coming in.
  std::size_t answered_bytes_ = 0;  // Of the one that the fleet has.
  std::string reply_;
  bool answering_ = false;
  bool message_waits_ = false;
  bool stopping_ = false;
  bool closing_ = false;
};

}  // namespace

void ServeWebSocket(Socket socket, const beast::http::request<RequestBody>& handshake,
                    const Services& services) {
  std::make_shared<WebSocketConnection>(std::move(socket), services)->Accept(handshake);
}

}  // namespace layoutenv::gateway
