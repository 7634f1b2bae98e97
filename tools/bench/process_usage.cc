#include "tools/bench/process_usage.h"

#include <charconv>
#include <ctime>

#include "common/core/files.h"

namespace layoutenv::bench {
namespace {

std::optional<Seconds> ReadClock(clockid_t clock) {
  timespec time{};
  if (clock_gettime(clock, &time) != 0) return std::nullopt;
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

// The number on that line of a process's status.
std::optional<long> StatusOf(pid_t process, std::string_view label) {
  const std::string status = ReadFile(fmt::format("/proc/{}/status", process)).value_or("");
  const std::size_t digits = status.find_first_of("0123456789", status.find(label));
  if (digits >= status.size()) return std::nullopt;
  long number = 0;
  std::from_chars(&status[digits], &status.back(), number);
  return number;
}

}  // namespace

Seconds ThreadCpuTime() { return ReadClock(CLOCK_THREAD_CPUTIME_ID).value_or(Seconds()); }

std::optional<Seconds> CpuTimeOf(pid_t process) {
  clockid_t clock{};
  return clock_getcpuclockid(process, &clock) == 0 ? ReadClock(clock) : std::nullopt;
}

std::optional<double> ResidentMegabytesOf(pid_t process) {
  const std::optional<long> kibibytes = StatusOf(process, "\nVmRSS:");
  if (!kibibytes) return std::nullopt;
  return static_cast<double>(*kibibytes) * 1024 / 1e6;
}

std::vector<pid_t> WithChildren(pid_t parent) {
  std::vector<pid_t> family = {parent};
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
    const std::string name = entry.path().filename();
    pid_t pid = 0;
    std::from_chars(name.data(), name.data() + name.size(), pid);
    if (pid > 0 && StatusOf(pid, "\nPPid:") == parent) family.push_back(pid);
  }
  return family;
}

}  // namespace layoutenv::bench
