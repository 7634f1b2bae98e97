#include "common/core/files.h"

#include <gmock/gmock.h>

#include "tests/support/results.h"

namespace layoutenv {
namespace {

TEST(AtomicFile, LeavesNoTraceUnlessCommitted) {
  const TemporaryFolder folder = Must(TemporaryFolder::Create());
  const auto path = folder.path() / "file";
  Must(WriteFile(path, "old"));
  Must(Must(AtomicFile::Create(path)).Write(std::string(2 << 20, 'x')));
  EXPECT_EQ(Must(ReadFile(path)), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(ReadFile, NamesTheCause) {
  const TemporaryFolder folder = Must(TemporaryFolder::Create());
  EXPECT_THAT(Outcome(ReadFile(folder.path() / "lost")),
              testing::StartsWith("not_found: cannot read"));
  EXPECT_THAT(Outcome(ReadFile(folder.path())), testing::HasSubstr("directory"));
  EXPECT_THAT(Outcome(ReadFile("/dev/zero", 1000)), testing::StartsWith("too_large"));
}

}  // namespace
}  // namespace layoutenv
