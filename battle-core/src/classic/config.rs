//! Reads the two config files. Games add fields of their own, so unknown ones are let be.

use celfray_text::{Fault, Node};

use crate::form::{Kind, Seconds, Session, Text, Whole, read_file};
use crate::{Error, limits};

#[derive(Debug, Clone, Default)]
pub(super) struct Magic {
    pub id: i32,
    pub name: String,
    pub frames: i32,
}

#[derive(Debug)]
pub(super) struct Fighter {
    pub name: String,
    pub life: i32,
    pub attack: i32,
    pub interval: i32,
    pub power: i32,
    /// None for a melee unit.
    pub shot: Option<Magic>,
    /// None for an enemy, which never casts.
    pub ultimate: Option<Magic>,
    pub idle_frames: i32,
    pub run_frames: i32,
    pub attack_frames: i32,
    pub dead_frames: i32,
}

const ID: Whole = Whole(0, i32::MAX);
const FRAMES: Whole = Whole(1, 999);

fn field<K: Kind<Value: Default>>(session: &mut Session<'_>, owner: &Node<'_>, key: &str, kind: K) -> K::Value {
    let node = session.check(owner.require(key));
    node.and_then(|node| session.within(key, |session| kind.read(session, node))).unwrap_or_default()
}

/// The object in a one-item list, which is how the files spell a nested table.
fn group<'n, 'a>(owner: &'n Node<'a>, key: &str) -> Result<&'n Node<'a>, Fault> {
    let node = owner.require(key)?;
    let first = if node.is_map() { Some(node) } else { node.items()?.first() };
    first.filter(|first| first.is_map()).ok_or_else(|| node.mismatch("a list with an object in it"))
}

/// Reads each object of a file that is a list.
fn read_list<T>(
    (file, bytes): (&str, &[u8]),
    length: Option<usize>,
    mut read: impl FnMut(&mut Session<'_>, &Node<'_>, usize) -> Option<T>,
) -> Result<Vec<T>, Error> {
    read_file(file, bytes, |text, root| {
        let mut session = Session::describing();
        let items = session.check(root.items()).map(|items| {
            if let Some(length) = length.filter(|&length| length != items.len()) {
                session.report(root.fault(format_args!("the list must have {length} units, not {}", items.len())));
            }
            let read_one = |(index, item): (usize, &Node<'_>)| {
                session.within(&format!("[{index}]"), |session| {
                    session.check(item.map()).and_then(|_| read(session, item, index))
                })
            };
            items.iter().enumerate().filter_map(read_one).collect()
        });
        session.finish(&celfray_text::Lines::new(file, text), items)
    })
}

pub(super) fn read(sprites: (&str, &[u8]), magic: (&str, &[u8])) -> Result<Vec<Fighter>, Error> {
    let spells = read_list(magic, None, |session, node, _| {
        let id = field(session, node, "id", ID);
        let name = field(session, node, "name", Text);
        Some(Magic { id, name, frames: field(session, node, "count", FRAMES) })
    });
    let known = spells.as_deref().ok().map(|spells| (magic.0, spells));
    let fighters = read_list(sprites, Some(6), |session, node, index| read_fighter(session, node, index, known));
    match (fighters, spells) {
        (Err(Error(first)), Err(Error(second))) => Err(Error([first, second].concat())),
        (fighters, spells) => spells.and(fighters),
    }
}

fn read_fighter(
    session: &mut Session<'_>,
    node: &Node<'_>,
    index: usize,
    spells: Option<(&str, &[Magic])>,
) -> Option<Fighter> {
    if let Some(id) = session.check(node.require("id"))
        && session.check(id.parse::<i64>()).is_some_and(|id| id != index as i64 + 1)
    {
        session.report(id.mismatch(format_args!("{}, as the units are listed in order", index + 1)));
    }
    let melee = field(session, node, "type", ID) == 1;
    let magic = session.check(group(node, "magicGroup"));
    let states = session.check(group(node, "stateNum"));
    let mut spell = |key: &str, needed: bool| {
        session.within("magicGroup[0]", |session| {
            let stated = session.check(magic.filter(|_| needed)?.require(key))?;
            let id = ID.read(session, stated)?;
            let (file, spells) = spells?;
            let found = spells.iter().find(|spell| spell.id == id).cloned();
            session.check(
                found
                    .ok_or_else(|| stated.fault(format_args!("`{key}` is {id}, but {file} has no magic with that id"))),
            )
        })
    };
    let shot = spell("magic1", !melee);
    let ultimate = spell("magic2", index < 3);
    let mut frames =
        |key| session.within("stateNum[0]", |session| states.map_or(1, |states| field(session, states, key, FRAMES)));
    let [idle_frames, run_frames, attack_frames, dead_frames] =
        ["idleNum", "runNum", "attackNum", "deadNum"].map(&mut frames);
    // A hit gives twice its damage as energy.
    let amount = Whole(0, limits::ENERGY / 2);
    Some(Fighter {
        name: field(session, node, "name", Text),
        life: field(session, node, "life", amount),
        attack: field(session, node, "attack", amount),
        interval: field(session, node, "attackSpeed", Seconds::Any).max(1),
        power: field(session, node, "power", amount),
        shot,
        ultimate,
        idle_frames,
        run_frames,
        attack_frames,
        dead_frames,
    })
}
