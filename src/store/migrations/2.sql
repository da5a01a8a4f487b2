-- Progress is kept for each day, so that a game played under a wrong date blocks no other day.
ALTER TABLE daily_progress RENAME TO last_daily;

-- The last daily game that each player finished in each day's run.
CREATE TABLE daily_progress (
    player       TEXT NOT NULL,
    daily_day    TEXT NOT NULL,
    daily_number INTEGER NOT NULL,
    daily_of     INTEGER NOT NULL,
    PRIMARY KEY (player, daily_day)
) STRICT, WITHOUT ROWID;

INSERT INTO daily_progress SELECT * FROM last_daily;
INSERT OR IGNORE INTO daily_progress
    SELECT player, day, sum(games), lairs + quests
    FROM totals JOIN daily_runs ON day = board GROUP BY player, day;
DROP TABLE last_daily;

-- A day that has begun keeps its dungeons.
ALTER TABLE daily_runs ADD COLUMN has_fair_lairs INTEGER NOT NULL DEFAULT 0;
