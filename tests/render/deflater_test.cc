#include "render/deflater.h"

#include <gtest/gtest.h>
#include <sys/mman.h>

#include <new>
#include <set>
#include <string>
#include <vector>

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

}  // namespace
}  // namespace layoutenv::image
