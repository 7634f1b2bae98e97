#include "common/transport/dialer.h"

#include <cstring>

#include "common/core/random.h"
#include "common/core/text.h"
#include "common/transport/socket.h"

namespace layoutenv::transport {
namespace {

constexpr std::chrono::seconds kRedialPause{1};
constexpr std::chrono::seconds kRefusalLifetime{3};
// Far below the 30 s after which a handshake with a frozen broker fails too.
constexpr std::chrono::seconds kProbeLifetime{10};
// Two failures prove nothing: the first may predate the probe's greeting, and the last may be
// caused by the broker's death.
constexpr int kConvincingFailures = 3;

// ZMTP's signature and major version, to which a peer answers with its whole greeting.
constexpr std::string_view kGreetingStart{"\xFF\0\0\0\0\0\0\0\1\x7F\3", 11};
constexpr std::size_t kGreetingBytes = 64;
constexpr std::size_t kMechanismOffset = 12;

}  // namespace

void UseKeys(zmq::socket_t& socket, const std::optional<ClientKeys>& keys) {
  if (!keys) return;
  socket.set(zmq::sockopt::curve_serverkey, keys->broker_key);
  socket.set(zmq::sockopt::curve_publickey, keys->own.public_key);
  socket.set(zmq::sockopt::curve_secretkey, keys->own.secret_key);
}

Result<std::unique_ptr<Dialer>> Dialer::Start(zmq::context_t& context, zmq::socket_t& socket,
                                              const std::string& endpoint,
                                              const std::optional<ClientKeys>& keys) {
  auto dialer = std::make_unique<Dialer>(context, socket, endpoint, keys.has_value());
  const std::string events = "inproc://events-" + DrawId();
  zmq_socket_monitor(socket.handle(), events.c_str(),
                     ZMQ_EVENT_DISCONNECTED | ZMQ_EVENT_HANDSHAKE_SUCCEEDED |
                         ZMQ_EVENT_HANDSHAKE_FAILED_NO_DETAIL |
                         ZMQ_EVENT_HANDSHAKE_FAILED_PROTOCOL | ZMQ_EVENT_HANDSHAKE_FAILED_AUTH);
  // A full queue of events would block libzmq's thread.
  dialer->events_.set(zmq::sockopt::rcvhwm, 0);
  LE_TRY(Connect(dialer->events_, events));
  UseKeys(socket, keys);
  LE_TRY(Connect(socket, endpoint));
  return dialer;
}

Dialer::Dialer(zmq::context_t& context, zmq::socket_t& socket, std::string endpoint, bool has_keys)
    : context_(context),
      socket_(socket),
      endpoint_(std::move(endpoint)),
      has_keys_(has_keys),
      events_(MakeSocket(context, zmq::socket_type::pair, {})) {}

// An event for a monitor that has closed would block libzmq's thread, and so the context's end.
Dialer::~Dialer() { zmq_socket_monitor(socket_.handle(), nullptr, 0); }

bool Dialer::Update() {
  const auto now = Clock::now();
  if (now >= refusal_expiry_) refusal_.reset();
  bool broke = false;
  bool failed_silently = false;
  while (TryReceive(events_, parts_)) {
    std::uint16_t event = 0;
    std::uint32_t value = 0;
    std::memcpy(&event, parts_[0].data(), sizeof event);
    std::memcpy(&value, parts_[0].data<char>() + sizeof event, sizeof value);
    if (event == ZMQ_EVENT_DISCONNECTED) {
      broke |= std::exchange(up_, false);
    } else if (event == ZMQ_EVENT_HANDSHAKE_SUCCEEDED) {
      up_ = true;
      failed_silently = false;
      probe_.reset();
      refusal_.reset();
      redial_at_.reset();
    } else if (event == ZMQ_EVENT_HANDSHAKE_FAILED_NO_DETAIL) {
      failed_silently = true;
    } else {
      // After these two, libzmq does not try again by itself.
      redial_at_ = now + kRedialPause;
      if (event == ZMQ_EVENT_HANDSHAKE_FAILED_AUTH && value == 400) {
        Refuse("does not allow this key; agents' and workers' keys are listed apart");
      } else if (value == ZMQ_PROTOCOL_ERROR_ZMTP_MECHANISM_MISMATCH) {
        RefuseMechanism();
      }
    }
  }
  if (failed_silently) OnSilentFailure();
  if (redial_at_ && now >= *redial_at_) {
    redial_at_.reset();
    zmq_disconnect(socket_.handle(), endpoint_.c_str());
    zmq_connect(socket_.handle(), endpoint_.c_str());
  }
  return broke;
}

void Dialer::OnSilentFailure() {
  if (!probe_ || Clock::now() >= probe_->expiry || !ReadProbe()) {
    probe_ =
        Probe{MakeSocket(context_, zmq::socket_type::stream, {}), Clock::now() + kProbeLifetime};
    if (!Connect(probe_->socket, endpoint_)) probe_.reset();
    return;
  }
  const std::string_view greeting = probe_->greeting;
  if (greeting.size() < kGreetingBytes || greeting.front() != kGreetingStart.front()) return;
  if (greeting.substr(kMechanismOffset).starts_with("CURVE") != has_keys_) {
    RefuseMechanism();
  } else if (has_keys_ && ++probe_->failures_seen >= kConvincingFailures) {
    Refuse("has another key than the broker key that was given");
  }
}

bool Dialer::ReadProbe() {
  while (TryReceive(probe_->socket, parts_)) {
    // An empty message stands for the connection's opening, and then for its closing.
    if (!parts_.back().empty()) {
      if (probe_->greeting.size() >= kGreetingBytes) return false;
      probe_->greeting += parts_.back().to_string_view();
    } else if (std::exchange(probe_->connected, true)) {
      return false;
    } else if (TrySend(probe_->socket, std::move(parts_.front()), true)) {
      TrySend(probe_->socket, zmq::message_t(kGreetingStart));
    }
  }
  return true;
}

void Dialer::Refuse(std::string_view reason) {
  refusal_ =
      Fail(ErrorCode::kForbidden, "the broker at {} {}", Printable(endpoint_), reason).value();
  refusal_expiry_ = Clock::now() + kRefusalLifetime;
}

void Dialer::RefuseMechanism() {
  Refuse(has_keys_ ? "uses no keys, but a key was given; see LAYOUTENV_KEY"
                   : "needs a key; name a .key_secret file in LAYOUTENV_KEY");
}

}  // namespace layoutenv::transport
