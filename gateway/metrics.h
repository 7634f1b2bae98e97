// Answers GET /metrics with each broker's status and the gateway's own, as docs/deployment.md lists
// them. Only the gateway's thread may use it.
#pragma once

#include <map>
#include <string>

#include "gateway/http.h"
#include "gateway/link.h"
#include "gateway/peers.h"

namespace layoutenv::gateway {

class Metrics {
 public:
  // The peers and the links must outlive this.
  explicit Metrics(const Peers& peers) : peers_(peers) {}

  // `link` must lead to that broker alone, and have a short deadline.
  void Watch(const std::string& broker, Link& link) { brokers_.emplace(broker, &link); }

  // Asks all brokers at once. One that does not answer is shown as down. Needs at least one.
  void Scrape(const Respond& respond) const;

 private:
  const Peers& peers_;
  std::map<std::string, Link*> brokers_;
};

}  // namespace layoutenv::gateway
