// Writes one shard of a store in PostgreSQL, beside any number of other writers.
#pragma once

#include <memory>

#include "common/store/postgres/server.h"
#include "common/store/store.h"

namespace layoutenv::store::postgres {

// The writer shares ownership of the server. It keeps rows in memory until they are committed.
Result<std::unique_ptr<ShardWriter>> OpenWriter(const std::shared_ptr<Server>& server, int shard,
                                                Durability durability);

}  // namespace layoutenv::store::postgres
