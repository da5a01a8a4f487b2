//! Blocks as rows of styled text, set as line mode sets them.

use anstyle::Effects;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use crate::view::Terminal;
use crate::view::blocks::Block;
use crate::view::page::{Page, Tone};
use crate::view::terminal::{self, TerminalPage};

pub fn span(tone: Tone, text: impl Into<String>) -> Span<'static> {
    let in_lines = terminal::style(tone).unwrap_or_default();
    let mut style = Style::new();
    if let Some(anstyle::Color::Ansi(color)) = in_lines.get_fg_color() {
        style = style.fg(Color::Indexed(anstyle::Ansi256Color::from_ansi(color).index()));
    }
    if in_lines.get_effects().contains(Effects::BOLD) {
        style = style.bold();
    }
    Span::styled(text.into(), style)
}

pub fn echo(line: &str) -> Line<'static> {
    let start: String = line.chars().take(terminal::WIDEST).collect();
    span(Tone::Command, format!("> {start}")).into()
}

/// Without blank rows at either end, for which there is no room.
pub fn of_story(blocks: Vec<Block>) -> Vec<Line<'static>> {
    let is_blank = |row: &Line| row.width() == 0;
    let mut rows: Vec<_> = blocks.into_iter().flat_map(of).skip_while(is_blank).collect();
    while rows.pop_if(|row| is_blank(row)).is_some() {}
    rows
}

pub fn of(block: Block) -> Vec<Line<'static>> {
    match block {
        Block::Paragraph { spans } => paragraph(&spans),
        Block::Item { command, about } => {
            let rows = plain(|page| page.item(&command, &about));
            starting_in(Tone::Command, "  ".len() + command.len(), rows)
        }
        Block::Quote { speaker, words, is_tell } => {
            let tone = if is_tell { Tone::Warning } else { Tone::Chat };
            starting_in(tone, speaker.len() + ":".len(), plain(|page| page.quote(&speaker, &words)))
        }
        Block::Table { table, .. } => {
            let (own, count) = (table.own.map(|row| row + 1), table.rows.len() + 1);
            let rows = plain(|page| page.table(table));
            let own = own.filter(|_| rows.len() == count);
            let tone = |index| if Some(index) == own { Tone::Hero } else { Tone::Plain };
            rows.into_iter().enumerate().map(|(index, row)| span(tone(index), row).into()).collect()
        }
        Block::Drawing { rows } => rows.into_iter().map(Line::from).collect(),
        Block::InScene { .. } => Vec::new(),
    }
}

fn plain(write: impl FnOnce(&mut TerminalPage)) -> Vec<String> {
    let mut out = Vec::new();
    write(&mut TerminalPage::new(Terminal::PLAIN, &mut out));
    String::from_utf8_lossy(&out).lines().map(String::from).collect()
}

/// Gives a tone to the first bytes of the first row.
fn starting_in(tone: Tone, bytes: usize, rows: Vec<String>) -> Vec<Line<'static>> {
    let styled = |(index, row): (usize, String)| match row.split_at_checked(bytes) {
        Some((start, rest)) if index == 0 => {
            vec![span(tone, start), span(Tone::Plain, rest)].into()
        }
        _ => Line::from(row),
    };
    rows.into_iter().enumerate().map(styled).collect()
}

/// Wraps the whole text, then gives each row its share of each span.
fn paragraph(spans: &[(Tone, String)]) -> Vec<Line<'static>> {
    let whole: String = spans.iter().map(|(_, text)| text.as_str()).collect();
    let (mut rows, mut row_end) = (Vec::new(), 0);
    for text in plain(|page| page.line(Tone::Plain, &whole)) {
        let Some(skipped) = whole[row_end..].find(&text) else { break };
        let row_start = row_end + skipped;
        row_end = row_start + text.len();
        let (mut row, mut span_start) = (Line::default(), 0);
        for (tone, text) in spans {
            let span_end = span_start + text.len();
            let share = span_start.max(row_start)..span_end.min(row_end);
            if !share.is_empty() {
                row.push_span(span(*tone, &whole[share]));
            }
            span_start = span_end;
        }
        rows.push(row);
    }
    rows
}
