-- "Yore" in ASCII. It tells this database from any other.
PRAGMA application_id = 0x596f7265;

-- Everywhere below, `player` is this table's `key`: the name in the form in which names compare.
CREATE TABLE players (
    key      TEXT PRIMARY KEY,
    name     TEXT NOT NULL,
    password TEXT,
    has_won  INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

-- The three daily_ columns are null for a game that is not part of a daily run.
CREATE TABLE results (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    player       TEXT NOT NULL,
    league       TEXT NOT NULL,
    game         TEXT NOT NULL,
    cause        TEXT NOT NULL,
    turns        INTEGER NOT NULL,
    finished     INTEGER NOT NULL,
    record       BLOB NOT NULL,
    daily_day    TEXT,
    daily_number INTEGER,
    daily_of     INTEGER
) STRICT;
CREATE INDEX results_by_player ON results (player);
CREATE INDEX results_by_league ON results (league);

-- `board` is lair, quest, or the date of a daily run.
CREATE TABLE totals (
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

CREATE TABLE saves (
    player       TEXT NOT NULL,
    slot         TEXT NOT NULL,
    league       TEXT NOT NULL,
    record       BLOB NOT NULL,
    daily_day    TEXT,
    daily_number INTEGER,
    daily_of     INTEGER,
    PRIMARY KEY (player, slot)
) STRICT;

CREATE TABLE daily_runs (
    day    TEXT PRIMARY KEY,
    secret BLOB NOT NULL,
    lairs  INTEGER NOT NULL,
    quests INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The last daily game that each player finished.
CREATE TABLE daily_progress (
    player       TEXT PRIMARY KEY,
    daily_day    TEXT NOT NULL,
    daily_number INTEGER NOT NULL,
    daily_of     INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE sanctions (
    kind   TEXT NOT NULL,
    target TEXT NOT NULL,
    shown  TEXT NOT NULL,
    PRIMARY KEY (kind, target)
) STRICT, WITHOUT ROWID;
