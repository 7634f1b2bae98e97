#include "dataset/reader.h"

#include <gmock/gmock.h>

#include "common/core/names.h"
#include "common/core/random.h"
#include "tests/dataset/scratch_folder.h"

namespace layoutenv {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kSampleJson = R"({"id": "a", "canvas_size": [400, 800], "elements": [)"
                                         R"({"type": "text", "bbox": [0.25, 0.125, 0.75, 0.5]}]})";
constexpr std::string_view kPkuHead = "poster_path,total_elem,cls_elem,box_elem\n";
constexpr std::string_view kCocoJson = R"({
  "annotations": [{"image_id": "a", "category_id": 7, "bbox": [100, 100, 200, 300]}],
  "images": [{"id": "a", "width": 400, "height": 800}],
  "categories": [{"id": 7, "name": "text"}]})";
constexpr std::string_view kRicoJson = R"({"bounds": [10, 20, 410, 820], "children": [null,
  {"children": [{"componentLabel": "text", "bounds": [110, 120, 310, 420]}]}]})";

// What each of those spells.
Layout TheLayout() {
  return {"a", 400, 800, {{"text", "", Box::FromCorners(0.25, 0.125, 0.75, 0.5)}}};
}

std::string Replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string changed(text);
  EXPECT_THAT(changed, HasSubstr(from));
  for (std::size_t at = 0; (at = changed.find(from, at)) != std::string::npos; at += to.size()) {
    changed.replace(at, from.size(), to);
  }
  return changed;
}

std::string Utf16(std::string_view ascii, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

class ReaderTest : public testing::Test {
 public:
  Result<LayoutFile> Read(std::string_view content) const {
    return ReadLayouts(folder.Write("a.txt", content), options);
  }
  Layout Only(std::string_view content) const {
    const LayoutFile file = Must(Read(content));
    EXPECT_EQ(file.records.size(), 1);
    EXPECT_EQ(file.report.skipped(), 0);
    return file.records[0].layout;
  }
  static std::vector<std::string> Problems(const LayoutFile& file) {
    std::vector<std::string> found;
    for (const Problem& problem : file.report.problems()) {
      if (problem.cause == Cause::kNoPicture) continue;
      found.push_back(
          fmt::format("{} @ {} @ {}", Name(problem.cause), problem.record, problem.field));
    }
    return found;
  }

  ScratchFolder folder;
  ReadOptions options{.canvas = {400, 800}};
  std::string pku = std::string(kPkuHead) + "a,1,1,\"[100.0, 100.0, 300.0, 400.0]\"\n";
};

TEST_F(ReaderTest, EveryFormatIsToldByContentHoweverItWasSaved) {
  const std::vector<std::pair<std::string, std::string>> files = {
      {fmt::format("{}\n", kSampleJson), "layoutenv"},
      {fmt::format("[\n{}\n]", kSampleJson), "layoutenv"},
      {fmt::format("{{\"layouts\":\n[{}]}}", kSampleJson), "layoutenv"},
      {pku, "pku"},
      {std::string(kCocoJson), "coco"},
      {R"({"images": [{"id": "a", "width": 400, "height": 800}],
           "annotations": [[{"category_id": 2, "bbox": [100, 100, 200, 300]}]]})",
       "cgl"},
      {std::string(kRicoJson), "rico"},
  };
  for (const auto& [text, format] : files) {
    SCOPED_TRACE(text);
    EXPECT_EQ(Must(Read(text)).records[0].source->format, format);
    for (const std::string& saved : {text, "```json\n" + text + "\n```\n", "\xEF\xBB\xBF" + text,
                                     Utf16(text, false), Utf16(text, true), "\n \n" + text + "\n\n",
                                     Replaced(text, "\n", "\r\n"), Replaced(text, "\n", "\r")}) {
      EXPECT_EQ(Only(saved), TheLayout());
    }
  }
}

