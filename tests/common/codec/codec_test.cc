#include "common/codec/codec.h"

#include <gmock/gmock.h>

#include "common/codec/json.h"
#include "common/core/random.h"
#include "tests/support/results.h"

namespace layoutenv::codec {
namespace {

struct Point {
  double x = 0;
  int count = 7;
  std::optional<std::string> label;

  static constexpr bool kStrict = true;
  static void Fields(auto& self, auto& field) {
    field.Required("x", self.x);
    field("count", self.count);
    field("label", self.label);
  }
};

std::string Through(std::string_view json) {
  const auto points = FromJson<std::vector<Point>>(json);
  return points ? ToJson(*points) : points.error().Text();
}

TEST(Codec, ReadsNumbersOfEitherTypeAndNilForAbsent) {
  EXPECT_EQ(
      Through(R"([{"label": "a\"\n\u0001", "count": 3.0, "x": 1}, {"x": -0.0, "count": null}])"),
      R"([{"x":1.0,"count":3,"label":"a\"\n\u0001"},{"x":0.0,"count":7,"label":null}])");
}

TEST(Codec, ErrorsNameThePlace) {
  EXPECT_EQ(Through(R"([{"x": 1}, {}])"), "[1].x: missing, but required");
  EXPECT_EQ(Through(R"([{"x": 1, "count": 0.5}])"), "[0].count: expected an integer, got 0.5");
  EXPECT_EQ(Through(R"([{"x": 1, "count": 1e10}])"),
            "[0].count: expected an integer from -2147483648 to 2147483647, got 10000000000");
  EXPECT_EQ(Through(R"([{"x": 1, "y": 2}])"),
            R"([0]: unknown field "y"; the fields are x, count, label)");
  EXPECT_THAT(Through("[\n{,]"), testing::HasSubstr("line 2, column 2"));
  EXPECT_EQ(Through(std::string(100, '[')), "nested deeper than 32 levels");
}

TEST(Codec, JsonKeepsEveryBitOfADouble) {
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const double value = std::ldexp(random.Uniform(-1, 1), random.Between(-300, 300));
    ASSERT_EQ(Must(FromJson<double>(ToJson(value))), value);
  }
  EXPECT_EQ(ToJson(Bytes{"hi"}), R"("aGk=")");
}

TEST(Codec, JsonWritesShortNumbersInTheirFewestDigits) {
  EXPECT_EQ(ToJson(std::vector{0.0, 3.0, 0.0001, 0.00001, 0.05, -0.5, 999999.9999, 1e6, 0.1 + 0.2}),
            "[0.0,3.0,0.0001,1e-05,0.05,-0.5,999999.9999,1000000.0,0.30000000000000004]");
  for (int scaled = 1; scaled < 10000; ++scaled) {
    ASSERT_EQ(ToJson(scaled / 1e4), fmt::format("{}", scaled / 1e4));
  }
}

TEST(Parser, RefusesEveryTruncation) {
  const std::string whole = Pack(std::vector<Point>{{1, 300, "some label"}, {2}});
  Parser parser;
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_FALSE(parser.Parse(whole.substr(0, size))) << size;
  }
  EXPECT_TRUE(parser.Parse(whole));
}

TEST(Parser, WhatItAcceptsOfRandomBytesCopiesFaithfully) {
  Random random(2);
  Parser parser;
  int accepted = 0;
  for (int i = 0; i < 30000; ++i) {
    std::string bytes(random.Between(1, 6), '\0');
    for (char& byte : bytes) byte = static_cast<char>(random.Next());
    const Result<Value> value = parser.Parse(bytes);
    if (!value) continue;
    ++accepted;
    const Packed copy = Must(Decode<Packed>(*value));
    ASSERT_EQ(Must(Unpack<Packed>(copy.data)).data, copy.data);
  }
  EXPECT_GT(accepted, 1000);
}

TEST(Json, ReadsNumbersExactlyAndPythonsWordsAsText) {
  const auto again = [](std::string_view json, const JsonOptions& options = {}) {
    return MessagePackToJson(Must(JsonToMessagePack(json, options)), JsonStyle::kOneLine);
  };
  EXPECT_EQ(
      again("[0.30000000000000004, 2.2250738585072014e-308, 1e-999, 18446744073709551615, 1E2]"),
      "[0.30000000000000004,2.2250738585072014e-308,0.0,18446744073709551615,100.0]");
  EXPECT_EQ(again("[NaN, Infinity, -Infinity]"), R"(["NaN","Infinity","-Infinity"])");
  EXPECT_EQ(again("[NaN, Infinity]", {.nan_is_nil = true}), R"([null,"Infinity"])");
}

TEST(Json, RefusesWhatTheLibraryWouldLetPass) {
  using namespace std::string_view_literals;
  for (const std::string_view json : {R"("a\udc00")"sv, R"({"\udc00": 1})"sv, "Inf"sv, "-NaN"sv,
                                      "NaNe-5"sv, "100e307"sv, "1\0 2"sv}) {
    EXPECT_THAT(Outcome(JsonToMessagePack(json)), testing::HasSubstr("not JSON at line 1")) << json;
  }
}

}  // namespace
}  // namespace layoutenv::codec
