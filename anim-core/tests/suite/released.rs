//! Files that a release wrote or read, which never change, and results that are the same on every platform.

use celfray_anim::{Group, InstanceId, Library, Manager, Play, Speed, Time};
use serde_json::Value;

use crate::fixtures::*;
use crate::v1_summary;

const FILES: [&str; 3] = ["clips.xml", "hero.csb", "puppet.ExportJson"];

fn library() -> Library {
    let files = studio_files();
    files.put("clips.xml", include_bytes!("../released/v1/clips.xml"));
    files.put("archer.plist", atlas(&["idle_01.png", "idle_03.png", "a.png", "b.png", "bow.png"], 0));
    ["strip.png", "c.png", "d.png"].iter().for_each(|image| files.put(image, png(16, 16)));
    let mut library = files.library();
    FILES.iter().for_each(|path| drop(library.load(path).unwrap()));
    library
}

/// What `v1/busy.snapshot` holds: each kind of instance, with speeds, a group, queues and a blend under way.
fn busy(library: &Library) -> Manager {
    let mut manager = Manager::new();
    manager.set_group_speed(Group(3), Speed::ratio(2, 3).unwrap());
    for (path, action) in FILES.into_iter().zip(["attack", "attack", "punch"]) {
        let ids: [InstanceId; 2] = [(); 2].map(|()| manager.spawn(library.animation(path).unwrap()).unwrap());
        manager.set_positions(&ids, &[xy(1.0, 2.0), xy(3.0, 4.0)]).unwrap();
        manager.set_group(ids[0], Group(3)).unwrap();
        manager.set_speed(ids[1], Speed::from_factor(-0.7f32).unwrap()).unwrap();
        ids.iter().for_each(|&id| manager.play(id, Play::default()).unwrap());
        manager.advance(ms(137)).unwrap();
        manager.play(ids[0], action).unwrap();
        manager.queue(ids[0], Play::default()).unwrap();
    }
    manager
}

/// The number of events in ten seconds of uneven float steps, and a hash of them and of the state afterwards.
fn story(mut manager: Manager) -> (usize, String) {
    let mut lines = Vec::new();
    for (step, seconds) in [1.0f32 / 60.0, 0.0311, 0.7, 0.25].into_iter().cycle().take(40).enumerate() {
        manager.advance(Time::from_seconds(seconds).unwrap()).unwrap();
        lines.extend(manager.events().iter().map(|event| {
            let marker = manager.marker_of(event).map_or("", |marker| marker.name.as_str());
            format!("{step} {} {} {:?} {} {marker}", event.offset.0, event.instance.index(), event.kind, event.frame)
        }));
    }
    let all = format!("{}\n{}", lines.join("\n"), manager.state_hash().unwrap());
    (lines.len(), format!("{:016x}", xxhash_rust::xxh3::xxh3_64(all.as_bytes())))
}

#[test]
fn a_version_1_snapshot_plays_on_with_the_pinned_events() {
    let (library, mut restored) = (library(), Manager::new());
    restored.restore(include_bytes!("../released/v1/busy.snapshot"), Some(&library)).unwrap();
    for manager in [restored, busy(&library)] {
        assert_eq!(story(manager), (377, "7b2eeb170f8f93b5".into()));
    }
}

/// Each line of the file is a snapshot that release 0.1.0 took of random clips, nested scenes or armatures, with
/// their files and how it played on from there.
#[test]
fn version_1_snapshots_of_random_play_go_on_as_they_did() {
    let lines = flate2::read::GzDecoder::new(&include_bytes!("../released/v1/snapshots.jsonl.gz")[..]);
    let lines = std::io::read_to_string(lines).unwrap();
    assert_eq!(lines.lines().count(), 48);
    for (line, number) in lines.lines().zip(1..) {
        let record: Value = serde_json::from_str(line).unwrap();
        let files = studio_files();
        for (path, text) in record["files"].as_object().unwrap() {
            files.put(path, text.as_str().unwrap());
        }
        let mut library = files.library();
        for path in record["load"].as_array().unwrap() {
            library.load(path.as_str().unwrap()).unwrap();
        }
        let snapshot: Vec<u8> = serde_json::from_value(record["snapshot"].clone()).unwrap();
        let mut manager = Manager::new();
        manager.restore(&snapshot, Some(&library)).unwrap();
        assert_eq!(v1_summary::play_on(manager), record["plays_on"], "line {number}");
    }
}

/// It holds overrides of every kind, an attachment, a skeleton's skin, target and layer, and two fades under way.
#[test]
fn a_version_2_snapshot_plays_on_as_its_manager_did() {
    let mut library = wardrobe().library();
    for path in ["puppet.ExportJson", "armour.plist", "doll.xml", "crane_ske.json", "hero.csb"] {
        library.load(path).unwrap();
    }
    let mut manager = Manager::new();
    manager.restore(include_bytes!("../released/v2/mixed.snapshot"), Some(&library)).unwrap();
    assert_eq!(v1_summary::play_on(manager), include_str!("../released/v2/mixed.json").parse::<Value>().unwrap());
}
