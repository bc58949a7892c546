//! Geometry, worked out by hand.

use celfray_anim::{
    Affine, Animation, Batch, Blend, BlendFunc, Color, DrawList, DrawOptions, Group, InstanceId, Manager, Placement,
    Rect, Vec2,
};

use crate::fixtures::*;

fn clip(frame: &str, body: &str) -> Animation {
    let atlas = plist(&format!("{{ frames: {{ f: {{ {frame} }} }} metadata: {{ format: 3 size: {{100,200}} }} }}"));
    let xml = format!("<a><atlas file='f.plist'/><action name='a'>{body}</action></a>");
    Files::with(&[("f.plist", &atlas), ("a.xml", &xml)]).library().load("a.xml").unwrap().animation().unwrap().clone()
}

fn square(body: &str) -> Animation {
    clip("textureRect: {{0,0},{10,10}} spriteSize: {10,10} spriteSourceSize: {10,10}", body)
}

fn add(manager: &mut Manager, animation: &Animation, change: impl FnOnce(&mut Placement)) -> InstanceId {
    let (id, mut placement) = (manager.spawn(animation).unwrap(), Placement::default());
    change(&mut placement);
    manager.place(id, placement).unwrap();
    id
}

fn drawn(manager: &Manager) -> DrawList {
    let mut list = DrawList::default();
    list.build(manager, &DrawOptions::default()).unwrap();
    list
}

fn rounded(point: Vec2) -> (i32, i32) {
    (point.x.round() as i32, point.y.round() as i32)
}

/// Each vertex as (position, texel).
fn corners(animation: &Animation, change: impl FnOnce(&mut Placement)) -> Vec<((i32, i32), (i32, i32))> {
    let mut manager = Manager::new();
    add(&mut manager, animation, change);
    drawn(&manager)
        .vertices()
        .iter()
        .map(|vertex| (rounded(vertex.position), rounded(vertex.uv * xy(100.0, 200.0))))
        .collect()
}

