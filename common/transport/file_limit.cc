#include "common/transport/file_limit.h"

#include <sys/resource.h>

#include <algorithm>
#include <filesystem>

#include "common/core/error.h"

namespace layoutenv::transport {

int RaiseFileLimit(int wanted) {
  rlimit limit{};
  LE_CHECK(getrlimit(RLIMIT_NOFILE, &limit) == 0);
  const rlimit raised{std::clamp<rlim_t>(wanted, limit.rlim_cur, limit.rlim_max), limit.rlim_max};
  if (setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;
  return static_cast<int>(std::min<rlim_t>(limit.rlim_cur, wanted));
}

int CountOpenFiles() {
  std::error_code ignored;
  return static_cast<int>(
      std::ranges::distance(std::filesystem::directory_iterator("/proc/self/fd", ignored)));
}

}  // namespace layoutenv::transport
