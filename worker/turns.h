#pragma once

#include <algorithm>
#include <deque>
#include <list>
#include <optional>
#include <unordered_map>
#include <utility>

#include "common/transport/link.h"

namespace layoutenv::worker {

// A queue for each client, and the order in which those with something waiting are served.
template <class Item>
class Turns {
 public:
  using ClientId = transport::ClientId;

  bool empty() const { return lines_.empty(); }

  // A client that had nothing waiting comes last.
  void Add(ClientId client, Item item) { ItemsOf(client).push_back(std::move(item)); }
  // Ahead of the client's other items.
  void AddFirst(ClientId client, Item item) { ItemsOf(client).push_front(std::move(item)); }

  // Needs !empty().
  ClientId First() const { return lines_.front().client; }
  std::optional<ClientId> FirstWho(const auto& is_fit) const {
    const auto line = std::ranges::find_if(lines_, is_fit, &Line::client);
    return line != lines_.end() ? std::optional(line->client) : std::nullopt;
  }

  // The oldest item of a client that has one. The client keeps its place.
  Item Take(ClientId client) {
    const auto line = places_.at(client);
    Item item = std::move(line->items.front());
    line->items.pop_front();
    CloseIfEmpty(line);
    return item;
  }

  void SendToBack(ClientId client) {
    const auto place = places_.find(client);
    if (place != places_.end()) lines_.splice(lines_.end(), lines_, place->second);
  }

  void EraseIf(const auto& is_unwanted) {
    for (auto line = lines_.begin(); line != lines_.end();) {
      std::erase_if(line->items, is_unwanted);
      CloseIfEmpty(line++);
    }
  }

 private:
  struct Line {
    explicit Line(ClientId owner) : client(owner) {}

    ClientId client;
    std::deque<Item> items;
  };
  using Place = std::list<Line>::iterator;

  std::deque<Item>& ItemsOf(ClientId client) {
    const auto [place, is_new] = places_.try_emplace(client);
    if (is_new) place->second = lines_.emplace(lines_.end(), client);
    return place->second->items;
  }

  void CloseIfEmpty(Place line) {
    if (!line->items.empty()) return;
    places_.erase(line->client);
    lines_.erase(line);
  }

  std::list<Line> lines_;
  std::unordered_map<ClientId, Place> places_;
};

}  // namespace layoutenv::worker
