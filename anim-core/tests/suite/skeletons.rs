//! Skeletons, with poses worked out by hand.
//!
//! The crane runs at 10 frames a second. Its arm has bones of 30 and 40, and reaches for a goal at (70, 0). Its cab rests at
//! (0, 10). `drive` takes that 100 to the right in one second and back in the next; `lift` raises it by 50 in one second.

use celfray_anim::{Display, DrawList, Placement, Play, SlotShape, Time, Vec2};

use crate::fixtures::*;

pub fn crane() -> Stage {
    Stage::of(&studio("crane_ske.json"))
}

fn slot(stage: &Stage, name: &str) -> SlotShape {
    let nodes = stage.manager.animation(stage.id).unwrap().rig().unwrap().nodes();
    let shapes = stage.manager.slot_shapes(stage.id).unwrap();
    shapes.into_iter().find(|shape| nodes[usize::from(shape.node)].name == name).unwrap()
}

fn display(stage: &Stage, name: &str) -> String {
    slot(stage, name).display.map_or("none".into(), |name| name.to_string())
}

#[test]
fn frame_sound_and_nested_events_come_with_their_data() {
    let mut stage = crane();
    assert_eq!(stage.run(1, ms(2000)), "creak@400 bump@500 creak@1200 horn@1500 loop@2000 creak@2000");
    let markers = stage
        .manager
        .events()
        .iter()
        .filter(|event| !event.is_nested())
        .filter_map(|event| stage.manager.marker_of(event));
    let payloads: Vec<String> = markers.map(|marker| marker.payload.as_str().split_whitespace().collect()).collect();
    assert_eq!(payloads, [r#"{"ints":[3]}"#, "sound"]);
}

#[test]
fn a_nested_skeleton_moves_on_its_slot_and_plays_on_through_its_parents_actions() {
    let mut stage = crane();
    stage.run(1, ms(200));
    assert_near(stage.world("bulb", Vec2::ZERO), 70.0, -4.0);
    // The arm now points up, so the lamp's down is to the right.
    stage.manager.play(stage.id, Play::from("lift").fade(Time::ZERO)).unwrap();
    stage.run(1, ms(100));
    assert_near(stage.world("bulb", Vec2::ZERO), 6.0, 70.0);
}

#[test]
fn the_game_holds_an_ik_target_and_gives_it_back() {
    let mut stage = crane();
    // A triangle of 30, 40 and 50.
    stage.manager.set_ik_target(stage.id, "reach", Some(xy(50.0, 0.0))).unwrap();
    assert_near(stage.world("lower", Vec2::ZERO), 18.0, 24.0);
    assert_near(stage.world("lower", xy(40.0, 0.0)), 50.0, 0.0);
    stage.manager.set_ik_target(stage.id, "reach", Some(xy(0.0, -500.0))).unwrap();
    assert_near(stage.world("lower", xy(40.0, 0.0)), 0.0, -70.0);
    stage.manager.set_ik_target(stage.id, "reach", None).unwrap();
    assert_near(stage.world("lower", xy(40.0, 0.0)), 70.0, 0.0);
    let error = stage.manager.set_ik_target(stage.id, "raech", None).unwrap_err().to_string();
    assert!(error.contains("crane_ske.json") && error.contains("`reach`"), "{error}");
}

#[test]
fn a_flip_mirrors_bones_meshes_and_boxes() {
    let mut stage = crane();
    stage.manager.set_ik_target(stage.id, "reach", Some(xy(50.0, 0.0))).unwrap();
    let mut placement = Placement::default();
    placement.position = xy(200.0, 0.0);
    placement.flip_x = true;
    stage.manager.place(stage.id, placement).unwrap();
    stage.run(1, ms(400));
    assert_near(stage.world("lower", Vec2::ZERO), 182.0, 24.0);
    assert_near(slot(&stage, "flag").vertices[1], 170.0, 0.0);
    let mut boxes = Vec::new();
    stage.manager.for_each_box(stage.id, |found| boxes.push((found.name.to_string(), found.bounds()))).unwrap();
    assert_eq!((boxes.len(), boxes[0].0.as_str()), (1, "body"));
    assert_near(xy(boxes[0].1.x, boxes[0].1.y), 150.0, 5.0);
}

#[test]
fn a_weighted_mesh_is_drawn_where_its_slot_says_with_its_own_blend() {
    let mut stage = crane();
    stage.manager.place(stage.id, Placement::default()).unwrap();
    stage.run(1, ms(400));
    let mut list = DrawList::default();
    list.build(&stage.manager, &Default::default()).unwrap();
    let added = list.batches().iter().find(|batch| batch.blend.destination == 1).unwrap();
    assert_eq!(added.index_count, 3);
    let corner = |number: usize| {
        list.vertices()[added.first_vertex as usize + usize::from(list.indices()[added.first_index as usize + number])]
    };
    for (number, [x, y, u, v]) in
        [[0.0, 0.0, 0.5, 1.0], [30.0, 0.0, 1.0, 1.0], [40.0, 10.0, 0.5, 0.0]].into_iter().enumerate()
    {
        assert_near(corner(number).position, x, y);
        assert_near(corner(number).uv, u, v);
    }
}

#[test]
fn a_skin_keeps_the_slots_that_it_lacks_and_a_shared_mesh_has_its_owners_shape_and_keys() {
    let mut stage = crane();
    stage.manager.choose_skin(stage.id, "night").unwrap();
    assert_eq!(["cab", "flag", "body"].map(|name| display(&stage, name)), ["blue", "red", "body"]);
    stage.manager.play(stage.id, Play::from("lift").fade(Time::ZERO)).unwrap();
    stage.run(1, ms(500));
    for (vertex, [x, y]) in slot(&stage, "flag").vertices.into_iter().zip([[8.0, 0.0], [10.0, 12.5], [0.0, 35.0]]) {
        assert_near(vertex, x, y);
    }
}

#[test]
fn the_files_fade_mixes_colours_and_meshes_and_changes_displays_half_way() {
    let mut stage = crane();
    stage.manager.play(stage.id, "lift").unwrap();
    stage.run(1, ms(100));
    // A quarter of the way from opaque to a fifth of that, and from no deform to one of 8.
    assert_eq!((display(&stage, "cab"), slot(&stage, "cab").color.a), ("red".into(), 204));
    assert_near(slot(&stage, "flag").vertices[0], 2.0, 0.0);
    stage.run(1, ms(200));
    assert_eq!((display(&stage, "cab"), slot(&stage, "cab").color.a), ("blue".into(), 102));
}

#[test]
fn overrides_move_bones_with_all_that_hangs_on_them_and_change_slots() {
    let mut stage = crane();
    stage.set("cab", |cab| cab.position = xy(0.0, 20.0));
    assert_near(slot(&stage, "flag").vertices[2], 0.0, 30.0);
    stage.set("cab", |cab| cab.display = Some(Display::Nothing));
    assert_eq!(["cab", "body"].map(|name| display(&stage, name)), ["none", "body"]);
    stage.set("upper", |upper| upper.visible = Some(false));
    assert_eq!(display(&stage, "tip"), "none");
    stage.set("goal", |goal| goal.position = xy(-20.0, 0.0));
    assert_near(stage.world("lower", Vec2::ZERO), 18.0, 24.0);
}

#[test]
fn the_skin_the_target_and_the_layers_last_through_a_snapshot_and_a_reload() {
    let files = studio_files();
    let mut library = files.library();
    let mut stage = Stage::of(&loaded(&mut library, "crane_ske.json"));
    stage.manager.choose_skin(stage.id, "night").unwrap();
    stage.manager.set_ik_target(stage.id, "reach", Some(xy(50.0, 0.0))).unwrap();
    stage.manager.set_layer_weight(stage.id, 1, 0.5).unwrap();
    stage.manager.set_layer_mask(stage.id, 1, &[stage.index("cab")]).unwrap();
    stage.manager.play_layer(stage.id, 1, "lift").unwrap();
    stage.run(1, ms(200));
    let snapshot = stage.manager.snapshot().unwrap();
    stage.manager = Default::default();
    stage.manager.restore(&snapshot, Some(&library)).unwrap();

    let edited = include_str!("../fixtures/crane_ske.json")
        .replace(r#"{"name": "root"},"#, r#"{"name": "root"}, {"name": "new"},"#);
    files.put(
        "crane_ske.json",
        edited.replace("0, 3, 1, 0, 0, 1", "0, 4, 1, 0, 0, 1").replace("0.5, 3, 0.5, 1, 3", "0.5, 4, 0.5, 1, 4"),
    );
    assert!(library.reload("crane_ske.json").unwrap());
    stage.run(1, ms(200));
    assert_eq!(display(&stage, "flag"), "red");
    assert_near(stage.world("lower", Vec2::ZERO), 18.0, 24.0);
    assert_near(stage.world("cab", Vec2::ZERO), 20.0, 20.0);
}

#[test]
fn a_crowd_is_drawn_as_it_is_when_each_node_is_asked_for() {
    let crane = include_str!("../fixtures/crane_ske.json");
    let reaching =
        crane.replace(r#"{"duration": 10, "x": -70, "y": -70}"#, r#"{"duration": 10, "tweenEasing": 0}, {"x": -50}"#);
    assert_ne!(crane, reaching);
    for file in [crane, &reaching] {
        let animation =
            studio_files().library().load_bytes("crane", file.as_bytes()).unwrap().animation().unwrap().clone();
        // An instance with an override takes none of the short cuts.
        let [mut quick, mut thorough] = [false, true].map(|is_overridden| {
            let mut manager = celfray_anim::Manager::default();
            for (action, copy) in animation.actions().iter().cycle().zip(0..8) {
                let id = manager.spawn(&animation).unwrap();
                let mut placement = Placement::default();
                placement.position = xy(copy as f32 * 30.0, 5.0);
                placement.flip_x = copy % 3 == 0;
                manager.place(id, placement).unwrap();
                manager.play(id, Play::from(action.name().as_str()).fade(Time::ZERO)).unwrap();
                if is_overridden {
                    let mut given = manager.node_override(id, 1).unwrap().clone();
                    given.visible = Some(true);
                    manager.set_override(id, 1, given).unwrap();
                }
            }
            manager
        });
        for _ in 0..12 {
            let [quick, thorough] = [&mut quick, &mut thorough].map(|manager| {
                let mut list = DrawList::default();
                manager.advance(ms(130)).unwrap();
                list.build(manager, &Default::default()).unwrap();
                list
            });
            assert_eq!((quick.indices(), quick.batches()), (thorough.indices(), thorough.batches()));
            for (one, other) in quick.vertices().iter().zip(thorough.vertices()) {
                assert_near(one.position, other.position.x, other.position.y);
                assert_eq!((one.uv, one.color), (other.uv, other.color));
            }
        }
    }
}
