//! Keeps text as text in a spreadsheet.

use std::borrow::Cow;

/// Spreadsheets read these words as true or false in the larger European languages.
const BOOLEANS: [&str; 12] = [
    "true",
    "false",
    "wahr",
    "falsch",
    "vrai",
    "faux",
    "verdadero",
    "verdadeiro",
    "vero",
    "falso",
    "waar",
    "onwaar",
];
/// The months in the same languages.
const MONTHS: &str = "\
    january february march april may june july august september october november december \
    januar februar märz mrz mai juni juli oktober dezember \
    janvier février mars avril juin juillet août septembre octobre novembre décembre \
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre \
    gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre \
    janeiro fevereiro março maio junho julho setembro outubro novembro dezembro \
    januari februari maart mrt mei augustus";

/// Returns a cell that a spreadsheet will show as this text. `TRUE` would become a boolean, `May-5`
/// a date and `=1+1` a formula, so such text is written as a formula that returns it.
pub fn text_cell(text: &str) -> Cow<'_, str> {
    let lower = text.to_lowercase();
    let word = lower.trim_matches(|c: char| !c.is_alphabetic());
    let is_month =
        word.chars().count() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
    let is_dated = is_month && lower.contains(|c: char| c.is_ascii_digit());
    let has_exponent = lower.starts_with(|c: char| c.is_ascii_digit()) && word == "e";
    let is_figure = word.is_empty() || has_exponent;
    let is_formula = !lower.starts_with(char::is_alphanumeric);
    if is_dated || is_figure || is_formula || BOOLEANS.contains(&lower.as_str()) {
        format!("=\"{}\"", text.replace('"', "\"\"")).into()
    } else {
        text.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_spreadsheet_would_misread_is_guarded() {
        let is_guarded = |text: &str| text_cell(text) != text;
        assert!(
            ["May-5", "Mar64", "Sept2", "juin-3-24", "5 May", "2026-52", "7E3", "@x"]
                .into_iter()
                .all(is_guarded)
        );
        assert!(!["Mario64", "Decker1", "May", "Ma1", "7B", "Week 12"].into_iter().any(is_guarded));
        assert_eq!(text_cell(r#"="a"&B1"#), r#"="=""a""&B1""#);
    }
}
