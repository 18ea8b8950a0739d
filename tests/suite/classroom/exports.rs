//! Finding a class's work, and whose it is, in what learning platforms export.

use lifelab::classroom::HandIn;
use lifelab::classroom::marking::Marks;

use super::marking::{Class, half_done, notes, rows, scores, zipped};
use crate::lesson::{COUNT, Garden, PLANT, assert_has};

/// The solutions of both steps.
fn solutions() -> (String, String) {
    let garden = Garden::new();
    (garden.solve().read(PLANT), garden.read(COUNT))
}

fn solved_by(name: &str) -> String {
    Garden::new().solve().hand_in(name).to_json()
}

fn half_by(name: &str) -> String {
    half_done().hand_in(name).to_json()
}

fn settings(name: &str) -> String {
    format!(r#"{{"version": 1, "name": "{name}"}}"#)
}

fn unmarked(marks: &Marks) -> Vec<&str> {
    marks.unmarked.iter().map(|file| file.place.as_str()).collect()
}

#[test]
fn moodle_names_students_in_folders_and_in_flat_downloads() {
    let ((plant, count), pair) = (solutions(), solved_by("Student A"));
    let inner = zipped(&[("lifelab\\garden\\01_plant_a_row.rhai", plant.as_bytes())]);
    let export = zipped(&[
        ("Student A_11_assignsubmission_file_/work.LIFELAB", pair.as_bytes()),
        ("Student A_11_assignsubmission_file_/essay.pdf", b"%PDF"),
        ("Student B_12_assignsubmission_file/work.lifelab", pair.as_bytes()),
        ("Student C_13_assignsubmission_file_01_plant_a_row.rhai", plant.as_bytes()),
        ("Student C_13_assignsubmission_file_02_count_a_row.rhai", count.as_bytes()),
        ("Student C_14_assignsubmission_file_Abgabe.zip", &inner),
        ("Student D_15_assignsubmission_file_/work.7z", b"7z\xBC\xAF\x27\x1C"),
        ("Student D_15_assignsubmission_onlinetext_/onlinetext.html", b"<p>fn plant_row</p>"),
        ("Teilnehmer_in_16_assignsubmission_file_/01_plant_a_row.rhai", plant.as_bytes()),
        ("__MACOSX/._work.lifelab", b"resource fork"),
    ]);
    let marks = Class::new().add("inf_10_2026_export.zip", export).marks();
    let expected = [
        ("Student A", 2),
        ("Student B", 2),
        ("Student C", 2),
        ("Student C", 1),
        ("Teilnehmer in", 1),
    ];
    assert_eq!(scores(&marks), expected);
    assert_has(&notes(&marks, 0), "essay.pdf");
    assert_eq!(notes(&marks, 1), "The work bears the name Student A.");
    assert_has(&notes(&marks, 3), "number on the platform is 14");
    let rows = rows(&marks);
    assert_eq!((marks.unmarked.len(), rows.len()), (3, 6));
    assert_eq!(rows[5][..2], ["Student D", ""]);
    assert_has(&rows[5][8], "only zip files are opened");
}

#[test]
fn canvas_names_students_and_the_resubmitted_file_counts() {
    let ((plant, count), class) = (solutions(), Class::new());
    class.add("astudent_11_901_01_plant_a_row.rhai", "fn plant_row(game, x, y) { }");
    class.add("astudent_11_1002_01_plant_a_row-1.rhai", &plant);
    class.add("astudent_11_903_02_count_a_row.rhai", &count);
    class.add("bstudent_LATE_12_904_work-2.lifelab.json", half_by("Student B"));
    class.add("cstudent_13_text.html", "<p>I forgot.</p>");
    class.add("anon_x7Kq2_905_work.lifelab", half_by("Student D"));
    class.add("final_2026_12_30.lifelab", half_by("Student E"));
    class.add("final_2026_12_31.lifelab", half_by("Student F"));
    let marks = class.marks();
    let expected =
        [("anon x7Kq2", 1), ("astudent", 2), ("bstudent", 1), ("Student E", 1), ("Student F", 1)];
    assert_eq!(scores(&marks), expected);
    assert_eq!(notes(&marks, 2), "Not begun: step 2. Handed in late.");
    assert_eq!(unmarked(&marks), ["cstudent_13_text.html", "astudent_11_901_01_plant_a_row.rhai"]);
    assert_eq!(rows(&marks)[5][0], "cstudent");
}

#[test]
fn a_class_in_a_folder_that_looks_like_one_canvas_upload_stays_a_class() {
    let class = Class::new();
    for name in ["A", "B", "C"] {
        class.add(&format!("inf_10_2026_winter/{name}.lifelab"), half_by(name));
    }
    assert_eq!(scores(&class.marks()), [("A", 1), ("B", 1), ("C", 1)]);
}

#[test]
fn teams_names_students_and_the_last_version_counts() {
    let (plant, _) = solutions();
    for top in ["Student Work/Submitted files/", ""] {
        let class = Class::new();
        let add = |name: &str, version: u32, text: &str| {
            class.add(
                &format!("{top}{name}/Grow plants/Version {version}/01_plant_a_row.rhai"),
                text,
            );
        };
        add("Student A", 9, "fn plant_row(game, x, y) { 1 }");
        add("Student A", 10, &plant);
        add("Student B", 1, &plant);
        class.add(&format!("{top}Student C/Grow plants/Version 1/x.lifelab"), solved_by("Nobody"));
        let marks = class.marks();
        assert_eq!(scores(&marks), [("Student A", 1), ("Student B", 1), ("Student C", 2)]);
        assert_eq!(unmarked(&marks), [format!("{top}Student A/Grow plants/Version 9")]);
    }
}

#[test]
fn plain_folders_name_students_unless_they_are_a_machines_or_a_weeks() {
    let ((plant, _), class) = (solutions(), Class::new());
    class.add(&format!("7b/a/Dokumente/lifelab/{PLANT}"), &plant);
    class.add("7b/b/Abgabe.zip", zipped(&[(PLANT, plant.as_bytes())]));
    class.add(&format!("7b/c/Spiele/{PLANT}"), &plant).add(&format!("7b/d/Spiele/{PLANT}"), &plant);
    class.add("lessons/e/01_plant_a_row.rhai", &plant).add(&format!("f/lessons/{PLANT}"), &plant);
    class.add("Student G/x.lifelab", half_by("Student G"));
    class.add("Student H/x.lifelab", half_by("Student G"));
    class.add(&format!("pc7/{PLANT}"), &plant).add("pc7/settings.json", settings("Student I"));
    class.add("pc7/modes/garden/steps/01_plant_a_row.rhai", &plant);
    class.add(&format!("pc7/set-aside/1/{PLANT}"), "");
    class
        .add("week 1/j.lifelab", half_by("Student J"))
        .add("week 2/j.lifelab", solved_by("student j"));
    class.add("Student K/screenshot.png", "");
    let marks = class.marks();
    let names = ["a", "b", "c", "d", "e", "f", "Student G", "Student H", "Student I"];
    assert_eq!(scores(&marks), [&names.map(|name| (name, 1))[..], &[("Student J", 2)]].concat());
    assert_eq!(unmarked(&marks), ["Student K/screenshot.png", "week 1/j.lifelab"]);
    assert_eq!(rows(&marks)[10][0], "Student K");
}

#[test]
fn each_person_in_a_workspace_is_a_student() {
    let ((plant, count), class) = (solutions(), Class::new());
    for (top, first, second) in [
        ("pc1", "Student A", "Student B"),
        ("Student D_1_assignsubmission_file", "Student C", "Student D"),
    ] {
        let other = format!("{top}/other-people/x");
        class
            .add(&format!("{top}/{PLANT}"), &plant)
            .add(&format!("{top}/settings.json"), settings(first));
        class.add(&format!("{other}/{PLANT}"), &plant).add(&format!("{other}/{COUNT}"), &count);
        class.add(&format!("{other}/settings.json"), settings(second));
    }
    let marks = class.marks();
    assert_eq!(
        scores(&marks),
        [("Student A", 1), ("Student B", 2), ("Student C", 1), ("Student D", 2)]
    );
    assert_eq!(marks.unmarked, []);
}

#[test]
fn work_is_known_by_its_content_whatever_it_is_called() {
    let ((plant, count), class) = (solutions(), Class::new());
    class
        .add("x.lifelab (1)", half_by("A"))
        .add("no ending", half_by("B"))
        .add("x.pdf", half_by("C"));
    class.add("download", zipped(&[("x", half_by("D").as_bytes())]));
    class.add("E/01_Plant_A_Row.RHAI", &plant).add("E/02_count_a_row.rhai.txt", &count);
    class.add("F/01_plant_a_row.rhai", "fn (").add("F/01_plant_a_row (1).rhai", &plant);
    class.add("G/homework.txt", format!("{plant}\n{count}"));
    let renamed = half_by("H").replace("01_plant_a_row.rhai", "01_Plant_a_row.rhai");
    class.add("h.lifelab", renamed);
    class.add("share/I_01_plant_a_row.rhai", &plant).add("share/01_plant_a_row J.rhai", &plant);
    class.add("essay.docx", zipped(&[("[Content_Types].xml", b""), ("word/document.xml", b"")]));
    let marks = class.marks();
    let expected = [
        ("A", 1),
        ("B", 1),
        ("C", 1),
        ("D", 1),
        ("E", 2),
        ("F", 1),
        ("G", 2),
        ("H", 1),
        ("I", 1),
        ("J", 1),
    ];
    assert_eq!(scores(&marks), expected);
    assert_has(&notes(&marks, 4), "02_count_a_row.rhai.txt was read as 02_count_a_row.rhai.");
    assert_eq!(unmarked(&marks), ["F/01_plant_a_row.rhai", "essay.docx"]);
}

#[test]
fn one_students_second_tries_at_a_step_make_no_second_student() {
    let ((plant, count), class) = (solutions(), Class::new());
    class.add("a/01_plant_a_row.rhai", &plant).add("a/02_count_a_row.rhai", &count);
    class.add("a/01_plant_a_row_first.rhai", &plant).add("a/01_plant_a_row_second.rhai", &plant);
    let marks = class.marks();
    assert_eq!((scores(&marks), marks.unmarked.len()), (vec![("a", 2)], 2));
}

#[test]
fn the_newest_hand_in_counts_by_ancestry_before_any_clock() {
    let (student, class) = (Garden::new(), Class::new());
    let dated = |made, hand_in| HandIn { made: Some(made), ..hand_in }.to_json();
    class.add("first.lifelab", dated(2_000_000_000, student.solve().hand_in("A")));
    let broken = dated(1_000_000_000, student.write(COUNT, "fn (").hand_in("A"));
    class.add("second.lifelab", &broken).add("second (1).lifelab", &broken);
    // These two were written apart, so only their dates tell.
    let apart = |text: &str| Garden::new().solve().write(COUNT, text).hand_in("B");
    class.add("b1.lifelab", dated(1_700_000_000, apart(&solutions().1)));
    class.add("b2.lifelab", dated(1_600_000_000, apart("fn (")));
    let marks = class.marks();
    assert_eq!((scores(&marks), marks.median()), (vec![("A", 1), ("B", 2)], 1.5));
    let rows = rows(&marks);
    assert_eq!((rows.len(), &*rows[0][7]), (2, "2001-09-09 01:46 UTC"));
    assert_has(&rows[0][8], "first.lifelab. It is older than second.lifelab");
    assert_has(&rows[0][8], "second (1).lifelab. It is the same as second.lifelab");
    assert_has(&rows[1][8], "b2.lifelab. b1.lifelab counts as the newest");
}

#[test]
fn of_undated_hand_ins_of_the_first_format_the_one_that_holds_the_other_counts() {
    let ((plant, count), class) = (solutions(), Class::new());
    let file = |files| serde_json::json!({ "version": 1, "name": "A", "files": files }).to_string();
    class.add("a.lifelab", file(serde_json::json!({ PLANT: plant })));
    class.add("a (1).lifelab", file(serde_json::json!({ PLANT: plant, COUNT: count })));
    assert_eq!(scores(&class.marks()), [("A", 2)]);
}

/// Changes a name wherever a zip file states it.
fn with_name(mut zip: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = zip.windows(old.len()).position(|bytes| bytes == old) {
        zip[at..at + old.len()].copy_from_slice(new);
    }
    zip
}

#[test]
fn a_zip_file_may_have_windows_names_and_equal_names() {
    let (plant, _) = solutions();
    let zip = zipped(&[
        ("Sch?ler/01_plant_a_row.rhai", plant.as_bytes()),
        ("work.lifelab", half_by("A").as_bytes()),
        ("WORK.lifelab", solved_by("B").as_bytes()),
    ]);
    let zip = with_name(with_name(zip, b"Sch?ler", b"Sch\x81ler"), b"WORK.lif", b"work.lif");
    let marks = Class::new().add("class.zip", zip).marks();
    assert_eq!(scores(&marks), [("A", 1), ("B", 2), ("Schüler", 1)]);
}

#[test]
fn a_huge_zip_file_stops_neither_the_next_nor_those_beside_it_in_an_export() {
    let names: Vec<String> = (0..40).map(|number| format!("{number}.lifelab")).collect();
    let mut huge = zipped(&Vec::from_iter(names.iter().map(|name| (name.as_str(), &b"?"[..]))));
    // Each entry claims 15 MB, which is what the limits go by.
    for at in 0..huge.len() - 28 {
        if huge[at..].starts_with(b"PK\x01\x02") {
            huge[at + 24..at + 28].copy_from_slice(&(15_u32 << 20).to_le_bytes());
        }
    }
    let padding: Vec<u8> = (0..9000_u32).flat_map(|n| n.wrapping_mul(n).to_le_bytes()).collect();
    let good = |name| zipped(&[("x.lifelab", half_by(name).as_bytes()), (".padding", &padding)]);
    let export = zipped(&[("1.zip", &huge), ("2.zip", &huge), ("3.zip", &good("B"))]);
    let marks =
        Class::new().add("1.zip", &huge).add("2.zip", good("A")).add("3.zip", export).marks();
    assert_eq!((scores(&marks), marks.unmarked.len()), (vec![("A", 1), ("B", 1)], 120));
    assert!(marks.unmarked.iter().any(|file| file.reason.contains("holds too much")));
}

#[test]
fn names_sort_as_in_a_register() {
    let (class, sorted) = (Class::new(), ["Nu", "Oa", "Öb", "oc", "Student 2", "Student 10", "Za"]);
    for name in sorted.iter().rev() {
        class.hand_in(name, &Garden::new());
    }
    assert_eq!(scores(&class.marks()), sorted.map(|name| (name, 0)));
}

fn made_at(made: u64, name: &str, garden: &Garden) -> String {
    HandIn { made: Some(made), ..garden.hand_in(name) }.to_json()
}

#[test]
fn a_friends_newer_hand_in_in_an_account_does_not_count() {
    for (own, friends) in [
        ("Anna Lee_1_assignsubmission_file/a", "Anna Lee_1_assignsubmission_file/b"),
        ("leeanna_1_901_a", "leeanna_1_902_b"),
        ("Submitted files/Anna Lee/T/Version 1/a", "Submitted files/Anna Lee/T/Version 2/b"),
    ] {
        let class = Class::new();
        class.add(own, made_at(1, "Anna", &half_done()));
        let marks = class.add(friends, made_at(2, "Ben", Garden::new().solve())).marks();
        assert_eq!((marks.students.len(), scores(&marks)[0].1), (1, 1), "{own}");
        assert_has(&notes(&marks, 0), "It bears the name Ben, so");
    }
}

#[test]
fn a_later_version_without_a_name_counts_and_is_taken_for_nobody_elses() {
    let class = Class::new();
    class.add("Submitted files/Anna/T/Version 1/a.lifelab", solved_by("Anna"));
    class.add("Submitted files/Anna/T/Version 2/01_plant_a_row.rhai", "fn plant_row(g, x, y) {}");
    let marks = class.marks();
    assert_eq!(scores(&marks), [("Anna", 0)]);
    assert_has(&marks.unmarked[0].reason, "It has other scripts than");
}

#[test]
fn two_students_files_that_look_like_one_canvas_accounts_stay_apart() {
    for start in ["homework_3", "biology_3"] {
        let class = Class::new();
        class.add(&format!("{start}_20261201_anna.lifelab"), half_by("Anna"));
        class.add(&format!("{start}_20261201_ben.lifelab"), solved_by("Ben"));
        assert_eq!(scores(&class.marks()), [("Anna", 1), ("Ben", 2)]);
    }
}

#[test]
fn a_working_file_in_teams_loses_to_a_submitted_one_and_is_noted_alone() {
    let ((plant, count), class) = (solutions(), Class::new());
    class.add("Submitted files/A/T/Version 1/a.lifelab", half_by("A"));
    class.add("Working files/A/T/a.lifelab", solved_by("A"));
    class.add("Working files/B/T/b.lifelab", solved_by("B"));
    class.add("Submitted files/C/T/01_plant_a_row.rhai", plant);
    let marks = class.add("Working files/C/T/02_count_a_row.rhai", count).marks();
    assert_eq!(scores(&marks), [("A", 1), ("B", 2), ("C", 1)]);
    assert_has(&notes(&marks, 0), "It was not submitted, so");
    assert_has(&notes(&marks, 1), "Not submitted:");
}

#[test]
fn of_undated_hand_ins_that_tie_the_highest_copy_counts() {
    let class = Class::new();
    for (copy, text) in [("", "fn ("), (" (9)", "fn (("), (" (10)", &solutions().0)] {
        let file = serde_json::json!({ "version": 1, "name": "Anna", "files": { PLANT: text } });
        class.add(&format!("anna{copy}.lifelab"), file.to_string());
    }
    assert_eq!(scores(&class.marks()), [("Anna", 1)]);
}

#[test]
fn a_folder_for_late_work_is_no_student() {
    for folder in ["late", "resubmitted", "second try", "Verspätet", "zweiter Versuch"] {
        let class = Class::new();
        class.add("Anna/x.lifelab", half_by("Anna"));
        class.add(&format!("{folder}/x.lifelab"), half_by("Ben"));
        assert_eq!(scores(&class.marks()), [("Anna", 1), ("Ben", 1)]);
    }
}
