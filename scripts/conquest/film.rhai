// The film of a turn's generations, which can be skipped or watched again.

const FRAME_TIME = 45;      // milliseconds

fn fields() {
    #{
        film: #{
            first_picture: [],
            length: 0,
            frame: 0,
            // The phase to go back to after watching again. It is "" the first time.
            back_to: "",
        },
    }
}

fn start_film(game, first_picture, length) {
    game.film = #{ first_picture: first_picture, length: length, frame: 0, back_to: "" };
    roll(game);
}

fn play_film(game) {
    if game.phase == "film" || game.film.first_picture.is_empty() { return; }
    game.film.back_to = game.phase;
    game.film.frame = 0;
    roll(game);
}

private fn roll(game) {
    game.phase = "film";
    game.start_timer("film", FRAME_TIME);
}

fn next_frame(game) {
    game.film.frame += 1;
    if game.film.frame > game.film.length { end_film(game); }
}

fn end_film(game) {
    if game.phase != "film" { return; }
    game.stop_timer("film");
    if game.film.back_to == "" { return end_turn(game); }
    game.phase = game.film.back_to;
    // A bot may have answered meanwhile.
    if game.phase == "waiting" { move_on(game); }
}

// The board as it was at the film's current frame.
fn film_picture(game) {
    let picture = game.copy();
    picture.set_rows(0, 0, game.film.first_picture);
    picture.evolve(game.film.frame);
    picture
}
