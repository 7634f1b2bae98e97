#include "dataset/generator/generator.h"

#include <algorithm>
#include <array>

#include "common/core/names.h"
#include "common/core/random.h"
#include "dataset/generator/families.h"
#include "dataset/generator/page.h"

namespace layoutenv {
namespace {

using generator::Page;
using generator::Paper;

constexpr Paper kPortrait = {1080, 1350};
constexpr Paper kFlyer = {1080, 1528};
constexpr Paper kStory = {1080, 1920};
constexpr Paper kSquare = {1080, 1080};
constexpr Paper kPostcard = {1500, 1000};
constexpr Paper kSlide = {1920, 1080};
constexpr Paper kStrip = {1920, 840};

using Papers = std::array<Paper, 6>;
constexpr Papers kUpright = {kPortrait, kFlyer, kFlyer, kStory, kSquare, kSquare};
constexpr Papers kAnyPaper = {kPortrait, kFlyer, kSquare, kSquare, kPostcard, kSlide};
constexpr Papers kWide = {kPostcard, kPostcard, kPostcard, kSlide, kSlide, kSlide};
constexpr Papers kBanners = {kSlide, kSlide, kStrip, kStrip, kStrip, kStrip};
constexpr Papers kPhones = {kStory, kStory, kStory, kStory, kStory, kStory};
constexpr Papers kDevices = {kStory, kStory, kStory, kStory, kPostcard, kSlide};
constexpr Papers kDesks = {kFlyer, kSquare, kPostcard, kPostcard, kSlide, kSlide};
constexpr Papers kBoards = {kPortrait, kFlyer, kFlyer, kFlyer, kPostcard, kSlide};

struct Family {
  std::string_view name;
  void (*compose)(Page&);
  Papers papers;
  int min_elements;
  int max_elements;
  int weight;
};

constexpr auto kFamilies = std::to_array<Family>({
    {"centred", generator::ComposeCentred, kUpright, 3, 10, 4},
    {"column", generator::ComposeColumn, kAnyPaper, 3, 10, 5},
    {"split", generator::ComposeSplit, kAnyPaper, 3, 10, 3},
    {"banner", generator::ComposeBanner, kBanners, 3, 10, 2},
    {"event", generator::ComposeEvent, kUpright, 3, 10, 3},
    {"panel", generator::ComposePanel, kAnyPaper, 3, 10, 2},
    {"sale", generator::ComposeSale, kUpright, 4, 10, 2},
    {"menu", generator::ComposeMenu, kAnyPaper, 4, 10, 2},
    {"cards", generator::ComposeCards, kAnyPaper, 5, 10, 2},
    {"landing", generator::ComposeLanding, kWide, 6, 10, 2},
    {"welcome", generator::ComposeWelcome, kPhones, 3, 7, 1},
    {"form", generator::ComposeForm, kDevices, 3, 10, 1},
    {"list", generator::ComposeList, kPhones, 5, 10, 2},
    {"dashboard", generator::ComposeDashboard, kDesks, 6, 10, 1},
    {"programme", generator::ComposeProgramme, kAnyPaper, 11, 30, 1},
    {"prices", generator::ComposePrices, kAnyPaper, 12, 30, 1},
    {"research", generator::ComposeResearch, kBoards, 11, 30, 1},
    {"slide", generator::ComposeSlide, kWide, 11, 30, 1},
});

const Family& PickFamily(Random& random, int count) {
  return generator::PickByWeight(random, kFamilies, [count](const Family& family) {
    return count >= family.min_elements && count <= family.max_elements ? family.weight : 0;
  });
}

Random RandomFor(Generator version, Split split, std::uint64_t seed, int min_elements,
                 int max_elements) {
  // These are apart from the streams that perturb.
  constexpr std::array<std::uint64_t, 2> kFirstStreams = {0x67656E00, 0x67656E10};
  Random random(
      seed, kFirstStreams[static_cast<std::size_t>(version)] + static_cast<std::uint64_t>(split));
  if (version == Generator::kV1) return random;
  const std::uint64_t range =
      static_cast<std::uint64_t>(min_elements) << 32U | static_cast<std::uint32_t>(max_elements);
  return {random.Next(), range};
}

// std::shuffle differs between standard libraries.
void Shuffle(Random& random, std::vector<Element>& elements) {
  for (std::size_t rest = elements.size(); rest > 1; --rest) {
    std::swap(elements[rest - 1], elements[random.Below(rest)]);
  }
}

}  // namespace

Layout GenerateLayout(Generator version, Split split, std::uint64_t seed, int min_elements,
                      int max_elements) {
  Random random = RandomFor(version, split, seed, min_elements, max_elements);
  const int most = version == Generator::kV2 ? kMaxDenseElements : kMaxGeneratedElements;
  const int fewest = std::clamp(min_elements, kMinGeneratedElements, most);
  const int count = random.Between(fewest, std::clamp(max_elements, fewest, most));
  const Family& family = PickFamily(random, count);

  // The least is over half the diagonal of a cell of the saliency map, so that a design covers none
  // of it. Beside a large subject, that looks crowded.
  const bool is_roomy = version == Generator::kV2 && count <= kMaxGeneratedElements;
  Page page(random, split, random.Pick(family.papers), count, is_roomy ? 0.028 : 0.016);
  family.compose(page);
  Layout layout = std::move(page).Finish();
  if (version == Generator::kV2) Shuffle(random, layout.elements);
  layout.id = fmt::format("{}/{}/{}/{}", Name(version), Name(split), family.name, seed);
  return layout;
}

std::string_view FamilyOf(const Layout& layout) {
  std::string_view id = layout.id;
  if (std::ranges::count(Names(Generator{}), id.substr(0, id.find('/'))) == 0) return {};
  id = id.substr(0, id.rfind('/'));
  const auto* found = std::ranges::find(kFamilies, id.substr(id.rfind('/') + 1), &Family::name);
  return found == kFamilies.end() ? std::string_view() : found->name;
}

}  // namespace layoutenv
