// The texts that only dense designs use. Each list is in its natural order.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "dataset/generator/wording.h"

namespace layoutenv::generator {

// A design with n passages uses those whose rank is below n.
struct Passage {
  int rank;
  std::string_view heading;
  std::string_view text;
};

struct Benefit {
  int least;  // The number before the text in the cheapest plan.
  std::string_view text;
};

// clang-format off
inline constexpr auto kDays = std::to_array<std::string_view>({"Friday", "Saturday", "Sunday"});
inline constexpr auto kPlaces = std::to_array<std::string_view>({"Room", "Hall", "Stage"});
inline constexpr auto kSessions = std::to_array<std::string_view>({
  "Doors open and welcome", "Opening talk", "First steps for beginners", "Hands-on workshop",
  "Behind the scenes", "Meet the experts", "Family hour", "Advanced masterclass",
  "Questions and answers", "The grand final", "Prize giving", "Closing party and farewell"});
inline constexpr auto kTiers = std::to_array<std::string_view>({"Basics", "Classics", "Favourites", "Specials"});
inline constexpr auto kPlans = std::to_array<std::string_view>({"Basic", "Plus", "Premium"});
inline constexpr auto kBenefits = std::to_array<Benefit>({
  {4, " free visits"}, {2, " guest passes"}, {5, "% off in the shop"}, {3, " member events"},
  {7, " days to cancel"}});
inline constexpr auto kSteps = std::to_array<Passage>({
  {3, "Browse", "First see what is on offer this season."},
  {0, "Choose", "Pick the option that suits you best."},
  {1, "Book", "Reserve it online in under a minute."},
  {4, "Confirm", "We then send you all of the details."},
  {2, "Enjoy", "Come along and leave the rest to us."},
  {5, "Review", "Afterwards, tell us how it all went."}});
inline constexpr auto kFindings = std::to_array<Passage>({
  {3, "Background", "Little is known about why some visitors return and others do not."},
  {4, "Question", "We asked if a friendly first visit makes a second one more likely."},
  {0, "Method", "We surveyed visitors at the door each week for seven months."},
  {1, "Results", "Return visits almost tripled, and grew fastest at the weekend."},
  {5, "Limits", "The study covers a single site, and all answers were voluntary."},
  {2, "Conclusion", "A warm welcome costs very little and brings many people back."}});
inline constexpr auto kCaptions = std::to_array<std::string_view>({
  "Fig. 1: Replies by month", "Fig. 2: Return visits", "Fig. 3: Mean rating"});

// These follow each topic's own goods, in the order of Motif.
inline constexpr std::array<std::array<std::string_view, 6>, kMotifCount> kDearerGoods = {{
  {"Pour over", "Iced caramel", "Affogato", "Siphon brew", "Irish coffee", "Tasting flight"},
  {"Signed record", "Sound check", "Table for two", "Studio visit", "Private box", "Season ticket"},
  {"Canyon day", "Night trek", "Rock course", "Summit push", "Ice climb", "Alpine week"},
  {"Solar viewing", "Meteor night", "Astro photos", "Space camp", "Sleepover", "Private dome"},
  {"Lemon tree", "Kentia palm", "Fiddle fig", "Tree fern", "Red maple", "Old bonsai"},
  {"Berry blend", "Passion fruit", "Protein shake", "Acai bowl", "Tasting tray", "Family jug"},
  {"Capricciosa", "Diavola", "Parma ham", "Seafood", "Black truffle", "Party size"},
  {"Lake crossing", "Photo flight", "Picnic flight", "Alpine flight", "Pilot lesson", "Full day aloft"},
  {"Night passage", "Coastal tour", "Skipper class", "Yacht hire", "Weekend trip", "Ocean course"},
  {"Shooting lab", "Team kit", "Private coach", "Court hire", "Week camp", "Club table"},
  {"Salted caramel", "Apple fritter", "Cream cruller", "Filled trio", "Box of four", "Party ring"},
  {"Lens hire", "Framed print", "Night shoot", "Photo book", "Family shoot", "Masterclass"},
}};
// clang-format on

// One of a topic's 12 goods. Later ones cost more.
inline std::string_view GoodsOf(const Topic& topic, std::size_t index) {
  if (index < topic.goods.size()) return topic.goods[index];
  return kDearerGoods[static_cast<std::size_t>(topic.motif)][index - topic.goods.size()];
}

// The passage at an index, among those that a design with `count` of them uses.
inline const Passage& PassageAt(const std::array<Passage, 6>& passages, int index, int count) {
  return *std::ranges::find_if(
      passages, [&](const Passage& passage) { return passage.rank < count && index-- == 0; });
}

}  // namespace layoutenv::generator
