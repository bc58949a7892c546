//! Version 1 of the stored form of a manager. It is logical state only, so the memory layout is free to change.
//!
//! The bytes are `CFYANIM`, a version byte, the XXH3 of the rest (8 bytes, little-endian), and a
//! [`Snapshot`] in postcard's encoding.
//!
//! Frozen: every later release must read these bytes. More state needs a new version beside this file.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::asset::ActionList;
use crate::clock::{Order, Phase};
use crate::{Blend, Color, Direction, Ending, Error, Mode, NodePose, Placement, Result, Speed, Vec2};

// Each choice is stored as its index here.
const DIRECTIONS: [Direction; 4] =
    [Direction::Forward, Direction::Reverse, Direction::PingPong, Direction::PingPongReverse];
const ENDINGS: [Ending; 4] = [Ending::Hold, Ending::Restore, Ending::Despawn, Ending::Next];
const BLENDS: [Blend; 4] = [Blend::Normal, Blend::Add, Blend::Multiply, Blend::Screen];
pub(super) const PHASES: [Phase; 3] = [Phase::Stopped, Phase::Playing, Phase::Finished];

#[derive(Serialize, Deserialize)]
pub(super) struct Snapshot {
    pub state: State,
    /// Where each of the state's animations was loaded from.
    pub paths: Vec<String>,
    /// For each of the state's instances, its id and whether it has a listener.
    pub identities: Vec<(u64, bool)>,
    /// For each instance that is blending in, its nodes before that. Curves may round differently elsewhere.
    pub blend_origins: Vec<Vec<StoredNode>>,
}

/// What the hash covers.
#[derive(Serialize, Deserialize)]
pub(super) struct State {
    /// Fingerprints, in order of first use.
    pub animations: Vec<u64>,
    /// Number, speed and pause of each group that is not at its defaults.
    pub groups: Vec<(u8, StoredSpeed, bool)>,
    /// Oldest first.
    pub instances: Vec<StoredInstance>,
    pub pending: Vec<StoredEvent>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredInstance {
    pub animation: u32,
    pub clock: StoredClock,
    pub group: u8,
    pub queue: Vec<StoredOrder>,
    pub earlier: Option<(u16, u16)>,
    pub placement: Option<StoredPlacement>,
    pub nested: Vec<StoredClock>,
    pub smooth: bool,
    /// The length of a blend under way, and the time left of it.
    pub blend_in: Option<(i64, (i64, u32))>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredClock {
    pub order: StoredOrder,
    pub frame: u16,
    pub passes_done: u16,
    pub rising: bool,
    /// Whole flicks, and a fraction over the product of the two speeds' denominators.
    pub time_left: (i64, u32),
    pub phase: u8,
    pub paused: bool,
    pub backward: bool,
    pub entering: bool,
    pub speed: StoredSpeed,
}

/// Position, scale and rotation; colour; and whether it shows an image.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredNode([f32; 6], [u8; 4], bool);

/// An event that a command caused and the next step will report.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredEvent {
    pub instance: u32,
    pub action: u16,
    pub frame: u16,
    /// The marker's index; none for an interruption.
    pub marker: Option<u32>,
}

#[derive(Serialize, Deserialize, Clone, Copy)]
pub(super) struct StoredSpeed(i32, u32);

#[derive(Serialize, Deserialize, Clone, Copy)]
pub(super) struct StoredOrder {
    pub action: u16,
    pub range: (u16, u16),
    direction: u8,
    loops: u16,
    ending: u8,
}

#[derive(Serialize, Deserialize, Clone, Copy)]
pub(super) struct StoredPlacement {
    /// Position, scale, anchor and rotation.
    numbers: [f32; 7],
    z: i32,
    tint: [u8; 4],
    flips: (bool, bool),
    visible: bool,
    blend: u8,
    user: u64,
}

pub(super) fn damaged(why: impl std::fmt::Display) -> Error {
    Error::malformed(format_args!("the snapshot is damaged: {why}"))
}

pub(super) fn numbered<T: Copy>(all: &[T], number: u8) -> Result<T> {
    all.get(usize::from(number)).copied().ok_or_else(|| damaged("it holds an unknown choice"))
}

pub(super) fn number_of<T: PartialEq>(all: &[T], choice: T) -> u8 {
    all.iter().position(|known| *known == choice).expect("a choice that version 1 lacks needs a new version") as u8
}

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data always encodes")
}

