#include "render/typesetter.h"

#include <gmock/gmock.h>

#include "render/widgets.h"

namespace layoutenv::image {
namespace {

TEST(CleanText, KnowsEveryLineBreak) {
  EXPECT_EQ(CleanText("a\003b\r\nc\rd\ne\u2028f\tg", 99), "a\nb\nc\nd\ne\nf g");
}

TEST(CleanText, ShowsControlsAndStrayBytes) {
  EXPECT_EQ(CleanText(std::string("a\0z\x1B[0m\xC2\x9B", 9), 99), R"(a\x00z\x1B[0m\x9B)");
  EXPECT_EQ(CleanText("\xFF!\xED\xA0\x80!\uFFFF!\xE4\xBD", 99), "�!���!�!��");
}

TEST(CleanText, CutsBetweenCharactersAndTrims) {
  EXPECT_EQ(CleanText("äöüß", 3), "äöü…");
  EXPECT_EQ(CleanText(" \n a b \003", 99), "a b");
  EXPECT_EQ(CleanText(" \n", 99), "");
}

TEST(FitText, StaysInItsFrameInAnyScript) {
  for (const char* text : {"One", "Several words that need more than one line to be large",
                           "你好，世界。这是一段没有空格的很长的文字。",
                           "مرحبا بالعالم، هذا نص طويل", "Привет, мир", "a\n\nb"}) {
    for (const Rect frame : {Rect{10, 20, 300, 40}, Rect{0, 0, 80, 200}, Rect{5, 5, 3, 2}}) {
      const auto lines = FitText(text, {Face::kText, Flush::kCentre, 60}, frame);
      ASSERT_FALSE(lines.empty());
      for (const TextLine& line : lines) {
        EXPECT_LE(line.size, 60);
        EXPECT_GE(line.origin.x, frame.x - 1e-6) << text;
        EXPECT_LE(line.origin.x + line.width, frame.right() + 1e-6) << text;
        EXPECT_GE(line.origin.y - 0.73 * line.size, frame.y) << text;
        EXPECT_LE(line.origin.y, frame.bottom()) << text;
      }
    }
  }
}

TEST(FitText, WrapsOnlyToBeLarger) {
  const std::string text = "four words of text";
  const auto level = FitText(text, {.max_size = 20}, {0, 0, 400, 400});
  ASSERT_EQ(level.size(), 1U);
  EXPECT_EQ(level[0].size, 20);
  const auto wrapped = FitText(text, {.max_size = 60}, {0, 0, 200, 400});
  EXPECT_GE(wrapped.size(), 3U);
  EXPECT_GT(wrapped[0].size, 50);
}

TEST(FitText, StartsFromTheRightForScriptsThatDo) {
  const TextLine line = FitText("שלום", {.max_size = 20}, {0, 0, 400, 40}).at(0);
  EXPECT_NEAR(line.origin.x + line.width, 400, 1e-6);
}

TEST(FitOrTurnText, RunsUpANarrowFrame) {
  const TextLine line = FitOrTurnText("www.example.com", {.max_size = 12}, {50, 0, 14, 200}).at(0);
  EXPECT_TRUE(line.upward);
  EXPECT_EQ(line.size, 12);
  EXPECT_EQ(line.origin.y, 200);
  EXPECT_FALSE(FitOrTurnText("I", {.max_size = 12}, {50, 0, 14, 200}).at(0).upward);
}

TEST(WidgetOf, GoesByLettersInAnyCase) {
  for (const char* type : {"TEXT_INPUT", "Text Input", "input-2"})
    EXPECT_EQ(WidgetOf(type), Widget::kInput);
  EXPECT_EQ(WidgetOf("RADIO_BUTTON"), Widget::kRadio);
  EXPECT_EQ(WidgetOf("Text Button"), Widget::kButton);
  EXPECT_EQ(WidgetOf("标题"), Widget::kText);
}

TEST(Look, ReadsWhatWasWrittenAndNothingElse) {
  const Look look = {Face::kSpaced, Flush::kRight, Shape::kSeal, {0x00ABCD}, {0xFF0001}};
  EXPECT_EQ(ReadLook(WriteLook(look)), look);
  for (const char* text : {"", "bold", "800000000000000", "030000000000000", "00000000000000g"}) {
    EXPECT_FALSE(ReadLook(text)) << text;
  }
}

}  // namespace
}  // namespace layoutenv::image
