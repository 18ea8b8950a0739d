// The panel beside the board, and the dialogs.

const NARROW = 700;         // pixels
const MOST_BOTS_LISTED = 40;

const BOTS = #{
    rookie: #{ name: "Rookie", note: "Easy: builds at random" },
    scout: #{ name: "Scout", note: "Medium: tries a few moves" },
    general: #{ name: "General", note: "Hard: tries many, and defends" },
};

fn draw(game, view) {
    if view.width < NARROW { view.layout = "below"; }
    draw_board(game, view);
    if game.phase == "menu" { return draw_menu(game, view); }
    draw_standing(game, view);
    switch game.phase {
        "planning" => draw_planning(game, view),
        "waiting" => draw_waiting(game, view),
        "film" => draw_film(game, view),
        "live" => draw_live(game, view),
        "over" => draw_ending(game, view),
    }
    draw_match_buttons(game, view);
    draw_dialog(game, view);
}

private fn draw_menu(game, view) {
    if game.notice != "" { view.text(game.notice); }
    view.text("Get one of your cells into the other side's fortress. Each turn you change up to three cells in your country, and then Life runs.");
    let is_new = !game.recall("knows the game", false);
    view.button("Guided first game", "guide", #{ primary: is_new });
    view.heading("Opponent");
    for bot in ["rookie", "scout", "general"] {
        if bot in game.bots { view.tool(BOTS[bot].name, `bot ${bot}`, #{ note: BOTS[bot].note }); }
    }
    for bot in game.bots.filter(|bot| bot !in BOTS).extract(0, MOST_BOTS_LISTED) {
        view.tool(bot, `bot ${bot}`, #{ note: "Your bot" });
    }
    view.tool("Two players", "human", #{ note: "On this machine" });
    view.tool("A friend", "friend", #{ note: "By sending codes" });
    view.button("Play in turns", "turns", #{ primary: !is_new });
    view.button("Play in real time", "live", #{ enabled: game.tool != "friend" });
    view.button("Watch it play the General", "watch_bot", #{ enabled: game.tool.starts_with("bot ") && "general" in game.bots });
}

private fn name_of(seat) {
    if seat.who != "bot" { return SIDES[seat.side].name; }
    if seat.bot in BOTS { BOTS[seat.bot].name } else { seat.bot }
}

private fn draw_standing(game, view) {
    let is_planning = game.phase in ["planning", "handover", "waiting", "invited"];
    let turn = if game.history.is_empty() { game.generation / GENERATIONS_PER_TURN + 1 } else { game.turn };
    if is_planning { turn = game.turn + 1; }
    view.heading(`Turn ${min(turn, LAST_TURN)} of ${LAST_TURN}`);
    for seat in game.seats { view.badge(name_of(seat), SIDES[seat.side].colour); }
    view.stat("Blue abroad", game.seats[0].abroad);
    view.stat("Orange abroad", game.seats[1].abroad);
    if game.notice != "" { view.text(game.notice); }
}

private fn draw_planning(game, view) {
    let side = SIDES[planner(game).side];
    let page = guide_page(game);
    if page != () {
        view.text(page.text);
    } else {
        view.text(`${side.name}, click up to three cells in your country. The faint cells show where yours will be if the other side does nothing.`);
    }
    view.bar("Changes left", game.actions_left, game.actions_per_turn, side.colour);
    if game.preview.wins { view.badge("This reaches the fortress", "green"); }
    if game.preview.loses { view.badge("Your fortress would fall", "red"); }
    view.button("Done", "done", #{ key: "space", primary: true, enabled: guide_is_followed(game) });
}

private fn draw_waiting(game, view) {
    if waits_for_friend(game) {
        view.text("Send the code to your friend. When theirs comes back, open it to go on.");
    } else {
        view.text("The bot is thinking…");
    }
}

private fn draw_film(game, view) {
    view.bar("Generation", game.film.frame, GENERATIONS_PER_TURN, "purple");
    view.button("Skip", "skip", #{ key: "space", primary: true });
}

private fn draw_live(game, view) {
    view.text("Click cells in your country, then drop them all at once. Three in an L make a block.");
    for seat in game.seats.filter(|seat| seat.who == "human") {
        let side = SIDES[seat.side];
        view.bar(`Changes for ${side.name}`, seat.changes - seat.move.len(), MOST_CHANGES, side.colour);
        let options = #{ key: side.key, primary: true, enabled: !seat.move.is_empty() };
        view.button(`Drop for ${side.name}`, side.drop, options);
    }
}

private fn draw_ending(game, view) {
    if game.winner == 0 { return view.heading("It is a draw"); }
    view.heading(`${name_of(game.seats[game.winner - 1])} wins`);
    if game.guided {
        view.text("That is how an attack works: build what lasts, then disturb it. To defend, put a block in the way. Now try the Rookie.");
    } else if game.outcome == "fortress" {
        view.text("A cell has reached the fortress.");
    } else {
        view.text("No fortress fell, so the side with more cells abroad wins.");
    }
}

private fn draw_match_buttons(game, view) {
    let has_turns = !game.history.is_empty();
    if has_turns && game.phase != "film" { view.button("Watch the last turn again", "again"); }
    if waits_for_friend(game) && game.phase == "waiting" {
        view.button("Show the code", "share", #{ primary: true });
    } else if has_turns {
        view.button("Share this match", "share");
    }
    view.button("New match", "menu", #{ primary: game.phase == "over" });
}

private fn draw_dialog(game, view) {
    if game.phase == "handover" {
        view.dialog("Orange is next", "Blue's move is hidden. Swap seats.");
        view.button("I am Orange", "take_over", #{ primary: true });
    } else if game.phase == "invited" {
        view.dialog("A shared match", `Turns played so far: ${game.to_show.len()}`);
        view.button(if game.sealed == () { "Go to the last turn" } else { "Make the next move" }, "join_match", #{ primary: true });
        view.button("Watch from the start", "watch_match", #{ enabled: !game.to_show.is_empty() });
    }
}
