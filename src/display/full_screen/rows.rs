//! Turns blocks into rows of styled text, laid out as in line mode.

use anstyle::Effects;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use crate::view::blocks::Block;
use crate::view::page::{Medium, Page, Tone};
use crate::view::rows::{RowPage, Rows};
use crate::view::terminal;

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

/// Lays the blocks out as rows, dropping blank rows at either end to save space.
pub fn of(blocks: Vec<Block>) -> Vec<Line<'static>> {
    let mut page = RowPage::new(StyledRows::default(), terminal::WIDEST);
    for block in blocks {
        match block {
            Block::Paragraph { spans } => {
                for (tone, text) in spans {
                    page.push(tone, text);
                }
                page.end_paragraph();
            }
            Block::Item { command, about } => page.item(&command, &about),
            Block::Quote { speaker, words, is_tell } => {
                page.quote_in(if is_tell { Tone::Warning } else { Tone::Chat }, speaker, &words);
            }
            Block::Table { table, .. } => page.table(table),
            Block::Drawing { rows } => page.drawing(&rows),
            Block::Button { .. } | Block::KeepInView | Block::InScene { .. } => {}
        }
    }
    let is_blank = |row: &Line| row.spans.is_empty();
    let mut rows: Vec<_> = page.rows.done.into_iter().skip_while(is_blank).collect();
    while rows.last().is_some_and(is_blank) {
        rows.pop();
    }
    rows
}

#[derive(Default)]
struct StyledRows {
    done: Vec<Line<'static>>,
    row: Vec<Span<'static>>,
}

impl Rows for StyledRows {
    const MEDIUM: Medium = Medium::FullScreen;

    fn span(&mut self, tone: Tone, text: &str) {
        self.row.push(span(tone, text));
    }

    fn end_row(&mut self) {
        self.done.push(self.row.drain(..).collect());
    }
}
