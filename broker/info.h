// Builds the reply to `info`. It merges the broker's own state and limits with the rules, tasks,
// datasets and limits that a worker sent in its hello.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "common/transport/envelope.h"
#include "common/transport/link.h"

namespace layoutenv::broker {

struct Info {
  using Limits = std::map<std::string, std::size_t>;

  bool ready = false;
  std::size_t workers = 0;
  Limits limits;  // Besides those of a message, and the workers' own.

  // `fleet` is empty until a worker has joined.
  std::string ToReply(const transport::RequestId& id, const transport::Hello& fleet) const;
};

}  // namespace layoutenv::broker
