// The numbers of the game. Every file can read them.

const MAX_ENERGY = 200;
const CELL_COST = 10;
const ENERGY_PER_HIT = 1;

const CORE_LIFE = 100;
const ENEMY_DAMAGE = 15;

const LAST_WAVE = 15;
// Between two waves there are some rounds of peace, and energy to build with.
const BREAK_ROUNDS = 20;
const BREAK_ENERGY = 40;

// Milliseconds from one round to the next.
const ROUND_TIME = 600;
const FAST_ROUND_TIME = 200;

const SHIELD_RANGE = 3;
const SHIELD_DAMAGE = 7;
const PULSE_RANGE = 5;
const PULSE_DAMAGE = 3;

// An enemy with this speed takes a step in every round.
const TOP_SPEED = 4;

// The rest is for the extensions.
const POWER_RANGE = 4;
const POWER_EVERY = 4;

const MISSILE_RANGE = 3;
const MISSILE_DAMAGE = 25;
const MISSILE_DAMAGE_PER_WAVE = 4;

const CLEVER_SPEED = 3;
const MOST_DETOURS = 2;

const BOSS_LIFE = 40;
const BOSS_DAMAGE = 30;
