#include "analysis/times.h"

#include <gtest/gtest.h>

#include "tests/support/results.h"

namespace layoutenv::analysis {
namespace {

constexpr std::int64_t kPresent = 1'772'371'800'000;  // 2026-03-01 13:30:00.

TEST(Times, AreReadAsUsersWriteThem) {
  for (const auto& [text, utc] : std::vector<std::pair<std::string, std::string>>{
           {"now", "2026-03-01 13:30:00"},
           {"Today", "2026-03-01 00:00:00"},
           {"yesterday", "2026-02-28 00:00:00"},
           {"45s", "2026-03-01 13:29:15"},
           {"90m", "2026-03-01 12:00:00"},
           {"1.5h", "2026-03-01 12:00:00"},
           {"1 day", "2026-02-28 13:30:00"},
           {"2 weeks ago", "2026-02-15 13:30:00"},
           {"2024-02-29", "2024-02-29 00:00:00"},
           {"2026-01-02 03:04:05", "2026-01-02 03:04:05"},
           {"2026-01-02T03:04Z", "2026-01-02 03:04:00"},
           {"2026-01-02T03:04+05:30", "2026-01-01 21:34:00"},
           {"2026-01-02 03:04 -0800", "2026-01-02 11:04:00"}}) {
    EXPECT_EQ(ToUtc(Must(ParseTime(text, kPresent))), utc) << text;
  }
  EXPECT_EQ(Must(ParseTime("2026-03-01T13:30:00.123456Z", 0)), kPresent + 123);
}

TEST(Times, ThatCouldBeMisreadAreRefused) {
  for (const char* text : {"",
                           "7",
                           "d",
                           "-7d",
                           "6M",
                           "6mo",
                           "5ms",
                           "1y",
                           "1e3d",
                           "nand",
                           "infd",
                           "99999999999999999999d",
                           "2026-02-29",
                           "2026-13-01",
                           "2026-3-1",
                           "01/03/2026",
                           "2026-03-01T24:00",
                           "2026-03-01T10:00 CET",
                           "2026-03-01 14:305",
                           "2026-03-01 14:30 0100",
                           "2026-03-01T14:30+99:99",
                           "2026-03-01T1:5",
                           "2026-03-01T10:5"}) {
    EXPECT_FALSE(ParseTime(text, kPresent)) << text;
  }
}

}  // namespace
}  // namespace layoutenv::analysis
