// Helpers for ZeroMQ sockets that report failure as a value. Sending and receiving never block. As
// always in ZeroMQ, only one thread at a time may use a socket.
#pragma once

#include <chrono>
#include <span>
#include <string>
#include <string_view>
#include <vector>
#include <zmq.hpp>

#include "common/core/error.h"

namespace layoutenv::transport {

inline constexpr std::string_view kDefaultEndpoint = "tcp://127.0.0.1:5555";
inline constexpr std::string_view kDefaultWorkerEndpoint = "tcp://127.0.0.1:5556";

// Creates a socket with an unlimited send queue, since ZeroMQ would drop or block at a limit. The
// caller must bound what it sends. Closing waits at most `linger` for that queue to empty.
zmq::socket_t MakeSocket(zmq::context_t& context, zmq::socket_type type,
                         std::chrono::milliseconds linger);

// Returns the endpoint with any wildcard port filled in.
Result<std::string> Bind(zmq::socket_t& socket, const std::string& endpoint);
Result<> Connect(zmq::socket_t& socket, const std::string& endpoint);

// The endpoints of a list with commas between them. It has at least one, which may be malformed.
std::vector<std::string> SplitEndpoints(std::string_view list);

// Whether other machines might reach a socket that is bound there.
bool IsBeyondLoopback(std::string_view endpoint);

// An endpoint that only this machine can reach, and that leaves no file behind.
std::string DrawLocalEndpoint();

// Takes over the bytes instead of copying them.
zmq::message_t ToMessage(std::string bytes);

// False if the peer is gone, or not yet there.
bool TrySend(zmq::socket_t& socket, zmq::message_t message, bool more = false);

// Replaces `parts` by those of the next message. False if none is waiting. Of a message with more
// parts than any of our protocols has, only the first few and the last are kept.
bool TryReceive(zmq::socket_t& socket, std::vector<zmq::message_t>& parts);

// Waits until one of the items is ready, the time is up, or a signal arrives.
void Poll(std::span<zmq::pollitem_t> items, std::chrono::milliseconds timeout);

}  // namespace layoutenv::transport
