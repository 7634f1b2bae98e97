-- A whole store, in the schema `layoutenv`. docs/postgresql.md explains the tables; a released
-- migration never changes. Text that holds NUL or is not UTF-8 is U+0001 and then hexadecimal.

-- One row.
CREATE TABLE store (
  id      text NOT NULL,
  shards  integer NOT NULL,
  version integer NOT NULL  -- The number of migrations applied.
);

CREATE TABLE shards (
  shard         integer PRIMARY KEY,
  last_position bigint NOT NULL DEFAULT 0
) WITH (fillfactor = 10);

-- Users' backgrounds, layers and saliency maps, each once.
CREATE TABLE media (
  hash  bytea PRIMARY KEY,  -- BLAKE2b, 16 bytes.
  bytes bytea NOT NULL
);

-- A worker takes a block of keys at a time, so that a reset needs no round trip.
CREATE SEQUENCE episode_keys INCREMENT BY 16384;

-- Written once, at a reset or fork.
CREATE TABLE episodes (
  key             bigint PRIMARY KEY,
  position        bigint NOT NULL,   -- Within the shard, in the order of the commits.
  shard           integer NOT NULL,
  id              text COLLATE "C" NOT NULL UNIQUE,
  created_at      bigint NOT NULL,   -- Milliseconds since 1970.
  run             text,
  agent           text,
  task            text NOT NULL,
  threshold       float8 NOT NULL,
  rules           text NOT NULL,
  terminal_bonus  boolean NOT NULL,
  overlap         float8 NOT NULL,   -- The six weights.
  boundary        float8 NOT NULL,
  occlusion       float8 NOT NULL,
  alignment       float8 NOT NULL,
  spacing         float8 NOT NULL,
  plausibility    float8 NOT NULL,
  mode            text NOT NULL,
  dataset         text,              -- NULL for a user's sample.
  split           text,
  seed            bigint NOT NULL,
  noise           float8 NOT NULL,
  noise_kind      text NOT NULL,
  max_steps       integer NOT NULL,
  parent          text,              -- For a fork: the parent's id, and the steps taken from it.
  fork_step       integer NOT NULL,
  initial_quality float8 NOT NULL,
  request_hash    bigint NOT NULL,   -- Tells a repeated request from a conflicting one.
  checksum        bigint NOT NULL,   -- Of the columns from id on, except media.
  media           bytea NOT NULL,    -- The hashes in setup, end to end.
  setup           bytea NOT NULL,    -- MessagePack: start, design, media's hashes, options.
  UNIQUE (shard, position)
) WITH (toast_tuple_target = 8160);

-- The primary key decides every race for a step. A foreign key would halve the rate of inserts, so
-- `layoutenv verify` checks instead that each step has its episode.
CREATE TABLE steps (
  episode      bigint NOT NULL,
  step         integer NOT NULL,   -- From 1.
  action       integer,            -- The flat index, or NULL where no index says all that was sent.
  reward       float8 NOT NULL,
  raw_reward   float8 NOT NULL,
  quality      float8 NOT NULL,
  overlap      float8 NOT NULL,
  boundary     float8 NOT NULL,
  occlusion    float8 NOT NULL,
  alignment    float8 NOT NULL,
  spacing      float8 NOT NULL,
  plausibility float8 NOT NULL,
  ending       integer NOT NULL,   -- 0 playing, 1 terminated, 2 truncated.
  action_json  text,               -- Where action is NULL.
  note         text,               -- JSON.
  PRIMARY KEY (episode, step)
);

-- Each episode as it stands now.
CREATE VIEW outcomes AS
  SELECT *, final_quality - initial_quality AS q_delta,
         CASE WHEN ending = 0 THEN 'playing'
              WHEN final_quality - initial_quality >= threshold THEN 'success'
              ELSE 'failure' END AS outcome,
         to_timestamp(created_at / 1000.0) AS began
  FROM (
    SELECT e.key, e.shard, e.position, e.id AS episode_id, e.created_at, e.run, e.agent, e.task,
           e.rules, e.mode, e.dataset, e.split, e.seed, e.parent, e.threshold, e.initial_quality,
           coalesce(s.step, 0) AS steps, coalesce(s.ending, 0) AS ending,
           coalesce(s.quality, e.initial_quality) AS final_quality
    FROM episodes AS e
    LEFT JOIN LATERAL (SELECT step, ending, quality FROM steps WHERE episode = e.key
                       ORDER BY step DESC LIMIT 1) AS s ON true) AS standing;

