// The panels of the menu and of the level editor.

fn draw_menu(game, view) {
    view.text("Spread a virus through a network, or hold it back. The campaign shows you how.");
    let levels = game.levels.map(|level| USUAL_LEVEL + level);
    let next = levels.index_of(|level| level.shelf == "campaign" && best_score(game, level.title) == ());
    for shelf in [["campaign", "Campaign"], ["free", "Free play"]] {
        view.heading(shelf[1]);
        for (level, number) in levels {
            if level.shelf != shelf[0] { continue; }
            view.button(level.title, `level ${number}`, #{ note: note_for(game, level), primary: number == next });
        }
    }
    view.heading("Your levels");
    for (level, number) in my_levels(game) { view.button(level.title, `mine ${number}`); }
    view.button("Make a level", "new");
}

private fn note_for(game, level) {
    let best = best_score(game, level.title);
    if best != () { `Best score: ${best}` } else if level.shelf == "campaign" { GAME_NAMES[level.game] }
}

fn draw_editor(game, view) {
    view.heading(game.level.title);
    draw_pointer(view);
    view.button("Test", "test", #{ primary: true });
    view.button("Save", "save");
    view.button("Share", "share");
    view.button("Delete", "delete");
    view.button("Menu", "menu");
    draw_tools(game, view);
    view.tool("Attack zone", "attack_zone");
    view.tool("Defence zone", "defence_zone");
    view.button(GAME_NAMES[game.level.game], "switch_game", #{ note: "Press to change the game" });
    let setting = SETTINGS[game.setting];
    view.stat(setting.label, value_of(game.level, setting));
    view.button("Less", "less");
    view.button("More", "more");
    view.button("Next number", "next_setting");
}
