// A Freedom knows how far the rules so far let any two boxes shift against each other, along one
// axis. It is a plain value.
#pragma once

#include <vector>

#include "engine/rules/standard_v2/lengths.h"

namespace layoutenv::standard_v2 {

class Freedom {
 public:
  explicit Freedom(int boxes)
      : boxes_(boxes), most_(static_cast<std::size_t>(boxes) * boxes, kUnbounded) {
    for (int i = 0; i < boxes; ++i) most_[Index(i, i)] = 0;
  }

  // By how much `to` can shift further right or down than `from`.
  Length Most(int from, int to) const { return most_[Index(from, to)]; }
  bool AreTied(int a, int b, Length within) const {
    return std::max(Most(a, b), Most(b, a)) <= within;
  }

  // Takes in a rule that lets `to` shift against `from` by `back` one way and `on` the other.
  void Tie(int from, int to, Length back, Length on) {
    Limit(from, to, on);
    Limit(to, from, back);
  }

 private:
  std::size_t Index(int from, int to) const { return static_cast<std::size_t>(from) * boxes_ + to; }

  // Updates the shortest paths for one new edge.
  void Limit(int from, int to, Length most) {
    const Length* onward = &most_[Index(to, 0)];
    for (int i = 0; i < boxes_; ++i) {
      Length* row = &most_[Index(i, 0)];
      const Length through = row[from] + most;
      if (through >= row[to]) continue;
      for (int j = 0; j < boxes_; ++j) row[j] = std::min(row[j], through + onward[j]);
    }
  }

  int boxes_;
  std::vector<Length> most_;
};

}  // namespace layoutenv::standard_v2
