#include "render/deflater.h"

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <zlib.h>

#include <new>
#include <set>
#include <string>
#include <vector>

#include "common/core/random.h"

namespace layoutenv::image {
namespace {

// The bits of an address from the 16th up can reach ISA-L's hash table, which has 8,192 places.
TEST(Deflater, ItsAddressDoesNotShowInTheOutput) {
  constexpr std::size_t kStride = std::size_t{1} << 16U;
  constexpr std::size_t kReach = 8192 * kStride;
  void* const region = mmap(nullptr, kReach + sizeof(Deflater), PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  ASSERT_NE(region, MAP_FAILED);

  // A row of one colour, and then rows that do not differ from it.
  std::vector<std::uint8_t> rows(2000);
  for (std::size_t i = 0; i < 145; ++i) rows[i] = i == 0 ? 2 : 50 * (1 + i % 3);
  std::vector<std::uint8_t> room(Deflater::RoomFor(rows.size()));
  std::set<std::string> outputs;
  for (std::size_t offset = 0; offset < kReach; offset += kStride) {
    void* const place = static_cast<std::byte*>(region) + offset;
    outputs.emplace((new (place) Deflater)->Compress(rows, room));
    madvise(place, kStride, MADV_DONTNEED);
  }
  munmap(region, kReach + sizeof(Deflater));
  EXPECT_EQ(outputs.size(), 1);
}

// Short data, of few values or of any, so that there are matches at the very start or none at all.
TEST(Deflater, ZlibGivesBackTheData) {
  Random random(1);
  const auto deflater = std::make_unique<Deflater>();
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<std::uint8_t> data(random.Between(1, trial % 50 == 0 ? 100'000 : 300));
    const int most = random.Pick(std::array{0, 1, 3, 255});
    for (std::uint8_t& byte : data) byte = random.Between(0, most);
    data[0] = random.Between(0, 2);
    std::vector<std::uint8_t> room(Deflater::RoomFor(data.size()));
    const std::size_t size = deflater->Compress(data, room).size();

    std::vector<std::uint8_t> back(data.size());
    uLongf length = back.size();
    ASSERT_EQ(uncompress(back.data(), &length, room.data(), size), Z_OK) << trial;
    ASSERT_EQ(back, data) << trial;
  }
}

}  // namespace
}  // namespace layoutenv::image
