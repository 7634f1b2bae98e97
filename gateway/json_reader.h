#pragma once

#include <string>
#include <string_view>

#include "common/codec/value.h"
#include "gateway/limits.h"

namespace layoutenv::gateway {

// Holds one parsed JSON text.
class JsonReader {
 public:
  // The value is valid until the next call.
  Result<codec::Value> Read(std::string_view json);

 private:
  std::string packed_;
  codec::Parser parser_{kMaxJsonValues};
};

}  // namespace layoutenv::gateway
