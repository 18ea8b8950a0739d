//! What moves on the screen between two states of a game. It decides nothing in the game.

use std::collections::BTreeMap;

use egui::emath::easing;

use super::{Scene, effects};
use crate::automaton::Grid;
use crate::game::{Drawing, Effect, ThingId};
use crate::ui::board::{Canvas, Ink};
use crate::ui::theme;

#[derive(Default)]
pub struct Animation {
    glides: BTreeMap<ThingId, Glide>,
    /// With the time at which each began.
    effects: Vec<(Effect, f64)>,
    shown: Option<Grid>,
    /// The cells before `shown`, while they fade into it.
    fading: Option<Grid>,
    changed_at: f64,
    /// The cells that had a mark in the last frame.
    marked: Vec<(i64, i64)>,
    /// When the running cycle of pulses and rainbows began.
    cycle_began: Option<f64>,
    awake_until: f64,
}

struct Glide {
    from: (f64, f64),
    to: (f64, f64),
    start: f64,
    seconds: f64,
}

const FADE_SECONDS: f64 = 0.16;
const GLIDE_SECONDS: f64 = 0.34;
/// Pulses and rainbows begin no new cycle this long after the last change, so that a game at rest
/// costs nothing and shows the colours of its legend.
const AWAKE_SECONDS: f64 = 3.0;
const AMBIENT_FRAME_SECONDS: f32 = 1.0 / 30.0;
const MAX_EFFECTS: usize = 300;

impl Animation {
    pub fn add_effects(&mut self, effects: Vec<Effect>, now: f64) {
        self.effects.extend(effects.into_iter().map(|effect| (effect, now)));
        self.effects.drain(..self.effects.len().saturating_sub(MAX_EFFECTS));
    }

    /// Keeps pulses and rainbows going for a while.
    pub fn wake(&mut self, now: f64) {
        self.awake_until = now + AWAKE_SECONDS;
    }

    /// Paints cells, marks, drawings and effects, and asks for the frames that they need.
    pub fn paint(&mut self, canvas: &Canvas, scene: &Scene) {
        let context = canvas.painter.ctx();
        let (now, still) = (context.time(), theme::reduced_motion(context));
        self.follow_cells(scene, now, still);
        self.follow_things(&scene.view.drawings, now, still);
        self.effects.retain(|(effect, start)| now - start < effects::seconds(effect));
        self.cycle_began.take_if(|began| still || now - *began >= Ink::CYCLE_SECONDS);
        if now < self.awake_until && !still {
            self.cycle_began.get_or_insert(now);
        }
        let ambient = self.cycle_began.map_or(0.0, |began| now - began);

        let mut pulses = self.paint_cells(canvas, scene, now, ambient);
        pulses |= canvas.marks(scene.game, scene.looks, ambient);
        for drawing in &scene.view.drawings {
            let glide = thing_of(drawing)
                .and_then(|(id, to)| self.glides.get(&id).filter(|glide| glide.to == to));
            canvas.drawing(drawing, glide.map(|glide| glide.place(now)));
        }
        for (effect, start) in &self.effects {
            let share = ((now - start) / effects::seconds(effect)) as f32;
            effects::paint(canvas, effect, (!still).then_some(share));
        }

        let glides = self.glides.values().any(|glide| now < glide.start + glide.seconds);
        if glides || self.fading.is_some() || !self.effects.is_empty() {
            context.request_repaint();
        } else if pulses && self.cycle_began.is_some() {
            context.request_repaint_after_secs(AMBIENT_FRAME_SECONDS);
        }
    }

    fn paint_cells(&self, canvas: &Canvas, scene: &Scene, now: f64, ambient: f64) -> bool {
        let Some(before) = &self.fading else {
            return canvas.cells(scene.grid(), scene.looks, ambient);
        };
        let share = easing::quadratic_out(((now - self.changed_at) / FADE_SECONDS) as f32);
        canvas.changing_cells([before, scene.grid()], share, scene.looks, ambient);
        true
    }

    fn follow_cells(&mut self, scene: &Scene, now: f64, still: bool) {
        let grid = scene.grid();
        // A quick game would be all blur, and would never let the window sleep.
        let is_slow = now - self.changed_at > FADE_SECONDS;
        if self.shown.as_ref() != Some(grid) {
            self.fading = self.shown.replace(grid.clone()).filter(|_| is_slow && !still);
            self.changed_at = now;
            self.wake(now);
            // A cell that was under a mark would flash up in its own colour as it goes.
            if let Some(fading) = &mut self.fading {
                self.marked.iter().for_each(|&(x, y)| fading.set(x, y, grid.get(x, y)));
            }
        } else if is_slow {
            self.fading = None;
        }
        self.marked = scene.game.marked().map(|(x, y, _)| (x, y)).collect();
    }

    fn follow_things(&mut self, drawings: &[Drawing], now: f64, still: bool) {
        let mut before = std::mem::take(&mut self.glides);
        for (id, to) in drawings.iter().filter_map(thing_of) {
            // A thing that is drawn twice glides once, and its other drawings stay where they are.
            if self.glides.contains_key(&id) {
                continue;
            }
            let glide = match before.remove(&id) {
                Some(glide) if glide.to == to => glide,
                Some(glide) if !still => {
                    let seconds = (now - glide.start).clamp(0.08, GLIDE_SECONDS);
                    Glide { from: glide.place(now), to, start: now, seconds }
                }
                _ => Glide { from: to, to, start: now - GLIDE_SECONDS, seconds: 0.0 },
            };
            self.glides.insert(id, glide);
        }
    }
}

impl Glide {
    fn place(&self, now: f64) -> (f64, f64) {
        if now >= self.start + self.seconds {
            return self.to;
        }
        let share = f64::from(easing::sin_in_out(((now - self.start) / self.seconds) as f32));
        (egui::lerp(self.from.0..=self.to.0, share), egui::lerp(self.from.1..=self.to.1, share))
    }
}

fn thing_of(drawing: &Drawing) -> Option<(ThingId, (f64, f64))> {
    match drawing {
        Drawing::Thing { id, x, y, .. } if x.is_finite() && y.is_finite() => {
            Some(((*id)?, (*x, *y)))
        }
        _ => None,
    }
}
