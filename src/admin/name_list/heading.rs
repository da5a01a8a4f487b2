//! Finds a list's heading, and the columns that it gives to the names.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::cells::Record;
use crate::model::Name;

const TOP_ROWS: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    First,
    Last,
    /// Beside a first name it means the last, and beside a last name the first.
    Either,
    Whole,
}

/// Letter case, accents, spaces and punctuation do not matter in these.
const WORDS: [(Meaning, &str); 4] = [
    (
        Meaning::First,
        "first name, first names, first, given name, given names, forename, forenames, \
         student first name, legal first name, legal forename, vorname, vornamen, prénom, prénoms, \
         nombre, nombres, primer nombre, nombre de pila, 名",
    ),
    (
        Meaning::Last,
        "last name, last names, last, surname, surnames, family name, student last name, \
         legal last name, legal surname, nachname, familienname, zuname, nom, noms, \
         nom de famille, apellido, apellidos, primer apellido, segundo apellido, \
         apellido paterno, apellido materno, 姓, 姓氏, 氏, 苗字",
    ),
    (Meaning::Either, "name, names, namen, 名字, 名前"),
    (
        Meaning::Whole,
        "full name, student, students, student name, student names, student's name, \
         name of student, pupil, pupils, pupil name, pupil's name, learner, learner name, \
         schüler, schülerin, schülerinnen, schülername, vollständiger name, vor- und nachname, \
         élève, élèves, étudiant, étudiante, nom complet, nom de l'élève, nom et prénom, \
         alumno, alumna, alumno/a, alumnos, estudiante, estudiantes, nombre completo, \
         nombre del alumno, nombre y apellidos, apellidos y nombre, apellidos y nombres, \
         姓名, 学生, 學生, 学生姓名, 學生姓名, 氏名, お名前, 生徒, 生徒名, 生徒氏名, 児童名, 児童氏名",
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
    let mut headings = Vec::new();
    for (index, record) in records.iter().enumerate().take(TOP_ROWS) {
        let columns = name_columns(record, records);
        if !columns.is_empty() {
            headings.push(Heading { index, columns });
        }
    }
    // A lone `Students` above a whole row of headings is a title.
    let has_several_cells = |heading: &Heading| {
        records[heading.index].cells.iter().filter(|cell| !cell.is_empty()).count() > 1
    };
    let best = headings.iter().position(has_several_cells).unwrap_or(0);
    headings.into_iter().nth(best)
}

fn name_columns(record: &Record, all: &[Record]) -> Vec<usize> {
    let mut headed = Vec::new();
    for (column, cell) in record.cells.iter().enumerate() {
        let Some(meaning) = meaning_of(cell) else { continue };
        // A second `Last name` is a parent's, and a `Student` in several rows is their role.
        let is_second = record.cells[..column].contains(cell);
        let has_it_too = |other: &Record| other.cell(column) == cell && other.cells != record.cells;
        if !is_second && !all.iter().any(has_it_too) {
            headed.push((column, meaning));
        }
    }
    let has = |wanted| headed.iter().any(|&(_, meaning)| meaning == wanted);
    let best_pair = [
        [Meaning::First, Meaning::Last],
        [Meaning::First, Meaning::Either],
        [Meaning::Last, Meaning::Either],
    ]
    .into_iter()
    .find(|pair| pair.iter().copied().all(has));
    if let Some(pair) = best_pair {
        headed.retain(|(_, meaning)| pair.contains(meaning));
    }
    headed.into_iter().map(|(column, _)| column).collect()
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
    let parts = [look_up(one)?, look_up(other)?];
    (!parts.contains(&Meaning::Whole)).then_some(Meaning::Whole)
}
