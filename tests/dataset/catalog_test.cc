#include "dataset/catalog.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <map>

#include "common/core/text.h"
#include "dataset/generator/generator.h"
#include "dataset/record.h"
#include "tests/dataset/scratch_folder.h"

namespace layoutenv {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::array kSplits = {Split::kTrain, Split::kVal, Split::kTest};
const Task& kEasy = kTasks[0];

// `more` is further fields, each with its comma.
std::string SampleLine(int id, int elements, std::string_view more = "") {
  // Layouts with the same boxes would count as copies of one.
  const std::vector<std::string> boxes(
      elements, fmt::format(R"({{"type": "t", "bbox": [0, 0, {}, 0.5]}})", (id + 1) / 1000.0));
  return fmt::format(R"({{{}"id": {}, "canvas_size": [9, 9], "elements": [{}]}})"
                     "\n",
                     more, id, Join(boxes));
}

std::string SampleLines(int from, int to) {
  std::string lines;
  for (int id = from; id != to; id += from < to ? 1 : -1) lines += SampleLine(id, 3);
  return lines;
}

std::vector<std::string> DatasetNames(const Catalog& catalog) {
  std::vector<std::string> names;
  for (const DatasetInfo& info : catalog.datasets()) names.push_back(info.name);
  return names;
}

TEST(CatalogTest, TheBuiltInDatasetIsTheGenerator) {
  const Catalog catalog = Must(Catalog::Open({}));
  EXPECT_THAT(DatasetNames(catalog), ElementsAre("builtin"));
  for (const std::string_view name : {"", "builtin", "builtin-v2"}) {
    EXPECT_EQ(Must(catalog.Draw(name, Split::kVal, kEasy, 7)).layout,
              GenerateLayout(Generator::kV2, Split::kVal, 7, 3, 4));
  }
  EXPECT_EQ(Must(catalog.Draw("builtin-v1", Split::kVal, kEasy, 7)).layout,
            GenerateLayout(Generator::kV1, Split::kVal, 7, 3, 4));
  EXPECT_THAT(Outcome(catalog.Draw("builtin-v1", Split::kVal, kTasks.back(), 7)),
              HasSubstr("no layout for compose"));
  EXPECT_THAT(Outcome(catalog.Draw("mine", Split::kVal, kEasy, 7)),
              HasSubstr("not one of builtin"));
  EXPECT_THAT(Outcome(catalog.RecordAt("builtin", 0)), HasSubstr("seeds, not records"));
  EXPECT_THAT(Outcome(catalog.ReadMedia("a.png")), StartsWith("forbidden"));
}

TEST(CatalogTest, SplitsAreDisjointAndSurviveAddingAndReordering) {
  const ScratchFolder folder;
  const Catalog catalog = Must(Catalog::Open({folder.Write("first.jsonl", SampleLines(0, 500)),
                                              folder.Write("turned.jsonl", SampleLines(499, -1)),
                                              folder.Write("grown.jsonl", SampleLines(900, -1))}));
  std::map<std::string, Split> drawn_in;
  for (const Split split : kSplits) {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
      const std::string id = Must(catalog.Draw("first", split, kEasy, seed)).layout.id;
      EXPECT_EQ(drawn_in.emplace(id, split).first->second, split);
      EXPECT_EQ(Must(catalog.Draw("turned", split, kEasy, seed)).layout.id, id);
      EXPECT_EQ(Must(catalog.RecordById("grown", id)).split, split);
    }
  }
  EXPECT_GT(drawn_in.size(), 250);
  // Users' held-out sets depend on these.
  const DatasetInfo& info = *Must(catalog.Find("first"));
  EXPECT_THAT((std::array{*info.size, *info.train, *info.val, *info.test}),
              ElementsAre(500, 421, 37, 42));
  EXPECT_EQ(Must(catalog.Find("turned"))->digest, info.digest);
  EXPECT_NE(Must(catalog.Find("grown"))->digest, info.digest);
  EXPECT_EQ(info.digest, "7115b8bc03bd0a7e");
  EXPECT_EQ(RecordHash({"", 9, 9, {{"t", "", {0.25, 0.25, 0.5, 0.5}}}}), 17588683502388882153U);
}

