// A cache by text keys, which forgets what was least recently used.
#pragma once

#include <cstddef>
#include <list>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace layoutenv {

// Owns the most recently used values that fit a budget of bytes. The newest always stays, however
// large it is. Only one thread at a time may use it, since even Find changes it.
template <class Value>
class LruCache {
 public:
  explicit LruCache(std::size_t budget) : budget_(budget) {}
  LruCache(const LruCache&) = delete;
  LruCache& operator=(const LruCache&) = delete;

  // Null if absent. Valid until the next Put or erasure.
  Value* Find(std::string_view key) {
    if (entries_.empty()) return nullptr;
    if (entries_.front().key == key) return &entries_.front().value;
    const auto found = index_.find(key);
    if (found == index_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found->second);
    return &found->second->value;
  }

  Value& Put(std::string_view key, Value value, std::size_t bytes) {
    entries_.push_front({std::string(key), std::move(value), bytes + key.size() + kOverhead});
    Erase(entries_.front().key);
    index_.emplace(entries_.front().key, entries_.begin());
    used_ += entries_.front().bytes;
    while (used_ > budget_ && entries_.size() > 1) EraseOldest();
    return entries_.front().value;
  }

  // False if there is no other value than the newest.
  bool EraseOldest() {
    if (entries_.size() <= 1) return false;
    Remove(std::prev(entries_.end()));
    return true;
  }

  void Erase(std::string_view key) {
    if (const auto found = index_.find(key); found != index_.end()) Remove(found->second);
  }

  void EraseIf(auto key_matches) {
    for (auto next = entries_.begin(); next != entries_.end();) {
      if (const auto entry = next++; key_matches(entry->key)) Remove(entry);
    }
  }

  std::size_t size() const { return entries_.size(); }
  std::size_t bytes() const { return used_; }

 private:
  struct Entry {
    std::string key;
    Value value;
    std::size_t bytes;
  };
  using Position = std::list<Entry>::iterator;

  static constexpr std::size_t kOverhead = sizeof(Entry) + 96;

  void Remove(Position entry) {
    used_ -= entry->bytes;
    index_.erase(entry->key);
    entries_.erase(entry);
  }

  std::size_t budget_;
  std::size_t used_ = 0;
  std::list<Entry> entries_;  // The most recent first.
  std::unordered_map<std::string_view, Position> index_;
};

}  // namespace layoutenv
