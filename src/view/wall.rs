//! The wall board's words and figures.

use std::net::SocketAddr;

use qrcodegen::{QrCode, QrCodeEcc};
use serde::Serialize;

use super::text::Count;
use crate::game::Kind;
use crate::model::{Board, BoardId, League, Row, Summary};

#[derive(Serialize)]
pub struct Wall {
    boards: Vec<WallBoard>,
    wins: Vec<Win>,
    online: usize,
    #[serde(flatten)]
    join: Join,
}

/// What to type or scan in order to play.
#[derive(Clone, Serialize)]
pub struct Join {
    telnet: String,
    url: String,
    /// The URL's QR code: rows of `1` for dark and `0` for light.
    qr: Vec<String>,
}

#[derive(Serialize)]
struct WallBoard {
    board: &'static str,
    league: &'static str,
    title: &'static str,
    rows: Vec<WallRow>,
}

#[derive(Serialize)]
struct WallRow {
    rank: usize,
    name: String,
    score: String,
    detail: String,
}

#[derive(Serialize)]
struct Win {
    id: i64,
    name: String,
    deed: String,
}

impl Wall {
    pub fn new(boards: &[Board], wins: &[Summary], online: usize, join: Join) -> Self {
        Self {
            boards: boards.iter().map(board).collect(),
            wins: wins.iter().map(win).collect(),
            online,
            join,
        }
    }
}

impl Join {
    pub fn new(telnet: SocketAddr, web: SocketAddr) -> Self {
        let url = format!("http://{web}/");
        Self {
            telnet: format!("telnet {} {}", telnet.ip(), telnet.port()),
            qr: QrCode::encode_text(&url, QrCodeEcc::Medium).map(qr_rows).unwrap_or_default(),
            url,
        }
    }
}

fn board(Board { id, rows }: &Board) -> WallBoard {
    let title = match id {
        BoardId::Game(Kind::Lair, League::People) => "Dragon lair",
        BoardId::Game(Kind::Quest, League::People) => "Hero quest",
        BoardId::Game(Kind::Lair, League::Bots) => "Bots in the lair",
        BoardId::Game(Kind::Quest, League::Bots) => "Bots on the quest",
        BoardId::Daily(..) => "Today's run",
    };
    let row = |Row { rank, name, tally }: &Row| {
        let (score, detail) = match id {
            BoardId::Game(_, League::People) => {
                (tally.wins.to_string(), format!("of {}", tally.games))
            }
            BoardId::Game(_, League::Bots) => {
                (format!("{:.0}%", 100.0 * tally.win_rate()), format!("of {}", tally.games))
            }
            BoardId::Daily(..) if tally.wins == 0 => ("0".into(), String::new()),
            BoardId::Daily(..) => {
                (tally.wins.to_string(), Count(tally.win_turns, "turn").to_string())
            }
        };
        WallRow { rank: *rank, name: name.to_string(), score, detail }
    };
    let rows = rows.iter().map(row).collect();
    WallBoard { board: id.word(), league: id.league().word(), title, rows }
}

fn win(win: &Summary) -> Win {
    let deed = match win.kind {
        Kind::Lair => "found the gold",
        Kind::Quest => "won the quest",
    };
    let deed = format!("{deed} in {}", Count(win.turns, "turn"));
    Win { id: win.id, name: win.player.to_string(), deed }
}

fn qr_rows(code: QrCode) -> Vec<String> {
    let row = |y| (0..code.size()).map(|x| if code.get_module(x, y) { '1' } else { '0' }).collect();
    (0..code.size()).map(row).collect()
}