-- The 31 edits of an element: a flat index is 1 + 31 * element + kind. Kind -1 is flat index 0.
CREATE VIEW edits (kind, action, param, magnitude) AS
  SELECT m.column1 + s.column1, m.column2, m.column3, s.column2
  FROM (VALUES (0, 'MOVE', 'UP'), (3, 'MOVE', 'DOWN'), (6, 'MOVE', 'LEFT'), (9, 'MOVE', 'RIGHT'),
               (12, 'RESIZE', 'WIDER'), (15, 'RESIZE', 'NARROWER'), (18, 'RESIZE', 'TALLER'),
               (21, 'RESIZE', 'SHORTER')) AS m,
       (VALUES (0, 'SMALL'), (1, 'MEDIUM'), (2, 'LARGE')) AS s
  UNION ALL
  SELECT *, 'MEDIUM'
  FROM (VALUES (24, 'ALIGN', 'LEFT'), (25, 'ALIGN', 'CENTER_X'), (26, 'ALIGN', 'RIGHT'),
               (27, 'ALIGN', 'TOP'), (28, 'ALIGN', 'CENTER_Y'), (29, 'ALIGN', 'BOTTOM'),
               (30, 'SNAP', 'GRID'), (-1, 'NO_OP', 'NONE')) AS plain;

-- Each step, with its episode's labels and with its action as the agent sent it, except that a NUL
-- in it becomes U+001A.
CREATE VIEW trajectories AS
  SELECT e.id AS episode_id, e.run, e.agent, e.task, s.step, s.step <= e.fork_step AS copied,
         coalesce(d.action, sent ->> 'action') AS action,
         coalesce((s.action - 1) / 31, (sent ->> 'element_id')::bigint) AS element_id,
         coalesce(d.param, sent ->> 'param') AS param,
         coalesce(d.magnitude, sent ->> 'magnitude') AS magnitude,
         s.reward, s.raw_reward, s.ending = 1 AS terminated, s.ending = 2 AS truncated,
         s.quality AS quality_score,
         s.quality - coalesce((SELECT quality FROM steps WHERE episode = e.key AND step = s.step - 1),
                              e.initial_quality) AS q_change,
         s.overlap, s.boundary, s.occlusion, s.alignment, s.spacing, s.plausibility, s.note
  FROM steps AS s
  JOIN episodes AS e ON e.key = s.episode
  LEFT JOIN edits AS d ON d.kind = (s.action - 1) % 31
  CROSS JOIN LATERAL (
    SELECT replace(replace(s.action_json, '\\', '\u005c'), '\u0000', '\u001a')::json AS sent) AS j;

-- One group commit, with its rows as an array for each column. The server has all of it before it
-- takes a lock, and commits by itself, so no lock ever waits for a worker or for the network.
-- Locks are taken in one order: media by hash, the shard's row, then steps by key.
--
-- The verdict is 'committed', 'behind' if an episode has gone past the step that was seen of it, or
-- 'outdated' if the store has been migrated, or replaced by a restored dump, whose tables have other
-- OIDs. A lost race is a unique violation.
CREATE PROCEDURE append(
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

  IF cardinality(m_hash) > 0 THEN
    INSERT INTO media SELECT unnest(m_hash), unnest(m_bytes) ON CONFLICT DO NOTHING;
  END IF;
  IF added > 0 THEN
    -- The row stays locked until the commit, so no position appears after a higher one.
    UPDATE shards SET last_position = last_position + added WHERE shard = into_shard
      RETURNING last_position - added INTO STRICT taken;
    INSERT INTO episodes
      SELECT unnest(e_key), taken + generate_series(1, added), into_shard, unnest(e_id),
             unnest(e_created_at), unnest(e_run), unnest(e_agent), unnest(e_task),
             unnest(e_threshold), unnest(e_rules), unnest(e_terminal_bonus), unnest(e_overlap),
             unnest(e_boundary), unnest(e_occlusion), unnest(e_alignment), unnest(e_spacing),
             unnest(e_plausibility), unnest(e_mode), unnest(e_dataset), unnest(e_split),
             unnest(e_seed), unnest(e_noise), unnest(e_noise_kind), unnest(e_max_steps),
             unnest(e_parent), unnest(e_fork_step), unnest(e_initial_quality),
             unnest(e_request_hash), unnest(e_checksum), unnest(e_media), unnest(e_setup);
  END IF;
  IF cardinality(s_episode) > 0 THEN
    INSERT INTO steps
      SELECT unnest(s_episode), unnest(s_step), unnest(s_action), unnest(s_reward),
             unnest(s_raw_reward), unnest(s_quality), unnest(s_overlap), unnest(s_boundary),
             unnest(s_occlusion), unnest(s_alignment), unnest(s_spacing), unnest(s_plausibility),
             unnest(s_ending), unnest(s_action_json), unnest(s_note);
  END IF;
  COMMIT;
  verdict := 'committed';
END
$$;
