// The limits on what a client may send. The reply to `info` reports them.
#pragma once

#include <cstddef>

namespace layoutenv::transport {

inline constexpr int kProtocolVersion = 1;

inline constexpr std::size_t kMaxMessageBytes = std::size_t{32} << 20U;
// ZeroMQ silently disconnects the sender of a larger frame. This is well above kMaxMessageBytes, so
// that most oversized messages get the error too_large instead.
inline constexpr std::size_t kMaxFrameBytes = 4 * kMaxMessageBytes;
inline constexpr std::size_t kMaxValues = std::size_t{1} << 21U;  // In one message.
inline constexpr std::size_t kMaxIdBytes = 256;  // Of a request, an episode or a label.
inline constexpr std::size_t kMaxBatch = 4096;
inline constexpr std::size_t kMaxInFlight = 16384;  // For one connection.

}  // namespace layoutenv::transport
