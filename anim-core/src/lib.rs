//! A frame-exact 2D animation manager that reads cocos2d-x assets.
//!
//! Its priorities, in order: no event is ever lost or doubled, however time is sliced; existing files
//! load as they are; a playing instance costs almost nothing until its frame changes.
//!
//! A [`Library`] turns files into shared, immutable [`Animation`]s. A [`Manager`] plays light instances
//! of them, and after each [`advance`](Manager::advance) offers what changed and what happened as plain
//! arrays. A [`DrawList`] turns the placed instances into batched triangles.
//!
//! ```
//! use celfray_anim::{EventKind, Library, Manager, Time};
//!
//! let mut library = Library::default();
//! let asset = library.load_bytes("archer.xml", br#"
//!     <animation name="archer">
//!       <action name="attack" fps="10" mode="once">
//!         <frame name="archer.png" rect="0 0 32 32"/>
//!         <frame name="archer.png" rect="32 0 32 32"><marker name="shoot"/></frame>
//!       </action>
//!     </animation>"#)?;
//!
//! let mut manager = Manager::new();
//! let archer = manager.spawn(asset.animation()?)?;
//! manager.play(archer, "attack")?;
//! manager.advance(Time::SECOND)?;
//!
//! let [shot, end] = manager.events() else { panic!() };
//! assert_eq!(manager.marker_of(shot).unwrap().name, "shoot");
//! assert_eq!(shot.offset, Time::from_millis(100));
//! assert_eq!(end.kind, EventKind::Finished);
//! # Ok::<(), celfray_anim::Error>(())
//! ```
#![forbid(unsafe_code)]

// In the order that data flows; each module imports only from those above it.
mod basics;
pub mod limits;

mod definition;

mod format;

mod asset;

mod clock;
mod library;
mod pose;

mod player;

mod manager;

mod draw;
mod snapshot;

pub use asset::{Action, Animation, Atlas, Cue, Frame, Image, Nested, Part, Rig};
pub use basics::error::{Error, ErrorKind, Result};
pub use basics::geometry::{Affine, BlendFunc, Color, Rect, Vec2};
pub use basics::mode::{Direction, Ending, Mode};
pub use basics::name::Name;
pub use basics::node_pose::{NodePose, Properties};
pub use basics::speed::Speed;
pub use basics::sprite::{Mesh, Sprite, Texture, TextureOrigin};
pub use basics::time::Time;
pub use clock::{ActionRef, EventKind, FrameSpan, Group, Passes, Phase, Play, StandaloneClock, Stop, Timing};
pub use definition::{
    ActionDef, AnimationDef, ArmatureData, AtlasDef, BoneData, BonePlace, Content, DisplayData, DisplayKind, Document,
    FrameDef, FrameLength, ImageRef, KeyData, KeyDetail, Marker, MovementData, NamedBox, Node, NodeRole, PageDef,
    PartDef, Rate, Reference, RigDef, RigKind, Skin, TextureData, TrackData, expand_pattern,
};
pub use draw::{Batch, DrawList, DrawOptions, DrawnNode, SlotShape, Vertex, WorldBox};
pub use library::{Asset, Completion, FileSystem, Library, LibraryOptions, Progress, RequestId, Source, image_size};
pub use manager::{Blend, Change, Event, InstanceId, Manager, NodeChange, Placement, SpriteSet, Status, TextureInfo};
pub use player::ArmatureQuirks;
pub use pose::{Display, JointPlace, NodeOverride, ParentJoint, Pose, TimelineMove};
