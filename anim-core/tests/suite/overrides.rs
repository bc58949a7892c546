//! Overrides, skins and added nodes, with poses worked out by hand.

use celfray_anim::{
    AnimationDef, Color, Display, ErrorKind, Library, NodeOverride, Play, Properties, Time, Vec2, limits,
};

use crate::fixtures::*;

fn dressed(path: &str) -> (Library, Stage) {
    let mut library = wardrobe().library();
    let stage = Stage::of(&loaded(&mut library, path));
    (library, stage)
}

fn axe(library: &mut Library) -> Option<Display> {
    Some(Display::From(loaded(library, "armour.plist"), "axe.png".into()))
}

#[test]
fn a_transform_adds_to_the_keys_or_replaces_them_and_children_follow() {
    let (_, mut puppet) = dressed("puppet.ExportJson");
    puppet.set("hip", |hip| {
        hip.position = xy(5.0, 0.0);
        hip.rotation = xy(90.0, 90.0);
    });
    // The hip is at (15, 20), doubled and turned a quarter, and the arm is 15 along it.
    assert_near(puppet.world("arm", Vec2::ZERO), 15.0, -10.0);
    puppet.set("hip", |hip| hip.replaces_keys = true);
    puppet.run(1, ticks(10));
    assert_near(puppet.world("arm", Vec2::ZERO), 5.0, -20.0);
    assert_near(puppet.manager.keyed_nodes(puppet.id).unwrap()[1].position, 10.0, 20.0);
}

#[test]
fn hiding_takes_the_children_too_and_showing_nothing_does_not() {
    let (_, mut puppet) = dressed("puppet.ExportJson");
    puppet.set("hip", |hip| hip.display = Some(Display::Nothing));
    assert_eq!(puppet.drawn(), [1, 2]);
    puppet.set("halo", |halo| halo.display = Some(Display::Own(0)));
    assert_eq!(puppet.drawn(), [1, 0]);
    puppet.set("hip", |hip| *hip = NodeOverride::hidden());
    assert!(puppet.drawn().is_empty());
    assert_eq!(puppet.manager.bounds(puppet.id).unwrap(), None);
    puppet.manager.clear_overrides(puppet.id).unwrap();
    assert_eq!(puppet.drawn(), [1, 0, 2]);
}

#[test]
fn z_and_tint_hold_through_plays_and_blends() {
    let (_, mut puppet) = dressed("puppet.ExportJson");
    puppet.set("hip", |hip| hip.z = Some(9));
    puppet.set("arm", |arm| arm.tint = Color::new(0, 255, 255, 51));
    puppet.manager.play(puppet.id, "punch").unwrap();
    puppet.run(1, ticks(12));
    assert_eq!(puppet.drawn(), [2, 0]);
    assert_eq!(puppet.node("arm").color, Color::new(0, 55, 55, 31));
}

#[test]
fn a_blend_does_not_count_an_override_twice() {
    let (_, mut puppet) = dressed("puppet.ExportJson");
    puppet.set("hip", |hip| hip.position = xy(100.0, 0.0));
    puppet.manager.play(puppet.id, "punch").unwrap();
    puppet.run(1, ticks(2));
    assert_near(puppet.node("hip").position, 130.0, 20.0);
}

#[test]
fn only_that_instance_changes_and_the_step_reports_it() {
    let (mut library, mut puppet) = dressed("puppet.ExportJson");
    let other = puppet.manager.spawn(&loaded(&mut library, "puppet.ExportJson")).unwrap();
    puppet.set("arm", |arm| arm.z = Some(3));
    puppet.run(1, Time::ZERO);
    puppet.set("arm", |arm| arm.z = Some(4));
    puppet.run(1, Time::ZERO);
    let [change] = puppet.manager.node_changes() else { panic!() };
    assert_eq!((change.instance, change.node, change.properties), (puppet.id, 2, Properties::Z));
    assert_eq!(puppet.manager.nodes(other).unwrap()[2].z, 1);
}

