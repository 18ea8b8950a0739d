//! Games and lessons as screens have them, with no window.

mod game;
mod lesson;

use lifelab::game::Widget;
use lifelab::live::LiveGame;

/// The texts in the game's panel.
fn texts(game: &LiveGame) -> Vec<&str> {
    let widgets = game.frame().into_iter().flat_map(|frame| &frame.view.widgets);
    widgets
        .filter_map(|it| if let Widget::Text(text) = it { Some(&**text) } else { None })
        .collect()
}
