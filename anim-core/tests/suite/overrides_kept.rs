//! Overrides and attachments across snapshots and reloads.

use celfray_anim::{Display, DrawList, Library, Manager, Time, Vec2, Vertex};

use crate::fixtures::*;

const PUPPET: &str = include_str!("../fixtures/puppet.ExportJson");
/// The fist and the doll on its arm, the armour, and the axe on the added bone.
const DRESSED: [u32; 7] = [2, 0, 1, 2, 6, 2, 7];

fn library_of(files: &Files) -> Library {
    let mut library = files.library();
    for path in ["puppet.ExportJson", "armour.plist", "doll.xml"] {
        library.load(path).unwrap();
    }
    library
}

/// With every kind of change.
fn dressed(library: &mut Library) -> Stage {
    let mut puppet = Stage::of(&loaded(library, "puppet.ExportJson"));
    let armour = loaded(library, "armour.plist");
    let doll = puppet.manager.spawn(&loaded(library, "doll.xml")).unwrap();
    puppet.manager.attach(doll, puppet.id, puppet.index("arm")).unwrap();
    puppet.manager.set_skin(puppet.id, Some(&armour)).unwrap();
    let grip = puppet.manager.add_node(puppet.id, "grip", puppet.index("arm")).unwrap();
    puppet.manager.set_parent(puppet.id, puppet.index("halo"), grip).unwrap();
    puppet.set("arm", |arm| arm.display = Some(Display::Own(2)));
    puppet.set("grip", |grip| {
        grip.display = Some(Display::From(armour, "axe.png".into()));
        grip.z = Some(8);
        grip.position = xy(3.0, 4.0);
    });
    assert_eq!(puppet.drawn(), DRESSED);
    puppet
}

fn picture(manager: &Manager) -> Vec<Vertex> {
    let mut list = DrawList::default();
    list.build(manager, &Default::default()).unwrap();
    list.vertices().into()
}

fn with_a_first_bone() -> String {
    let tail = r#"{"name": "tail", "display_data": [{"name": "sleeve.png"}]}, {"name": "hip", "x": 10"#;
    PUPPET.replace(r#"{"name": "hip", "x": 10"#, tail)
}

#[test]
fn a_snapshot_restores_them_in_another_run() {
    let mut puppet = dressed(&mut library_of(&wardrobe()));
    puppet.run(1, ticks(7));
    let mut copy = Manager::new();
    copy.restore(&puppet.manager.snapshot().unwrap(), Some(&library_of(&wardrobe()))).unwrap();
    assert_eq!(picture(&copy), picture(&puppet.manager));
    assert_eq!(copy.state_hash(), puppet.manager.state_hash());
    puppet.set("grip", |grip| grip.z = Some(9));
    assert_ne!(copy.state_hash(), puppet.manager.state_hash());
}

#[test]
fn a_snapshot_names_the_skin_that_is_not_loaded() {
    let puppet = dressed(&mut library_of(&wardrobe()));
    let mut library = library_of(&wardrobe());
    library.unload("armour.plist");
    let error = Manager::new().restore(&puppet.manager.snapshot().unwrap(), Some(&library)).unwrap_err();
    assert_eq!(error.file(), Some("armour.plist#pictures"));
}

#[test]
fn they_find_their_nodes_and_images_by_name_after_a_reload() {
    let files = wardrobe();
    let mut library = library_of(&files);
    let mut puppet = dressed(&mut library);
    let before = picture(&puppet.manager);
    let saved = puppet.manager.snapshot().unwrap();
    files.put("puppet.ExportJson", with_a_first_bone());
    library.reload("puppet.ExportJson").unwrap();
    puppet.run(1, Time::ZERO);
    assert_eq!(puppet.index("arm"), 3);
    assert_eq!(picture(&puppet.manager), before);
    puppet.manager.restore(&saved, Some(&library)).unwrap();
    assert_eq!(picture(&puppet.manager), before);
}

#[test]
fn a_reload_that_takes_a_bone_away_leaves_the_rest() {
    let files = wardrobe();
    let mut library = library_of(&files);
    let mut puppet = dressed(&mut library);
    files.put("puppet.ExportJson", PUPPET.replace(r#""arm""#, r#""limb""#));
    library.reload("puppet.ExportJson").unwrap();
    puppet.run(1, Time::ZERO);
    assert_eq!(puppet.drawn(), [1, 6, 2, 7]);
    assert_near(puppet.world("grip", Vec2::ZERO), 3.0, 4.0);
}

#[test]
fn a_reloaded_skin_shows_its_new_frames() {
    let files = wardrobe();
    let mut library = library_of(&files);
    let mut puppet = dressed(&mut library);
    files.put("armour.plist", atlas(&["axe.png", "fist.png"], 80));
    library.reload("armour.plist").unwrap();
    puppet.run(1, Time::ZERO);
    assert_eq!(puppet.drawn(), [9, 0, 1, 2, 0, 9, 8]);
}
