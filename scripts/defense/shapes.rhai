// Finds the shapes that the extensions give a use: tub, boat, beehive and glider.

// Each shape in every way that it can lie, with its rows joined by slashes.
const SHAPES = #{
    ".O./O.O/.O.": "tub",
    "OO./O.O/.O.": "boat", ".OO/O.O/.O.": "boat", ".O./O.O/OO.": "boat", ".O./O.O/.OO": "boat",
    ".OO./O..O/.OO.": "beehive", ".O./O.O/O.O/.O.": "beehive",
    ".O./..O/OOO": "glider", ".O./O../OOO": "glider", "OOO/..O/.O.": "glider",
    "OOO/O../.O.": "glider", "..O/O.O/.OO": "glider", "O../O.O/OO.": "glider",
    ".OO/O.O/..O": "glider", "OO./O.O/O..": "glider", "O.O/.OO/.O.": "glider",
    "O.O/OO./.O.": "glider", ".O./.OO/O.O": "glider", ".O./OO./O.O": "glider",
    "O../.OO/OO.": "glider", "..O/OO./.OO": "glider", "OO./.OO/O..": "glider",
    ".OO/OO./..O": "glider",
};

// The rectangles that those shapes fill.
const SHAPE_SIZES = [#{ width: 3, height: 3 }, #{ width: 4, height: 3 }, #{ width: 3, height: 4 }];
// A shape's top row begins at most this many cells right of its rectangle's left side.
const SHAPE_INDENT = 2;

fn fields() {
    // Still lifes are the shapes that never change.
    #{ still_lifes: [], gliders: [] }
}

fn find_shapes(game) {
    let rows = game.rows();
    let still_lifes = [];
    let gliders = [];
    for cell in game.cells("alive") {
        // A marked cell belongs to a tower.
        if game.mark_at(cell.x, cell.y) != "" { continue; }
        let shape = shape_from(game, rows, cell);
        if shape == () || !has_power(game, shape.kind) { continue; }
        if shape.kind == "glider" {
            let damage = MISSILE_DAMAGE + MISSILE_DAMAGE_PER_WAVE * game.wave;
            gliders.push(tower_at(shape, "glider", MISSILE_RANGE, damage));
        } else {
            still_lifes.push(shape);
        }
    }
    game.still_lifes = still_lifes;
    game.gliders = gliders;
}

// An extension switches a shape on by giving a note about it.
fn has_power(game, kind) {
    shape_note(kind) != ""
}

// What the extensions say about a shape, or "".
fn shape_note(kind) {
    if kind == "glider" { return missile_note(); }
    // a ?? b gives b if a is (), as it is from a switch that has no case for this kind.
    power_note(kind) ?? ""
}

// The shape that stands alone and whose top row begins with this cell, or ().
// Asking only for that cell finds each shape once.
private fn shape_from(game, rows, cell) {
    let y = cell.y;
    let has_cell_above = game.count("alive", cell.x - 1, y - 1, 3, 1) > 0;
    if has_cell_above { return (); }
    for x in max(0, cell.x - SHAPE_INDENT)..=cell.x {
        let has_cell_before = game.count("alive", x - 1, y, cell.x - x + 1, 1) > 0;
        if has_cell_before { continue; }
        for size in SHAPE_SIZES {
            if !stands_alone(game, x, y, size) { continue; }
            let picture = cut_out(rows, x, y, size);
            if picture in SHAPES {
                return #{ kind: SHAPES[picture], x: x + 1, y: y + 1, range: POWER_RANGE };
            }
        }
    }
    ()
}

// As in step 7: the ring around the rectangle adds no live cell.
private fn stands_alone(game, x, y, size) {
    let inside = game.count("alive", x, y, size.width, size.height);
    inside == game.count("alive", x - 1, y - 1, size.width + 2, size.height + 2)
}

// A rectangle of the board, written as in SHAPES. sub_string gives a part of a text.
private fn cut_out(rows, x, y, size) {
    let picture = rows[y].sub_string(x, size.width);
    for below in y + 1..min(y + size.height, rows.len()) {
        picture += "/" + rows[below].sub_string(x, size.width);
    }
    picture
}
