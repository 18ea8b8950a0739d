//! Comparing and sorting the names of people, folders and files.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::workspace::people::name_key;

/// English and German words that name a place or a piece of work, but no person.
const GENERIC: &str = "lifelab work workspace documents my desktop download downloads onedrive \
    files file home users hand in ins handin submission submissions export upload uploads archive \
    copy of version v old new final backup week day step steps task lesson lessons class course \
    project attempt folder pc computer laptop zip rhai txt cell defense \
    late resubmitted resubmission resubmissions first second third last try retry redo again \
    corrected correction corrections homework \
    bots modes memory saves patterns screenshots \
    dokumente eigene dateien datei meine mein schreibtisch abgabe abgaben archiv kopie von alt neu \
    fertig woche tag schritt aufgabe aufgaben lektion klasse kurs projekt ordner neuer rechner \
    informatik versuch verspatet verspatete verspaetet verspaetete zu spat spaet nachgereicht \
    nachgereichte nachzugler nachzuegler erste erster zweite zweiter dritte dritter letzte letzter \
    korrigiert korrektur nochmal hausaufgabe hausaufgaben";

/// A shorter name starts or ends too many logins by chance.
const MIN_LETTERS_IN_LOGIN: usize = 3;

/// In lower case and without accents.
fn folded(name: &str) -> String {
    let mut plain = String::new();
    for letter in name.nfkd().filter(|it| !is_combining_mark(*it)).flat_map(char::to_lowercase) {
        match letter {
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' => plain.push('d'),
            'ı' => plain.push('i'),
            _ => plain.push(letter),
        }
    }
    plain
}

/// The runs of letters and the runs of digits, in lower case and without accents.
pub(super) fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = folded(name).chars().collect();
    let class = |letter: &char| (letter.is_alphanumeric(), letter.is_ascii_digit());
    let runs = letters.chunk_by(|a, b| class(a) == class(b));
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

/// The words that could be part of a person's name.
pub(super) fn telling_words(name: &str) -> Vec<String> {
    let mut words = words(name);
    words.retain(|word| !is_digits(word) && !GENERIC.split(' ').any(|generic| generic == word));
    words
}

pub(super) fn is_generic(name: &str) -> bool {
    telling_words(name).is_empty()
}

/// Two or more words, none of them generic or a number.
pub(super) fn is_full_name(name: &str) -> bool {
    let count = words(name).len();
    count >= 2 && telling_words(name).len() == count
}

/// Whether two names differ only in spelling: "Doe, Jane", "jane.doe" and "doejane" are the same.
pub(super) fn is_same(one: &str, other: &str) -> bool {
    let (one, other) = (spelt_plainly(one), spelt_plainly(other));
    let joined = other.concat();
    let turned = |at: usize| [&one[at..], &one[..at]].concat().concat();
    let turned_back = |at: usize| [&other[at..], &other[..at]].concat().concat();
    (0..one.len()).any(|at| turned(at) == joined)
        || (0..other.len()).any(|at| turned_back(at) == one.concat())
}

/// Whether two names are the same, or one is a part of the other.
pub(super) fn is_related(one: &str, other: &str) -> bool {
    let within = |part: &[String], whole: &[String]| {
        !part.is_empty() && part.iter().all(|word| whole.contains(word))
    };
    let (first, second) = (spelt_plainly(one), spelt_plainly(other));
    within(&first, &second) || within(&second, &first) || is_same(one, other)
}

/// How well a typed name fits one on a list, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Same,
    /// Such as a first name alone.
    Part,
    /// It has more words, or a slip of the finger.
    Near,
}

pub fn likeness(typed: &str, listed: &str) -> Option<Likeness> {
    let (own, theirs) = (words(typed), words(listed));
    let is_slip = |one: &str, other: &str| {
        let allowed = one.chars().count().min(other.chars().count()) / 4;
        strsim::osa_distance(one, other) <= allowed.min(2) && allowed > 0
    };
    let slips_in_a_word =
        || matches!(&own[..], [only] if theirs.iter().any(|it| is_slip(only, it)));
    if name_key(typed) == name_key(listed) || is_same(typed, listed) {
        Some(Likeness::Same)
    } else if is_related(typed, listed) {
        Some(if own.len() < theirs.len() { Likeness::Part } else { Likeness::Near })
    } else {
        (is_slip(&own.concat(), &theirs.concat()) || slips_in_a_word()).then_some(Likeness::Near)
    }
}

/// Whether a login such as "doejane" starts or ends with all of a name, such as "Jane".
pub(super) fn is_in_login(login: &str, name: &str) -> bool {
    let [login, name] = [login, name].map(|it| spelt_plainly(it).concat());
    name.chars().count() >= MIN_LETTERS_IN_LOGIN
        && (login.starts_with(&name) || login.ends_with(&name))
}

/// Logins and file names write "ü" as "u" or as "ue".
fn spelt_plainly(name: &str) -> Vec<String> {
    let plain = |word: &String| word.replace("ae", "a").replace("oe", "o").replace("ue", "u");
    words(name).iter().map(plain).collect()
}

/// Puts "Ö" with "O", and "Student 2" before "Student 10".
pub fn sort_key(name: &str) -> String {
    let letters: Vec<char> = folded(name).chars().collect();
    let runs = letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padded = |run: String| if is_digits(&run) { format!("{run:0>12}") } else { run };
    runs.map(String::from_iter).map(padded).collect()
}

fn is_digits(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}
