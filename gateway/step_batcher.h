#pragma once

#include <map>
#include <vector>

#include "gateway/link.h"

namespace layoutenv::gateway {

// Gathers the steps for a shard while its last ones are under way, and sends them as one `batch`.
// A message and a commit each cost more than a step, and the shard's worker is busy meanwhile
// anyway. A batch takes half of a shard's busy clients, so that the worker plays one half while the
// gateway answers the other. A lone step leaves at once, and no shard waits for another. For one
// thread.
class StepBatcher {
 public:
  explicit StepBatcher(Link& link) : link_(link) {}

  // For steps, and resets that name their episode: no order of sending can take one of those twice.
  // Not for any with a picture or a large field, which would hold the others up.
  void Send(int shard_index, Encoded request, Link::Handler handler);

 private:
  struct Waiting {
    Encoded request;
    Link::Handler handler;
  };

  struct Shard {
    std::vector<Waiting> waiting;
    int batches_in_flight = 0;
  };

  void Flush(Shard& shard, std::size_t most);
  void Deliver(const std::vector<Waiting>& steps, const codec::Value& reply);

  Link& link_;
  std::map<int, Shard> shards_;
};

}  // namespace layoutenv::gateway
