//! Makes players' names from a column or two that were pasted from a spreadsheet.

use crate::model::{BadName, Name};
use crate::session::new_name;

const QUOTES_AND_STOPS: &str = "'\"`.\u{2018}\u{2019}\u{201c}\u{201d}\u{201e}\u{2bc}";

/// Returns each line that is not blank, with its number and the name that it makes.
pub fn read(list: &str) -> Vec<(usize, String, Result<Name, BadName>)> {
    let entry = |(line, number): (&str, usize)| {
        let plain = line.replace(|c| QUOTES_AND_STOPS.contains(c), "");
        let words = plain.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        let name = joined.parse().and_then(|name| new_name::check_words(&name).map(|()| name));
        (!joined.is_empty()).then_some((number, joined, name))
    };
    list.replace("\r\n", "\n").split(['\n', '\r']).zip(1..).filter_map(entry).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn separators_become_hyphens_and_quotes_and_blank_rows_go() {
        let list = "Liam O'Brien\r\n\r\n,,\n\"Smith, Jr.\";Ann \rZoë\t\u{a0}D\u{2019}Arcy\n7B";
        let found: Vec<_> = read(list)
            .into_iter()
            .map(|(number, _, name)| (number, name.map(|it| it.to_string())))
            .collect();
        let names = [(1, "Liam-OBrien"), (4, "Smith-Jr-Ann"), (5, "Zoë-DArcy")];
        assert_eq!(found[..3], names.map(|(number, name)| (number, Ok(name.to_owned()))));
        assert_eq!(found[3..], [(6, Err(BadName::BadStart))]);
    }
}
