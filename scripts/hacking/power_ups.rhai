// The three power-ups. Two are aimed with a click, and they reach beyond the player's zone.

const BLASTS = #{
    purge: #{ label: "Purge", key: "p", radius: 6, clears: ["virus"], colour: "blue" },
    breach: #{ label: "Breach", key: "b", radius: 3, clears: ["firewall", "antivirus", "encrypted"], colour: "red" },
};

const BATTERY_ENERGY = 12;

fn use_blast(game, name, x, y) {
    if !may_use(game, name) { return "You have too few of those left."; }
    let blast = BLASTS[name];
    for down in -blast.radius..=blast.radius {
        for right in -blast.radius..=blast.radius {
            let is_near = right * right + down * down <= blast.radius * blast.radius;
            if is_near && game.cell(x + right, y + down) in blast.clears { game.set_cell(x + right, y + down, "empty"); }
        }
    }
    take_from_stock(game, name);
    game.seat = 0;      // so that, across the class, everybody sees it
    game.ripple(x, y, blast.radius, blast.colour);
    ""
}

fn use_battery(game) {
    if !may_use(game, "battery") || game.phase == "over" { return; }
    game.gain(BATTERY_ENERGY);
    take_from_stock(game, "battery");
}
