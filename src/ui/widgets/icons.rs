//! Icons, drawn from lines so that they match each other and need no font.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Back,
    Bin,
    Class,
    Close,
    CloudOff,
    CloudTick,
    CloudUp,
    Code,
    Comment,
    Copy,
    Cross,
    Cut,
    Dice,
    Down,
    Eraser,
    Fit,
    Forward,
    Hand,
    Home,
    Info,
    Minus,
    Mirror,
    More,
    Move,
    Open,
    Paste,
    Pause,
    Pen,
    Pin,
    Play,
    Plus,
    Redo,
    Restart,
    Rewind,
    Save,
    Screen,
    Select,
    Settings,
    Share,
    Step,
    Tick,
    Undo,
    Up,
    UpsideDown,
    Warning,
    Why,
}

/// A stroke of an icon, on a square of 16 by 16.
enum Part {
    Line(&'static [(f32, f32)]),
    Solid(&'static [(f32, f32)]),
    Dot(f32, f32, f32),
    /// Centre, radius, and from where to where in turns, clockwise from the right.
    Arc(f32, f32, f32, f32, f32),
}

/// The outline of a cloud, open at the bottom.
const LEFT_PUFF: Part = Part::Arc(3.6, 9.2, 2.8, 0.25, 0.76);
const TOP_PUFF: Part = Part::Arc(8., 6.6, 4.2, 0.5, 1.);
const RIGHT_PUFF: Part = Part::Arc(12.4, 9.2, 2.8, -0.26, 0.25);

impl Icon {
    #[rustfmt::skip]
    fn parts(self) -> &'static [Part] {
        use Part::{Arc, Dot, Line, Solid};
        match self {
            Self::Back => &[Line(&[(10., 3.), (5., 8.), (10., 13.)])],
            Self::Bin => &[
                Line(&[(2., 4.), (14., 4.)]), Line(&[(6., 4.), (6., 1.8), (10., 1.8), (10., 4.)]),
                Line(&[(3.7, 4.), (4.4, 14.3), (11.6, 14.3), (12.3, 4.)]), Line(&[(8., 7.), (8., 11.5)]),
            ],
            Self::CloudOff => &[LEFT_PUFF, TOP_PUFF, RIGHT_PUFF, Line(&[(3.6, 12.), (12.4, 12.)]), Line(&[(2., 1.5), (14., 14.5)])],
            Self::CloudTick => &[LEFT_PUFF, TOP_PUFF, RIGHT_PUFF, Line(&[(5.6, 10.8), (7.4, 12.8), (10.6, 8.6)])],
            Self::CloudUp => &[LEFT_PUFF, TOP_PUFF, RIGHT_PUFF, Line(&[(8., 14.5), (8., 8.)]), Line(&[(5.8, 10.), (8., 7.6), (10.2, 10.)])],
            Self::Comment => &[Line(&[(8., 2.5), (14.5, 2.5), (14.5, 11.), (7.5, 11.), (4., 14.3), (4., 11.), (1.5, 11.), (1.5, 2.5), (8., 2.5)])],
            Self::Copy => &[
                Line(&[(9., 5.5), (14., 5.5), (14., 14.5), (5.5, 14.5), (5.5, 5.5), (9., 5.5)]),
                Line(&[(2., 11.), (2., 2.), (11., 2.)]),
            ],
            Self::Cut => &[
                Arc(4., 12.3, 2.2, 0., 1.), Arc(12., 12.3, 2.2, 0., 1.),
                Line(&[(5.3, 10.5), (12., 1.)]), Line(&[(10.7, 10.5), (4., 1.)]),
            ],
            Self::Dice => &[
                Line(&[(8., 1.5), (14.5, 1.5), (14.5, 14.5), (1.5, 14.5), (1.5, 1.5), (8., 1.5)]),
                Dot(5., 5., 1.2), Dot(8., 8., 1.2), Dot(11., 11., 1.2),
            ],
            Self::Down => &[Line(&[(3., 6.), (8., 11.), (13., 6.)])],
            Self::Eraser => &[
                Line(&[(14.5, 14.), (5., 14.), (1.5, 10.3), (9.7, 2.), (14.5, 6.8), (7.5, 14.)]),
                Line(&[(5.3, 6.5), (10., 11.3)]),
            ],
            Self::Mirror => &[
                Line(&[(8., 1.), (8., 15.)]), Solid(&[(0.5, 12.5), (5.7, 3.5), (5.7, 12.5)]),
                Solid(&[(10.3, 3.5), (15.5, 12.5), (10.3, 12.5)]),
            ],
            Self::Move => &[
                Line(&[(8., 3.), (8., 13.)]), Line(&[(3., 8.), (13., 8.)]),
                Solid(&[(8., 0.), (10.6, 3.4), (5.4, 3.4)]), Solid(&[(8., 16.), (5.4, 12.6), (10.6, 12.6)]),
                Solid(&[(0., 8.), (3.4, 5.4), (3.4, 10.6)]), Solid(&[(16., 8.), (12.6, 10.6), (12.6, 5.4)]),
            ],
            Self::Paste => &[
                Line(&[(5., 3.), (2.7, 3.), (2.7, 14.5), (13.3, 14.5), (13.3, 3.), (11., 3.)]),
                Solid(&[(5.3, 1.), (10.7, 1.), (10.7, 4.8), (5.3, 4.8)]),
                Line(&[(5.5, 8.), (10.5, 8.)]), Line(&[(5.5, 11.), (10.5, 11.)]),
            ],
            Self::Pen => &[
                Line(&[(7., 6.), (11.3, 1.7), (14.3, 4.7), (5.7, 13.3), (2., 14.), (2.7, 10.3), (7., 6.)]),
                Line(&[(9.3, 3.7), (12.3, 6.7)]),
            ],
            Self::Redo => &[
                Line(&[(10.5, 2.), (14., 5.5), (10.5, 9.)]), Line(&[(14., 5.5), (6., 5.5)]),
                Arc(6., 9.5, 4., 0.25, 0.75), Line(&[(6., 13.5), (9.5, 13.5)]),
            ],
            Self::Screen => &[
                Line(&[(8., 2.), (14.5, 2.), (14.5, 11.), (1.5, 11.), (1.5, 2.), (8., 2.)]),
                Line(&[(5., 14.7), (8., 11.), (11., 14.7)]),
            ],
            Self::Select => &[
                Line(&[(2., 5.), (2., 2.), (5., 2.)]), Line(&[(11., 2.), (14., 2.), (14., 5.)]),
                Line(&[(2., 11.), (2., 14.), (5., 14.)]), Dot(8., 2., 0.9), Dot(2., 8., 0.9),
                Solid(&[(7., 7.), (15.5, 10.5), (10.5, 15.5)]),
            ],
            Self::Undo => &[
                Line(&[(5.5, 2.), (2., 5.5), (5.5, 9.)]), Line(&[(2., 5.5), (10., 5.5)]),
                Arc(10., 9.5, 4., 0.75, 1.25), Line(&[(10., 13.5), (6.5, 13.5)]),
            ],
            Self::UpsideDown => &[
                Line(&[(1., 8.), (15., 8.)]), Solid(&[(3.5, 0.5), (12.5, 5.7), (3.5, 5.7)]),
                Solid(&[(3.5, 10.3), (12.5, 10.3), (3.5, 15.5)]),
            ],
            Self::Class => &[
                Line(&[(1., 6.), (8., 2.5), (15., 6.), (8., 9.5), (1., 6.)]),
                Line(&[(4., 7.8), (4., 12.), (8., 13.8), (12., 12.), (12., 7.8)]),
            ],
            Self::Close | Self::Cross => &[
                Line(&[(3.5, 3.5), (12.5, 12.5)]), Line(&[(12.5, 3.5), (3.5, 12.5)]),
            ],
            Self::Code => &[
                Line(&[(4.5, 4.5), (1., 8.), (4.5, 11.5)]), Line(&[(9.3, 2.5), (6.7, 13.5)]),
                Line(&[(11.5, 4.5), (15., 8.), (11.5, 11.5)]),
            ],
            Self::Fit => &[
                Line(&[(2., 6.), (2., 2.), (6., 2.)]), Line(&[(10., 2.), (14., 2.), (14., 6.)]),
                Line(&[(2., 10.), (2., 14.), (6., 14.)]), Line(&[(10., 14.), (14., 14.), (14., 10.)]),
            ],
            Self::Forward => &[Line(&[(6., 3.), (11., 8.), (6., 13.)])],
            Self::Hand => &[
                Line(&[(5., 9.5), (5., 3.)]), Line(&[(7.8, 7.5), (7.8, 1.3)]), Line(&[(10.6, 7.5), (10.6, 2.)]),
                Line(&[(13.4, 4.5), (13.4, 10.5)]), Arc(9., 10.5, 4.4, 0., 0.42), Line(&[(5.2, 12.7), (2., 8.)]),
            ],
            Self::Home => &[
                Line(&[(1., 8.), (8., 1.8), (15., 8.)]),
                Line(&[(3., 6.5), (3., 14.), (13., 14.), (13., 6.5)]), Line(&[(8., 14.), (8., 9.5)]),
            ],
            Self::Info => &[Arc(8., 8., 7., 0., 1.), Dot(8., 4.8, 1.), Line(&[(8., 7.), (8., 12.)])],
            Self::Minus => &[Line(&[(2.5, 8.), (13.5, 8.)])],
            Self::More => &[Dot(2.5, 8., 1.5), Dot(8., 8., 1.5), Dot(13.5, 8., 1.5)],
            Self::Open => &[Line(&[
                (1.5, 8.), (1.5, 3.), (6., 3.), (8., 5.), (14.5, 5.), (14.5, 13.), (1.5, 13.), (1.5, 8.),
            ])],
            Self::Pause => &[
                Solid(&[(3.5, 2.5), (6.5, 2.5), (6.5, 13.5), (3.5, 13.5)]),
                Solid(&[(9.5, 2.5), (12.5, 2.5), (12.5, 13.5), (9.5, 13.5)]),
            ],
            Self::Pin => &[
                Solid(&[(5.5, 1.5), (10.5, 1.5), (11., 9.), (5., 9.)]),
                Line(&[(2.5, 9.5), (13.5, 9.5)]), Line(&[(8., 9.), (8., 15.)]),
            ],
            Self::Play => &[Solid(&[(4., 2.), (14., 8.), (4., 14.)])],
            Self::Plus => &[Line(&[(2.5, 8.), (13.5, 8.)]), Line(&[(8., 2.5), (8., 13.5)])],
            Self::Restart => &[
                Arc(8., 8., 6., 0.05, 0.88), Solid(&[(15., 1.5), (15., 7.), (9.5, 7.)]),
            ],
            Self::Rewind => &[
                Solid(&[(0.5, 8.), (8., 3.), (8., 13.)]), Solid(&[(7.5, 8.), (15., 3.), (15., 13.)]),
            ],
            Self::Save => &[
                Line(&[(8., 1.5), (8., 10.)]), Line(&[(4.5, 6.8), (8., 10.3), (11.5, 6.8)]),
                Line(&[(2., 10.), (2., 14.), (14., 14.), (14., 10.)]),
            ],
            Self::Settings => &[
                Line(&[(1.5, 3.), (14.5, 3.)]), Line(&[(1.5, 8.), (14.5, 8.)]),
                Line(&[(1.5, 13.), (14.5, 13.)]), Dot(10.5, 3., 2.1), Dot(5., 8., 2.1), Dot(9., 13., 2.1),
            ],
            Self::Share => &[
                Line(&[(12.5, 3.), (3.5, 8.), (12.5, 13.)]),
                Dot(12.5, 3., 2.3), Dot(3.5, 8., 2.3), Dot(12.5, 13., 2.3),
            ],
            Self::Step => &[Solid(&[(2.5, 2.5), (11., 8.), (2.5, 13.5)]), Line(&[(13., 2.5), (13., 13.5)])],
            Self::Tick => &[Line(&[(2.5, 8.5), (6.5, 12.5), (13.5, 4.)])],
            Self::Up => &[Line(&[(3., 10.), (8., 5.), (13., 10.)])],
            Self::Warning => &[
                Line(&[(8., 14.), (1., 14.), (8., 1.8), (15., 14.), (8., 14.)]),
                Line(&[(8., 6.), (8., 9.8)]), Dot(8., 11.6, 0.9),
            ],
            Self::Why => &[
                Arc(8., 8., 7., 0., 1.), Arc(8., 6.3, 2.1, 0.5, 1.25), Line(&[(8., 8.), (8., 9.7)]),
                Dot(8., 11.7, 1.),
            ],
        }
    }
}

/// Paints an icon into the middle of `rect`, as large as fits.
pub fn paint(painter: &Painter, rect: Rect, icon: Icon, colour: Color32) {
    let scale = rect.size().min_elem() / 16.0;
    let at = |x: f32, y: f32| rect.center() + vec2(x - 8.0, y - 8.0) * scale;
    let all = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| at(x, y)).collect::<Vec<Pos2>>();
    let stroke = Stroke::new(1.6 * scale, colour);
    painter.extend(icon.parts().iter().map(|part| match *part {
        Part::Line(points) => Shape::line(all(points), stroke),
        Part::Solid(points) => Shape::convex_polygon(all(points), colour, Stroke::NONE),
        Part::Dot(x, y, radius) => Shape::circle_filled(at(x, y), radius * scale, colour),
        Part::Arc(x, y, radius, from, to) => {
            let angles = (0..=24).map(|part| egui::lerp(from..=to, part as f32 / 24.0) * TAU);
            let points = angles.map(|angle| at(x, y) + egui::Vec2::angled(angle) * radius * scale);
            Shape::line(points.collect(), stroke)
        }
    }));
}
