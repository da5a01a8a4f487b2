-- When a connection last held the token, to within five minutes.
ALTER TABLE resume_tokens RENAME COLUMN issued TO last_used;

-- Whether the entrant has been shown how the contest ended.
ALTER TABLE entrants ADD COLUMN is_told INTEGER NOT NULL DEFAULT 0;
UPDATE entrants SET is_told = 1 WHERE contest IN (SELECT id FROM contests WHERE ended IS NOT NULL);
CREATE INDEX untold_entrants ON entrants (player) WHERE NOT is_told;

-- A contest of format 2 had spectators, and ties went to whoever got there first.
ALTER TABLE contests ADD COLUMN tiebreak TEXT NOT NULL DEFAULT 'time';
ALTER TABLE contests ADD COLUMN is_drop_in INTEGER NOT NULL DEFAULT 0;
ALTER TABLE contests ADD COLUMN has_spectators INTEGER NOT NULL DEFAULT 1;

-- Each entrant's totals, as in `totals`, so that a standing is read without its games. `league`
-- is now the current one, and `reached_secs` runs from the start to the last win.
ALTER TABLE entrants ADD COLUMN wins INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN games INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN streak INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN best_streak INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN best_turns INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN win_turns INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN latest INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN reached_secs INTEGER;

-- A streak is the wins that have the same number of losses before them.
WITH played AS (
    SELECT *, cause IN ('gold', 'complete') AS won,
           sum(cause NOT IN ('gold', 'complete'))
               OVER (PARTITION BY player, series ORDER BY series_number) AS losses
    FROM series_games WHERE series GLOB 'contest *' AND result IS NOT NULL
), streaks AS (
    SELECT player, series, sum(won) AS wins, count(*) AS games, max(league = 'bots') AS is_bot,
           min(iif(won, turns, NULL)) AS best_turns, sum(won * turns) AS win_turns,
           max(won * result) AS latest,
           losses = max(losses) OVER (PARTITION BY player, series) AS is_last
    FROM played GROUP BY player, series, losses
), summed AS (
    SELECT player, series, sum(wins) AS wins, sum(games) AS games, sum(wins * is_last) AS streak,
           max(wins) AS best_streak, coalesce(min(best_turns), 0) AS best_turns,
           sum(win_turns) AS win_turns, max(latest) AS latest, max(is_bot) AS is_bot
    FROM streaks GROUP BY player, series
)
UPDATE entrants
SET (wins, games, streak, best_streak, best_turns, win_turns, latest, league) =
    (s.wins, s.games, s.streak, s.best_streak, s.best_turns, s.win_turns, s.latest,
     iif(s.is_bot, 'bots', league))
FROM summed AS s WHERE s.player = entrants.player AND s.series = 'contest ' || contest;

UPDATE entrants SET reached_secs = (
    SELECT max(0, finished - starts / 1000) FROM results, contests
    WHERE results.id = latest AND contests.id = contest
);