#[test]
fn a_trimmed_frame_lands_in_its_box_flipped_or_packed_rotated() {
    for (rotated, texels) in
        [(false, [(30, 50), (50, 50), (50, 40), (30, 40)]), (true, [(30, 40), (30, 60), (40, 60), (40, 40)])]
    {
        let frame = format!(
            "textureRect: {{{{30,40}},{{0,0}}}} spriteSize: {{20,10}} spriteOffset: {{-6,3}} spriteSourceSize: {{64,48}} textureRotated: {rotated}"
        );
        let animation = clip(&frame, "<frame name='f'/>");
        assert_eq!(animation.sprites()[0].source_size, xy(64.0, 48.0));
        for (flip, positions) in
            [(false, [(16, 22), (36, 22), (36, 32), (16, 32)]), (true, [(48, 22), (28, 22), (28, 32), (48, 32)])]
        {
            let found = corners(&animation, |placement| (placement.anchor, placement.flip_x) = (Vec2::ZERO, flip));
            assert_eq!(found, positions.into_iter().zip(texels).collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_mesh_is_drawn_as_its_triangles_about_its_own_anchor() {
    let frame = "textureRect: {{0,0},{8,8}} spriteSize: {8,8} spriteSourceSize: {20,10} anchor: {0,1} vertices: 2_1_10_1_2_9 verticesUV: 0_0_8_0_0_8 triangles: 0_2_1";
    let atlas = plist(&format!("{{ frames: {{ f: {{ {frame} }} }} metadata: {{ format: 3 size: {{100,200}} }} }}"))
        .replace('_', " ");
    let files = Files::with(&[
        ("f.plist", &atlas),
        ("a.xml", "<a><atlas file='f.plist'/><action name='a'><frame name='f'/></action></a>"),
    ]);
    let animation = files.library().load("a.xml").unwrap().animation().unwrap().clone();
    assert_eq!(corners(&animation, |_| {}), [((2, -1), (0, 0)), ((10, -1), (8, 0)), ((2, -9), (0, 8))]);
}

#[test]
fn a_placement_scales_then_turns_clockwise_then_moves() {
    let found = corners(&square("<frame name='f'/>"), |p| {
        (p.position, p.scale, p.rotation) = (xy(100.0, 50.0), xy(2.0, 1.0), 90.0)
    });
    assert_eq!(found.iter().map(|corner| corner.0).collect::<Vec<_>>(), [(95, 60), (95, 40), (105, 40), (105, 60)]);
}

#[test]
fn parts_have_their_own_offset_flip_and_rotation_and_mirror_with_the_whole() {
    let animation =
        square("<frame><part name='f' x='20' y='5' flip='x'/><part name='f' x='-20' rotation='90'/></frame>");
    let first_corners =
        |flip| corners(&animation, |p| p.flip_x = flip).iter().step_by(4).map(|corner| corner.0).collect::<Vec<_>>();
    assert_eq!((first_corners(false), first_corners(true)), (vec![(25, 0), (-25, 5)], vec![(-25, 0), (25, 5)]));
}

#[test]
fn bounds_boxes_and_overlaps_follow_the_placement_and_the_content_scale() {
    let animation = square("<frame name='f'><box name='sword' x='5' y='-1' width='20' height='2'/></frame>");
    let mut manager = Manager::new();
    let (knight, orc) = (
        add(&mut manager, &animation, |p| p.flip_x = true),
        add(&mut manager, &animation, |p| p.position = xy(-28.0, 0.0)),
    );
    let mut boxes = Vec::new();
    manager.for_each_box(knight, |found| boxes.push((found.name.to_string(), found.bounds()))).unwrap();
    assert_eq!(boxes, [("sword".into(), Rect::new(-25.0, -1.0, 20.0, 2.0))]);
    assert_eq!(manager.bounds(orc).unwrap(), Some(Rect::new(-33.0, -5.0, 10.0, 10.0)));
    assert_eq!(
        [Some(&b"sword"[..]), None].map(|name| manager.overlaps(knight, name, orc, None).unwrap()),
        [true, false]
    );

    // Turned by 45°, its upright bounds reach the knight's corner but the square itself does not.
    let turned = add(&mut manager, &animation, |p| (p.position, p.rotation) = (xy(10.0, 10.0), 45.0));
    assert!(manager.bounds(turned).unwrap().unwrap().x < 5.0 && !manager.overlaps(knight, None, turned, None).unwrap());

    manager.set_content_scale(2.0).unwrap();
    assert_eq!(manager.bounds(orc).unwrap(), Some(Rect::new(-30.5, -2.5, 5.0, 5.0)));
}

#[test]
fn order_is_by_z_then_age_whatever_slots_are_reused() {
    let (animation, mut manager) = (square("<frame name='f'/>"), Manager::new());
    let fillers: Vec<_> = (0..300).map(|_| manager.spawn(&animation).unwrap()).collect();
    fillers.into_iter().for_each(|id| manager.despawn(id).unwrap());
    let z = |age: i32| (age * 7919 % 11 - 5) * 70_000;
    let ids: Vec<_> = (0..300)
        .map(|age| add(&mut manager, &animation, |p| (p.position.x, p.z) = (age as f32 + 5.0, z(age))))
        .collect();
    let mut list = DrawList::default();
    for sign in [1, 1, -1] {
        manager.set_z_orders(&ids, &(0..300).map(|age| sign * z(age)).collect::<Vec<_>>()).unwrap();
        list.build(&manager, &DrawOptions::default()).unwrap();
        let mut ages: Vec<i32> = (0..300).collect();
        ages.sort_by_key(|&age| sign * z(age));
        assert_eq!(list.vertices().iter().step_by(4).map(|vertex| vertex.position.x as i32).collect::<Vec<_>>(), ages);
    }
}

#[test]
fn batches_break_on_texture_blend_and_the_vertex_limit() {
    let (one, other) = (square("<frame name='f'/>"), animation(&[action("a", 1, &[], "")]));
    let mut manager = Manager::new();
    for _ in 0..16_384 {
        add(&mut manager, &one, |_| {});
    }
    add(&mut manager, &one, |p| (p.blend, p.tint) = (Blend::Add, Color::new(200, 100, 0, 51)));
    add(&mut manager, &one, |p| p.visible = false);
    add(&mut manager, &other, |p| p.tint = Color::new(200, 100, 0, 51));
    let error = DrawList::default().build(&manager, &DrawOptions::default()).unwrap_err();
    assert_eq!(error.to_string(), "t.png: its atlas does not state its size; describe texture 1 before drawing");

    manager.describe_texture(1, xy(4.0, 4.0), false).unwrap();
    let list = drawn(&manager);
    assert_eq!(
        list.batches().iter().map(|batch| (batch.texture, batch.blend, batch.vertex_count)).collect::<Vec<_>>(),
        [
            (0, BlendFunc::PREMULTIPLIED, Batch::MAX_VERTICES),
            (0, BlendFunc::PREMULTIPLIED, 4),
            (0, BlendFunc::new(1, 1), 4),
            (1, BlendFunc::STRAIGHT, 4),
        ]
    );
    assert_eq!(
        [65_536, 65_540].map(|index| list.vertices()[index].color),
        [Color::new(40, 20, 0, 51), Color::new(200, 100, 0, 51)]
    );
    assert!(list.indices()[list.batches()[1].first_index as usize..].iter().all(|&index| index < 4));
}

#[test]
fn options_choose_a_group_and_a_view() {
    let (animation, mut manager) = (square("<frame name='f'/>"), Manager::new());
    let ids = [1.0, 2.0].map(|y| add(&mut manager, &animation, |p| p.position.y = y));
    manager.set_group(ids[1], Group(3)).unwrap();
    assert!(manager.set_positions(&ids, &[xy(9.0, 9.0), xy(f32::NAN, 0.0)]).is_err());
    let (mut list, mut options) = (DrawList::default(), DrawOptions::default());
    (options.group, options.view) = (Some(Group(3)), Affine::scale_then_move(xy(1.0, -1.0), xy(0.0, 480.0)));
    list.build(&manager, &options).unwrap();
    assert_eq!((list.vertices().len(), list.vertices()[0].position), (4, xy(-5.0, 483.0)));
}

#[test]
fn culling_leaves_out_exactly_what_lies_outside() {
    let (mut manager, animation) = (Manager::new(), square("<frame name='f'/>"));
    // Each is 10 wide, and reaches 7.07 from its centre when it is turned by 45 degrees.
    for (x, rotation, scale) in [
        (-6.0, 0.0, 1.0),
        (50.0, 0.0, 1.0),
        (106.0, 0.0, 1.0),
        (104.0, 0.0, -1.0),
        (106.0, 45.0, 1.0),
        (108.0, 45.0, 1.0),
    ] {
        add(&mut manager, &animation, |at| {
            (at.position, at.rotation, at.scale) = (xy(x, 50.0), rotation, xy(scale, 1.0))
        });
    }
    let (mut list, mut options) = (DrawList::default(), DrawOptions::default());
    options.cull = Some(Rect::new(0.0, 0.0, 100.0, 100.0));
    // The second build has room for its quick way.
    for _ in 0..2 {
        list.build(&manager, &options).unwrap();
        let centre = |quad: &[celfray_anim::Vertex]| rounded((quad[0].position + quad[2].position) * 0.5).0;
        assert_eq!(list.vertices().chunks(4).map(centre).collect::<Vec<_>>(), [50, 104, 106]);
    }
}

#[test]
fn untrimmed_bounds_are_round_the_whole_frame() {
    let trimmed = "textureRect: {{0,0},{20,10}} spriteSize: {20,10} spriteOffset: {-6,3} spriteSourceSize: {64,48}";
    let mut manager = Manager::new();
    let id = add(&mut manager, &clip(trimmed, "<frame name='f'/>"), |_| {});
    assert_eq!(manager.untrimmed_bounds(id).unwrap(), Some(Rect::new(-32.0, -24.0, 64.0, 48.0)));
}
