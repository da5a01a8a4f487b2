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
    /// These are the boards of this week, which `boards` leaves out.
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
        let (weeks, boards) =
            boards.iter().map(wall_board).partition(|board| board.period == THIS_WEEK);
        Self { boards, weeks, wins, online, join, contest }
    }
}

impl Join {
    pub fn new(telnet: String, ssh: Option<String>, url: String, code: Option<String>) -> Self {
        // A code is letters, digits and hyphens, which browsers take in an address as they are.
        let target = match &code {
            Some(code) => format!("{url}?code={code}"),
            None => url.clone(),
        };
        let qr = QrCode::encode_text(&target, QrCodeEcc::Medium).map(qr_rows).unwrap_or_default();
        Self { telnet, ssh, url, code, qr }
    }

    /// Removes the join code and its QR code. A logged-in player may see the wall, but must not
    /// learn a code that was changed after they joined.
    pub fn without_code(self) -> Self {
        Self { code: None, qr: Vec::new(), ..self }
    }
}

fn wall_board(Board { id, rows }: &Board) -> WallBoard {
    let period = match id {
        BoardId::Game(..) => "all time",
        BoardId::Week(..) => THIS_WEEK,
        BoardId::Daily(..) => "today",
    };
    let headings = match id.day() {
        None if id.is_by_score() => ["Score", "Won"],
        None => ["Wins", "Games"],
        Some(_) => ["Wins", "Turns"],
    };
    WallBoard {
        board: id.word(),
        league: id.league().word(),
        title: title(*id),
        period,
        headings,
        rows: rows.iter().map(|row| wall_row(*id, row)).collect(),
    }
}

fn title(id: BoardId) -> &'static str {
    let kind = match id {
        BoardId::Game(kind, _) | BoardId::Week(kind, ..) => Some(kind),
        BoardId::Daily(..) => None,
    };
    match (kind, id.league()) {
        (Some(Kind::Lair), League::People) => "Dragon lair",
        (Some(Kind::Quest), League::People) => "Hero quest",
        (None, League::People) => "Today's run",
        (Some(Kind::Lair), League::Bots) => "Bots in the lair",
        (Some(Kind::Quest), League::Bots) => "Bots on the quest",
        (None, League::Bots) => "Bots today",
    }
}

fn wall_row(id: BoardId, Row { rank, name, tally }: &Row) -> WallRow {
    let (score, detail) = match id.day() {
        None if id.is_by_score() => {
            let score = format!("{:.0}", 100.0 * tally.score());
            (score, format!("{}/{}", tally.wins, tally.games))
        }
        None => (tally.wins.to_string(), tally.games.to_string()),
        Some(_) if tally.wins == 0 => ("0".into(), "-".into()),
        Some(_) => (tally.wins.to_string(), tally.win_turns.to_string()),
    };
    let leads = *rank == 1 && tally.wins > 0;
    WallRow { rank: *rank, name: name.to_string(), score, detail, leads }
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
    let seconds_ago = now.as_second().saturating_sub(win.finished.as_second());
    let when = text::age(seconds_ago) + &mode;
    let deed = format!("{deed} in {}", Count(win.turns, "turn"));
    Win { id: win.id, name: win.player.to_string(), deed, when }
}

fn qr_rows(code: QrCode) -> Vec<String> {
    let mut rows = Vec::new();
    for row in 0..code.size() {
        let digit = |column| if code.get_module(column, row) { '1' } else { '0' };
        rows.push((0..code.size()).map(digit).collect());
    }
    rows
}
