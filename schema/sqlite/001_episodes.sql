-- One shard of a store. docs/store.md explains the tables; a released migration never changes.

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

-- Each episode's last step, among the steps up to the checkpoint.
CREATE TABLE heads (
  episode INTEGER PRIMARY KEY REFERENCES episodes,
  last    INTEGER NOT NULL REFERENCES steps
);
CREATE TABLE checkpoint (last INTEGER NOT NULL);
INSERT INTO checkpoint VALUES (0);

-- The same for the few thousand steps after the checkpoint.
CREATE VIEW recent_heads AS
  SELECT episode, max(key) AS last FROM steps
  WHERE key > (SELECT last FROM checkpoint) GROUP BY episode;

-- Each episode as it stands now.
CREATE VIEW outcomes AS
  SELECT e.key, e.id, e.created_at, e.run, e.agent, e.task, r.name AS rules, e.mode, e.dataset,
         e.split, e.seed, e.parent, e.threshold, e.initial_quality,
         coalesce(s.key, 0) AS last, coalesce(s.step, 0) AS steps, coalesce(s.ending, 0) AS ending,
         coalesce(s.quality, e.initial_quality) AS final_quality
  FROM episodes AS e
  LEFT JOIN rules AS r ON r.key = e.rules
  LEFT JOIN heads AS h ON h.episode = e.key
  LEFT JOIN recent_heads AS n ON n.episode = e.key
  LEFT JOIN steps AS s ON s.key = coalesce(n.last, h.last);
