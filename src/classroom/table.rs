//! Tables as Moodle and spreadsheets save them.

/// The header is looked for in this many rows, since a spreadsheet may have put a title above it.
pub(super) const MAX_TITLE_ROWS: usize = 5;

/// A comma comes last, since it may also stand in a field of the other kinds without quotes.
pub(super) const DELIMITERS: [u8; 3] = *b"\t;,";

pub(super) struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    /// From 1.
    pub line: u64,
    pub fields: Vec<String>,
}

impl Table {
    /// With whichever delimiter gives a header.
    pub fn find(text: &str, is_header: impl Fn(&[String]) -> bool) -> Option<Self> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let mut rows = rows(text, delimiter);
            let header = rows.by_ref().take(MAX_TITLE_ROWS).find(|row| is_header(&row.fields))?;
            Some(Self { header: header.fields, rows: rows.collect() })
        })
    }
}

/// Without those that are empty or only a rule.
pub(super) fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true);
    let records = reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
    let row = |record: csv::StringRecord| {
        // A record's place is before the line ends that lead up to it.
        let (byte, line) = record.position().map_or((0, 1), |it| (it.byte(), it.line()));
        let ends = text.bytes().skip(byte as usize).take_while(|it| b"\r\n".contains(it));
        let line = line + ends.filter(|it| *it == b'\n').count() as u64;
        Row { line, fields: record.iter().map(str::to_owned).collect() }
    };
    records
        .map(row)
        .filter(|row| row.fields.iter().any(|field| field.contains(char::is_alphanumeric)))
}

/// The place of the first of these titles that a header has. Only letters and digits count.
pub(super) fn column<'a>(
    header: &[String],
    titles: impl IntoIterator<Item = &'a str>,
) -> Option<usize> {
    fn letters(title: &str) -> impl Iterator<Item = char> {
        title.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    titles.into_iter().find_map(|title| header.iter().position(|it| letters(it).eq(letters(title))))
}
