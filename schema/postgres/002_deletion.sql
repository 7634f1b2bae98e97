-- Readers need not apply this migration.
-- It lets episodes be deleted beside a fleet. Two advisory locks serve that. Every commit shares
-- lock 3, and whoever deletes media or an episode in play has it alone. Lock 4 admits one deleter.

-- What rows take with their indexes. Files do not shrink when rows go, so their size cannot tell.
CREATE FUNCTION step_bytes(action_json text, note text) RETURNS bigint LANGUAGE sql IMMUTABLE
  AS 'SELECT 170::bigint + coalesce(octet_length($1), 0) + coalesce(octet_length($2), 0)';
CREATE FUNCTION episode_bytes(setup bytea) RETURNS bigint LANGUAGE sql IMMUTABLE
  AS 'SELECT 500::bigint + octet_length($1)';

-- The store holds the sum of written_bytes, less deleted_bytes.
ALTER TABLE shards ADD COLUMN written_bytes bigint NOT NULL DEFAULT 0;
ALTER TABLE store ADD COLUMN deleted_bytes bigint NOT NULL DEFAULT 0;
UPDATE shards SET written_bytes =
    (SELECT coalesce(sum(step_bytes(action_json, note)), 0) FROM steps)
  + (SELECT coalesce(sum(episode_bytes(setup)), 0) FROM episodes)
  + (SELECT coalesce(sum(octet_length(bytes)), 0) FROM media)
  WHERE shard = 0;

-- Set in the step that ends an episode. Format 1 knows only when the episode began.
ALTER TABLE steps ADD COLUMN ended_at timestamptz;
UPDATE steps SET ended_at = to_timestamp(e.created_at / 1000.0)
  FROM episodes AS e WHERE e.key = episode AND ending <> 0;
CREATE INDEX steps_ended ON steps (ended_at) WHERE ended_at IS NOT NULL;

-- The distinct hashes in an episode's column media.
CREATE FUNCTION hashes(media bytea) RETURNS SETOF bytea LANGUAGE sql IMMUTABLE AS
  'SELECT DISTINCT substring($1 FROM start FOR 16) FROM generate_series(1, length($1), 16) AS start';

CREATE TABLE media_uses (
  hash    bytea NOT NULL,
  episode bigint NOT NULL,
  PRIMARY KEY (hash, episode)
);
INSERT INTO media_uses SELECT hash, key FROM episodes, hashes(media) AS hash WHERE media <> '';

-- The space of deleted rows is used again once they are vacuumed.
ALTER TABLE steps SET (autovacuum_vacuum_scale_factor = 0.05);
ALTER TABLE episodes SET (autovacuum_vacuum_scale_factor = 0.05);

-- A megabyte that `prune` gives up on a full disk, since a vacuum needs a little room for its maps.
-- It has no index and no TOAST table, for which truncating it would need room.
CREATE TABLE reserve (filler bigint) WITH (fillfactor = 10);
CREATE FUNCTION fill_reserve() RETURNS void LANGUAGE sql AS $$
  INSERT INTO reserve SELECT 0 FROM generate_series(1, 3000) WHERE NOT EXISTS (SELECT FROM reserve)
$$;
SELECT fill_reserve();

-- Deletes an episode with its steps and the media that no other uses, and returns their size.
CREATE FUNCTION delete_episode(wanted bigint) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  freed bigint;
  named bytea;
  file bytea;
  size bigint;
BEGIN
  DELETE FROM episodes WHERE key = wanted RETURNING episode_bytes(setup), media INTO freed, named;
  WITH gone AS (DELETE FROM steps WHERE episode = wanted RETURNING action_json, note)
  SELECT coalesce(freed, 0) + coalesce(sum(step_bytes(action_json, note)), 0) INTO freed FROM gone;
  FOR file IN SELECT hashes(named) WHERE named <> '' LOOP
    DELETE FROM media_uses WHERE (hash, episode) = (file, wanted);
    CONTINUE WHEN EXISTS (SELECT FROM media_uses WHERE hash = file);
    PERFORM pg_advisory_xact_lock(x'4C456E76'::integer, 3);
    DELETE FROM media WHERE hash = file AND NOT EXISTS (SELECT FROM media_uses WHERE hash = file)
      RETURNING octet_length(bytes) INTO size;
    freed := freed + coalesce(size, 0);
  END LOOP;
  RETURN freed;
