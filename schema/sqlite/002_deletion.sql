-- Readers need not apply this migration.
-- It lets episodes be deleted in place, and ties the file to its write-ahead log.

-- One row. See common/store/sqlite/log.h.
CREATE TABLE log (
  previous INTEGER NOT NULL,  -- The mark that the file had when the present log began.
  current  INTEGER NOT NULL,  -- A random mark, drawn by each log's first commit.
  awaited  INTEGER NOT NULL   -- 1 if later commits go to a log, which must then be there.
);
INSERT INTO log VALUES (0, 0, 0);

-- One row, about all that has ever been deleted. No key is used a second time.
CREATE TABLE deleted (
  episodes      INTEGER NOT NULL,
  steps         INTEGER NOT NULL,
  loose_steps   INTEGER NOT NULL,  -- Those of them whose rows are still there. No view shows them.
  last_episode  INTEGER NOT NULL,  -- The largest key of an episode at the latest deletion.
  media_counted INTEGER NOT NULL   -- 0 while media_uses lacks the episodes of format 1.
);
INSERT INTO deleted VALUES (0, 0, 0, 0, NOT EXISTS (SELECT 1 FROM media));

-- How often the episodes' setups name each file.
CREATE TABLE media_uses (
  hash BLOB PRIMARY KEY,
  uses INTEGER NOT NULL
) WITHOUT ROWID;

-- When the row was last written, in milliseconds since 1970, so never before the last step.
ALTER TABLE heads ADD COLUMN written_at INTEGER;
