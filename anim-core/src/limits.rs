//! The largest input that Celfray takes. Each is far above any real file; past it, loading is refused.

use crate::Time;

/// Bytes in one file.
pub const FILE_BYTES: usize = 32 << 20;
/// Bytes that one load may take in memory: its file and those that it names, as read and as made ready to play.
pub const LOAD_BYTES: usize = 256 << 20;
/// Values in one file, counting each use of one that a binary file shares.
pub const VALUES: usize = celfray_text::MAX_VALUES;
/// Frames in one action.
pub const FRAMES_PER_ACTION: usize = 65_535;
/// Frames, parts, markers and boxes in one frame animation, together.
pub const ITEMS_PER_ANIMATION: usize = 1_000_000;
/// Actions in one animation.
pub const ACTIONS_PER_ANIMATION: usize = 65_535;
/// Nodes in one scene, layout or armature, with all that it nests.
pub const NODES: usize = 65_535;
/// Nodes above any one node.
pub const NODE_DEPTH: usize = 256;
/// Numbers that the curves, deform keys, meshes and z-order keys of one skeleton file come to, once written out in full.
pub const SKELETON_NUMBERS: usize = 16_000_000;
/// Layers of one instance, besides its own action.
pub const LAYERS: u8 = 15;
/// Actions that fade out of one layer at once. A further fade drops the oldest.
pub const FADES: usize = 8;
/// Nodes that the host has added to one instance.
pub const ADDED_NODES: usize = 1024;
/// Instances that are attached to each other in a chain.
pub const ATTACHMENT_DEPTH: usize = 16;
/// Files that name each other in a chain.
pub const NESTED_FILES: usize = 16;
/// The length of one frame. A longer one is shortened to this, with a warning.
pub const FRAME_DURATION: Time = Time(Time::SECOND.0 * 3600);
/// Different animations with instances in one manager.
pub const ANIMATIONS_PER_MANAGER: usize = 65_535;
/// Instances in one manager.
pub const INSTANCES: usize = 1 << 24;
