// A server shows its health by regularly touching an empty file. Checking the file needs no port
// and no key, and a process that is frozen or killed fails the check because the file goes stale.
#pragma once

#include <cstdint>
#include <filesystem>

#include "common/core/error.h"

namespace layoutenv::health {

enum class Part : std::uint8_t { kBroker, kWorker, kGateway };

constexpr auto Names(Part) {
  return std::to_array<std::string_view>({"broker", "worker", "gateway"});
}

// Sets the health file for one part of this process, which starts out unhealthy. Call it before
// starting threads. Refuses a file that is not empty.
Result<> KeepFile(Part part, const std::filesystem::path& file);

// For a part's loop to call several times a second. Does nothing for a part without a file.
void Report(Part part, bool healthy);

// Fails, with the cause, unless a healthy process keeps the file.
Result<> CheckFile(const std::filesystem::path& file);

}  // namespace layoutenv::health
