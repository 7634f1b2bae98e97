#include <gtest/gtest.h>

#include "common/core/random.h"
#include "common/store/episode.h"
#include "tests/support/results.h"

namespace layoutenv::store {
namespace {

using namespace std::string_literals;

// From few values and from many, so that some repeat before the memos are full, and some after.
EpisodeSetup DrawSetup(std::uint64_t seed) {
  Random random(seed);
  const int variety = random.Between(2, 400);
  const auto number = [&] { return random.Between(1, variety) / 8.0; };
  const auto text = [&] { return random.Between(0, 3) == 0 ? "Title" : std::to_string(number()); };
  const auto box = [&] { return Box{number() - 1, number(), number(), number()}; };
  EpisodeSetup setup{{text(), number(), number(), {}, text(), "", text()}};
  for (int count = random.Between(1, seed % 4 == 0 ? 256 : 8); count > 0; --count) {
    setup.start.elements.push_back({text(), text(), box(), number(), "", text()});
    setup.start.elements.back().locked = random.Chance(0.2);
    if (random.Chance(0.2)) setup.start.elements.back().group = text();
    if (seed % 2 == 0) setup.design.push_back(box());
    if (seed % 3 == 0) setup.layers.push_back(text());
  }
  setup.background = text();
  if (seed % 5 == 0) setup.start.brief = {{RuleKind::kMargin, {0}, {}, Anchor::kTop, number()}};
  if (seed % 7 == 0) setup.track = Track::kVision;
  setup.shown.score = seed % 11 != 0;
  return setup;
}

TEST(StoredSetup, ComesBackAsItWas) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const EpisodeSetup setup = DrawSetup(seed);
    const EpisodeSetup read = Must(UnpackSetup(PackSetup(setup)));
    ASSERT_EQ(read.start, setup.start) << seed;
    ASSERT_EQ(read.design, setup.design) << seed;
    ASSERT_EQ(std::tie(read.shown, read.track), std::tie(setup.shown, setup.track)) << seed;
    ASSERT_EQ(read.Media(), setup.Media()) << seed;
  }
}

TEST(StoredSetup, RefersToWhatHasComeBefore) {
  EpisodeSetup setup{{"a", 1080, 1920, {{"Title", "a", {0.25, 0.5, 0.25, 0.25}}}}};
  setup.design = {{0.5, 0.5, 0.25, 0.25}};
  EXPECT_EQ(PackSetup(setup),
            "\x9E\xA1\x61\x03\x06\0\0\0"
            "\x91\x99\x01\x12\xCB\x3F\xD0\0\0\0\0\0\0\x01\x07\x07\0\0\0\x94\x01\x01\x07\x07"
            "\xC0\xC4\0\xC4\0\x90\xC3\xC0"s);
}

TEST(StoredSetup, AnAlteredByteGivesAnErrorOrAUsableLayout) {
  const std::string bytes = PackSetup(DrawSetup(6));
  int refused = 0;
  for (std::size_t place = 0; place < bytes.size(); ++place) {
    for (const char other : {'\x00', '\x7F', '\x90', '\xC0'}) {
      std::string altered = bytes;
      altered[place] = other;
      const Result<EpisodeSetup> read = UnpackSetup(altered);
      refused += !read;
      if (!read) continue;
      EXPECT_TRUE(read->design.empty() || read->design.size() == read->start.elements.size());
      for (const Element& element : read->start.elements) EXPECT_GT(element.box.w, 0);
    }
  }
  EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace layoutenv::store
