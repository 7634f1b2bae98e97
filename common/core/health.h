// A server's health as an empty file, which is kept fresh while all is well. Checking it takes no
// port and no key, and a process that is frozen or killed fails the check by doing nothing.
#pragma once

#include <cstdint>
#include <filesystem>

#include "common/core/error.h"

namespace layoutenv::health {

enum class Part : std::uint8_t { kBroker, kWorker, kGateway };

constexpr auto Names(Part) {
  return std::to_array<std::string_view>({"broker", "worker", "gateway"});
}

// Makes the file speak for that part of this process, which is not healthy yet. Call it before
// starting threads. Refuses a file that holds anything.
Result<> KeepFile(Part part, const std::filesystem::path& file);

// For a part's loop to call several times a second. Does nothing for a part without a file.
void Report(Part part, bool healthy);

// Fails, with the cause, unless a healthy process keeps the file.
Result<> CheckFile(const std::filesystem::path& file);

}  // namespace layoutenv::health
