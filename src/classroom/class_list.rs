//! A teacher's list of students: a name a line, or a table from a spreadsheet or Moodle.

use std::collections::HashMap;

use super::table::{self, DELIMITERS, Row, Table, column};
use crate::lesson::LessonError;
use crate::tr;
use crate::workspace::people::{name_key, one_line};

// The titles of columns in English and German, the most telling first.
const GIVEN: &str = "First name|Given name|Forename|Student first name|Vorname|Vornamen|Rufname";
const FAMILY: &str = "Last name|Surname|Family name|Student last name|Nachname|Familienname";
const FULL: &str = "Full name|Vollständiger Name|Student name|Name, Vorname|Nachname, Vorname|\
    First name / Last name|Vorname / Nachname|Name|Names|Namen|Student|Students|Pupil|Pupils|\
    Schüler|Schüler/in|Schüler/innen|Schülername";

/// After a comma, these are no given name.
const SUFFIXES: [&str; 5] = ["jr", "jun", "sr", "ii", "iii"];

/// The names in a list, in its order, with the given name first. Nothing else of it is kept.
pub fn names(text: &str) -> Result<Vec<String>, LessonError> {
    if text.contains('\0') {
        return Err(LessonError(tr!(
            "The list is not plain text. In your spreadsheet, save it as CSV."
        )));
    }
    let text = &text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    let found = match Table::find(text, |row| row.len() > 1 && !name_columns(row).is_empty()) {
        Some(table) => in_table(&table)?,
        None => in_lines(text)?,
    };
    let mut lines = HashMap::new();
    for (line, name) in &found {
        if name.is_empty() {
            return Err(LessonError(tr!("Line {line} of the list has no name.", line)));
        }
        if let Some(first) = lines.insert(name_key(name), line) {
            return Err(LessonError(tr!(
                "{name} is in the lines {first} and {line} of the list. If these are two students, add a letter or a number to one name. If not, take one line out.",
                name,
                first,
                line
            )));
        }
    }
    Ok(found.into_iter().map(|(_, name)| name).collect())
}

/// The columns that make up a name, in its order.
fn name_columns(header: &[String]) -> Vec<usize> {
    let find = |titles: &str| column(header, titles.split('|'));
    match (find(GIVEN), find(FAMILY), find(FULL)) {
        (Some(given), Some(family), _) => vec![given, family],
        // Beside "Vorname", "Name" is the family name, and beside "Surname" the given one.
        (Some(given), None, Some(full)) if find("Name") == Some(full) => vec![given, full],
        (None, Some(family), Some(full)) if find("Name") == Some(full) => vec![full, family],
        (given, family, full) => full.or(given).or(family).into_iter().collect(),
    }
}

fn in_table(Table { header, rows }: &Table) -> Result<Vec<(u64, String)>, LessonError> {
    let columns = name_columns(header);
    let name = |Row { line, fields }: &Row| {
        if fields.iter().skip(header.len()).any(|field| !field.trim().is_empty()) {
            return Err(LessonError(tr!(
                "Line {line} of the list has more columns than its header. Put a name with a comma in quotes.",
                line
            )));
        }
        let parts = columns.iter().filter_map(|index| fields.get(*index));
        let name = match &parts.map(|part| tidied(part)).collect::<Vec<_>>()[..] {
            [whole] => given_first(whole),
            [one, other] if holds(one, other) => given_first(one),
            [one, other] if holds(other, one) => given_first(other),
            parts => one_line(&parts.join(" ")),
        };
        Ok((*line, name))
    };
    rows.iter().filter(|row| row.fields != *header).map(name).collect()
}

/// Whether a column called "Name" has the whole name, of which another column repeats a part.
fn holds(whole: &str, part: &str) -> bool {
    whole != part && format!(" {} ", whole.replace(',', " ")).contains(&format!(" {part} "))
}

fn in_lines(text: &str) -> Result<Vec<(u64, String)>, LessonError> {
    let delimiter = DELIMITERS.into_iter().find(|it| text.as_bytes().contains(it)).unwrap_or(b',');
    // A quote that is never closed would swallow the lines after it.
    let rows = (1..)
        .zip(text.lines())
        .filter_map(|(line, text)| Some(Row { line, ..table::rows(text, delimiter).next()? }));
    let mut rows: Vec<Row> = rows.collect();
    let is_header = |row: &Row| !name_columns(&row.fields).is_empty();
    let header = rows.iter().take(table::MAX_TITLE_ROWS).position(is_header);
    rows.drain(..header.map_or(0, |place| place + 1));
    let name = |Row { line, fields }: Row| {
        let is_number = |field: &str| fields.len() > 1 && !field.contains(char::is_alphabetic);
        let is_kept = |field: &&String| !is_number(field) && !tidied(field).is_empty();
        let name = match fields.iter().filter(is_kept).collect::<Vec<_>>()[..] {
            [] => String::new(),
            [name] => tidied(name),
            [family, given] if delimiter == b',' && is_given_name(given) => {
                tidied(&format!("{family},{given}"))
            }
            _ => {
                return Err(LessonError(tr!(
                    "Line {line} of the list has several columns, and no header says which hold the name. Put a row on top with the title Name, or First name and Last name. Or write one name a line.",
                    line
                )));
            }
        };
        Ok((line, given_first(&name)))
    };
    rows.into_iter().map(name).collect()
}

