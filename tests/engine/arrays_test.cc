#include "engine/arrays.h"

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "dataset/generator/generator.h"

namespace layoutenv {
namespace {

int CodeOf(const std::string& type) { return TypeCode({.type = type}); }

TEST(TypeCodes, TellTheGeneratorsTypesApart) {
  std::map<int, std::set<std::string>> types;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    for (const Element& element :
         GenerateLayout(Generator::kV2, Split::kTrain, seed, 3, 30).elements) {
      types[CodeOf(element.type)].insert(element.type);
    }
  }
  EXPECT_GT(types.size(), 20);
  for (const auto& [code, sharing] : types) {
    EXPECT_EQ(sharing.size(), 1) << code;
    EXPECT_LE(code, 48) << *sharing.begin();
  }
}

TEST(TypeCodes, NeverChange) {
  EXPECT_EQ(CodeOf("Title"), 1);
  EXPECT_EQ(CodeOf("LIST_ITEM"), 24);
  EXPECT_EQ(CodeOf("chart"), 48);
  EXPECT_EQ(TypeCode({.type = "Logo", .text = "with words"}), 6 + 128);
  std::set<int> others;
  for (int n = 0; n < 2000; ++n) others.insert(CodeOf(std::to_string(n)));
  EXPECT_EQ(others.size(), 79);
  EXPECT_EQ(*others.begin(), 49);
  EXPECT_EQ(*others.rbegin(), 127);
}

}  // namespace
}  // namespace layoutenv
