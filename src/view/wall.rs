//! Makes the wall board's words and figures.

use jiff::Timestamp;
use qrcodegen::{QrCode, QrCodeEcc};
use serde::Serialize;

use super::WallContest;
use super::text::{self, Count};
use crate::game::Kind;
use crate::model::play::{Mode, Summary};
use crate::model::scores::{Board, BoardId, League, Row};

const THIS_WEEK: &str = "this week";

/// Holds everything that the wall board shows. The web port sends it as `/board.json`, and
/// `board.js` draws it.
#[derive(Serialize)]
pub struct Wall {
    boards: Vec<WallBoard>,
    weeks: Vec<WallBoard>,
    wins: Vec<Win>,
    online: usize,
    #[serde(flatten)]
    join: Join,
    /// A contest, while there is one, takes the place of the boards.
    contest: Option<WallContest>,
}

/// Says what to type or scan in order to play.
#[derive(Clone, Serialize)]
pub struct Join {
    telnet: String,
    ssh: Option<String>,
    pub url: String,
    pub code: Option<String>,
    /// This is the QR code of the URL with the join code, in rows of `1` for dark and `0` for
    /// light.
    qr: Vec<String>,
}

#[derive(Serialize)]
struct WallBoard {
    board: &'static str,
    league: &'static str,
    title: &'static str,
    /// This is `all time`, `this week` or `today`.
    period: &'static str,
    /// These name the two figures in each row. The rows are ranked by the first.
    headings: [&'static str; 2],
    rows: Vec<WallRow>,
}

#[derive(Serialize)]
struct WallRow {
    rank: usize,
    name: String,
    score: String,
    detail: String,
    /// Nobody leads without a win.
    leads: bool,
}

#[derive(Serialize)]
struct Win {
    id: i64,
    name: String,
    deed: String,
    when: String,
}

impl Wall {
    pub fn new(
        boards: &[Board],
        wins: &[Summary],
        now: Timestamp,
        online: usize,
        join: Join,
        contest: Option<WallContest>,
    ) -> Self {
        let wins = wins.iter().map(|summary| win(summary, now)).collect();
        let (weeks, boards) = boards.iter().map(board).partition(|it| it.period == THIS_WEEK);
        Self { boards, weeks, wins, online, join, contest }
    }
}

impl Join {
    pub fn new(telnet: String, ssh: Option<String>, url: String, code: Option<String>) -> Self {
        // A code is letters, digits and hyphens, which browsers take in an address as they are.
        let target = code.as_ref().map_or(url.clone(), |code| format!("{url}?code={code}"));
        let qr = QrCode::encode_text(&target, QrCodeEcc::Medium).map(qr_rows).unwrap_or_default();
        Self { telnet, ssh, url, code, qr }
    }

    /// Removes the join code and its QR code. A logged-in player may see the wall, but must not
    /// learn a code that was changed after they joined.
    pub fn without_code(self) -> Self {
        Self { code: None, qr: Vec::new(), ..self }
    }
}

fn board(Board { id, rows }: &Board) -> WallBoard {
    let title = match (id, id.league()) {
        (BoardId::Game(Kind::Lair, _) | BoardId::Week(Kind::Lair, ..), League::People) => {
            "Dragon lair"
        }
        (BoardId::Game(Kind::Quest, _) | BoardId::Week(Kind::Quest, ..), League::People) => {
            "Hero quest"
        }
        (BoardId::Game(Kind::Lair, _) | BoardId::Week(Kind::Lair, ..), League::Bots) => {
            "Bots in the lair"
        }
        (BoardId::Game(Kind::Quest, _) | BoardId::Week(Kind::Quest, ..), League::Bots) => {
            "Bots on the quest"
        }
        (BoardId::Daily(..), League::People) => "Today's run",
        (BoardId::Daily(..), League::Bots) => "Bots today",
    };
    let row = |Row { rank, name, tally }: &Row| {
        let (score, detail) = match id.day() {
            None if id.is_by_score() => {
                (format!("{:.0}", 100.0 * tally.score()), format!("{}/{}", tally.wins, tally.games))
            }
            None => (tally.wins.to_string(), tally.games.to_string()),
            Some(_) if tally.wins == 0 => ("0".into(), "-".into()),
            Some(_) => (tally.wins.to_string(), tally.win_turns.to_string()),
        };
        WallRow {
            rank: *rank,
            name: name.to_string(),
            score,
            detail,
            leads: *rank == 1 && tally.wins > 0,
        }
    };
    let headings = match id.day() {
        None if id.is_by_score() => ["Score", "Won"],
        None => ["Wins", "Games"],
        Some(_) => ["Wins", "Turns"],
    };
    let rows = rows.iter().map(row).collect();
    let period = match id {
        BoardId::Game(..) => "all time",
        BoardId::Week(..) => THIS_WEEK,
        BoardId::Daily(..) => "today",
    };
    WallBoard { board: id.word(), league: id.league().word(), title, period, headings, rows }
}

fn win(win: &Summary, now: Timestamp) -> Win {
    let deed = match win.kind {
        Kind::Lair => "found the gold",
        Kind::Quest => "won the quest",
    };
    let mode = match win.mode {
        Mode::Ranked | Mode::Practice(_) => String::new(),
        Mode::Series(_) => format!(", {}", win.mode.word()),
    };
    let when = text::age(now.as_second().saturating_sub(win.finished.as_second())) + &mode;
    let deed = format!("{deed} in {}", Count(win.turns, "turn"));
    Win { id: win.id, name: win.player.to_string(), deed, when }
}

fn qr_rows(code: QrCode) -> Vec<String> {
    let row = |y| (0..code.size()).map(|x| if code.get_module(x, y) { '1' } else { '0' }).collect();
    (0..code.size()).map(row).collect()
}
