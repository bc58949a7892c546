//! Ways in which cocos2d-x's `Armature` shows another pose than its file states.

/// What an armature does as cocos2d-x's does, for games that were made with that. The default is none of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ArmatureQuirks {
    /// A bone that a movement has no track for keeps the place, colour, z and blend that the last movement left it.
    pub keeps_undriven_bones: bool,
    /// A blend starts from the pose on show less each bone's own place, and a bone whose track follows itself waits on
    /// its first pose. Until the blend ends, each bone keeps its z and its blend mode, and one with a single key stays
    /// as it was. A turn of over 540 degrees is shortened by one circle only.
    pub blends_without_rest_pose: bool,
    /// The keys of a JSON file from before version 1.1 have no colour or opacity.
    pub drops_early_colors: bool,
}
