// The guided first game, against an opponent who does nothing.

const GUIDE = [
    #{
        text: "Lone cells die, so build something that lasts. Click the three rings, then press Done. They will grow into a block.",
        cells: [[28, 12], [29, 12], [28, 13]],
    },
    #{
        text: "A block stays as it is until you disturb it. Click the three rings. The faint cells show where yours will be after this turn.",
        cells: [[26, 13], [29, 11], [27, 15]],
    },
];

fn fields() { #{ guided: false } }

fn start_guide(game) {
    seat_players(game, "human", "nobody");
    game.guided = true;
    begin_turn(game);
}

// The guide's page for this turn, or () if there is none.
fn guide_page(game) {
    if game.guided { GUIDE.get(game.turn) }
}

fn guide_allows(game, x, y) {
    let page = guide_page(game);
    page == () || [x, y] in page.cells
}

fn guide_is_followed(game) {
    guide_page(game) == () || game.actions_left == 0
}
