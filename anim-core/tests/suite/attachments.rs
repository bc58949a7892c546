//! Instances that hang on another's node.

use celfray_anim::{Color, DrawList, DrawOptions, InstanceId, Library, Placement, Vec2, limits};

use crate::fixtures::*;

/// A puppet with a doll on its arm.
fn pair() -> (Library, Stage, InstanceId) {
    let mut library = wardrobe().library();
    let mut puppet = Stage::of(&loaded(&mut library, "puppet.ExportJson"));
    let doll = puppet.manager.spawn(&loaded(&mut library, "doll.xml")).unwrap();
    puppet.manager.attach(doll, puppet.id, puppet.index("arm")).unwrap();
    (library, puppet, doll)
}

#[test]
fn it_is_drawn_once_in_its_nodes_turn_and_only_while_that_shows() {
    let (_, mut puppet, doll) = pair();
    assert_eq!(puppet.drawn(), [1, 0, 1, 2, 0, 2]);
    puppet.manager.place(doll, Placement::at(xy(1.0, 0.0))).unwrap();
    assert_eq!(puppet.drawn(), [1, 0, 1, 2, 0, 2]);
    puppet.set("arm", |arm| arm.visible = Some(false));
    assert_eq!(puppet.drawn(), [0, 2]);
}

#[test]
fn its_placement_counts_from_the_node_and_it_takes_that_colour() {
    let (_, mut puppet, doll) = pair();
    puppet.manager.place(doll, Placement::at(xy(1.0, 0.0))).unwrap();
    puppet.manager.seek_frame(doll, 1).unwrap();
    puppet.set("arm", |arm| arm.tint = Color::new(9, 255, 255, 255));
    let bounds = puppet.manager.bounds(doll).unwrap().unwrap();
    assert_eq!(bounds, celfray_anim::Rect::new(32.0, 10.0, 20.0, 20.0));

    let mut options = DrawOptions::default();
    options.instance = Some(puppet.id);
    let mut list = DrawList::default();
    list.build(&puppet.manager, &options).unwrap();
    assert_eq!((list.vertices()[4].position, list.vertices()[4].color.r), (xy(32.0, 10.0), 9));
}

#[test]
fn an_armature_hangs_on_a_named_part() {
    let (_, mut puppet, doll) = pair();
    puppet.manager.detach(doll).unwrap();
    puppet.manager.set_positions(&[doll], &[xy(100.0, 0.0)]).unwrap();
    puppet.manager.attach(puppet.id, doll, puppet.manager.find_node(doll, "hat").unwrap()).unwrap();
    assert_eq!(puppet.drawn(), [0, 1, 1, 0, 2, 2]);
    assert_near(puppet.world("hip", Vec2::ZERO), 110.0, 30.0);
}

#[test]
fn it_does_not_jump_to_the_origin_when_its_host_goes() {
    let (_, mut puppet, doll) = pair();
    puppet.manager.place(doll, Placement::default()).unwrap();
    puppet.manager.despawn(puppet.id).unwrap();
    assert_eq!(puppet.manager.host_of(doll), Ok(None));
    assert_eq!(puppet.manager.placement(doll), Ok(None));
}

#[test]
fn a_cycle_and_too_long_a_chain_are_refused() {
    let (mut library, mut puppet, doll) = pair();
    assert!(puppet.manager.attach(puppet.id, doll, 0).is_err());
    assert!(puppet.manager.attach(doll, doll, 0).is_err());
    let dolls = loaded(&mut library, "doll.xml");
    let hang_another = |&host: &InstanceId| {
        let guest = puppet.manager.spawn(&dolls).unwrap();
        puppet.manager.attach(guest, host, 0).ok().map(|()| guest)
    };
    assert_eq!(1 + std::iter::successors(Some(doll), hang_another).count(), limits::ATTACHMENT_DEPTH);
}
