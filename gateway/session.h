// Handles the messages of one WebSocket in OpenEnv's protocol, and remembers its current episode.
// It does not touch the socket. It is for the gateway's thread, and Episodes must outlive it.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "gateway/episodes.h"

namespace layoutenv::gateway {

class Session {
 public:
  // Gets the reply's text, or nothing when the client has asked to close.
  using Reply = std::function<void(std::optional<std::string> text)>;

  explicit Session(Episodes& episodes) : episodes_(episodes) {}

  // Calls `reply` once, now or later. Until then the session must live, and get no other message.
  void Handle(std::string_view message, const Reply& reply);

  // The reply that tells a client of an error.
  static std::string ErrorMessage(const Error& error);

 private:
  Result<> Start(std::string_view type, const codec::Value& data, const Reply& reply);

  Episodes& episodes_;
  Cursor cursor_;  // Without an id before the first reset.
  CarriedOptions carried_;
};

}  // namespace layoutenv::gateway
