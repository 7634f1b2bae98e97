// The texts of generated designs, by topic. Businesses are made up, addresses are under
// example.com, and phone numbers are in the range 555-01xx, which is set aside for fiction.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "common/core/random.h"
#include "dataset/generator/recipe.h"
#include "engine/task.h"

namespace layoutenv::generator {

// All of it is ASCII up to 'z', which the tables of lettering cover.
struct Topic {
  Motif motif;
  std::string_view slug;
  std::array<std::string_view, 2> names;
  std::array<std::string_view, 8> headlines;  // Four for train, two for val, two for test.
  std::array<std::string_view, 3> subtitles;
  std::array<std::string_view, 2> paragraphs;
  std::array<std::string_view, 3> actions;
  std::array<std::string_view, 6> goods;
  int price;  // Of the cheapest of the goods.
};

const Topic& PickTopic(Random& random);
std::string_view PickHeadline(Random& random, const Topic& topic, Split split);

// Of the topic's goods at an index. Later ones cost more.
std::string PriceOf(const Topic& topic, int index);

}  // namespace layoutenv::generator
