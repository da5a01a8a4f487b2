-- An admission belongs to an entry, and so ends with its contest. Format 4 did not say which
-- contest an admission was for, so none is carried over.
ALTER TABLE entrants ADD COLUMN is_admitted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players DROP COLUMN is_admitted;

-- A name with a password keeps no device.
UPDATE players SET address = NULL, secret = NULL, is_logged_out = 0 WHERE password IS NOT NULL;

-- The present round of a contest that repeats has these, and every other contest has nulls.
ALTER TABLE contests ADD COLUMN repeat_name TEXT;
ALTER TABLE contests ADD COLUMN repeat_number INTEGER;
ALTER TABLE contests ADD COLUMN repeat_seconds INTEGER;
