#pragma once

#include "common/store/postgres/server.h"
#include "common/store/store.h"

namespace layoutenv::store::postgres {

// Store::Prune, as one statement.
Result<std::int64_t> PruneDatabase(Server& server, const Filter& filter,
                                   const std::function<Result<>()>& confirm);

}  // namespace layoutenv::store::postgres
