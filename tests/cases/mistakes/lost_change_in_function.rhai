fn add_wall(walls) {
    walls.push(1);
}
