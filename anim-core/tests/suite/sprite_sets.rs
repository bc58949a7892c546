//! Drawing an animation with the host's own pictures.

use std::sync::Arc;

use celfray_anim::{Animation, DrawList, InstanceId, Manager, Rect, Sprite, Texture, TextureOrigin, Time, Vec2};

use crate::fixtures::*;

fn composed() -> Animation {
    let xml = "<a><atlas file='a.plist'/><action name='a'><frame><part name='a' x='100'/></frame></action></a>";
    let files = Files::with(&[("a.plist", &atlas(&["a"], 0)), ("a.xml", xml)]);
    files.library().load("a.xml").unwrap().animation().unwrap().clone()
}

/// 40 by 20, with its anchor at the bottom left.
fn skin() -> Sprite {
    let texture = Texture::new("skin".into(), Some(xy(64.0, 64.0)), TextureOrigin::Host);
    let mut sprite = Sprite::new("".into(), Arc::new(texture), Rect::new(0.0, 0.0, 40.0, 20.0));
    sprite.anchor = Some(Vec2::ZERO);
    sprite
}

fn spawn(manager: &mut Manager, animation: &Animation) -> InstanceId {
    let id = manager.spawn(animation).unwrap();
    manager.set_positions(&[id], &[Vec2::ZERO]).unwrap();
    id
}

fn newest_set(manager: &Manager) -> u64 {
    manager.sprite_sets().map(|set| set.id).max().unwrap()
}

#[test]
fn a_replaced_sprite_is_drawn_and_measured_by_its_own_size_and_anchor() {
    let (mut manager, animation) = (Manager::new(), composed());
    let id = spawn(&mut manager, &animation);
    manager.replace_sprites(newest_set(&manager), vec![skin()]).unwrap();
    assert_eq!(manager.bounds(id).unwrap(), Some(Rect::new(100.0, 0.0, 40.0, 20.0)));
    let mut list = DrawList::default();
    list.build(&manager, &Default::default()).unwrap();
    assert_eq!(manager.textures()[list.batches()[0].texture as usize].path, "skin");
}

#[test]
fn a_closed_set_keeps_its_instances_and_changes_no_hash() {
    let (mut manager, mut plain, animation) = (Manager::new(), Manager::new(), composed());
    let earlier = spawn(&mut manager, &animation);
    manager.close_sprite_set(newest_set(&manager)).unwrap();
    let later = spawn(&mut manager, &animation);
    manager.replace_sprites(newest_set(&manager), vec![skin()]).unwrap();
    assert_eq!(manager.bounds(earlier).unwrap().unwrap().width, 10.0);
    assert_eq!(manager.bounds(later).unwrap().unwrap().width, 40.0);

    spawn(&mut plain, &animation);
    spawn(&mut plain, &animation);
    assert_eq!(manager.state_hash().unwrap(), plain.state_hash().unwrap());

    manager.despawn(earlier).unwrap();
    manager.advance(Time::ZERO).unwrap();
    let third = spawn(&mut manager, &animation);
    assert_eq!(manager.sprite_sets().count(), 1);
    assert_eq!(manager.bounds(third).unwrap().unwrap().width, 40.0);
}

#[test]
fn a_wrong_count_or_set_is_refused() {
    let mut manager = Manager::new();
    spawn(&mut manager, &composed());
    let set = newest_set(&manager);
    assert_eq!(manager.replace_sprites(set, Vec::new()).unwrap_err().to_string(), "a.xml: it has 1 sprites, not 0");
    assert!(manager.replace_sprites(set + 1, vec![skin()]).is_err());
}