#[test]
fn a_frame_from_another_sheet_hangs_as_the_bones_first_image_does() {
    let (mut library, mut puppet) = dressed("puppet.ExportJson");
    puppet.set("hip", |hip| hip.display = Some(Display::Nothing));
    puppet.set("halo", |halo| halo.visible = Some(false));
    let sleeve = puppet.manager.bounds(puppet.id).unwrap();
    puppet.set("arm", |arm| arm.display = axe(&mut library));
    puppet.set("arm", |arm| arm.z = Some(7));
    assert_eq!(puppet.drawn(), [7]);
    assert_eq!(puppet.manager.bounds(puppet.id).unwrap(), sleeve);
    assert!(library.pictures("axe.png").unwrap().is(library.pictures("armour.plist").unwrap()));
}

#[test]
fn an_image_from_another_armature_brings_its_place_and_contours() {
    let (library, mut puppet) = dressed("puppet.ExportJson");
    puppet.set("halo", |halo| halo.visible = Some(false));
    puppet.set("arm", |arm| {
        arm.display = Some(Display::From(library.animation("star").unwrap().clone(), "fist.png".into()))
    });
    let mut boxes = Vec::new();
    puppet.manager.for_each_box(puppet.id, |found| boxes.push(found.bounds())).unwrap();
    // The star halves its fist, and the hip doubles it.
    assert_eq!(boxes, [celfray_anim::Rect::new(38.0, 18.0, 6.0, 4.0)]);
}

#[test]
fn a_skin_swaps_the_images_that_it_has_names_for() {
    let (mut library, mut puppet) = dressed("puppet.ExportJson");
    puppet.manager.set_skin(puppet.id, Some(&loaded(&mut library, "armour.plist"))).unwrap();
    assert_eq!(puppet.drawn(), [1, 6, 2]);
    let mut renamed = AnimationDef::new("lumberjack");
    renamed.action("fist.png").add_frame("axe.png");
    puppet.manager.set_skin(puppet.id, Some(&library.define(renamed).unwrap())).unwrap();
    assert_eq!(puppet.drawn(), [1, 0, 7]);
    puppet.manager.set_skin(puppet.id, None).unwrap();
    puppet.run(1, Time::ZERO);
    assert_eq!(puppet.drawn(), [1, 0, 2]);
    assert_eq!(puppet.manager.sprite_sets().count(), 1);
}

#[test]
fn a_bone_can_be_added_and_another_moved_under_it() {
    let (mut library, mut puppet) = dressed("puppet.ExportJson");
    let grip = puppet.manager.add_node(puppet.id, "grip", puppet.index("halo")).unwrap();
    puppet.set("grip", |grip| {
        grip.display = axe(&mut library);
        grip.position = xy(1.0, 0.0);
        grip.z = Some(2);
    });
    assert_eq!(puppet.drawn(), [1, 0, 7, 2]);
    puppet.manager.set_parent(puppet.id, puppet.index("arm"), grip).unwrap();
    assert_near(puppet.world("arm", Vec2::ZERO), 42.0, 70.0);
    puppet.manager.remove_node(puppet.id, grip).unwrap();
    assert_near(puppet.world("arm", Vec2::ZERO), 40.0, 70.0);
    assert_eq!(puppet.drawn(), [1, 0, 2]);
}

#[test]
fn a_scene_takes_added_sprites() {
    let (mut library, mut hero) = dressed("hero.csb");
    hero.manager.play(hero.id, Play::default()).unwrap();
    let before = hero.drawn();
    hero.manager.add_node(hero.id, "badge", 0).unwrap();
    hero.set("badge", |badge| {
        badge.display = axe(&mut library);
        badge.z = Some(-50);
    });
    assert_eq!(hero.drawn(), [vec![7], before].concat());
}