END
$$;

-- Deletes those of these episodes that have taken no further step, and returns their size.
CREATE FUNCTION prune(ids text[], creations bigint[], taken integer[]) RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
  freed bigint;
BEGIN
  PERFORM pg_advisory_xact_lock(x'4C456E76'::integer, 4);
  PERFORM pg_advisory_xact_lock(x'4C456E76'::integer, 3);
  SELECT coalesce(sum(delete_episode(o.key)), 0) INTO freed
    FROM unnest(ids, creations, taken) AS seen (id, created_at, steps),
         LATERAL (SELECT * FROM outcomes WHERE episode_id = seen.id LIMIT 1) AS o
    WHERE (o.created_at, o.steps) = (seen.created_at, seen.steps);
  UPDATE store SET deleted_bytes = deleted_bytes + freed;
  RETURN freed;
END
$$;

-- Deletes episodes in the order of their ends while the store is over either limit, of which NULL
-- is none. It spares those of the last second, stops after a few hundred,
-- and then returns true.
CREATE FUNCTION retain(most_bytes bigint, most_milliseconds bigint) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
  excess bigint;
  freed bigint := 0;
  handled integer := 0;
  oldest record;
BEGIN
  IF NOT pg_try_advisory_xact_lock(x'4C456E76'::integer, 4) THEN
    RETURN false;
  END IF;
  excess := (SELECT sum(written_bytes) FROM shards) - (SELECT deleted_bytes FROM store) - most_bytes;
  FOR oldest IN
    SELECT episode, ended_at FROM steps WHERE ended_at < now() - interval '1 second'
    ORDER BY ended_at LIMIT 256
  LOOP
    EXIT WHEN (freed < excess
               OR extract(epoch FROM now() - oldest.ended_at) * 1000 > most_milliseconds) IS NOT TRUE;
    freed := freed + delete_episode(oldest.episode);
    handled := handled + 1;
  END LOOP;
  UPDATE store SET deleted_bytes = deleted_bytes + freed WHERE freed > 0;
  RETURN handled = 256;
END
$$;

-- As in format 1, but it keeps the columns above, and the verdict is also 'behind' if an episode
-- or a file that the commit relies on has been deleted.
CREATE OR REPLACE PROCEDURE append(
  known_version integer, known_oid bigint, into_shard integer, local_only boolean,
  seen_episode bigint[], seen_step integer[],
  m_hash bytea[], m_bytes bytea[],
  e_key bigint[], e_id text[], e_created_at bigint[], e_run text[], e_agent text[], e_task text[],
  e_threshold float8[], e_rules text[], e_terminal_bonus boolean[], e_overlap float8[],
  e_boundary float8[], e_occlusion float8[], e_alignment float8[], e_spacing float8[],
  e_plausibility float8[], e_mode text[], e_dataset text[], e_split text[], e_seed bigint[],
  e_noise float8[], e_noise_kind text[], e_max_steps integer[], e_parent text[],
  e_fork_step integer[], e_initial_quality float8[], e_request_hash bigint[], e_checksum bigint[],
  e_media bytea[], e_setup bytea[],
  s_episode bigint[], s_step integer[], s_action integer[], s_reward float8[],
  s_raw_reward float8[], s_quality float8[], s_overlap float8[], s_boundary float8[],
  s_occlusion float8[], s_alignment float8[], s_spacing float8[], s_plausibility float8[],
  s_ending integer[], s_action_json text[], s_note text[],
  INOUT verdict text DEFAULT NULL)
LANGUAGE plpgsql AS $$
DECLARE
  added integer := cardinality(e_key);
  taken bigint;
  written bigint := 0;
