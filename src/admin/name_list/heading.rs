//! Finds a list's heading, and the columns that it gives to the names.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::cells::Record;
use crate::model::names::Name;

const TOP_ROWS: usize = 10;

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

/// The first of these that a heading has gives the columns.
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

pub struct Heading {
    /// This is its place among the list's records.
    pub index: usize,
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
        title.get_or_insert(Heading { index, columns });
    }
    title
}

/// Returns what each of the record's cells means, if it means a name.
fn meanings_in(record: &Record, all: &[Record]) -> Vec<Option<Meaning>> {
    let position = |word| record.cells.iter().position(|cell| Name::bare_letters(cell) == word);
    let mut meanings: Vec<_> = record.cells.iter().map(|cell| meaning_of(cell)).collect();
    // Alone, either word may be a pupil's surname.
    if let (Some(first), Some(last)) = (position("first"), position("last")) {
        meanings[first] = Some(Meaning::First);
        meanings[last] = Some(Meaning::Last);
    }
    for (column, meaning) in meanings.iter_mut().enumerate() {
        let has_it_too = |other: &Record| {
            other.cell(column) == record.cell(column) && !other.cells.starts_with(&record.cells)
        };
        meaning.take_if(|meaning| *meaning == Meaning::Pupil && all.iter().any(has_it_too));
    }
    meanings
}

/// Of two columns with one meaning, the second is a parent's or a legal form, and is not read.
fn name_columns(meanings: &[Option<Meaning>]) -> Option<Vec<usize>> {
    let column_of =
        |wanted: &Meaning| meanings.iter().position(|meaning| *meaning == Some(*wanted));
    for wanted in PREFERRED {
        let Some(mut columns) = wanted.iter().map(column_of).collect::<Option<Vec<_>>>() else {
            continue;
        };
        if wanted.contains(&Meaning::Last) {
            columns.extend(column_of(&Meaning::SecondLast));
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
    (is_part(one) && is_part(other)).then_some(Meaning::Whole)
}