/// People type a space after the comma of "Surname, Given". Programs put none between columns.
fn is_given_name(field: &str) -> bool {
    field.starts_with(char::is_whitespace) && !field.contains(char::is_numeric)
}

/// Without an e-mail address, and without the number or the dash of a typed list.
fn tidied(field: &str) -> String {
    let words = field.split_whitespace().filter(|word| !is_address(word));
    let mut words: Vec<&str> = words.collect();
    let is_marker = |word: &str| {
        let rest = word.trim_start_matches(|it: char| it.is_ascii_digit());
        [".", ")", "-", "–", "•", "*"].contains(&rest)
    };
    if words.len() > 1 && is_marker(words[0]) {
        words.remove(0);
    }
    one_line(&words.join(" "))
}

fn is_address(word: &str) -> bool {
    word.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
}

fn given_first(name: &str) -> String {
    let is_suffix =
        |it: &str| SUFFIXES.contains(&it.trim_matches([' ', '.']).to_lowercase().as_str());
    match name.split(',').collect::<Vec<_>>()[..] {
        [family, given] if !is_suffix(given) => one_line(&format!("{given} {family}")),
        _ => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_form_gives_the_same_names_and_nothing_else() {
        for list in [
            "Ada Lovelace\nJörg van Dam",
            "\u{FEFF}\r\n  Ada   Lovelace \r\n\r\nJörg van Dam\r\n",
            "Ada Lovelace\rJo\u{308}rg van Dam\r",
            "Lovelace, Ada\n-----\nvan Dam, Jörg",
            "1. Ada Lovelace <ada@example.org>\n2. Jörg van Dam, j@example.org",
            "1;Ada Lovelace;10.12.2012\n2;van Dam, Jörg;\n;;",
            "Class 7b\nName\nLovelace, Ada\n\"van Dam, Jörg\"",
            "\"First name\",\"Last name\",\"Email address\",Groups\nAda,Lovelace,a@example.org,A\nJörg,\"van Dam\",,",
            "sep=;\nKlasse 7b;;\n;;\nNr.;Name;Vorname\n1;Lovelace;Ada\n;;\nNr.;Name;Vorname\n2;van Dam;Jörg",
            "username\tlastname\tfirstname\nal\tLovelace\tAda\njd\tvan Dam\tJörg",
            "Name, Vorname;Klasse\nLovelace, Ada;7b\nvan Dam, Jörg;7b",
            "Name,First name\nAda Lovelace,Ada\n\"van Dam, Jörg\",Jörg",
            "ID,\"Vollständiger Name\",Bewertung\nTeilnehmer/in1,\"Ada Lovelace\",\nTeilnehmer/in2,Jörg van Dam,",
        ] {
            assert_eq!(names(list).expect(list), ["Ada Lovelace", "Jörg van Dam"], "{list}");
        }
        assert_eq!(
            names("Al King, Jr.\n17\n\"Bo\nCy").unwrap(),
            ["Al King, Jr.", "17", "Bo", "Cy"]
        );
        assert_eq!(names(" \n").unwrap(), [""; 0]);
    }

    #[test]
    fn what_is_unclear_is_refused_with_its_line() {
        for (list, expected) in [
            ("Ada L\n\nBo\nada  l", "lines 1 and 4"),
            ("Name;Class\r\n\r\nAda;7b\r\nAda;7c", "lines 3 and 4"),
            ("Bo\nAda;female", "Line 2 of the list has several columns"),
            ("Ada Lovelace, 7b", "several columns"),
            ("Name,Class\nLovelace, Ada,7b", "Line 2 of the list has more columns"),
            ("Ada\nbo@example.org", "Line 2 of the list has no name"),
            ("PK\u{3}\u{4}\0\0", "save it as CSV"),
        ] {
            let error = names(list).unwrap_err().to_string();
            assert!(error.contains(expected), "{list}: {error}");
        }
    }
}
