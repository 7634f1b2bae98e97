#include "common/core/text.h"

#include <gtest/gtest.h>

namespace layoutenv {
namespace {

TEST(Text, KnowsUtf8) {
  EXPECT_TRUE(IsUtf8("añ日😀"));
  for (const char* bad :
       {"\xFF", "\xC3", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE0\x80\x80"}) {
    EXPECT_FALSE(IsUtf8(bad)) << Printable(bad);
  }
}

TEST(Text, PrintableTextCannotSteerATerminal) {
  EXPECT_EQ(Printable("a\x1B[2J\n\xFF日\xC2\x9B"), R"(a\x1b[2J\x0a\xff日\xc2\x9b)");
  EXPECT_EQ(Printable("日本語", 2), "日本...");
}

}  // namespace
}  // namespace layoutenv
