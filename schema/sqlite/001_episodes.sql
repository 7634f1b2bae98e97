-- One shard of a store. docs/store.md explains the tables; a released migration never changes.

-- "LEnv", which tells a shard from another program's database.
PRAGMA application_id = 0x4C456E76;

-- One row, which tells this shard from any other. It is read before a migration, so it stays as is.
CREATE TABLE shard (
  store  TEXT NOT NULL,     -- The id in store.json.
  number INTEGER NOT NULL,  -- From 0.
  shards INTEGER NOT NULL
);

-- Each distinct set of rules, once.
CREATE TABLE rules (
  key            INTEGER PRIMARY KEY,
  name           TEXT NOT NULL,
  overlap        REAL NOT NULL,  -- The six weights.
  boundary       REAL NOT NULL,
  occlusion      REAL NOT NULL,
  alignment      REAL NOT NULL,
  spacing        REAL NOT NULL,
  plausibility   REAL NOT NULL,
  terminal_bonus INTEGER NOT NULL,
  UNIQUE (name, overlap, boundary, occlusion, alignment, spacing, plausibility, terminal_bonus)
);

-- Users' backgrounds, layers and saliency maps, each once.
CREATE TABLE media (
  hash  BLOB NOT NULL UNIQUE,  -- BLAKE2b, 16 bytes.
  bytes BLOB NOT NULL
);

-- Written once, at a reset or fork.
CREATE TABLE episodes (
  key             INTEGER PRIMARY KEY,
  id              TEXT NOT NULL UNIQUE,
  created_at      INTEGER NOT NULL,  -- Milliseconds since 1970.
  run             TEXT,
  agent           TEXT,
  task            TEXT NOT NULL,
  threshold       REAL NOT NULL,
  rules           INTEGER NOT NULL REFERENCES rules,
  mode            TEXT NOT NULL,
  dataset         TEXT,              -- NULL for a user's sample.
  split           TEXT,
  seed            INTEGER NOT NULL,
  noise           REAL NOT NULL,
  noise_kind      TEXT NOT NULL,
  max_steps       INTEGER NOT NULL,
  parent          TEXT,              -- For a fork: the parent's id, and the steps taken from it.
  fork_step       INTEGER NOT NULL,
  initial_quality REAL NOT NULL,
  request_hash    INTEGER NOT NULL,  -- Tells a repeated request from a conflicting one.
  checksum        INTEGER NOT NULL,  -- Of everything else in the row, and of its rules.
  setup           BLOB NOT NULL      -- MessagePack: start, design, media's hashes, options.
);

-- Only ever appended to, so that a commit touches few pages. An episode's steps form a chain from
-- its last one backwards.
CREATE TABLE steps (
  key          INTEGER PRIMARY KEY,
  episode      INTEGER NOT NULL REFERENCES episodes,
  step         INTEGER NOT NULL,  -- From 1.
  back         INTEGER NOT NULL,  -- key minus the previous step's key; 0 for the first step.
  action       NOT NULL,          -- The flat index, or JSON where no index says all that was sent.
  ending       INTEGER NOT NULL,  -- 0 playing, 1 terminated, 2 truncated.
  reward       REAL NOT NULL,
  raw_reward   REAL NOT NULL,
  quality      REAL NOT NULL,
  overlap      REAL NOT NULL,
  boundary     REAL NOT NULL,
  occlusion    REAL NOT NULL,
  alignment    REAL NOT NULL,
  spacing      REAL NOT NULL,
  plausibility REAL NOT NULL,
  note         TEXT               -- JSON.
);

-- Each episode as of the checkpoint. With copies of what a listing filters by, these narrow rows
-- are quick to scan, and unlike an index of episodes they cost a commit nothing.
CREATE TABLE heads (
  episode         INTEGER PRIMARY KEY REFERENCES episodes,
  run             TEXT,
  agent           TEXT,
  task            TEXT NOT NULL,
  rules           INTEGER NOT NULL,
  created_at      INTEGER NOT NULL,
  threshold       REAL NOT NULL,
  initial_quality REAL NOT NULL,
  last            INTEGER NOT NULL,  -- The last step's key, or 0; then its ending and Q.
  ending          INTEGER NOT NULL,
  quality         REAL NOT NULL
);

-- One row: the key of the last step that heads has taken in.
CREATE TABLE checkpoint (last INTEGER NOT NULL);
INSERT INTO checkpoint VALUES (0);

-- Each episode's last step among the few thousand after the checkpoint.
CREATE VIEW recent_heads AS
  SELECT episode, max(key) AS last FROM steps
  WHERE key > (SELECT last FROM checkpoint) GROUP BY episode;

-- Each episode as it stands now.
CREATE VIEW outcomes AS
  SELECT *, final_quality - initial_quality AS q_delta,
         CASE WHEN ending = 0 THEN 'playing'
              WHEN final_quality - initial_quality >= threshold THEN 'success'
              ELSE 'failure' END AS outcome,
         datetime(created_at / 1000, 'unixepoch') AS began
  FROM (
    SELECT e.key, e.id AS episode_id, e.created_at, e.run, e.agent, e.task, r.name AS rules, e.mode,
           e.dataset, e.split, e.seed, e.parent, e.threshold, e.initial_quality,
           coalesce(s.key, 0) AS last, coalesce(s.step, 0) AS steps, coalesce(s.ending, 0) AS ending,
           coalesce(s.quality, e.initial_quality) AS final_quality
    FROM episodes AS e
    LEFT JOIN rules AS r ON r.key = e.rules
    LEFT JOIN heads AS h ON h.episode = e.key
    LEFT JOIN recent_heads AS n ON n.episode = e.key
    LEFT JOIN steps AS s ON s.key = coalesce(n.last, h.last));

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
               (30, 'SNAP', 'GRID'), (-1, 'NO_OP', 'NONE'));

-- Each step, with its episode's labels and with its action as the agent sent it.
CREATE VIEW trajectories AS
  SELECT e.id AS episode_id, e.run, e.agent, e.task, s.step, s.step <= e.fork_step AS copied,
         coalesce(d.action, json_extract(s.action, '$.action')) AS action,
         CASE WHEN d.kind IS NULL THEN json_extract(s.action, '$.element_id')
              ELSE (s.action - 1) / 31 END AS element_id,
         coalesce(d.param, json_extract(s.action, '$.param')) AS param,
         coalesce(d.magnitude, json_extract(s.action, '$.magnitude')) AS magnitude,
         s.reward, s.raw_reward, s.ending = 1 AS terminated, s.ending = 2 AS truncated,
         s.quality AS quality_score,
         s.quality - CASE s.back WHEN 0 THEN e.initial_quality
           ELSE (SELECT quality FROM steps WHERE key = s.key - s.back) END AS q_change,
         s.overlap, s.boundary, s.occlusion, s.alignment, s.spacing, s.plausibility, s.note
  FROM steps AS s
  CROSS JOIN episodes AS e ON e.key = s.episode
  LEFT JOIN edits AS d ON d.kind = CASE typeof(s.action) WHEN 'integer' THEN (s.action - 1) % 31 END;