TEST_F(ReaderTest, JsonForgivesLetterCaseAndNumbersAsText) {
  for (const auto& [from, to] : std::vector<std::pair<std::string, std::string>>{
           {"canvas_size", "Canvas Size"},
           {"canvas_size", "canvasSize"},
           {"bbox", "BBOX"},
           {"0.25", R"(" 0.25")"},
           {"0.125", R"("0,125")"},
           {"[0.25, 0.125, 0.75, 0.5]", R"("0,25; 0,125; 0,75; 0,5")"},
           {R"("type")", R"("font_size": "", "text": null, "other": [{"]": "\"}"}], "type")"},
       }) {
    EXPECT_EQ(Only(Replaced(kSampleJson, from, to)), TheLayout()) << to;
  }
}

TEST_F(ReaderTest, TablesMayComeFromSpreadsheets) {
  for (const std::string_view table : {
           "poster_path;total_elem;cls_elem;box_elem\na;1,0;1,0;[100,0, 100,0, 300,000, 400,0]",
           "sep=;\nposter_path;cls_elem;box_elem\na;1;\"[100,0; 100,0; 300,0; 400,0]\"\n;;\n",
           "My posters\n\n,Box Elem , CLS_ELEM,Poster_Path,\n0,\"(100,100,300,400)\",Text, a ,\n",
           "poster_path\tcls_elem\tbox_elem\na\t1\t[100 100 3e2 400]\nposter_path",
           "poster_path,cls_elem,box_elem\na,1,[100, 100, 300, 400]",
       }) {
    EXPECT_EQ(Only(table), TheLayout()) << table;
  }
}

TEST_F(ReaderTest, WrongUnitsAreRefusedAndCanBeStated) {
  const std::string pixels = Replaced(kSampleJson, "0.25, 0.125, 0.75, 0.5", "100, 100, 300, 400");
  const std::string table = Replaced(pku, "100.0, 100.0, 300.0, 400.0", "0.25, 0.125, 0.75, 0.5");
  const std::string coco = Replaced(kCocoJson, "100, 100, 200, 300", "0.25, 0.125, 0.5, 0.375");
  EXPECT_THAT(Outcome(Read(pixels)),
              HasSubstr("line 1: elements[0].bbox: [100, 100, 300, 400] looks like pixels"));
  EXPECT_THAT(Outcome(Read(Replaced(pixels, "100, 100, 300, 400", "1, 1, 7, 3"))),
              HasSubstr("looks like pixels"));
  EXPECT_THAT(Outcome(Read(table)), HasSubstr("looks like fractions"));
  EXPECT_THAT(Outcome(Read(coco)), HasSubstr("looks like fractions"));
  options.units = Units::kPixels;
  EXPECT_EQ(Only(pixels), TheLayout());
  options.units = Units::kFractions;
  EXPECT_EQ(Only(table), TheLayout());
  EXPECT_EQ(Only(coco), TheLayout());
  EXPECT_THAT(Outcome(Read(pku)), HasSubstr("looks like pixels"));
}

TEST_F(ReaderTest, ABadLineCostsOnlyItself) {
  const std::vector<std::string> lines = {
      std::string(kSampleJson.substr(0, 30)),
      std::string(kSampleJson),
      "",
      Replaced(kSampleJson, "0.75", "None"),
      Replaced(kSampleJson, "0.75", "0.1"),
      Replaced(kSampleJson, "0.75", R"("wide")"),
      R"({"canvas_size": [1, 1], "elements": []})",
      "[1]",
      std::string(kSampleJson),
  };
  const LayoutFile file = Must(Read(Join(lines, "\n")));
  EXPECT_EQ(file.records.size(), 2);
  EXPECT_THAT(Problems(file),
              ElementsAre("bad_syntax @ line 1 @ ", "bad_syntax @ line 4 @ ",
                          "bad_field @ line 5 @ elements[0].bbox",
                          "bad_field @ line 6 @ elements[0].bbox[2]",
                          "no_elements @ line 7 @ elements", "bad_field @ line 8 @ "));
  EXPECT_THAT(file.report.problems()[1].message,
              HasSubstr(fmt::format("line 4, column {}:", lines[3].find("None") + 1)));
}

