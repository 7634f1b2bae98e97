// Checks and describes postgresql:// URLs, without ever repeating a password in a message.
#pragma once

#include <string>
#include <string_view>

#include "common/core/error.h"

namespace layoutenv::store::postgres {

bool IsUrl(std::string_view location);

// Refuses what libpq would misread, or would quote in its own errors.
Result<> CheckUrl(const std::string& url);

// Returns a URL that has only the user, the hosts, the ports and the database.
std::string DescribeUrl(const std::string& url);

}  // namespace layoutenv::store::postgres
