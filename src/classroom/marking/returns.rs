//! Gives marks back to the students.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Marks, Student};
use crate::classroom::feedback::{Assessment, Feedback, Gradebook};
use crate::workspace::{first_free, stored};

/// What one student gets back.
pub struct ReturnFile {
    pub name: String,
    pub json: String,
}

impl Marks {
    /// The folder of the return files, and their zip file without its ending.
    pub const RETURNS: &str = "feedback";

    /// By subject: the lesson, and then each own mode or bot that has points or a remark.
    pub fn assessments(&self, student: &Student, feedback: &Feedback) -> Vec<(String, Assessment)> {
        let (lesson, mark) = (&self.lesson, Some(self.mark(student)));
        let of_lesson =
            (lesson.name.clone(), feedback.assessment(&lesson.name, &lesson.title, mark));
        let creations = student.submission.creations.iter();
        let own =
            creations.map(|it| (it.path.clone(), feedback.assessment(&it.path, &it.title, None)));
        std::iter::once(of_lesson).chain(own.filter(|(_, marks)| marks.is_begun())).collect()
    }

    /// For each student who has comments or returned marks.
    pub fn return_files(&self, gradebook: &Gradebook) -> Vec<ReturnFile> {
        let mut taken = BTreeSet::new();
        let numbered = |file: ReturnFile| {
            let with_suffix = |suffix: &str| file.name.replacen('.', &format!("{suffix}."), 1);
            let name = first_free(with_suffix, |name| !taken.contains(&name.to_lowercase()));
            taken.insert(name.to_lowercase());
            ReturnFile { name, ..file }
        };
        self.students.iter().filter_map(|it| it.return_file(gradebook)).map(numbered).collect()
    }
}

impl Student {
    pub fn feedback<'a>(&self, gradebook: &'a Gradebook) -> &'a Feedback {
        gradebook.of(&self.submission.key)
    }

    /// It is called as their row is, and is for the name that they work under.
    pub fn return_file(&self, gradebook: &Gradebook) -> Option<ReturnFile> {
        let mut feedback = self.feedback(gradebook).for_student();
        feedback.name.clone_from(&self.submission.typed_name);
        let file = || ReturnFile {
            name: Feedback::file_name(self.name()),
            json: stored::to_json(&feedback),
        };
        (!feedback.is_empty()).then(file)
    }
}

impl ReturnFile {
    pub fn zip(files: &[Self]) -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        // Small as they are, they are worth no compressor in the browser build.
        let options =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        for file in files {
            zip.start_file(file.name.as_str(), options)?;
            zip.write_all(file.json.as_bytes())?;
        }
        Ok(zip.finish()?.into_inner())
    }
}
