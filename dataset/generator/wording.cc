#include "dataset/generator/wording.h"

namespace layoutenv::generator {
namespace {

// clang-format off
constexpr std::array<Topic, kMotifCount> kTopics = {{
  {Motif::kCup, "coffee", {"Corner Roastery", "Early Bird Cafe"},
   {"Fresh Brew Daily", "Coffee Festival", "Wake Up Slowly", "The Morning Roast",
    "One More Cup", "Espresso Week", "Better Mornings", "Roasted This Week"},
   {"Small batches, big flavour", "From bean to cup", "Your table is waiting"},
   {"We roast every Monday and grind to order, so each cup tastes the way it should.",
    "Taste beans from six farms and learn to brew them at home."},
   {"Order ahead", "Try a cup", "Find a cafe"},
   {"Espresso", "Flat white", "Cold brew", "Cappuccino", "Mocha", "Chai latte"}, 3},
  {Motif::kRecord, "music", {"Blue Room Club", "Side B Records"},
   {"Late Night Jazz", "Vinyl Fair", "Summer Sound Sessions", "Turn It Up",
    "Soul Weekend", "Back to the Groove", "Live After Dark", "Record Swap"},
   {"Three stages, one night", "Rare cuts and new sounds", "Live until sunrise"},
   {"Twelve bands, two dance floors and crates of records to dig through.",
    "Bring your friends for an evening of live sets and old favourites."},
   {"Get tickets", "See the line-up", "Listen now"},
   {"Day pass", "Balcony seat", "Late show", "Front row", "Weekend pass", "Backstage tour"}, 15},
  {Motif::kPeaks, "trails", {"High Trail Club", "Basecamp Tours"},
   {"Into the Wild", "Summit Season", "Take the High Road", "Mountain Weekend",
    "Above the Clouds", "Trail Days", "Find Your Peak", "Go Further Outside"},
   {"Guided walks for every level", "Fresh air included", "Leave the city behind"},
   {"Small groups, local guides and a warm hut at the end of every day.",
    "Follow quiet paths past lakes and ridges, at a pace that suits you."},
   {"Plan your trip", "Join a hike", "See the routes"},
   {"Forest walk", "Lake loop", "Sunrise hike", "Ridge trail", "Glacier tour", "Hut to hut"}, 20},
  {Motif::kPlanet, "stars", {"City Planetarium", "Hill Observatory"},
   {"Night of the Planets", "Look Up", "Space Week", "Journey to the Rings",
    "Beyond the Moon", "Star Party", "Other Worlds", "The Sky Tonight"},
   {"An evening under the dome", "See the rings for yourself", "For explorers of all ages"},
   {"Our telescopes are open until midnight, with talks on the hour.",
    "Travel to the edge of the solar system without leaving your seat."},
   {"Book a seat", "Explore now", "Plan a visit"},
   {"Dome show", "Moon watch", "Rocket lab", "Star walk", "Telescope hour", "Family pass"}, 8},
  {Motif::kPlant, "plants", {"The Potting Shed", "Green Corner"},
   {"Spring Plant Market", "Grow Something", "Room to Grow", "Urban Jungle",
    "Bring Green Home", "Seed Swap", "Turn a New Leaf", "Garden Days"},
   {"Easy plants for every room", "Grown just down the road", "Pots, seeds and advice"},
   {"Hundreds of house plants, and growers who will tell you how to keep them happy.",
    "Bring a cutting, take a cutting, and repot for free all weekend."},
   {"Shop plants", "Start growing", "Visit the shop"},
   {"Spider plant", "Boston fern", "Peace lily", "Rubber plant", "Monstera", "Olive tree"}, 9},
  {Motif::kCitrus, "juice", {"Sunny Side Juice", "Peel & Press"},
   {"Freshly Squeezed", "Taste of Summer", "Juice Bar Opening", "Full of Zest",
    "Drink the Sunshine", "Citrus Season", "Pressed Today", "Pure and Simple"},
   {"Nothing but fruit", "Cold pressed every morning", "Six new flavours"},
   {"Ripe fruit goes in and juice comes out. We add ice if you ask.",
    "Cool down with our summer menu, made while you wait."},
   {"Grab a bottle", "See the menu", "Order now"},
   {"Orange", "Lemonade", "Grapefruit", "Ginger shot", "Mango lassi", "Green detox"}, 4},
  {Motif::kPizza, "pizza", {"Brick Oven Co.", "Slice House"},
   {"Pizza Night", "Hot from the Oven", "Grab a Slice", "Wood Fired Fridays",
    "Street Food Fair", "Extra Cheese", "Made to Share", "The Perfect Crust"},
   {"Stone baked in 90 seconds", "Eat in or take away", "Two for one until seven"},
   {"Slow dough, sweet tomatoes and a very hot oven. That is the whole secret.",
    "Pick your toppings and we will have it at your door in half an hour."},
   {"Order online", "Book a table", "Get delivery"},
   {"Marinara", "Margherita", "Pepperoni", "Funghi", "Four cheese", "Calzone"}, 9},
  {Motif::kBalloon, "flights", {"Updraft Flights", "Open Sky Travel"},
   {"Balloon Fiesta", "Up and Away", "See It from Above", "Sunrise Flights",
    "Ride the Wind", "The Great Escape", "Sky Festival", "Adventure Is Up"},
   {"The valley at first light", "Forty balloons, one sky", "A view to remember"},
   {"Lift off at dawn, drift over the hills and land in time for breakfast.",
    "Watch the launch from the meadow, or climb into a basket yourself."},
   {"Book a flight", "Fly with us", "Give a voucher"},
   {"Night glow", "Tethered ride", "Dawn flight", "Sunset flight", "Valley tour", "Private basket"}, 40},
  {Motif::kBoat, "sailing", {"Harbour Sail Club", "West Bay Boats"},
   {"Summer Regatta", "Learn to Sail", "Open Water", "Harbour Festival",
    "Set Sail Today", "Island Hopping", "Catch the Breeze", "A Day at Sea"},
   {"No experience needed", "Races, music and seafood", "All hands welcome"},
   {"We bring the boat and the life jackets. You bring a sense of adventure.",
    "Cheer the fleet from the pier, then stay for supper by the water."},
   {"Come aboard", "Join the crew", "Book a lesson"},
   {"Bay cruise", "Dinghy hire", "First lesson", "Sunset sail", "Island trip", "Race day"}, 25},
  {Motif::kBall, "hoops", {"Downtown Hoops", "Eastside League"},
   {"Game Day", "Street Ball Finals", "Own the Court", "Summer Hoops Camp",
    "Take Your Shot", "Playoff Night", "Three on Three", "Season Opener"},
   {"Sixteen teams, one trophy", "Open to all ages", "Bring your best game"},
   {"Sign up with your team or come alone and we will find you one.",
    "Coaching in the morning, matches in the afternoon, finals under the lights."},
   {"Enter a team", "Get tickets", "Sign up now"},
   {"Open court", "Skills clinic", "Courtside seat", "Team entry", "Day camp", "Season pass"}, 10},
  {Motif::kDoughnut, "bakery", {"Sugar Ring Bakery", "Dough & Co."},
   {"Grand Opening", "Treat Yourself", "Doughnut Day", "Baked with Love",
    "Sweet Weekend", "Glazed and Amazed", "Fresh at Five", "Life Is Sweet"},
   {"Warm from the kitchen", "A new flavour every week", "Sprinkles on everything"},
   {"We start before dawn so that the first batch is still warm when you arrive.",
    "Mix and match a box of six, and the coffee is on us."},
   {"Order a box", "Pick your six", "Visit us today"},
   {"Classic glaze", "Cinnamon", "Strawberry", "Lemon curd", "Dark chocolate", "Pistachio"}, 2},
  {Motif::kCamera, "photo", {"Darkroom Studio", "Open Lens Gallery"},
   {"Photo Walk", "Light and Shadow", "Frame the City", "Shoot on Film",
    "In Focus", "The Portrait Class", "Golden Hour", "Every Picture Counts"},
   {"A workshop for beginners", "New work from the street", "Any camera will do"},
   {"Learn to see light, compose a frame and print your best shot in one day.",
    "Eighty photographs of the city, taken between dusk and dawn."},
   {"Save your spot", "Enrol today", "View the gallery"},
   {"Film scan", "Fine art print", "Photo walk", "Darkroom day", "Studio hire", "Portrait sitting"}, 12},
}};
// clang-format on

}  // namespace

const Topic& PickTopic(Random& random) { return random.Pick(kTopics); }

std::string_view PickHeadline(Random& random, const Topic& topic, Split split) {
  constexpr std::array kFirst = {0, 4, 6, 8};
  const auto share = static_cast<std::size_t>(split);
  return topic.headlines[random.Between(kFirst[share], kFirst[share + 1] - 1)];
}

std::string PriceOf(const Topic& topic, int index) {
  if (topic.price < 5) return fmt::format("${:.2f}", topic.price + 0.5 * index);
  return fmt::format("${}", topic.price + index * (topic.price / 5));
}

}  // namespace layoutenv::generator
