#include "broker/authenticator.h"

#include <array>

#include "common/core/log.h"
#include "common/transport/socket.h"

namespace layoutenv::broker {
namespace {

constexpr std::string_view kAgentsDomain = "agents";
constexpr std::string_view kWorkersDomain = "workers";

// The frames of a request.
enum ZapFrame : std::uint8_t {
  kZapVersion,
  kZapId,
  kZapDomain,
  kZapAddress,
  kZapRoutingId,
  kZapMechanism,
  kZapKey,
  kZapFrames,
};

void Guard(zmq::socket_t& socket, const transport::KeyPair& own, std::string_view domain) {
  socket.set(zmq::sockopt::curve_server, true);
  socket.set(zmq::sockopt::curve_secretkey, own.secret_key);
  socket.set(zmq::sockopt::zap_domain, domain);
}

}  // namespace

Authenticator::Authenticator(zmq::context_t& context, const Keys& keys, zmq::socket_t& agents,
                             zmq::socket_t& workers)
    : keys_(keys), requests_(transport::MakeSocket(context, zmq::socket_type::rep, {})) {
  LE_CHECK(transport::Bind(requests_, "inproc://zeromq.zap.01").has_value());
  Guard(agents, keys.own, kAgentsDomain);
  Guard(workers, keys.own, kWorkersDomain);
}

void Authenticator::Answer() {
  while (transport::TryReceive(requests_, parts_)) {
    // Only libzmq writes here, and only for CURVE.
    LE_CHECK(parts_.size() == kZapFrames);
    const bool admitted = Admits(parts_[kZapDomain].to_string_view(),
                                 parts_[kZapAddress].to_string_view(), parts_[kZapKey]);
    const std::string_view status = admitted ? "200" : "400";
    // The status's text, the user and the metadata stay empty.
    const std::array<std::string_view, 6> reply = {
        "1.0", parts_[kZapId].to_string_view(), status, "", "", ""};
    for (const std::string_view& frame : reply) {
      transport::TrySend(requests_, zmq::message_t(frame), &frame != &reply.back());
    }
  }
}

bool Authenticator::Admits(std::string_view domain, std::string_view address,
                           const zmq::message_t& key) {
  std::array<char, 41> text{};
  LE_CHECK(key.size() == 32);
  zmq_z85_encode(text.data(), key.data<std::uint8_t>(), key.size());
  if ((domain == kWorkersDomain ? keys_.workers : keys_.agents).contains(text.data())) return true;
  // Strangers must not be able to flood the log.
  if (const auto now = std::chrono::steady_clock::now(); now >= quiet_until_) {
    quiet_until_ = now + std::chrono::seconds(1);
    log::Warning("refused {}: the public key {} is not among the {}'", address, text.data(),
                 domain);
  }
  return false;
}

}  // namespace layoutenv::broker
