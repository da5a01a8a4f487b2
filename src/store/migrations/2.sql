-- A series is a daily run, named by its date, or a contest, named 'contest ID'.
ALTER TABLE results RENAME COLUMN daily_day TO series;
ALTER TABLE results RENAME COLUMN daily_number TO series_number;
ALTER TABLE results RENAME COLUMN daily_of TO series_length;
ALTER TABLE saves RENAME COLUMN daily_day TO series;
ALTER TABLE saves RENAME COLUMN daily_number TO series_number;
ALTER TABLE saves RENAME COLUMN daily_of TO series_length;

-- A day that has begun keeps its dungeons.
ALTER TABLE daily_runs ADD COLUMN has_fair_lairs INTEGER NOT NULL DEFAULT 0;

-- Every finished game of a series. Unlike results, these are never pruned. The last four
-- columns are null where format 1 knew only that the game had been played.
CREATE TABLE series_games (
    player        TEXT NOT NULL,
    series        TEXT NOT NULL,
    series_number INTEGER NOT NULL,
    series_length INTEGER NOT NULL,
    result        INTEGER,
    league        TEXT,
    cause         TEXT,
    turns         INTEGER,
    UNIQUE (player, series, series_number)
) STRICT;

INSERT OR IGNORE INTO series_games
    SELECT player, series, series_number, series_length, id, league, cause, turns
    FROM results WHERE series IS NOT NULL ORDER BY id;
INSERT OR IGNORE INTO series_games (player, series, series_number, series_length)
    SELECT player, day, sum(games), lairs + quests
    FROM totals JOIN daily_runs ON day = board GROUP BY day, player ORDER BY day;
INSERT OR IGNORE INTO series_games (player, series, series_number, series_length)
    SELECT * FROM daily_progress;
DROP TABLE daily_progress;

-- Times are Unix milliseconds. `key` is the name in the form in which names compare.
CREATE TABLE contests (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    key            TEXT NOT NULL UNIQUE,
    name           TEXT NOT NULL,
    secret         BLOB NOT NULL,
    lairs          INTEGER NOT NULL,
    quests         INTEGER NOT NULL,
    has_fair_lairs INTEGER NOT NULL,
    seconds        INTEGER NOT NULL,
    starts         INTEGER,
    ended          INTEGER
) STRICT;

-- In order of entry. `league` is the one at entry; a game with a move in JSON makes it bots.
CREATE TABLE entrants (
    contest INTEGER NOT NULL,
    player  TEXT NOT NULL,
    league  TEXT NOT NULL,
    UNIQUE (contest, player)
) STRICT;

-- As `totals`. `board` is the game and the date of the week's Monday.
CREATE TABLE weekly_totals (
    board       TEXT NOT NULL,
    league      TEXT NOT NULL,
    player      TEXT NOT NULL,
    wins        INTEGER NOT NULL,
    games       INTEGER NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    best_turns  INTEGER NOT NULL,
    win_turns   INTEGER NOT NULL,
    latest      INTEGER NOT NULL,
    PRIMARY KEY (board, league, player)
) STRICT, WITHOUT ROWID;

-- Players whose password the host has issued, and which works once.
CREATE TABLE temporary_passwords (player TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- One row: what the host has switched with `yore admin`.
CREATE TABLE controls (join_code TEXT, is_chat_off INTEGER NOT NULL) STRICT;
INSERT INTO controls VALUES (NULL, 0);

-- Browser pages that may log in again by themselves. `hash` is SHA-256, `issued` Unix seconds.
CREATE TABLE resume_tokens (
    player TEXT PRIMARY KEY,
    name   TEXT NOT NULL,
    hash   BLOB NOT NULL,
    issued INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- One row, from the first start on: the secret from which the SSH host key is made.
CREATE TABLE host_key (seed BLOB NOT NULL) STRICT;
