//! Small files that would take much memory, and crowds that would cost an instance its events.

use celfray_anim::{Animation, EventKind, Library, Manager, Speed, Time};

use crate::fixtures::*;

fn scene(duration: u32, clips: &str, children: &str) -> String {
    format!(
        "<GameFile><Content><Content><Animation Duration='{duration}'/><AnimationList>{clips}</AnimationList>\
         <ObjectData><Children>{children}</Children></ObjectData></Content></Content></GameFile>"
    )
}

fn nested(file: &str, speed: f32) -> String {
    format!("<N InnerActionSpeed='{speed}' ctype='ProjectNodeObjectData'><FileData Path='{file}'/></N>")
}

#[test]
fn a_pattern_of_long_names_is_refused_before_it_is_expanded() {
    let file = format!("<a><action name='a'><frame name='{}%d' to='65535'/></action></a>", "x".repeat(15_800));
    assert!(Library::default().load_bytes("f", file.as_bytes()).unwrap_err().cause().ends_with("more than 256 MiB"));
}

#[test]
fn nested_files_share_one_limit_and_a_refusal_leaves_none_loaded() {
    let files = Files::default();
    let parts: Vec<String> = (0..200).map(|part| format!("{part}.csd")).collect();
    parts.iter().for_each(|part| files.put(part, scene(65_534, "", "")));
    files.put("main.csd", scene(1, "", &parts.iter().map(|part| nested(part, 1.0)).collect::<String>()));
    let mut library = files.library();
    assert!(library.load("main.csd").unwrap_err().cause().ends_with("more than 256 MiB"));
    assert_eq!(library.assets().count(), 0);
}

#[test]
fn copies_of_a_scene_at_one_speed_share_their_actions() {
    let clips: String = (0..5000).map(|clip| format!("<A Name='{clip}' EndIndex='5'/>")).collect();
    let files = Files::with(&[
        ("part.csd", &scene(10, &clips, "")),
        ("main.csd", &scene(1, "", &nested("part.csd", 0.5).repeat(4000))),
    ]);
    assert_eq!(files.library().load("main.csd").unwrap().animation().unwrap().rig().unwrap().nodes().len(), 4001);
}

#[test]
fn a_scene_may_be_256_nodes_deep() {
    let deep = |depth: usize| scene(1, "", &("<N><Children>".repeat(depth) + &"</Children></N>".repeat(depth)));
    assert!(Library::default().load_bytes("f", deep(256).as_bytes()).is_ok());
    assert!(
        Library::default().load_bytes("f", deep(257).as_bytes()).unwrap_err().cause().ends_with("more than 256 deep")
    );
}

/// The markers of one instance in one step, among `stopped` and `playing` others.
fn markers(clip: &Animation, speed: i32, [stopped, playing]: [usize; 2], dt: Time) -> usize {
    let Stage { mut manager, id, .. } = Stage::of(clip);
    manager.set_speed(id, Speed::ratio(speed, 1).unwrap()).unwrap();
    for other in 0..stopped + playing {
        let spawned = Manager::spawn(&mut manager, clip).unwrap();
        if other < playing {
            manager.play(spawned, "a").unwrap();
        }
    }
    manager.advance(dt).unwrap();
    manager.events().iter().filter(|event| event.instance == id && event.kind == EventKind::Marker).count()
}

#[test]
fn a_crowd_costs_an_instance_none_of_its_markers() {
    let clip = animation(&[action("a", 8, &[3], "fps='60'")]);
    assert_eq!(markers(&clip, 1, [0, 40_000], ms(1000)), 8);
    assert_eq!(markers(&clip, 1, [40_000, 0], ms(60_000)), 450);
    assert_eq!(markers(&clip, 1000, [40_000, 0], ms(2000)), 15_000);
}
