// postgresql:// URLs, which may hold a password that no message may repeat.
#pragma once

#include <string>
#include <string_view>

#include "common/core/error.h"

namespace layoutenv::store::postgres {

bool IsUrl(std::string_view location);

// Refuses what libpq would misread, or would quote in its own errors.
Result<> CheckUrl(const std::string& url);

// The user, hosts, ports and database, and nothing else.
std::string DescribeUrl(const std::string& url);

}  // namespace layoutenv::store::postgres
