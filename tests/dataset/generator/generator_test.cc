#include "dataset/generator/generator.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <set>
#include <vector>

#include "common/core/hash.h"
#include "common/core/names.h"
#include "common/core/text.h"
#include "dataset/generator/backdrop.h"
#include "dataset/generator/calibration.h"
#include "dataset/generator/recipe.h"
#include "engine/sample.h"
#include "render/look.h"
#include "tests/support/results.h"

namespace layoutenv {
namespace {

constexpr int kSeeds = 6000;

// Version 1's designs, and then as many of version 2's.
const std::vector<Layout>& Designs() {
  static const std::vector<Layout> designs = [] {
    std::vector<Layout> made;
    for (const Generator version : {Generator::kV1, Generator::kV2}) {
      for (int seed = 0; seed < kSeeds; ++seed) {
        made.push_back(GenerateLayout(version, static_cast<Split>(seed % 3), seed, 3, 30));
      }
    }
    return made;
  }();
  return designs;
}

std::span<const Layout> DesignsOf(Generator version) {
  return std::span(Designs()).subspan(version == Generator::kV1 ? 0 : kSeeds, kSeeds);
}

bool IsDense(const Layout& design) { return std::ssize(design.elements) > kMaxGeneratedElements; }

bool Holds(const Box& outer, const Box& inner) {
  return outer.left() < inner.left() && outer.right() > inner.right() &&
         outer.top() < inner.top() && outer.bottom() > inner.bottom();
}

TEST(Generator, DesignsAreValidLegibleAndInsideTheCanvas) {
  for (const Layout& design : Designs()) {
    ASSERT_EQ(Outcome(ToLayout(ToSample(design))), "ok") << design.id;
    for (const Element& element : design.elements) {
      const Box& box = element.box;
      EXPECT_GE(std::min({box.left(), box.top(), 1 - box.right(), 1 - box.bottom()}),
                element.type == "Toolbar" ? 0 : 0.025)
          << design.id << ' ' << element.type;
      ASSERT_GE(std::min(box.w, box.h), 0.015) << design.id << ' ' << element.type;
      ASSERT_TRUE(ReadLook(element.look)) << design.id;
      if (element.text.empty()) continue;
      ASSERT_GE(element.font_size * design.height, 16) << design.id << ' ' << element.type;
    }
  }
}

TEST(Generator, OnlyUnderlaysOverlapAndTheyHoldTheirContentWhole) {
  for (const Layout& design : Designs()) {
    const auto& elements = design.elements;
    for (std::size_t i = 0; i < elements.size(); ++i) {
      int held = 0;
      for (std::size_t j = 0; j < elements.size(); ++j) {
        if (i == j || Intersection(elements[i].box, elements[j].box) == 0) continue;
        if (elements[i].box.area() < elements[j].box.area()) continue;
        ASSERT_EQ(elements[i].type, "Underlay") << design.id;
        ASSERT_TRUE(Holds(elements[i].box, elements[j].box)) << design.id;
        ++held;
      }
      ASSERT_EQ(held > 0, elements[i].type == "Underlay") << design.id;
    }
  }
}

TEST(Generator, EveryElementLinesUpWithAnotherOrIsCentred) {
  for (const Layout& design : Designs()) {
    for (const Element& element : design.elements) {
      if (element.type == "Underlay") continue;
      const auto anchors = Anchors(element.box);
      const bool aligned = std::ranges::any_of(design.elements, [&](const Element& other) {
        const auto others = Anchors(other.box);
        for (std::size_t i = 0; i < kAnchorCount; ++i) {
          if (&other != &element && std::abs(anchors[i] - others[i]) < 1e-9) return true;
        }
        return false;
      });
      ASSERT_TRUE(aligned || std::abs(element.box.cx - 0.5) < 1e-9)
          << design.id << ' ' << element.type;
    }
  }
}

TEST(Generator, TheTitleIsTheLargestText) {
  for (const Layout& design : Designs()) {
    ASSERT_EQ(std::ranges::max(design.elements, {}, &Element::font_size).type, "Title")
        << design.id;
  }
}

TEST(Generator, DesignsKeepClearOfASubjectOfSomeSize) {
  for (const Layout& design : Designs()) {
    const SaliencyMap saliency = Must(BackdropSaliency(design));
    ASSERT_LT(saliency.CoveredShare(design.Boxes()), 1e-9) << design.id;
    ASSERT_GT(Must(generator::ReadRecipe(design.backdrop)).radius(),
              (IsDense(design) ? 0.07 : 0.1) * std::min(design.width, design.height))
        << design.id;
  }
}

TEST(Generator, EveryCountHasManyFamiliesAndAllThreeShapes) {
  std::map<std::size_t, std::set<std::string_view>> families;
  std::map<std::size_t, std::set<int>> shapes;
  std::set<std::string_view> all;
  for (const Layout& design : DesignsOf(Generator::kV1)) {
    families[design.elements.size()].insert(FamilyOf(design));
    shapes[design.elements.size()].insert((design.width > design.height) -
                                          (design.width < design.height));
    all.insert(FamilyOf(design));
  }
  EXPECT_EQ(all.size(), 14U);
  EXPECT_FALSE(all.contains(""));
  for (std::size_t count = 3; count <= 10; ++count) {
    EXPECT_GE(families[count].size(), 8U) << count;
    EXPECT_EQ(shapes[count].size(), 3U) << count;
  }
  EXPECT_EQ(FamilyOf(Layout{.id = "a/menu/1"}), "");
}

TEST(Generator, KeepsToTheRangeOfCounts) {
  for (int seed = 0; seed < 200; ++seed) {
    for (const Task& task : kNoiseTasks) {
      const auto count = std::ssize(
          GenerateLayout(Generator::kV1, Split::kTest, seed, task.min_elements, task.max_elements)
              .elements);
      EXPECT_TRUE(count >= task.min_elements && count <= task.max_elements) << task.name;
    }
    EXPECT_EQ(GenerateLayout(Generator::kV1, Split::kVal, seed, 1, 2).elements.size(), 3U);
    EXPECT_EQ(GenerateLayout(Generator::kV1, Split::kVal, seed, 25, 256).elements.size(), 10U);
  }
}

TEST(Generator, UnderlaysPadTheirContentEqually) {
  for (const Layout& design : Designs()) {
    if (IsDense(design)) continue;
    for (const Element& underlay : design.elements) {
      if (underlay.type != "Underlay") continue;
      double top = 1;
      double bottom = 0;
      for (const Element& element : design.elements) {
        if (!Holds(underlay.box, element.box) || &element == &underlay) continue;
        top = std::min(top, element.box.top());
        bottom = std::max(bottom, element.box.bottom());
      }
      ASSERT_NEAR((top + bottom) / 2, underlay.box.cy, 1e-9) << design.id;
    }
  }
}

TEST(Generator, SplitsShareNoHeadline) {
  std::map<std::string, std::set<std::size_t>> splits;
  for (std::size_t seed = 0; seed < Designs().size(); ++seed) {
    std::string words =
        AsciiLower(std::ranges::find(Designs()[seed].elements, "Title", &Element::type)->text);
    std::ranges::replace(words, '\n', ' ');
    splits[words].insert(seed % 3);
  }
  EXPECT_EQ(splits.size(), 96U);
  for (const auto& [words, found_in] : splits) EXPECT_EQ(found_in.size(), 1U) << words;
}

TEST(Generator, NoTwoSeedsGiveTheSameBoxes) {
  std::set<std::vector<double>> seen;
  for (const Layout& design : Designs()) {
    std::vector<double> numbers;
    for (const Box& box : design.Boxes())
      numbers.insert(numbers.end(), {box.cx, box.cy, box.w, box.h});
    ASSERT_TRUE(seen.insert(numbers).second) << design.id;
  }
}

TEST(Generator, AddressesAreReservedOnes) {
  for (const Layout& design : Designs()) {
    for (const Element& element : design.elements) {
      ASSERT_TRUE(element.type != "Website" || element.text.ends_with(".example.com"))
          << element.text;
      ASSERT_TRUE(element.type != "Phone number" || element.text.starts_with("(202) 555-01"))
          << element.text;
      ASSERT_EQ(element.text.find('@'), std::string::npos) << element.text;
    }
  }
}

TEST(Generator, EveryRoleIsWithinOneDeviationOfRealPosters) {
  for (const RoleFigures& real : kRealRoles) {
    EXPECT_LT(LargestGap(MeasureRole(DesignsOf(Generator::kV1), real.type), real), 1) << real.type;
  }
}

TEST(Generator, VersionTwoMakesEveryCountEquallyOftenInSeveralFamilies) {
  std::map<int, std::multiset<std::string_view>> families;
  for (const Layout& design : DesignsOf(Generator::kV2)) {
    families[static_cast<int>(design.elements.size())].insert(FamilyOf(design));
  }
  EXPECT_EQ(families.size(), 28U);
  for (const auto& [count, made] : families) {
    EXPECT_NEAR(static_cast<double>(made.size()), kSeeds / 28.0, 60) << count;
    EXPECT_GE(std::set(made.begin(), made.end()).size(), count == 11 ? 3U : 4U) << count;
    EXPECT_FALSE(made.contains("")) << count;
    EXPECT_EQ(std::ssize(GenerateLayout(Generator::kV2, Split::kVal, 1, count, count).elements),
              count);
  }
  EXPECT_EQ(GenerateLayout(Generator::kV2, Split::kVal, 1, -1, 2).elements.size(), 3U);
  EXPECT_EQ(GenerateLayout(Generator::kV2, Split::kVal, 1, 40, 256).elements.size(), 30U);
}

TEST(Generator, VersionTwoShufflesIds) {
  double pairs = 0;
  double descending = 0;
  for (const Layout& design : DesignsOf(Generator::kV2)) {
    for (std::size_t i = 1; i < design.elements.size(); ++i) {
      const double step = design.elements[i].box.top() - design.elements[i - 1].box.top();
      pairs += std::abs(step) > 1e-9;
      descending += step > 1e-9;
    }
  }
  EXPECT_NEAR(descending / pairs, 0.5, 0.01);
}

TEST(Generator, OneSeedGivesUnrelatedDesignsInOtherVersionsAndRanges) {
  const auto palette = [](Generator version, int seed, int max_elements) {
    const Layout design = GenerateLayout(version, Split::kTest, seed, 3, max_elements);
    return Must(generator::ReadRecipe(design.backdrop)).palette;
  };
  int same = 0;
  for (int seed = 0; seed < 400; ++seed) {
    same += palette(Generator::kV2, seed, 7) == palette(Generator::kV1, seed, 7);
    same += palette(Generator::kV2, seed, 7) == palette(Generator::kV2, seed, 8);
  }
  EXPECT_LT(same, 80);  // Chance gives 50.
}

TEST(Generator, DenseDesignsHaveGapsPaddingAndDistinctTexts) {
  for (const Layout& design : Designs()) {
    if (!IsDense(design)) continue;
    for (const Element& one : design.elements) {
      for (const Element& other : design.elements) {
        if (&one == &other || Holds(other.box, one.box)) continue;
        const Box& a = one.box;
        const Box& b = other.box;
        if (Holds(a, b)) {
          ASSERT_GE(std::min({b.left() - a.left(), a.right() - b.right(), b.top() - a.top(),
                              a.bottom() - b.bottom()}),
                    0.01)
              << design.id << ' ' << other.text;
        } else {
          ASSERT_GE(std::max({b.left() - a.right(), a.left() - b.right(), b.top() - a.bottom(),
                              a.top() - b.bottom()}),
                    0.008)
              << design.id << ' ' << one.text << ' ' << other.text;
        }
        ASSERT_TRUE(one.text.empty() || one.text != other.text) << design.id << ' ' << one.text;
      }
    }
  }
}

// A hash of every bit of the version's first 600 designs.
std::string HashOf(Generator version) {
  // Not in hexadecimal, which fmt's versions spell differently.
  const auto bits = [](double x) { return std::bit_cast<std::uint64_t>(x); };
  std::string all;
  for (const Layout& design : DesignsOf(version).first(600)) {
    const SaliencyMap saliency = Must(BackdropSaliency(design));
    all += fmt::format("{} {} {} {} {}\n", design.id, design.width, design.height, design.backdrop,
                       bits(saliency.total()));
    for (const auto& [type, text, box, font_size, path, look, locked, group] : design.elements) {
      all += fmt::format("{} {} {} {} {} {} {} {}\n", type, text, look, bits(box.cx), bits(box.cy),
                         bits(box.w), bits(box.h), bits(font_size));
    }
  }
  return Hex(ContentHash(all));
}

// Stored episodes and published figures depend on every bit. Other numbers need another version.
TEST(Generator, VersionOneNeverChanges) {
  EXPECT_EQ(Name(Generator::kV1), "builtin-v1");
  EXPECT_EQ(HashOf(Generator::kV1), "61a15995e7f0b5b2b594cb48b9f65aba");
}

TEST(Generator, VersionTwoNeverChanges) {
  EXPECT_EQ(Name(Generator::kV2), "builtin-v2");
  EXPECT_EQ(HashOf(Generator::kV2), "cd5086b4940fb86d2422064f21fe9fba");
}

}  // namespace
}  // namespace layoutenv
