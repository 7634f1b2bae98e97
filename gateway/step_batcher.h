// Collects a shard's steps while its previous ones are under way, and sends them as one `batch`,
// because a message and a commit each cost more than a step.
#pragma once

#include <map>
#include <vector>

#include "gateway/link.h"

namespace layoutenv::gateway {

// A batch takes half of a shard's busy clients, so that the worker plays one half while the gateway
// answers the other. A lone step leaves at once, and no shard waits for another. Only the link's
// thread may call it, and the link must outlive it.
class StepBatcher {
 public:
  explicit StepBatcher(Link& link) : link_(link) {}

  // Use it for steps and for resets that name their episode, which are safe to resend in any order.
  // Do not use it for a request with a picture or a large field, which would delay the others.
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
