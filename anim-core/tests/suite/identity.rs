//! An asset, a request and a snapshot's animation are known by what they are.

use celfray_anim::{Animation, AnimationDef, Asset, Library, Manager, Result};

use crate::fixtures::*;

fn clip(frame: &str, fps: u32, more: &str) -> String {
    format!(
        "<a fps='{fps}'><atlas file='s.plist'/>{more}<action name='idle'><frame name='{frame}'/><frame name='{frame}'/></action></a>"
    )
}

fn play(library: &mut Library, path: &str) -> Stage {
    let mut stage = Stage::of(library.load(path).unwrap().animation().unwrap());
    stage.manager.play(stage.id, "idle").unwrap();
    stage
}

/// The action and the sprite of the first instance of a snapshot.
fn restored(snapshot: &[u8], library: &Library) -> Result<String> {
    let mut manager = Manager::new();
    manager.restore(snapshot, Some(library))?;
    let id = manager.ids().next().unwrap();
    let (animation, status) = (manager.animation(id)?, manager.status(id)?);
    let sprite = &animation.sprites()[status.sprite.unwrap() as usize];
    Ok(format!("{} {}", animation.actions()[usize::from(status.action)].name(), sprite.name))
}

fn folder(files: &Files, path: &str, frame: &str) {
    files.put(&format!("{path}s.plist"), atlas(&[frame, "other"], 0));
    files.put(&format!("{path}a.xml"), clip(frame, 10, ""));
}

#[test]
fn a_snapshot_never_takes_a_neighbours_file_of_the_same_name() {
    for root in ["", "/game/"] {
        let files = Files::default();
        folder(&files, "knight/", "f");
        folder(&files, "orc/", "f");
        let snapshot = play(&mut files.library(), &format!("{root}knight/a.xml")).manager.snapshot().unwrap();
        let mut library = files.library();
        library.load(&format!("{root}orc/a.xml")).unwrap();
        assert!(restored(&snapshot, &library).unwrap_err().cause().ends_with("it is not loaded"));
    }
}

#[test]
fn a_snapshot_follows_its_folder_only_to_the_same_art() {
    let before = Files::default();
    folder(&before, "1.0/", "knight");
    let snapshot = play(&mut before.library(), "/game/1.0/a.xml").manager.snapshot().unwrap();
    for (art, expected) in [("knight", Some("idle knight")), ("orc", None)] {
        let after = Files::default();
        folder(&after, "1.1/", art);
        let mut library = after.library();
        library.load("/game/1.1/a.xml").unwrap();
        assert_eq!(restored(&snapshot, &library).ok().as_deref(), expected);
    }
}

#[test]
fn a_snapshot_outlives_every_edit_but_to_the_timing_that_it_plays() {
    let files = Files::default();
    folder(&files, "", "f");
    let mut library = files.library();
    let stage = play(&mut library, "a.xml");
    let snapshot = stage.manager.snapshot().unwrap();
    let marked = clip("f", 10, "").replace("'f'/></action", "'f'><marker name='m'/></frame></action");
    let inserted = clip("f", 10, "<action name='dance'><frame name='other'/></action>");
    for (edit, expected) in [(clip("other", 10, ""), "idle other"), (marked, "idle f"), (inserted, "idle f")] {
        library.reload_bytes("a.xml", edit.as_bytes()).unwrap();
        assert_eq!(restored(&snapshot, &library).unwrap(), expected);
    }
    library.reload_bytes("a.xml", clip("f", 20, "").as_bytes()).unwrap();
    assert!(restored(&snapshot, &library).unwrap_err().cause().ends_with("its timing has changed since"));
    assert_eq!(restored(&stage.manager.snapshot().unwrap(), &library).unwrap(), "idle f", "taken before the next step");
}

fn team(names: &[&str]) -> String {
    let armatures: Vec<_> = names.iter().map(|name| format!(r#"{{"name": "{name}"}}"#)).collect();
    format!(r#"{{"armature_data": [{}]}}"#, armatures.join(","))
}

#[test]
fn an_armature_is_known_by_its_name_and_not_by_its_place_in_the_file() {
    let mut library = Library::default();
    library.load_bytes("team", team(&["red", "blue"]).as_bytes()).unwrap();
    let [red, blue] = ["red", "blue"].map(|name| library.animation(name).unwrap().clone());
    let snapshot = Stage::of(&red).manager.snapshot().unwrap();
    library.reload_bytes("team", team(&["green", "red"]).as_bytes()).unwrap();
    assert_eq!(*blue.latest().name(), "blue");
    let mut manager = Manager::new();
    manager.restore(&snapshot, Some(&library)).unwrap();
    assert_eq!(*manager.animation(manager.ids().next().unwrap()).unwrap().name(), "red");
}

#[test]
fn a_definition_does_not_replace_the_file_of_its_name() {
    let mut library = Library::default();
    let file = library.load_bytes("hero", clips_xml(&[action("a", 1, &[], "")]).as_bytes()).unwrap();
    let mut definition = AnimationDef::new("hero");
    definition.action("b").add_frame("");
    library.define(definition).unwrap();
    assert!(!file.animation().unwrap().is_outdated());
}

fn finish(library: &mut Library) -> Asset {
    std::iter::repeat_with(|| library.poll()).flatten().next().unwrap().result.unwrap()
}

#[test]
fn a_request_that_is_open_at_a_hot_update_reads_its_file_again() {
    let files = Files::with(&[("s.plist", &atlas(&["old"], 0))]);
    let mut library = files.library();
    library.request("s.plist");
    while files.reads().is_empty() {
        std::thread::yield_now();
    }
    library.wait_for_reader();
    files.put("s.plist", atlas(&["new"], 0));
    library.expire();
    assert_eq!(finish(&mut library).atlas().unwrap().sprites()[0].name, "new");
}

#[test]
fn a_kept_animation_keeps_no_version_between_itself_and_the_latest() {
    let files = Files::default();
    folder(&files, "", "f");
    let mut library = files.library();
    let kept: Animation = library.load("a.xml").unwrap().animation().unwrap().clone();
    let mut reload = |x| library.reload_bytes("s.plist", atlas(&["f"], x).as_bytes()).unwrap();
    reload(10);
    let between = std::sync::Arc::downgrade(&kept.latest().sprites()[0].texture);
    reload(20);
    assert_eq!(kept.latest().sprites()[0].rect.x, 20.0);
    assert!(between.upgrade().is_none());
}

#[test]
fn a_textures_description_ends_when_its_sheet_is_repacked() {
    let files = Files::default();
    folder(&files, "", "f");
    let mut library = files.library();
    let mut stage = play(&mut library, "a.xml");
    stage.manager.describe_texture(0, xy(100.0, 100.0), false).unwrap();
    library.reload_bytes("s.plist", atlas(&["f"], 0).replace("100,100", "200,50").as_bytes()).unwrap();
    stage.run(1, ms(1));
    let texture = &stage.manager.textures()[0];
    assert_eq!((texture.size, texture.described), (Some(xy(200.0, 50.0)), false));
}
