// A saliency map in a fraction of the room that its summed-area table takes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "common/layout/saliency_map.h"
#include "dataset/saliency/npy.h"

namespace layoutenv::saliency {

// The map is cut into square tiles. Each holds its pixels and the sums along its top and left
// edges, so one tile is enough to work out an entry of the table, bit for bit, in a microsecond or
// two. Maps of 8-bit levels are compressed as well. For one thread at a time.
class Tiles final : public CornerSource {
 public:
  // Fills `part` with the bytes that data() had at this offset.
  using Read = std::function<void(std::size_t offset, std::span<char> part)>;

  explicit Tiles(const Plane& plane);

  double Corner(int x, int y) const override;
  // The values from which the same table is built again.
  Plane Unpack() const;

  // The tiles, one after another. Empty after ReadFrom.
  const std::string& data() const { return data_; }
  // Frees data(), of which the caller has kept a copy elsewhere. A tile that comes back changed
  // ends the process, since its sums would be stored as an episode's numbers.
  void ReadFrom(Read read);
  std::size_t bytes() const {
    return data_.capacity() + (starts_.capacity() + checksums_.capacity()) * sizeof starts_[0];
  }

 private:
  // The tile that has this corner, which is copied to `room` if it is not in memory.
  const char* TileAt(int x, int y, std::span<char> room) const;

  int width_;
  int height_;
  bool has_levels_ = false;
  std::string data_;
  std::vector<std::uint32_t> starts_;  // Of each tile in the data, row by row, and then its end.
  Read read_;
  std::vector<std::uint32_t> checksums_;  // Of each tile, after ReadFrom.
};

}  // namespace layoutenv::saliency