#[test]
fn a_wrong_change_is_refused_and_changes_nothing() {
    let (mut library, mut puppet) = dressed("puppet.ExportJson");
    let (id, hip, arm) = (puppet.id, puppet.index("hip"), puppet.index("arm"));
    let sheet = loaded(&mut library, "armour.plist");
    let before = puppet.manager.state_hash().unwrap();
    let manager = &mut puppet.manager;
    let misspelt =
        manager.set_override(id, arm, NodeOverride::showing(Display::From(sheet, "axes.png".into()))).unwrap_err();
    assert_eq!(misspelt.kind(), ErrorKind::NotFound);
    assert!(misspelt.cause().contains("`axe.png`"), "{misspelt}");
    assert!(manager.set_parent(id, hip, arm).unwrap_err().cause().contains("under itself"));
    assert!(manager.set_parent(id, 0, arm).is_err());
    assert!(manager.remove_node(id, arm).is_err());
    assert!(manager.set_override(id, 99, NodeOverride::hidden()).is_err());
    assert!(manager.set_override(id, arm, NodeOverride::showing(Display::Own(99))).is_err());
    let mut nowhere = NodeOverride::default();
    nowhere.position.x = f32::NAN;
    assert!(manager.set_override(id, arm, nowhere).is_err());
    assert_eq!(manager.state_hash().unwrap(), before);
}

#[test]
fn added_nodes_have_a_limit_and_a_removed_one_makes_room() {
    let (_, mut puppet) = dressed("puppet.ExportJson");
    let added: Vec<_> = std::iter::from_fn(|| puppet.manager.add_node(puppet.id, "n", 0).ok()).collect();
    assert_eq!(added.len(), limits::ADDED_NODES);
    puppet.manager.remove_node(puppet.id, added[5]).unwrap();
    assert_eq!(puppet.manager.add_node(puppet.id, "again", 0), Ok(added[5]));
}

#[test]
fn named_parts_take_the_same_overrides() {
    let (mut library, mut doll) = dressed("doll.xml");
    assert_eq!(doll.drawn(), [0, 1, 2]);
    doll.set("sword", |sword| {
        sword.display = axe(&mut library);
        sword.z = Some(-1);
        sword.position = xy(2.0, 0.0);
    });
    assert_eq!(doll.drawn(), [7, 0, 1]);
    assert_near(doll.world("sword", xy(1.0, 0.0)), 10.0, -1.0);
    doll.set("body", |body| *body = NodeOverride::hidden());
    assert_eq!(doll.drawn(), [7, 1]);
    doll.run(1, ms(100));
    assert!(doll.drawn().is_empty());
    assert_eq!(doll.manager.node_transform(doll.id, doll.index("hat")).unwrap_err().kind(), ErrorKind::NotFound);
}

#[test]
fn a_clip_takes_a_skin_among_plain_neighbours() {
    let (mut library, mut doll) = dressed("doll.xml");
    let mut skin = AnimationDef::new("skin");
    skin.action("f0").add_frame("f5");
    let skinned = doll.manager.spawn(&loaded(&mut library, "doll.xml")).unwrap();
    doll.manager.set_skin(skinned, Some(&library.define(skin).unwrap())).unwrap();
    doll.manager.set_positions(&[skinned], &[Vec2::ZERO]).unwrap();
    for id in [doll.id, skinned] {
        doll.manager.seek_frame(id, 1).unwrap();
    }
    assert_eq!(doll.drawn(), [0, 5]);
}

#[test]
fn slot_alone_still_names_a_frames_picture() {
    let files = wardrobe();
    files.put(
        "old.xml",
        "<a><atlas file='row.plist'/><action name='x'><frame hold='2' slot='f3'><part slot='f4'/></frame></action></a>",
    );
    assert_eq!(Stage::of(&loaded(&mut files.library(), "old.xml")).drawn(), [3, 4]);
}
