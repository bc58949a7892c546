//! Saving and restoring.

use celfray_anim::{ErrorKind, Group, Manager, Placement, Speed};

use crate::fixtures::*;

#[test]
fn a_snapshot_moves_to_another_manager_through_the_library() {
    let files = Files::with(&[("a.xml", &clips_xml(&[action("a", 4, &[2], "")]))]);
    let mut library = files.library();
    let mut stage = Stage::of(library.load("a.xml").unwrap().animation().unwrap());
    let mut placement = Placement::at(xy(3.0, 4.0));
    placement.user = 99;
    stage.manager.place(stage.id, placement).unwrap();
    stage.manager.set_group_speed(Group(0), Speed::ratio(1, 3).unwrap());
    stage.run(1, ms(100));
    let saved = stage.manager.snapshot().unwrap();

    let mut other = Stage { manager: Manager::new(), ..stage };
    assert_eq!(
        other.manager.restore(&saved, None).unwrap_err().to_string(),
        "a.xml: the snapshot needs this animation, but it is not loaded"
    );
    other.manager.restore(&saved, Some(&library)).unwrap();
    assert_eq!(
        (other.run(1, ms(600)).as_str(), other.manager.placement(other.id).unwrap()),
        ("m2@600", Some(&placement))
    );

    files.put("a.xml", clips_xml(&[action("a", 5, &[2], "")]));
    library.reload("a.xml").unwrap();
    assert!(
        Manager::new().restore(&saved, Some(&library)).unwrap_err().cause().ends_with("its timing has changed since")
    );
}

#[test]
fn a_restore_never_revives_an_id_issued_since() {
    let clip = animation(&[action("a", 2, &[], "")]);
    let Stage { mut manager, id, .. } = Stage::of(&clip);
    let saved = manager.snapshot().unwrap();
    manager.despawn(id).unwrap();
    let later = [(); 2].map(|()| manager.spawn(&clip).unwrap());
    manager.restore(&saved, None).unwrap();
    assert!(manager.contains(id));
    manager.despawn(id).unwrap();
    (0..4).for_each(|_| drop(manager.spawn(&clip)));
    assert!(later.iter().all(|&id| !manager.contains(id)));
}

#[test]
fn damaged_and_newer_snapshots_are_refused_and_change_nothing() {
    let mut stage = Stage::new(&[action("a", 4, &[], "")]);
    let saved = stage.manager.snapshot().unwrap();
    stage.run(1, ms(250));
    for index in 0..saved.len() {
        let mut flipped = saved.clone();
        flipped[index] ^= 4;
        for damaged in [&saved[..index], &flipped] {
            assert_eq!(stage.manager.restore(damaged, None).unwrap_err().kind(), ErrorKind::Malformed);
        }
    }
    let newer = [&saved[..7], &[3], &saved[8..]].concat();
    assert_eq!(
        stage.manager.restore(&newer, None).unwrap_err().cause(),
        "the snapshot has version 3, but this Celfray reads up to 2"
    );
    assert_eq!(stage.status().time, ms(250));
}
