//! A student's progress, and the game that they play.

use lifelab::classroom::lessons;
use lifelab::game::Input;
use lifelab::lesson::{CatchRound, Playable, Progress, StepStanding};
use lifelab::mode::Mode;
use lifelab::workspace::{History, Workspace};

use super::{COUNT, Garden, HELPERS, PLANT, assert_has};
use crate::common::{Desk, repository};

impl Garden {
    fn progress(&self) -> Progress {
        Progress::load(&self.workspace, "garden").unwrap()
    }

    fn standing_after_checks(&self) -> StepStanding {
        let lesson = self.lesson();
        let step = &lesson.steps[1];
        let progress = lesson.record(&self.workspace, step, &self.work(), &self.check("2"));
        progress.unwrap().of(step).standing()
    }

    fn playable(&self, running: Option<&Mode>) -> Playable {
        self.lesson().playable(&self.work(), &self.progress(), running)
    }
}

/// How many cells a click plants.
fn planted(playable: &Playable) -> usize {
    let program = playable.mode.program().unwrap();
    let mut game = program.new_game(0).unwrap();
    program.apply(&mut game, &Input::Click(5, 5)).unwrap();
    game.board.grid.population()
}

fn stand_ins(playable: &Playable) -> Vec<&str> {
    playable.stand_ins.iter().map(|stand_in| stand_in.file.as_str()).collect()
}

#[test]
fn breaking_a_passed_step_is_a_regression() {
    let garden = Garden::new();
    assert_eq!(garden.standing_after_checks(), StepStanding::Open);
    assert_eq!(garden.solve().standing_after_checks(), StepStanding::Passed);
    assert!(History::of(&garden.workspace, COUNT).versions()[0].passed);
    garden.write(COUNT, "fn count_row(game, y) { 1 }");
    assert_eq!(garden.standing_after_checks(), StepStanding::Regressed);
}

#[test]
fn two_windows_keep_each_others_progress() {
    let desk = Desk::new();
    let lesson = Garden::on(&desk).lesson();
    std::thread::scope(|scope| {
        for step in &lesson.steps {
            let window = Workspace::on_disk(desk.path("work"));
            let add_hint =
                move |_| Progress::update(&window, "garden", |it| it.of_mut(step).hints += 1);
            scope.spawn(move || (0..10).map(add_hint).for_each(|saved| drop(saved.unwrap())));
        }
    });
    let progress = Progress::load(&Workspace::on_disk(desk.path("work")), "garden").unwrap();
    assert!(lesson.steps.iter().all(|step| progress.of(step).hints == 10), "{progress:?}");
}

#[test]
fn a_damaged_progress_file_loses_nothing() {
    let garden = Garden::new();
    garden.solve().standing_after_checks();
    garden.write("garden/progress.json", "{\"version\": 1, \"ste");
    assert_eq!(
        garden
            .progress()
            .mark(&garden.lesson(), &lifelab::lesson::Scheme::of_all_steps(&garden.lesson()))
            .passed,
        1
    );
    assert_eq!(garden.workspace.take_damaged_files().len(), 1);
}

#[test]
fn progress_of_the_first_release_opens() {
    let samples = Workspace::on_disk(repository("tests/samples"));
    let progress: Progress = samples.read_json("progress.json").unwrap().unwrap();
    let step = &progress.steps["06-move-enemies"];
    assert_eq!(
        (step.standing(), step.hints, step.prediction.as_str()),
        (StepStanding::Regressed, 2, "Straight on.")
    );
}

#[test]
fn borrowing_runs_the_reference_and_leaves_the_file_alone() {
    let garden = Garden::new();
    let (lesson, starter) = (garden.lesson(), garden.read(PLANT));
    let borrow = |on| {
        Progress::update(&garden.workspace, "garden", |it| it.of_mut(&lesson.steps[0]).borrow(on))
    };
    assert_eq!(planted(&garden.playable(None)), 1);
    borrow(true).unwrap();
    assert_eq!(planted(&garden.playable(None)), 3);
    assert_eq!(garden.check("1").passed(), 0, "checks are always of the student's own file");
    borrow(false).unwrap();
    assert_eq!((planted(&garden.playable(None)), garden.read(PLANT)), (1, starter));
}

#[test]
fn a_route_borrows_the_other_steps_until_the_student_hands_them_back() {
    let garden = Garden::new();
    let lesson = garden.lesson();
    let borrowed = || {
        lessons::prepare(&garden.workspace, &lesson).unwrap();
        lesson.steps.iter().map(|step| garden.progress().of(step).borrowed).collect::<Vec<_>>()
    };
    garden.write("class.json", r#"{"version": 1, "lesson": "garden", "route": [2]}"#);
    assert_eq!(borrowed(), [true, false]);
    Progress::update(&garden.workspace, "garden", |it| it.of_mut(&lesson.steps[0]).borrow(false))
        .unwrap();
    assert_eq!(borrowed(), [false, false]);
    garden.write("class.json", r#"{"version": 1, "lesson": "garden", "route": [1]}"#);
    assert_eq!(borrowed(), [false, true]);
    garden.workspace.remove("class.json").unwrap();
    assert_eq!(borrowed(), [false, false]);
}

#[test]
fn a_file_that_is_broken_at_start_up_gives_way_to_its_starter() {
    for (file, text) in [
        (COUNT, "fn count_row(game, y) {"),
        (COUNT, "fn another_name(game, y) { 0 }"),
        (HELPERS, "throw \"at the top\";"),
        (HELPERS, "fn on_start(game) { loop { } }"),
    ] {
        let garden = Garden::new();
        let playable = garden.solve().write(file, text).playable(None);
        assert_eq!((stand_ins(&playable), planted(&playable)), (vec![file], 3), "{text}");
        assert_has(&playable.stand_ins[0].notice, "starter");
        assert_eq!(garden.read(file), text);
    }
}

#[test]
fn a_half_typed_file_keeps_its_last_good_version_and_holds_up_no_other() {
    let garden = Garden::new();
    let running = garden.solve().playable(None).mode;
    garden.write(PLANT, "fn plant_row(").write(COUNT, "fn count_row(game, y) { 42 }");
    let playable = garden.playable(Some(&running));
    assert_eq!((stand_ins(&playable), planted(&playable)), (vec![PLANT], 3));
    assert!(playable.mode.sources.iter().any(|source| source.text.contains("42")));
}

#[test]
fn opening_the_finished_games_scripts_is_noted() {
    let garden = Garden::new();
    lessons::note_solutions_seen(&garden.workspace, "another").unwrap();
    assert!(!garden.progress().saw_solutions);
    lessons::note_solutions_seen(&garden.workspace, "garden").unwrap();
    assert!(garden.progress().saw_solutions);
}

#[test]
fn a_students_board_exposes_the_prepared_wrong_answer_or_does_not() {
    let lesson = Garden::new().lesson();
    let step = &lesson.steps[1];
    let round = CatchRound::new(&lesson, step, step.catch.as_ref().unwrap()).unwrap();
    let (start, tool) = (round.start().unwrap(), round.tools().unwrap().remove(0).name);
    let exposes = |x| round.judge(&round.place(&start, x, 2, &tool).unwrap()).unwrap().exposes();
    assert_eq!([exposes(0), exposes(1)], [true, false]);
}
