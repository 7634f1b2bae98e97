// Writes and reads the compressed tiles that Tiles uses for a map whose values are all 8-bit levels
// divided by 255, as those of a picture are.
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

// Returns no levels if a value is not one, or if there are so many that a sum could be rounded.
std::vector<std::uint8_t> ToLevels(std::span<const float> values);

// Appends a tile for every corner whose coordinates are multiples of kLevelSide, row by row, and
// notes where each one starts.
void WriteLevelTiles(int width, int height, std::span<const std::uint8_t> levels, std::string& data,
                     std::vector<std::uint32_t>& starts);

// Returns the entry of the summed-area table at this position within the tile.
double LevelCorner(const char* tile, int x, int y);

// Writes the tile's values in rows that are `stride` apart.
void UnpackLevels(const char* tile, int columns, int rows, float* values, int stride);

}  // namespace layoutenv::saliency
