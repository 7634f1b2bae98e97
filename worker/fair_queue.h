// A FairQueue owns a queue of items for each client, and keeps the order in which the clients with
// waiting items are served. It does no locking of its own.
#pragma once

#include <algorithm>
#include <deque>
#include <list>
#include <optional>
#include <unordered_map>
#include <utility>

#include "common/transport/link.h"

namespace layoutenv::worker {

template <class Item>
class FairQueue {
 public:
  using ClientId = transport::ClientId;

  bool empty() const { return queues_.empty(); }

  // A client that had nothing waiting comes last.
  void Add(ClientId client, Item item) { ItemsOf(client).push_back(std::move(item)); }
  // Puts the item ahead of the client's other items.
  void AddFirst(ClientId client, Item item) { ItemsOf(client).push_front(std::move(item)); }

  // The queue must not be empty.
  ClientId First() const { return queues_.front().client; }
  // Returns the first client whose first item is fit.
  std::optional<ClientId> FirstWith(const auto& is_fit) const {
    const auto queue = std::ranges::find_if(
        queues_, [&](const ClientQueue& other) { return is_fit(other.items.front()); });
    return queue != queues_.end() ? std::optional(queue->client) : std::nullopt;
  }

  // Removes the first item of a client, which must have one. The client keeps its place.
  Item Take(ClientId client) {
    const auto queue = places_.at(client);
    Item item = std::move(queue->items.front());
    queue->items.pop_front();
    CloseIfEmpty(queue);
    return item;
  }

  void SendToBack(ClientId client) {
    const auto place = places_.find(client);
    if (place != places_.end()) queues_.splice(queues_.end(), queues_, place->second);
  }

  void EraseIf(const auto& is_unwanted) {
    for (auto queue = queues_.begin(); queue != queues_.end();) {
      std::erase_if(queue->items, is_unwanted);
      CloseIfEmpty(queue++);
    }
  }

 private:
  struct ClientQueue {
    explicit ClientQueue(ClientId owner) : client(owner) {}

    ClientId client;
    std::deque<Item> items;
  };
  using Place = std::list<ClientQueue>::iterator;

  std::deque<Item>& ItemsOf(ClientId client) {
    const auto [place, is_new] = places_.try_emplace(client);
    if (is_new) place->second = queues_.emplace(queues_.end(), client);
    return place->second->items;
  }

  void CloseIfEmpty(Place queue) {
    if (!queue->items.empty()) return;
    places_.erase(queue->client);
    queues_.erase(queue);
  }

  std::list<ClientQueue> queues_;
  std::unordered_map<ClientId, Place> places_;
};

}  // namespace layoutenv::worker
