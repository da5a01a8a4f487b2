-- The date, in Unix milliseconds, when the row was last written. A start with an earlier date
-- than this has a clock that is behind.
ALTER TABLE contests ADD COLUMN written INTEGER;
UPDATE contests SET written = max(
    starts, coalesce((SELECT 1000 * max(finished) FROM results WHERE series = 'contest ' || contests.id), 0)
) WHERE ended IS NULL AND 'contest ' || id IN (SELECT series FROM saves UNION SELECT series FROM results);

-- Bit n is set if the entrant won game n + 1, for the first twelve games.
ALTER TABLE entrants ADD COLUMN marks INTEGER NOT NULL DEFAULT 0;
UPDATE entrants SET marks = (
    SELECT coalesce(sum(1 << (series_number - 1)), 0) FROM series_games
    WHERE series_games.player = entrants.player AND series = 'contest ' || contest
      AND series_number <= 12 AND cause IN ('gold', 'complete')
);
DROP INDEX untold_entrants;

-- The results that the database refused, kept so that a host can look into them. Nothing reads
-- this table. `at` is in Unix seconds.
CREATE TABLE set_aside (
    at     INTEGER NOT NULL,
    player TEXT NOT NULL,
    mode   TEXT NOT NULL,
    cause  TEXT NOT NULL,
    record BLOB NOT NULL,
    reason TEXT NOT NULL
) STRICT;

-- Resume tokens last half an hour, and are files in the data folder.
DROP TABLE resume_tokens;

-- What a name without a password remembers: the address of its last login and a hash of that
-- browser's secret, and the host's date when it last played a kept game.
ALTER TABLE players ADD COLUMN address TEXT;
ALTER TABLE players ADD COLUMN secret BLOB;
ALTER TABLE players ADD COLUMN last_played TEXT;
ALTER TABLE players ADD COLUMN is_logged_out INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN is_admitted INTEGER NOT NULL DEFAULT 0;
UPDATE players SET last_played = (
    SELECT date(finished, 'unixepoch', 'localtime') FROM results
    WHERE player = key ORDER BY id DESC LIMIT 1
);

-- The group that a player is in, and the one that a contest is for, as the host spelled it.
ALTER TABLE players ADD COLUMN group_name TEXT;
ALTER TABLE contests ADD COLUMN group_name TEXT;

-- Each player's record of daily runs. It sums up `series_games`, which a login must not scan.
-- `daily_streak` counts the days in a row up to `daily_last`.
ALTER TABLE players ADD COLUMN daily_days INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN daily_streak INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN daily_best_streak INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN daily_last TEXT;
WITH days AS (
    SELECT player, series AS day,
           julianday(series) - row_number() OVER (PARTITION BY player ORDER BY series) AS streak
    FROM series_games WHERE series < 'contest' GROUP BY player, series
), streaks AS (
    SELECT player, count(*) AS length, max(day) AS last,
           max(day) = max(max(day)) OVER (PARTITION BY player) AS is_latest
    FROM days GROUP BY player, streak
), records AS (
    SELECT player, sum(length) AS days, sum(length * is_latest) AS streak, max(length) AS best,
           max(last) AS last
    FROM streaks GROUP BY player
)
UPDATE players SET (daily_days, daily_streak, daily_best_streak, daily_last) = (days, streak, best, last)
FROM records WHERE player = key;
