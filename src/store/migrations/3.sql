-- When a connection last held the token, to within five minutes.
ALTER TABLE resume_tokens RENAME COLUMN issued TO last_used;

-- Whether the entrant has been shown how the contest ended.
ALTER TABLE entrants ADD COLUMN is_told INTEGER NOT NULL DEFAULT 0;
UPDATE entrants SET is_told = 1 WHERE contest IN (SELECT id FROM contests WHERE ended IS NOT NULL);
CREATE INDEX untold_entrants ON entrants (player) WHERE NOT is_told;
