#include "common/store/postgres/prune.h"

#include "common/store/postgres/reader.h"

namespace layoutenv::store::postgres {

Result<std::int64_t> PruneDatabase(Server& server, const Filter& filter,
                                   const std::function<Result<>()>& confirm) {
  const Server::Line line = LE_TRY(server.OpenAlone());
  LE_TRY(confirm());
  // The plans that suit a worker's statements do not suit this one.
  LE_TRY(line->Script("RESET enable_seqscan; RESET plan_cache_mode"));
  std::vector<Parameter> parameters;
  const std::string conditions = Conditions(filter, parameters);
  std::int64_t freed = 0;
  LE_TRY(LE_TRY(line->Run({fmt::format(R"(
      WITH doomed AS (SELECT key FROM outcomes WHERE true {}),
      kept_media AS (
        SELECT substring(media FROM start FOR 16) AS hash
        FROM episodes AS e, generate_series(1, length(media), 16) AS start
        WHERE NOT EXISTS (SELECT FROM doomed WHERE key = e.key)),
      e AS (DELETE FROM episodes AS e WHERE key IN (SELECT key FROM doomed)
            RETURNING pg_column_size(e.*) AS size),
      s AS (DELETE FROM steps AS s WHERE episode IN (SELECT key FROM doomed)
            RETURNING pg_column_size(s.*) AS size),
      m AS (DELETE FROM media AS m WHERE NOT EXISTS (SELECT FROM kept_media WHERE hash = m.hash)
            RETURNING pg_column_size(bytes) AS size)
      SELECT coalesce(sum(size), 0) FROM (TABLE e UNION ALL TABLE s UNION ALL TABLE m) AS gone)",
                                       conditions),
                           std::move(parameters)}))
             .Read(freed));
  LE_TRY(line->Script("VACUUM (ANALYZE) episodes, steps, media"));
  // Closing the connection would let go as well, but not at once.
  LE_TRY(line->Script("SELECT pg_advisory_unlock_all()"));
  return freed;
}

}  // namespace layoutenv::store::postgres