TEST(CatalogTest, ATinyTaskListPlaysUnderItsOwnConditions) {
  const ScratchFolder folder;
  const Catalog catalog = Must(Catalog::Open({folder.Write(
      "tasks.jsonl", SampleLine(1, 9, R"("task_id": "easy", "noise": 0.35, "max_steps": 20,)") +
                         SampleLine(2, 6) + SampleLine(3, 40))}));
  const Design easy = Must(catalog.Draw("tasks", Split::kTrain, kEasy, 0));
  EXPECT_EQ(easy.layout.id, "1");
  EXPECT_EQ(easy.noise, 0.35);
  EXPECT_EQ(easy.max_steps, 20);
  EXPECT_EQ(Must(catalog.Draw("tasks", Split::kTrain, kTasks[1], 0)).noise, std::nullopt);
  EXPECT_THAT(Outcome(catalog.Draw("tasks", Split::kTest, kEasy, 0)), HasSubstr("only in train"));
  EXPECT_THAT(Outcome(catalog.Draw("tasks", Split::kTrain, kTasks[2], 0)),
              HasSubstr("its tasks are easy, medium, repair, custom"));
  EXPECT_EQ(Must(catalog.RecordAt("tasks", 2)).layout.elements.size(), 40);
  EXPECT_THAT(Outcome(catalog.RecordAt("tasks", 3)), HasSubstr("0 to 2, not 3"));
  EXPECT_THAT(Outcome(catalog.RecordById("tasks", "4")), StartsWith("not_found"));
}

TEST(CatalogTest, ALayoutWhoseSplitIsNamedNeverStandsInForAnother) {
  const ScratchFolder folder;
  const Catalog catalog =
      Must(Catalog::Open({folder.Write("held.jsonl", SampleLine(1, 3, R"("split": "test",)"))}));
  EXPECT_EQ(Outcome(catalog.Draw("held", Split::kTest, kEasy, 0)), "ok");
  EXPECT_THAT(Outcome(catalog.Draw("held", Split::kTrain, kEasy, 0)), HasSubstr("only in test"));
}

TEST(CatalogTest, FoldersHoldDatasetsUnderNamesThatDoNotClash) {
  const ScratchFolder folder;
  constexpr std::string_view kScreen =
      R"({"bounds": [0, 0, 90, 90], "children": [{"componentLabel": "Icon", "bounds": [0, 0, 9, 9]}]})";
  for (const char* name : {"a/set.jsonl", "b/set.jsonl", "b/builtin.json", "c/only.json"}) {
    folder.Write(name, SampleLine(1, 3));
  }
  folder.Write("screens/1.json", kScreen);
  folder.Write("screens/2.json", kScreen);
  const fs::path other = folder.Write("settings.json", R"({"theme": "dark"})");
  const Catalog catalog = Must(Catalog::Open({folder / "", folder / "c/only.json"}));
  EXPECT_THAT(DatasetNames(catalog),
              ElementsAre("builtin", "a/set", "b/builtin", "b/set", "only", "screens"));
  EXPECT_EQ(Must(catalog.Find("screens"))->size, 2);
  EXPECT_EQ(Must(catalog.Find("c"))->name, "only");
  EXPECT_EQ(Must(catalog.Find("only.json"))->name, "only");
  EXPECT_THAT(Outcome(catalog.Find("b")), HasSubstr("not one of"));
  EXPECT_THAT(Outcome(Catalog::Open({other})), HasSubstr("canvas_size: missing"));
  EXPECT_THAT(Outcome(Catalog::Open({folder / "absent"})), StartsWith("not_found"));
}