BEGIN
  IF NOT EXISTS (SELECT FROM store WHERE version = known_version AND tableoid = known_oid) THEN
    verdict := 'outdated';
    RETURN;
  END IF;
  IF cardinality(seen_episode) > 0 THEN
    PERFORM FROM unnest(seen_episode, seen_step) AS seen (episode, step),
      LATERAL (SELECT FROM steps WHERE episode = seen.episode AND step = seen.step + 1 LIMIT 1) AS s;
    IF FOUND THEN
      verdict := 'behind';
      RETURN;
    END IF;
  END IF;
  IF local_only THEN
    SET LOCAL synchronous_commit = local;
  END IF;

  PERFORM pg_advisory_xact_lock_shared(x'4C456E76'::integer, 3);
  IF cardinality(m_hash) > 0 THEN
    WITH new AS (INSERT INTO media SELECT unnest(m_hash), unnest(m_bytes) ON CONFLICT DO NOTHING
                 RETURNING octet_length(bytes) AS size)
    SELECT coalesce(sum(size), 0) INTO written FROM new;
  END IF;
  IF written + added + cardinality(s_episode) > 0 THEN
    -- The row stays locked until the commit, so no position appears after a higher one.
    UPDATE shards SET last_position = last_position + added, written_bytes = written_bytes + written
        + (SELECT coalesce(sum(episode_bytes(setup)), 0) FROM unnest(e_setup) AS setup)
        + (SELECT coalesce(sum(step_bytes(sent, note)), 0)
           FROM unnest(s_action_json, s_note) AS s (sent, note))
      WHERE shard = into_shard RETURNING last_position - added INTO STRICT taken;
  END IF;
  IF added > 0 THEN
    INSERT INTO episodes
      SELECT unnest(e_key), taken + generate_series(1, added), into_shard, unnest(e_id),
             unnest(e_created_at), unnest(e_run), unnest(e_agent), unnest(e_task),
             unnest(e_threshold), unnest(e_rules), unnest(e_terminal_bonus), unnest(e_overlap),
             unnest(e_boundary), unnest(e_occlusion), unnest(e_alignment), unnest(e_spacing),
             unnest(e_plausibility), unnest(e_mode), unnest(e_dataset), unnest(e_split),
             unnest(e_seed), unnest(e_noise), unnest(e_noise_kind), unnest(e_max_steps),
             unnest(e_parent), unnest(e_fork_step), unnest(e_initial_quality),
             unnest(e_request_hash), unnest(e_checksum), unnest(e_media), unnest(e_setup);
    INSERT INTO media_uses
      SELECT hash, key FROM unnest(e_key, e_media) AS e (key, media), hashes(media) AS hash
      WHERE media <> '';
  END IF;
  IF cardinality(s_episode) > 0 THEN
    INSERT INTO steps
      SELECT unnest(s_episode), unnest(s_step), unnest(s_action), unnest(s_reward),
             unnest(s_raw_reward), unnest(s_quality), unnest(s_overlap), unnest(s_boundary),
             unnest(s_occlusion), unnest(s_alignment), unnest(s_spacing), unnest(s_plausibility),
             unnest(s_ending), unnest(s_action_json), unnest(s_note),
             unnest(ARRAY(SELECT CASE WHEN ending <> 0 THEN now() END
                          FROM unnest(s_ending) AS ending));
  END IF;
  -- This comes last, since the inserts wait for whoever is deleting the same steps.
  IF (SELECT deleted_bytes FROM store) > 0 THEN
    IF EXISTS (SELECT FROM unnest(s_episode || seen_episode) AS wanted
               WHERE (SELECT key FROM episodes WHERE key = wanted) IS NULL)
       OR EXISTS (SELECT FROM unnest(e_media) AS named, hashes(named) AS wanted
                  WHERE (SELECT hash FROM media WHERE hash = wanted) IS NULL) THEN
      ROLLBACK;
      verdict := 'behind';
      RETURN;
    END IF;
  END IF;
  COMMIT;
  verdict := 'committed';
END
$$;
