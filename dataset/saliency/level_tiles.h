// The compressed tiles of a map whose values are all 8-bit levels divided by 255, as those of a
// picture are. See Tiles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace layoutenv::saliency {

inline constexpr int kLevelSide = 64;
// Each row and each column has two sums of up to five bytes, and a row has a header of two.
inline constexpr std::size_t kMostLevelTileBytes = 10 + std::size_t{kLevelSide} * (kLevelSide + 22);

// Empty unless every value is a level, and they are so few that no sum of them is ever rounded.
std::vector<std::uint8_t> ToLevels(std::span<const float> values);

// Appends a tile for every corner whose coordinates are multiples of kLevelSide, row by row, and
// notes where each one starts.
void WriteLevelTiles(int width, int height, std::span<const std::uint8_t> levels, std::string& data,
                     std::vector<std::uint32_t>& starts);

// The entry of the summed-area table at this place within the tile.
double LevelCorner(const char* tile, int x, int y);

// Writes the tile's values in rows that are `stride` apart.
void UnpackLevels(const char* tile, int columns, int rows, float* values, int stride);

}  // namespace layoutenv::saliency
