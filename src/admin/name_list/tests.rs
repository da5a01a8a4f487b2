use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn names_by(text: &str, choices: &Choices) -> Vec<String> {
    let mut names = Vec::new();
    for row in read(text, choices).rows.unwrap() {
        match row.reading {
            Reading::Name(name) => names.push(name.to_string()),
            Reading::Fault(why) => panic!("line {} of {text:?}: {why}", row.line),
            Reading::Skipped(_) => {}
        }
    }
    names
}

fn names(text: &str) -> Vec<String> {
    names_by(text, &Choices::default())
}

fn error(text: &str) -> ListError {
    read(text, &Choices::default()).rows.unwrap_err()
}

#[test]
fn the_layouts_that_schools_export_give_the_pupils() {
    let moodle = include_str!("samples/moodle.csv");
    assert_eq!(names(moodle), ["Mira-Holt", "José-Núñez", "Liam-OBrien"]);
    let schild = include_str!("samples/schild.csv");
    assert_eq!(names(schild), ["Özdemir-Jörg", "von-der-Au-Lea-Marie", "Weiß-Tim"]);
    let classroom = include_str!("samples/classroom.csv");
    let no_average = Choices { is_taken: [(4, false)].into(), ..Choices::default() };
    assert_eq!(names_by(classroom, &no_average), ["Holt-Mira", "Okoro-Ben"]);
}

#[test]
fn one_class_is_read_alike_from_many_shapes() {
    for text in [
        "Holt Mira\nNg Zoë",
        "Holt, Mira\t6092\nNg, Zoë",
        "Holt Mira <m@school.example>\nNg Zoë <z@school.example>",
        "Class 7B, autumn, 2026\nRoom 4, Mr Li\nName;Class\nHolt, Mira;7B\nNg, Zoë;7B",
        "Surname,Forename,Legal Surname,Legal Forename\nHolt,Mira,Holt,Miranda\nNg,Zoë,Ng,Zoë",
        "Name,Class\nHolt Mira,7B\nName,Class,Page 2\nNg Zoë,7B",
        "Students\nHolt,Mira,22.04.2014,m@school.example\nNg,Zoë,1.2.2014,z@school.example",
        "Last,First,Team\nHolt,Mira,Red\nNg,Zoë,Blue",
        "Holt, Mira\r\n\r\n,,\r\nNg; Zoe\u{308}\r",
        "sep=;\nHolt;Mira;22.04.2014\nNg;Zoë;01.02.2014",
        "6092,Holt,Mira\n6093,Ng,Zoë",
        "Holt\tMira\tm@school.example\t7B\nNg\tZoë\t\t7B",
        "1. Holt, Mira\n2) Ng, Zoë",
        "1.\tHolt Mira\n2.\tNg Zoë",
        "\"Holt, Mira\",7B\n\"Ng, Zoë\",7B",
        "Holt, Mira;7B\nNg, Zoë;7B",
        "Name\nHolt, Mira\nNg, Zoë",
        "Class 7B\nStudents\n\nLAST NAME,FirstName\nHolt,Mira\nNg,Zoë",
        "Student ID,Student #,User name,Student\n1,1,mh,Holt Mira\n2,2,zn,Ng Zoë",
        "Name,Surname,Forename\nMira Holt,Holt,Mira\nZoë Ng,Ng,Zoë",
        "Name;Vorname;Straße\nHolt;Mira;\"Am Hang 1\nOrt\"\nName;Vorname;Straße\nNg;Zoë;",
        "Nom;Prénom;Nom complet\nHolt;Mira;Mira Holt\nNg;Zoë;Zoë Ng",
        "Name, Vorname;Ort\nHolt, Mira;Ulm\nNg, Zoë;Ulm",
        "Apellido(s),Nombre,Grupo\nHolt,Mira,A\nNg,Zoë,A",
        "学号,姓　名,性别\n1,Holt Mira,女\n2,Ng Zoë,女",
        "番号,姓,名,組\n1,Holt,Mira,A\n2,Ng,Zoë,A",
    ] {
        assert_eq!(names(text), ["Holt-Mira", "Ng-Zoë"], "{text:?}");
    }
    assert_eq!(names("Mira,Holt\nTom,Last"), ["Mira-Holt", "Tom-Last"]);
    assert_eq!(names("Apellido 1;Apellido 2;Nombre\nRuiz;Gil;Ana"), ["Ruiz-Gil-Ana"]);
    assert_eq!(names("Ann,a@school.example\nBob,none\nCy,c@school.example"), ["Ann", "Bob", "Cy"]);
    assert_eq!(names("1,bot1\n2,bot2"), ["bot1", "bot2"]);
    assert_eq!(names("Ann\nEmma\nEmma, 2"), ["Ann", "Emma", "Emma-2"]);
}

