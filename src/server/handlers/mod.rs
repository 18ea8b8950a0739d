//! What each call does. The files are those of [`crate::remote::api`].

mod assistant;
mod class;
mod door;
mod feedback;
mod gallery;
mod matches;
mod roster;
mod work;

use super::routes::Routes;

pub(super) fn add_all(routes: &mut Routes) {
    assistant::add(routes);
    class::add(routes);
    door::add(routes);
    matches::add(routes);
    feedback::add(routes);
    gallery::add(routes);
    roster::add(routes);
    work::add(routes);
}