TEST_F(ReaderTest, PythonsNanIsAMissingValue) {
  const std::string_view gaps = R"("font_size": NaN, "ctr": -Infinity, "text": "a \" NaN", "type")";
  Layout expected = TheLayout();
  expected.elements[0].text = "a \" NaN";
  EXPECT_EQ(Only(Replaced(kSampleJson, R"("type")", gaps)), expected);
  EXPECT_THAT(Outcome(Read(Replaced(kSampleJson, "0.75", "NaN"))), HasSubstr("bbox[2]"));
  EXPECT_THAT(Outcome(Read(Replaced(kSampleJson, "0.75", "Infinity"))), HasSubstr("not a finite"));

  const std::string_view another = R"("images": [{"id": "b", "width": NaN, "height": 9}, )";
  const LayoutFile file = Must(Read(Replaced(kCocoJson, R"("images": [)", another)));
  EXPECT_EQ(file.records.at(0).layout, TheLayout());
  EXPECT_THAT(Problems(file), ElementsAre("bad_field @ image b @ width"));
}

TEST_F(ReaderTest, ARefusalNamesItsCause) {
  for (const auto& [content, cause] : std::vector<std::pair<std::string, std::string>>{
           {" \n", "empty"},
           {"[]", "holds no layouts"},
           {std::string("PK\3\4\0", 5), "workbook"},
           {Utf16(pku, false).substr(2), "without a byte-order mark"},
           {Utf16(pku, false) + "x", "broken UTF-16"},
           {std::string("\xFF\xFE\0\0{\0\0\0}\0", 10), "or UTF-32"},
           {Replaced(pku, "a,1", "caf\xE9,1"), "line 2 is not UTF-8"},
           {Replaced(kSampleJson, "text", "caf\xE9"), "line 1 is not UTF-8"},
           {"name,x,y\n", "poster_path, cls_elem and box_elem; it starts with \"name,x,y\""},
           {Replaced(pku, "cls_elem", "class"), "line 1: the header has no column cls_elem"},
           {pku.substr(0, pku.size() - 9), "never closed"},
           {fmt::format("[\n{},\n]", kSampleJson), "not JSON at line 3, column 1"},
           {fmt::format("[{}] x", kSampleJson), "follows the end"},
           {Replaced(kSampleJson, "400", R"("1,080")"), "could be 1.08 or 1080"},
           {Replaced(kSampleJson, "[400, 800]", R"("1,080, 1,350")"), "could be 1.08 or 1080"},
           {fmt::format("// Posters\n{}", kSampleJson), "JSON has no comments"},
           {Replaced(kSampleJson, "400", "0"), "canvas_size"},
           {Replaced(kSampleJson, R"("id")", R"("ID": 1, "id")"), "id: given twice"},
           {Replaced(kSampleJson, R"("id")", R"("split": "exam", "id")"), "not one of train, val"},
           {Replaced(kCocoJson, "annotations", "notes"), "annotations: missing"},
           {Replaced(kCocoJson, R"("category_id": 7)", R"("category_id": 8)"),
            "image a: annotations[0].category_id: no category"},
           {Replaced(kRicoJson, "110, ", ""),
            "children[1].children[0].bounds: expected a list of 4"},
           {std::string(100'000, '['), "deeper"},
       }) {
    EXPECT_THAT(Outcome(Read(content)), HasSubstr(cause));
  }
}

TEST_F(ReaderTest, PkuRowsAreGroupedAndMendedWithAWarning) {
  const LayoutFile file = Must(Read(std::string(kPkuHead) + R"(a,4,1,"[300, 400, 100, 100]"
b,2,3,"[0, 0, 40, 40]"
a,4,0,"[0, 0, 0, 0]"
a,4,2,"[50, 50, 50, 90]"
a,4,2,"[50, 50, 99999, 90]"
c,2,1,"[0, 0, 40, 40]"
c,2,9,"[0, 0, 40, 40]"
)"));
  ASSERT_EQ(file.records.size(), 2);
  EXPECT_EQ(file.records[0].layout, TheLayout());
  EXPECT_EQ(file.records[0].dropped_elements, 2);
  EXPECT_EQ(file.records[1].layout.elements[0].type, "underlay");
  EXPECT_THAT(
      Problems(file),
      ElementsAre("swapped_corners @ line 2 @ box_elem", "invalid_class @ line 4 @ cls_elem",
                  "empty_box @ poster a @ elements[1].bbox",
                  "far_box @ poster a @ elements[2].bbox", "wrong_count @ poster b @ total_elem",
                  "bad_field @ line 8 (poster c) @ cls_elem"));
}

TEST_F(ReaderTest, ATaskListKeepsItsConditions) {
  const Record record =
      Must(
          Read(fmt::format(
              R"([{{"task_id": "Hard", "noise": "0.35", "max_steps": 200.0, "split": "Validation", "sample": {}}}])",
              kSampleJson)))
          .records[0];
  EXPECT_EQ(record.layout, TheLayout());
  EXPECT_EQ(record.task, "hard");
  EXPECT_EQ(record.noise, 0.35);
  EXPECT_EQ(record.max_steps, 200);
  EXPECT_EQ(record.split, Split::kVal);
}

TEST_F(ReaderTest, RicoTreesMayBeDeepOrCutToTheirTopLevel) {
  std::string tree;
  for (int depth = 0; depth < 60; ++depth) {
    tree = fmt::format(
        R"({{"componentLabel": "Card", "bounds": [0, 0, 90, 90], "children": [{}]}})", tree);
  }
  EXPECT_EQ(Only(tree).elements.size(), 59);
  options.top_level = true;
  EXPECT_EQ(Only(tree).elements.size(), 1);
}

TEST_F(ReaderTest, NamedPicturesAreFoundBesideTheFileOrInGivenFolders) {
  EXPECT_EQ(Only(pku).image_path, "");
  folder.Write("images/a", "");
  EXPECT_EQ(Only(pku).image_path, "images/a");
  const auto map = std::filesystem::canonical(folder.Write("maps/a_mask_pred.png", ""));
  options.images = folder / "maps";
  options.saliency = {folder / "maps"};
  EXPECT_EQ(Only(pku).saliency_image_path, map);
  // Missing, but named, so that whoever reads it gets an error.
  EXPECT_EQ(Only(pku).image_path, map.parent_path() / "a");
}

TEST_F(ReaderTest, AFolderIsReadInOrderPastBadFiles) {
  folder.Write("set/b/2.JSON", kRicoJson);
  folder.Write("set/a.jsonl", kSampleJson);
  folder.Write("set/broken.json", "{");
  folder.Write("set/.hidden/c.json", kSampleJson);
  std::filesystem::create_symlink(folder.Write("outside.json", kSampleJson),
                                  folder / "set/link.json");
  std::vector<double> shares;
  options.progress = [&](double share) { shares.push_back(share); };
  const LayoutFile file = Must(ReadLayouts(folder / "set", options));
  ASSERT_EQ(file.records.size(), 2);
  EXPECT_EQ(file.records[1].layout.id, "2");
  EXPECT_THAT(Problems(file), ElementsAre("bad_file @  @ "));
  EXPECT_THAT(shares, ElementsAre(0, 1.0 / 3));
}

TEST_F(ReaderTest, DamagedFilesGiveValidLayoutsOrAMessage) {
  Random random(1);
  const std::vector<std::string> originals = {fmt::format("{0}\n{0}", kSampleJson), pku,
                                              std::string(kCocoJson), std::string(kRicoJson)};
  constexpr std::string_view kMarks = "{}[]\",:;\\\n -.09e";
  int usable = 0;
  for (int round = 0; round < 1000; ++round) {
    std::string text = random.Pick(originals);
    for (int edits = random.Between(1, 3); edits > 0; --edits) {
      const std::size_t at = random.Below(text.size());
      text.replace(at, random.Below(3), 1, random.Pick(kMarks));
    }
    if (random.Chance(0.1)) text.resize(random.Below(text.size()));
    const Result<LayoutFile> file = Read(text);
    usable += file.has_value();
    if (file) {
      EXPECT_EQ(Outcome(ToLayout(ToSample(file->records[0].layout))), "ok") << text;
    } else {
      EXPECT_THAT(file.error().Text(), HasSubstr("a.txt")) << text;
    }
  }
  EXPECT_GT(usable, 50);
}

}  // namespace
}  // namespace layoutenv
