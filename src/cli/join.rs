//! `lifelab join`: ties a workspace to a student on a class's server.

use std::sync::Arc;

use super::{CommandError, Options, output, sync};
use crate::classroom::{Claim, Membership, what_the_teacher_sees};
use crate::remote::api::class::{Identify, Identity};
use crate::remote::{Client, Invitation};
use crate::tr;
use crate::workspace::Workspace;
use crate::workspace::people::{Person, name_key};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The server's address, or the link on your card
    url: String,
    /// The words on your card, in quotes [default: the card that you joined with before]
    #[arg(long)]
    card: Option<String>,
    /// Says that the work here is yours although it is in another class, and moves it to this one
    #[arg(long)]
    mine: bool,
}

pub(super) fn run(arguments: &Arguments, options: &Options) -> Result<(), CommandError> {
    let Invitation { url, card, .. } =
        Invitation::parse(&arguments.url).map_err(CommandError::Input)?;
    let stored = || {
        let person = Person::of(options.workspace());
        let is_meant = options.person.as_ref().is_none_or(|name| person.is_called(name));
        Some(Membership::load(&person.workspace).ok()?.filter(|_| is_meant)?.card)
    };
    let Some(card) = arguments.card.clone().or(card).or_else(stored) else {
        return Err(CommandError::Input(tr!("Add the words on your card: --card \"YOUR CARD\"")));
    };
    let identity = Client::new(&url, &card, Arc::new(|| {})).wait(&Identify {});
    let Identity { class, student } =
        identity.map_err(|error| CommandError::Input(error.to_string()))?;
    let name = student.ok_or_else(|| {
        CommandError::Input(tr!("That is a teacher's key, and not a student's card."))
    })?;
    let membership = Membership { url, card, class };
    let workspace = place(&membership, &name, arguments.mine, options)?;
    output::print(&tr!("You are {name} in the class {class}.", name, class = membership.class))?;
    output::print(&what_the_teacher_sees())?;
    sync::once(&workspace, membership)
}

/// Stores the membership in the workspace that the options name, if that is this student's.
fn place(
    membership: &Membership,
    name: &str,
    is_mine: bool,
    options: &Options,
) -> Result<Workspace, CommandError> {
    let open = options.workspace();
    let is_named = options.person.as_ref().is_some_and(|it| name_key(it) == name_key(name));
    let is_meant = |person: &Person| match &options.person {
        Some(asked) => is_named || person.is_called(asked),
        None => person.workspace.place() == open.place(),
    };
    Ok(match membership.claim(name, &open) {
        Claim::Namesake(person, Some(old)) if is_meant(&person) && !is_mine => {
            return Err(CommandError::Input(tr!(
                "Nothing was joined. The work of {name} here is in the class {class} at {url}.\nIf it is yours, add --mine to move it to the new class. If not, name another folder with --workspace DIR.",
                name = person.name,
                class = old.class,
                url = old.url
            )));
        }
        Claim::Own(person) | Claim::Namesake(person, _) if is_meant(&person) => {
            membership.take(name, &person)?
        }
        Claim::Nameless(person) if options.person.is_none() => {
            let text = tr!(
                "The work that was here had no name. It is now part of the work of {name}.",
                name
            );
            output::print(&text)?;
            membership.take(name, &person)?
        }
        _ if is_named => membership.take_new_place(name, &open)?,
        _ => {
            return Err(CommandError::Input(tr!(
                "Nothing was joined, because the card is that of {other}, and this is somebody else's work.\nTo keep the two apart, add: --as {name}\nIf both are you, first give the work here the same name: lifelab people rename {name}",
                other = name,
                name = output::quoted(name)
            )));
        }
    })
}
