// Runs the fuzz targets on their seeds, and on what they have found.
#include <gmock/gmock.h>

#include <filesystem>

#include "common/codec/json.h"
#include "common/core/files.h"
#include "tests/fuzz/mutation.h"
#include "tests/fuzz/targets.h"
#include "tests/support/results.h"

namespace layoutenv::fuzz {
namespace {

namespace fs = std::filesystem;

// A finding passes by not aborting. A seed must also get past the checks, or it has gone stale.
void Replay(const fs::path& name, bool (*target)(std::string_view)) {
  int seeds = 0;
  for (const fs::path& file : fs::directory_iterator("tests/fuzz/inputs" / name)) {
    fmt::print(stderr, "{}\n", file.string());
    const bool accepted = target(Must(ReadFile(file)));
    if (file.filename().string().starts_with("found_")) continue;
    EXPECT_TRUE(accepted) << file;
    ++seeds;
  }
  EXPECT_GT(seeds, 0);
  EXPECT_FALSE(target("no input of any target"));
}

TEST(FuzzInputs, Gateway) { Replay("gateway", Gateway); }
TEST(FuzzInputs, Importers) { Replay("importers", Importers); }
TEST(FuzzInputs, Npy) { Replay("npy", Npy); }
TEST(FuzzInputs, Store) { Replay("store", Store); }
TEST(FuzzInputs, Wire) { Replay("wire", Wire); }

TEST(JsonMutator, MostlyGivesOtherValidJson) {
  const std::string json = R"({"a":[1,2,{"b":"x,y"}],"c":{"d":null},"e":0.5})";
  JsonMutator mutator;
  Random random(1);
  int good = 0;
  for (int i = 0; i < 200; ++i) {
    const std::string mutant = mutator.Mutate(json, random);
    good += mutant != json && codec::JsonToMessagePack(mutant);
  }
  EXPECT_GT(good, 200 / 2);
}

}  // namespace
}  // namespace layoutenv::fuzz
