#pragma once

#include <string>
#include <string_view>

#include "common/codec/value.h"
#include "gateway/limits.h"

namespace layoutenv::gateway {

// Parses a client's JSON, and owns the memory that the resulting value points into. It reads
// Python's bare NaN and Infinity as text. Only one thread at a time may use it.
class JsonReader {
 public:
  // The value is valid until the next call.
  Result<codec::Value> Read(std::string_view json);

 private:
  std::string packed_;
  codec::Parser parser_{kMaxJsonValues};
};

}  // namespace layoutenv::gateway
