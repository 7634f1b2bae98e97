#include "render/render.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <future>
#include <set>

#include "common/core/text.h"
#include "render/colour.h"
#include "render/look.h"
#include "render/sheet.h"
#include "tests/support/results.h"

namespace layoutenv {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::uint32_t kPaper = 0xFFFFFFFF;
constexpr PictureOptions kBoxes = {.size = 200};
constexpr PictureOptions kPoster = {.size = 200, .style = PictureStyle::kPoster};
constexpr Box kMiddle = {0.5, 0.5, 0.5, 0.5};

Layout Square(std::vector<Element> elements) { return {"", 100, 100, std::move(elements)}; }

std::shared_ptr<const Bitmap> Plain(std::uint32_t pixel) {
  return std::make_shared<Bitmap>(Bitmap::Filled({7, 5}, pixel));
}

Bitmap Written(const std::string& text) {
  return Must(RenderBitmap(Square({{"text", text, kMiddle}}), {}, kPoster));
}

std::uint32_t DarkestLuma(const Bitmap& bitmap) {
  return Colour{
      std::ranges::min(bitmap.pixels, {}, [](std::uint32_t pixel) { return Colour{pixel}.luma(); })}
      .luma();
}

TEST(RenderPicture, HasTheCanvasAspectInBothFormats) {
  const Layout wide = {"", 1920, 1080, {{"text", "a", kMiddle}}};
  for (const auto& [format, start] :
       {std::pair(PictureFormat::kPng, "\x89PNG"), std::pair(PictureFormat::kJpeg, "\xFF\xD8")}) {
    for (const int size : {64, 512, 2048}) {
      const std::string file = Must(RenderPicture(wide, {}, {format, size}));
      EXPECT_TRUE(file.starts_with(start));
      EXPECT_EQ(Must(DecodePicture(file)).size(), (PixelSize{size, size * 9 / 16}));
    }
  }
  EXPECT_EQ(Must(RenderBitmap({"", 1, 1e9, wide.elements}, {}, {})).size(), (PixelSize{1, 512}));
}

TEST(RenderPicture, RefusesBadSizes) {
  EXPECT_EQ(Outcome(RenderPicture(Square({}), {}, {.size = 63})),
            "bad_request: size: 63 must be from 64 to 2048 pixels");
  EXPECT_THAT(Outcome(RenderSvg(Square({}), {}, {.size = 2049})), HasSubstr("size: 2049"));
  EXPECT_THAT(Outcome(RenderPicture({"", 0, 1}, {}, {})), HasSubstr("canvas_size"));
}

TEST(RenderPicture, IsTheSameOnEveryThread) {
  const auto draw = [] {
    const Layout layout = Square({{"Title", "Grand opening", kMiddle}});
    return Must(RenderPicture(layout, {}, kPoster)) + Must(RenderPicture(layout, {}, kBoxes));
  };
  std::array<std::future<std::string>, 3> others;
  for (auto& other : others) other = std::async(std::launch::async, draw);
  const std::string here = draw();
  for (auto& other : others) EXPECT_TRUE(other.get() == here);
}

TEST(RenderPicture, AnOddElementDoesNotStopThoseAfterIt) {
  const auto types = {"text",   "underlay",  "image",  "toolbar", "tab",      "list item",
                      "table",  "chart",     "button", "input",   "checkbox", "radio button",
                      "switch", "indicator", "icon",   "logo"};
  for (const Box odd :
       {Box{0.1, 0.1, 1e-9, 1e-9}, {0.1, 0.1, 1e-9, 0.1}, {1e7, -1e7, 1, 1}, {0.5, 0.5, 20, 20}}) {
    for (const char* text : {"", "words"}) {
      Layout layout = Square({{"image", "", odd}});
      for (const char* type : types) layout.elements.push_back({type, text, odd, odd.h});
      layout.elements.push_back({"text", "", kMiddle});
      Artwork artwork = {nullptr, {Plain(kOpaque)}};
      artwork.layers.resize(layout.elements.size());
      artwork.layers.back() = Plain(0xFF123456);
      EXPECT_EQ(Must(RenderBitmap(layout, artwork, kPoster)).At(100, 100), 0xFF123456);
      EXPECT_NE(Must(RenderBitmap(layout, artwork, kBoxes)).At(100, 100), kPaper);
      EXPECT_THAT(Must(RenderSvg(layout, {}, kPoster)), Not(HasSubstr("nan")));
    }
  }
}

TEST(Boxes, AreTranslucentAndExactlyInPlace) {
  const Layout layout = Square({{"text", "", kMiddle}});
  const Bitmap light = Must(RenderBitmap(layout, {}, kBoxes));
  const Bitmap dark = Must(RenderBitmap(layout, {Plain(kOpaque)}, kBoxes));
  EXPECT_NE(light.At(100, 100), kPaper);
  EXPECT_GT(Colour{light.At(100, 100)}.luma(), Colour{dark.At(100, 100)}.luma() + 150);
  for (const int x : {50, 149}) EXPECT_EQ(light.At(x, 100), dark.At(x, 100));
  for (const int x : {49, 150}) EXPECT_EQ(light.At(x, 100), kPaper);
}

TEST(Boxes, EveryIdLooksDifferentAtEverySize) {
  for (const int size : {64, 224}) {
    std::set<std::vector<bool>> shapes;
    Layout layout = Square({});
    for (int id = 0; id < 12; ++id) {
      // The newest box's tag is in the top left corner, and the others are far from it.
      layout.elements.push_back({"text", "", {0.25, 0.1, 0.5, 0.2}});
      const Bitmap picture = Must(RenderBitmap(layout, {Plain(kOpaque)}, {.size = size}));
      layout.elements.back().box = {2, 2, 0.1, 0.1};
      std::vector<bool> digits(120);
      for (int i = 0; i < 120; ++i) digits[i] = Colour{picture.At(i % 12, i / 12)}.luma() > 200;
      shapes.insert(digits);
    }
    EXPECT_EQ(shapes.size(), 12U) << size;
  }
}

TEST(Boxes, ABoxOffTheCanvasKeepsATagAtTheEdge) {
  const Bitmap picture = Must(RenderBitmap(Square({{"text", "", {3, 3, 0.1, 0.1}}}), {}, kBoxes));
  EXPECT_NE(picture.At(199, 199), kPaper);
  EXPECT_EQ(picture.At(180, 180), kPaper);
}

TEST(Poster, ShowsLayersOverTheBackground) {
  const Layout layout = Square({{"text", "hidden by its layer", kMiddle}});
  const Bitmap picture =
      Must(RenderBitmap(layout, {Plain(0xFF0000FF), {Plain(0x80800000)}}, kPoster));
  EXPECT_EQ(picture.At(49, 100), 0xFF0000FF);
  EXPECT_EQ(std::ranges::count(picture.pixels, 0xFF80007F), 100 * 100);
}

TEST(Poster, ATranslucentBackgroundLiesOnWhite) {
  EXPECT_EQ(Must(RenderBitmap(Square({}), {Plain(0x80000080)}, kPoster)).At(0, 0), 0xFF7F7FFF);
}

TEST(Poster, TextStaysInItsBoxAndContrastsWithWhatIsBehind) {
  const Bitmap picture = Written("Some words, and then some more words");
  EXPECT_LT(DarkestLuma(picture), 60U);
  for (int i = 0; i < 200 * 200; ++i) {
    const bool near = std::max(std::abs(i % 200 - 100), std::abs(i / 200 - 100)) <= 53;
    ASSERT_TRUE(near || picture.pixels[i] == kPaper) << i;
  }
  const Bitmap dark =
      Must(RenderBitmap(Square({{"text", "Hi", kMiddle}}), {Plain(kOpaque)}, kPoster));
  EXPECT_GT(std::ranges::count(dark.pixels, kPaper), 200);
}

TEST(Poster, AnUnderlayGoesBelowItsTextWhateverTheOrder) {
  const Element text = {"text", "Hi", kMiddle};
  const Element underlay = {"underlay", "", {0.5, 0.5, 0.8, 0.8}};
  const Bitmap picture = Must(RenderBitmap(Square({text, underlay}), {}, kPoster));
  EXPECT_TRUE(picture == Must(RenderBitmap(Square({underlay, text}), {}, kPoster)));
  EXPECT_LT(DarkestLuma(picture), 60U);
}

TEST(Poster, TextThatWouldVanishGetsARim) {
  const Layout layout = Square({{"text", "Hi", kMiddle, 0.3, "", WriteLook({.ink = kWhite})}});
  EXPECT_LT(DarkestLuma(Must(RenderBitmap(layout, {}, kPoster))), 100U);
  EXPECT_THAT(Must(RenderSvg(layout, {}, kPoster)), HasSubstr("paint-order"));
  EXPECT_THAT(Must(RenderSvg(layout, {Plain(kOpaque)}, kPoster)), Not(HasSubstr("paint-order")));
}

TEST(Poster, AControlKeepsItsSizeInAHugeBox) {
  for (const char* type : {"On/Off Switch", "Checkbox", "Radio Button", "Pager Indicator"}) {
    const Bitmap picture = Must(RenderBitmap(Square({{type, "", kCanvas}}), {}, kPoster));
    const auto inked = std::ssize(picture.pixels) - std::ranges::count(picture.pixels, kPaper);
    EXPECT_THAT(inked, testing::AllOf(testing::Gt(30), testing::Lt(400))) << type;
  }
}

TEST(Poster, TextIsNeverMarkup) {
  EXPECT_TRUE(Written("two\003lines") == Written("two\nlines"));
  EXPECT_FALSE(Written("two\003lines") == Written("twolines"));
  EXPECT_FALSE(Written("<span>a</span>") == Written("a"));
  EXPECT_FALSE(Written("&amp;") == Written("&"));
}

TEST(Poster, UsesTheFontThatCoversAScript) {
  // The box for a missing letter is hollow and tall; this letter is one flat stroke.
  const Bitmap picture = Written("一");
  int inked_rows = 0;
  for (int y = 0; y < picture.height; ++y) {
    if (std::ranges::count(picture.Row(y), kPaper) < picture.width) ++inked_rows;
  }
  EXPECT_GT(inked_rows, 2);
  EXPECT_LT(inked_rows, 25);
}

TEST(RenderSvg, KeepsTextAsTextAndEmbedsTheArtwork) {
  const Layout layout =
      Square({{"text", "</text><script>&\x01\xFF", {0.5, 0.5, 0.9, 0.05}}, {"logo", "", kMiddle}});
  const std::string svg =
      Must(RenderSvg(layout, {Plain(kPaper), {nullptr, Plain(kOpaque)}}, kPoster));
  EXPECT_TRUE(svg.starts_with("<svg ") && svg.ends_with("</svg>\n") && IsUtf8(svg));
  EXPECT_THAT(svg, HasSubstr(R"(>&lt;/text&gt;&lt;script&gt;&amp;\x01�</text>)"));
  EXPECT_THAT(svg, HasSubstr(R"(<image x="0" y="0" width="200" height="200")"));
  EXPECT_THAT(svg, HasSubstr(R"(<image x="50" y="50" width="100" height="100")"));
  EXPECT_THAT(svg, HasSubstr("data:image/png;base64,iVBORw0KGgo"));
  EXPECT_THAT(Must(RenderSvg(layout, {}, kBoxes)), HasSubstr(">1</text>"));
}

TEST(ContactSheet, HoldsEveryTileWholeWithItsCaption) {
  std::vector<Tile> tiles = {{Bitmap::Filled({100, 60}, 0xFFFF8080)},
                             {Bitmap::Filled({40, 100}, 0xFF80FF80)},
                             {Bitmap::Filled({100, 100}, 0xFF8080FF)}};
  const Bitmap bare = Must(ContactSheet(tiles, 2));
  tiles[0].caption = "before";
  tiles[2].caption = std::string(5000, 'x');
  const Bitmap sheet = Must(ContactSheet(tiles, 2));
  for (const Tile& tile : tiles) {
    EXPECT_EQ(std::ranges::count(sheet.pixels, tile.picture.pixels[0]),
              std::ssize(tile.picture.pixels));
  }
  EXPECT_EQ(sheet.width, bare.width);
  EXPECT_GT(sheet.height, bare.height);
  EXPECT_LT(DarkestLuma(sheet), DarkestLuma(bare));
}

TEST(ContactSheet, RefusesNothingAndTooMuch) {
  EXPECT_THAT(Outcome(ContactSheet({}, 2)), HasSubstr("needs a picture"));
  const std::vector<Tile> tiles(9, {Bitmap::Filled({2048, 1}, kPaper)});
  EXPECT_THAT(Outcome(ContactSheet(tiles, 9)), HasSubstr("too_large: the sheet"));
}

}  // namespace
}  // namespace layoutenv
