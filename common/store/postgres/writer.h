// Writes one shard of a store in PostgreSQL, beside any number of other writers.
#pragma once

#include <memory>

#include "common/store/postgres/server.h"
#include "common/store/store.h"

namespace layoutenv::store::postgres {

// Rows gather in memory, and a commit is one call of the procedure `append`.
Result<std::unique_ptr<ShardWriter>> OpenWriter(const std::shared_ptr<Server>& server, int shard,
                                                Durability durability);

}  // namespace layoutenv::store::postgres
