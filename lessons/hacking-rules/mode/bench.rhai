// What the checks of all five steps share: a small board with the cell in question at (2, 1).

const BENCH_X = 2;
const BENCH_Y = 1;

// Every way to have up to 8 neighbours, as counts by state.
fn every_mix() {
    let mixes = [#{ total: 0 }];
    for state in ["data", "firewall", "virus", "antivirus", "encrypted"] {
        let longer = [];
        for mix in mixes {
            for count in 0..=8 - mix.total {
                let more = #{ total: mix.total + count };
                more[state] = count;
                longer.push(mix + more);
            }
        }
        mixes = longer;
    }
    mixes
}

// A mix without its total, as next_state wants it.
fn counts_of(mix) {
    mix.remove("total");
    mix
}

// Gives the cell a state, and puts a mix of neighbours around it.
fn fill_bench(game, state, mix) {
    let places = [[1, 0], [3, 1], [2, 2], [3, 0], [1, 1], [3, 2], [2, 0], [1, 2]];
    game.set_cell(BENCH_X, BENCH_Y, state);
    for neighbour in counts_of(mix).keys() {
        for i in 0..mix[neighbour] {
            let place = places.shift();
            game.set_cell(place[0], place[1], neighbour);
        }
    }
    game
}

fn next_on_bench(game) {
    let future = game.copy();
    future.evolve();
    future.cell(BENCH_X, BENCH_Y)
}
