//! Finds a list's heading, and the columns that it gives to the names.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::record::Record;
use crate::model::names::Name;

/// A heading is looked for in this many rows.
const TOP_ROWS: usize = 10;

/// The part of a name that a word in a heading stands for.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    First,
    Last,
    /// Spanish names have two surnames.
    SecondLast,
    /// Beside a first name it means the last, and beside a last name the first.
    Either,
    Whole,
    /// Such a word may also be a title, or a pupil's role in a column of roles.
    Pupil,
}

/// The sets of columns that make a name, best first. The first set that a heading has is used.
const PREFERRED: [&[Meaning]; 8] = [
    &[Meaning::First, Meaning::Last],
    &[Meaning::First, Meaning::Either],
    &[Meaning::Last, Meaning::Either],
    &[Meaning::Whole],
    &[Meaning::Either],
    &[Meaning::Pupil],
    &[Meaning::First],
    &[Meaning::Last],
];

/// Letter case, accents, spaces and punctuation do not matter in these.
const WORDS: [(Meaning, &str); 6] = [
    (
        Meaning::First,
        "first name, first names, given name, given names, forename, forenames, \
         student first name, legal first name, legal forename, vorname, vornamen, prénom, prénoms, \
         prénom 1, nombre, nombres, primer nombre, nombre de pila, 名",
    ),
    (
        Meaning::Last,
        "last name, last names, surname, surnames, family name, student last name, \
         legal last name, legal surname, nachname, familienname, zuname, nom, noms, \
         nom de famille, apellido, apellidos, primer apellido, apellido 1, apellido paterno, \
         姓, 姓氏, 氏, 苗字",
    ),
    (Meaning::SecondLast, "segundo apellido, apellido 2, apellido materno"),
    (Meaning::Either, "name, names, namen, 名字, 名前"),
    (
        Meaning::Whole,
        "full name, student name, student names, student's name, name of student, pupil name, \
         pupil's name, learner name, schülername, name des schülers, vollständiger name, \
         vor- und nachname, nom complet, nom de l'élève, nom et prénom, nombre completo, \
         nombre del alumno, nombre y apellidos, apellidos y nombre, apellidos y nombres, \
         姓名, 学生姓名, 學生姓名, 氏名, お名前, 生徒名, 生徒氏名, 児童名, 児童氏名",
    ),
    (
        Meaning::Pupil,
        "student, students, pupil, pupils, learner, schüler, schülerin, schülerinnen, élève, \
         élèves, étudiant, étudiante, alumno, alumna, alumno/a, alumnos, estudiante, estudiantes, \
         学生, 學生, 生徒",
    ),
];

static MEANINGS: LazyLock<HashMap<String, Meaning>> = LazyLock::new(|| {
    let mut meanings = HashMap::new();
    for (meaning, words) in WORDS {
        for word in words.split(',') {
            meanings.insert(Name::bare_letters(word), meaning);
        }
    }
    meanings
});

/// The row that names a list's columns.
pub struct Heading {
    /// This is its place among the list's records.
    pub index: usize,
    /// These columns have the names. They count from 0.
    pub columns: Vec<usize>,
}

pub fn find(records: &[Record]) -> Option<Heading> {
    let mut title = None;
    for (index, record) in records.iter().enumerate().take(TOP_ROWS) {
        let meanings = meanings_in(record, records);
        let Some(columns) = name_columns(&meanings) else { continue };
        // A lone `Students` is the heading only if no other follows.
        let is_alone = record.cells.iter().filter(|cell| !cell.is_empty()).count() == 1;
        if !is_alone || !meanings.contains(&Some(Meaning::Pupil)) {
            return Some(Heading { index, columns });
        }
        if title.is_none() {
            title = Some(Heading { index, columns });
        }
    }
    title
}

/// Returns what each of the record's cells means, if it means a name.
fn meanings_in(record: &Record, all: &[Record]) -> Vec<Option<Meaning>> {
    let position = |word| record.cells.iter().position(|cell| Name::bare_letters(cell) == word);
    let mut meanings: Vec<_> = record.cells.iter().map(|cell| meaning_of(cell)).collect();
    // Alone, either word may be a pupil's surname.
    if let Some(first) = position("first")
        && let Some(last) = position("last")
    {
        meanings[first] = Some(Meaning::First);
        meanings[last] = Some(Meaning::Last);
    }
    for (column, meaning) in meanings.iter_mut().enumerate() {
        let has_it_too = |other: &Record| {
            other.cell(column) == record.cell(column) && !other.cells.starts_with(&record.cells)
        };
        // If other rows have `Student` in this column too, it is a role and not a heading.
        if *meaning == Some(Meaning::Pupil) && all.iter().any(has_it_too) {
            *meaning = None;
        }
    }
    meanings
}

/// Returns the columns that make a name. Of two columns with one meaning, only the first is read,
/// since the second has a parent's name or the name's legal form.
fn name_columns(meanings: &[Option<Meaning>]) -> Option<Vec<usize>> {
    let column_of =
        |wanted: &Meaning| meanings.iter().position(|meaning| *meaning == Some(*wanted));
    for wanted in PREFERRED {
        let Some(mut columns) = wanted.iter().map(column_of).collect::<Option<Vec<_>>>() else {
            continue;
        };
        if wanted.contains(&Meaning::Last)
            && let Some(second_last) = column_of(&Meaning::SecondLast)
        {
            columns.push(second_last);
        }
        columns.sort_unstable();
        return Some(columns);
    }
    None
}

fn meaning_of(cell: &str) -> Option<Meaning> {
    let look_up = |text| MEANINGS.get(&Name::bare_letters(text)).copied();
    // `Student #` is a number.
    if cell.contains('#') {
        return None;
    }
    if let Some(meaning) = look_up(cell) {
        return Some(meaning);
    }
    // One cell may name both parts, as in `Last name, First name`.
    let (one, other) = cell.split_once([',', '/']).or(cell.split_once(' '))?;
    let is_part =
        |text| matches!(look_up(text), Some(Meaning::First | Meaning::Last | Meaning::Either));
    if is_part(one) && is_part(other) { Some(Meaning::Whole) } else { None }
}
