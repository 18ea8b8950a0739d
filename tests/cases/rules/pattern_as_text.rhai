fn next_cell(cell, around) {
    let picture = "";
    for state in ring(around) { picture += if state == cell { "#" } else { "." }; }
    if picture.contains("#.#") { around.east } else if picture.starts_with("..") { "b" } else { cell }
}