TEST(CatalogTest, EachDatasetGetsItsOwnMedia) {
  const ScratchFolder folder;
  const std::string line = SampleLine(1, 3, R"("image_path": "art\\bg.png",)");
  folder.Write("a/art/bg.png", "of a");
  folder.Write("b/art/bg.png", "of b");
  folder.Write("photos/cat.png", "a cat");
  const Catalog catalog = Must(Catalog::Open(
      {folder.Write("a/a.jsonl", line), folder.Write("b/b.jsonl", line), folder / "photos"}));
  EXPECT_EQ(Must(catalog.ReadMedia(Must(catalog.RecordAt("a", 0)).layout.image_path)), "of a");
  EXPECT_EQ(Must(catalog.ReadMedia(Must(catalog.RecordAt("b", 0)).layout.image_path)), "of b");
  EXPECT_EQ(Must(catalog.ReadMedia("cat.png")), "a cat");
  EXPECT_THAT(Outcome(catalog.ReadMedia("dog.png")), StartsWith("not_found"));
}

TEST(CatalogTest, AFileOffersOnlyThePicturesThatItsLayoutsName) {
  const ScratchFolder folder;
  folder.Write("art/bg.png", "named");
  folder.Write("private.png", "secret");
  const Catalog catalog = Must(Catalog::Open({folder.Write("set.json", R"({
      "canvas_size": [9, 9], "image_path": "./art/bg.png",
      "elements": [{"type": "text", "bbox": [0, 0, 1, 1]}]})")}));
  for (const std::string prefix : {"", "set::"}) {
    EXPECT_EQ(Must(catalog.ReadMedia(prefix + "art/bg.png")), "named");
    for (const std::string path : {"private.png", "art/../private.png", "absent.png"}) {
      EXPECT_THAT(Outcome(catalog.ReadMedia(prefix + path)), StartsWith("not_found")) << path;
    }
  }
}

TEST(CatalogTest, NoPathLeavesTheFolders) {
  const ScratchFolder folder;
  const fs::path secret = folder.Write("data-secret/key.png", "secret");
  const fs::path inside = folder.Write("data/art/bg.png", "fine");
  folder.Write("data/set.jsonl", SampleLine(1, 3));
  fs::create_symlink(secret, folder / "data/file-link.png");
  fs::create_symlink(secret.parent_path(), folder / "data/folder-link");
  fs::create_symlink(folder / "absent.png", folder / "data/dead-link.png");
  fs::create_symlink(inside, folder / "data/inner-link.png");
  fs::resize_file(folder.Write("data/huge.png", ""), kMaxMediaBytes + 1);
  ASSERT_EQ(mkfifo((folder / "data/pipe.png").c_str(), 0600), 0);
  const Catalog catalog = Must(Catalog::Open({folder / "data"}));

  for (const std::string prefix : {"", "set::"}) {
    for (const std::string path :
         {"../data-secret/key.png", "art/../../data-secret/key.png", "../absent.png",
          secret.c_str(), "file-link.png", "folder-link/key.png", "folder-link/absent.png",
          "dead-link.png"}) {
      EXPECT_THAT(Outcome(catalog.ReadMedia(prefix + path)), StartsWith("forbidden")) << path;
    }
    EXPECT_EQ(Must(catalog.ReadMedia(prefix + "inner-link.png")), "fine");
    EXPECT_EQ(Must(catalog.ReadMedia(prefix + "art/../art/bg.png")), "fine");
  }
  EXPECT_THAT(Outcome(catalog.ReadMedia("huge.png")), StartsWith("too_large"));
  EXPECT_THAT(Outcome(catalog.ReadMedia("pipe.png")), HasSubstr("not a regular file"));
  EXPECT_THAT(Outcome(catalog.ReadMedia(std::string("art/bg.png\0x", 12))),
              HasSubstr("not a path"));
}

}  // namespace
}  // namespace layoutenv