impl State {
    pub fn hash(&self) -> u64 {
        xxh3_64(&encode(self))
    }
}

/// Reads what follows the version byte.
pub(super) fn decode<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    match bytes.split_first_chunk() {
        Some((sum, body)) if u64::from_le_bytes(*sum) == xxh3_64(body) => postcard::from_bytes(body).map_err(damaged),
        _ => Err(damaged("its checksum does not match")),
    }
}

impl StoredSpeed {
    pub fn new(speed: Speed) -> Self {
        Self(speed.numerator(), speed.denominator())
    }

    pub fn load(self) -> Result<Speed> {
        Speed::ratio(self.0, self.1).map_err(damaged)
    }
}

impl StoredOrder {
    pub fn new(Order { action, first, last, mode }: Order) -> Self {
        Self {
            action,
            range: (first, last),
            direction: number_of(&DIRECTIONS, mode.direction),
            loops: mode.loops,
            ending: number_of(&ENDINGS, mode.ending),
        }
    }

    pub fn load(self, actions: &ActionList) -> Result<Order> {
        let direction = numbered(&DIRECTIONS, self.direction)?;
        let ending = numbered(&ENDINGS, self.ending)?;
        let mode = Mode { direction, loops: self.loops, ending };
        let order = Order { action: self.action, first: self.range.0, last: self.range.1, mode };
        order.check(actions).map(|()| order).map_err(damaged)
    }
}

impl StoredPlacement {
    pub fn new(placement: &Placement) -> Self {
        let Placement { position, scale, anchor, rotation, z, tint, visible, user, .. } = *placement;
        Self {
            numbers: [position.x, position.y, scale.x, scale.y, anchor.x, anchor.y, rotation],
            z,
            tint: [tint.r, tint.g, tint.b, tint.a],
            flips: (placement.flip_x, placement.flip_y),
            visible,
            blend: number_of(&BLENDS, placement.blend),
            user,
        }
    }

    pub fn load(self) -> Result<Placement> {
        let Self { numbers: [x, y, scale_x, scale_y, anchor_x, anchor_y, rotation], tint: [r, g, b, a], .. } = self;
        let placement = Placement {
            position: Vec2::new(x, y),
            scale: Vec2::new(scale_x, scale_y),
            anchor: Vec2::new(anchor_x, anchor_y),
            rotation,
            z: self.z,
            tint: Color::new(r, g, b, a),
            flip_x: self.flips.0,
            flip_y: self.flips.1,
            visible: self.visible,
            blend: numbered(&BLENDS, self.blend)?,
            user: self.user,
        };
        placement.check().map(|()| placement).map_err(damaged)
    }
}

impl StoredNode {
    pub fn new(&NodePose { position, scale, rotation, color, image, .. }: &NodePose) -> Self {
        let numbers = [position.x, position.y, scale.x, scale.y, rotation.x, rotation.y];
        Self(numbers, [color.r, color.g, color.b, color.a], image != NodePose::NO_IMAGE)
    }

    pub fn load(&self) -> Result<NodePose> {
        let Self([x, y, scale_x, scale_y, rotation_x, rotation_y], [r, g, b, a], shows) = *self;
        let node = NodePose {
            position: Vec2::new(x, y),
            scale: Vec2::new(scale_x, scale_y),
            rotation: Vec2::new(rotation_x, rotation_y),
            color: Color::new(r, g, b, a),
            image: if shows { 0 } else { NodePose::NO_IMAGE },
            ..NodePose::PLAIN
        };
        Some(node).filter(NodePose::is_finite).ok_or_else(|| damaged("a node has a value that is not a number"))
    }
}
