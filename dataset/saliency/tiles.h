// Stores a saliency map in a fraction of the memory that its summed-area table takes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "dataset/saliency/npy.h"
#include "engine/saliency_map.h"

namespace layoutenv::saliency {

// The map is cut into square tiles. Each holds its pixels and the sums along its top and left
// edges, so one tile is enough to work out an entry of the table, bit for bit, in a microsecond or
// two. Maps of 8-bit levels are compressed as well. Any thread may call the const functions.
class Tiles final : public CornerSource {
 public:
  // Fills `part` with the bytes that data() had at this offset.
  using Read = std::function<void(std::size_t offset, std::span<char> part)>;

  explicit Tiles(const Plane& plane);

  double Corner(int x, int y) const override;
  // Returns values from which the same table can be built again.
  Plane Unpack() const;

  // Returns the tiles, one after another. It is empty after ReadFrom.
  const std::string& data() const { return data_; }
  // Frees data(), of which the caller has kept a copy elsewhere. A tile that comes back changed
  // ends the process, since its sums would be stored as an episode's numbers.
  void ReadFrom(Read read);
  std::size_t bytes() const {
    return data_.capacity() + (starts_.capacity() + checksums_.capacity()) * sizeof starts_[0];
  }

 private:
  // Returns the tile that has this corner, after reading it into `room` if it is not in memory.
  const char* TileAt(int x, int y, std::span<char> room) const;

  int width_;
  int height_;
  bool has_levels_ = false;
  std::string data_;
  std::vector<std::uint32_t> starts_;  // Holds each tile's offset, row by row, and then the end.
  Read read_;
  std::vector<std::uint32_t> checksums_;  // ReadFrom computes one for each tile.
};

}  // namespace layoutenv::saliency