#[test]
fn a_name_loses_only_what_it_cannot_have() {
    for (text, name) in [
        ("Christopher Richardson", "Christophe-Richardso"),
        ("Sean O´Neil", "Sean-ONeil"),
        ("マリア・ロペス", "マリア-ロペス"),
        ("王，明", "王-明"),
        ("Smith, Jonathan (Jon)", "Smith-Jonathan"),
        ("\u{200e}Ann\u{ad}ika  \u{2013} J.R. Lee_2", "Annika-JR-Lee_2"),
        ("علی\u{200c}رضا An\u{200d}n", "علی\u{200c}رضا-Ann"),
    ] {
        assert_eq!(names(text), [name]);
    }
}

#[test]
fn a_list_that_could_be_misread_says_why() {
    assert_eq!(error("Ann, Bob, Cy, Di"), ListError::Ambiguous);
    assert_eq!(error("Holt,Mira,Student\nNg,Zoë,Student"), ListError::Ambiguous);
    assert_eq!(error("ann@school.example\nbob@school.example"), ListError::OnlyAddresses);
    assert_eq!(error("Ann\n\n\"Bob\nCy"), ListError::OpenQuote(3));
    let third = Choices { columns: Some(vec![3]), ..Choices::default() };
    assert_eq!(read("Ann,Lee", &third).rows.unwrap_err(), ListError::NoColumn(3));
}

#[test]
fn the_hosts_choices_win() {
    let choices = Choices {
        columns: Some(vec![3, 2]),
        is_taken: [(1, true), (3, false)].into(),
        corrected: [(1, "Late Pupil".into())].into(),
    };
    let text = "Title\nName,Nick,Team\nAnn,An,Red\nBob,Bo,Blue";
    assert_eq!(names_by(text, &choices), ["Late-Pupil", "Blue-Bo"]);
}

#[test]
fn both_lines_that_make_one_name_are_faults() {
    let rows = read("Ann\n\n\nBob\nANN", &Choices::default()).rows.unwrap();
    let faults = rows.iter().filter(|row| matches!(row.reading, Reading::Fault(_)));
    assert_eq!(faults.map(|row| row.line).collect::<Vec<_>>(), [1, 5]);
}

#[test]
fn an_address_or_a_stray_quotation_mark_is_a_fault_of_its_line() {
    for text in ["Ann\nBob\ncy@school.example", "Ann,Lee\nBob,Ray\n\"Cy,Fox\n\"Di\",Ng"] {
        let rows = read(text, &Choices::default()).rows.unwrap();
        assert!(matches!(rows[2].reading, Reading::Fault(_)), "{text:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(35),
        failure_persistence: None,
        cases: 1000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_valid_names_or_named_faults(
        text in "(Name|Vorname|[a-zé王]{1,12}|[ ,;\t\n\r\"'().@1_\u{200c}\u{301}]|\\PC|.){0,40}"
    ) {
        let Ok(rows) = read(&text, &Choices::default()).rows else { return Ok(()) };
        for row in rows {
            match row.reading {
                Reading::Name(name) => {
                    prop_assert_eq!(name.as_str().parse::<Name>(), Ok(name.clone()));
                    prop_assert_eq!(spelling::spell(&[name.as_str()]).name, name.as_str());
                }
                Reading::Fault(why) => prop_assert!(why != BadName::TooLong.to_string()),
                Reading::Skipped(why) => prop_assert!(!why.is_empty()),
            }
        }
    }
}
