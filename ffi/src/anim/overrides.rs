//! Changing one instance: overrides, skins, added nodes and attachments.

use std::ffi::c_char;
use std::ptr;

use celfray_anim::{Animation, BlendFunc, Color, Display, InstanceId, NodeOverride, Vec2};

use super::animation::cfy_animation;
use super::manager::{cfy_manager, command};
use super::values::{CFY_NONE, cfy_color, cfy_instance, name, small};
use crate::arguments::{Options, answer, bytes_of, cfy_vec2, init, output, read_options_or_defaults};
use crate::guard::{borrow, with};
use crate::status::{Failure, Outcome, cfy_status};

/// What the node's keys choose.
pub const CFY_SHOW_KEYED: i32 = 0;
/// No picture. The node's children still show.
pub const CFY_SHOW_NOTHING: i32 = 1;
/// One of the instance's own images or, for a part, sprites.
pub const CFY_SHOW_OWN: i32 = 2;
/// The image, the first frame of the action, or else the sprite of that name in any animation.
pub const CFY_SHOW_FROM: i32 = 3;

/// Changes to one node, or named part, of one instance. The defaults change nothing.
#[repr(C)]
pub struct cfy_override {
    pub size: u32,
    /// A CFY_SHOW constant.
    pub show: i32,
    /// For CFY_SHOW_FROM.
    pub source: *const cfy_animation,
    pub name: *const c_char,
    /// For CFY_SHOW_OWN.
    pub image: u32,
    /// 0 hides it and its children, and 1 shows it. Default CFY_DEFAULT.
    pub visible: i32,
    /// Added to its position; multiplies its scale; added to both of its angles, in clockwise degrees.
    pub position: cfy_vec2,
    pub scale: cfy_vec2,
    pub rotation: cfy_vec2,
    /// Nonzero if those three stand alone, so that its keys no longer move it.
    pub replaces_keys: u32,
    /// Nonzero to give it `z`. It then comes last among its equals.
    pub has_z: u32,
    pub z: i32,
    /// Multiplies its colour and opacity.
    pub tint: cfy_color,
    /// Nonzero to give it these blend factors, as OpenGL numbers for a premultiplied image.
    pub has_blend: u32,
    pub blend_source: u16,
    pub blend_destination: u16,
}

unsafe impl Options for cfy_override {
    fn defaults(size: u32) -> Self {
        Self {
            size,
            show: CFY_SHOW_KEYED,
            source: ptr::null(),
            name: ptr::null(),
            image: 0,
            visible: -1,
            position: Vec2::ZERO.into(),
            scale: Vec2::ONE.into(),
            rotation: Vec2::ZERO.into(),
            replaces_keys: 0,
            has_z: 0,
            z: 0,
            tint: Color::WHITE.into(),
            has_blend: 0,
            blend_source: BlendFunc::PREMULTIPLIED.source,
            blend_destination: BlendFunc::PREMULTIPLIED.destination,
        }
    }
}

impl cfy_override {
    unsafe fn resolve(&self) -> Outcome<NodeOverride> {
        let unknown =
            |field: &str, value: i32| Failure::argument(format_args!("`{field}` has the unknown value {value}"));
        let mut given = NodeOverride::default();
        given.display = match self.show {
            CFY_SHOW_KEYED => None,
            CFY_SHOW_NOTHING => Some(Display::Nothing),
            CFY_SHOW_OWN => Some(Display::Own(self.image)),
            CFY_SHOW_FROM => Some(unsafe { Display::From(latest(self.source)?, name(self.name, "name")?) }),
            other => return Err(unknown("show", other)),
        };
        given.visible = match self.visible {
            -1 => None,
            0 | 1 => Some(self.visible == 1),
            other => return Err(unknown("visible", other)),
        };
        given.position = self.position.into();
        given.scale = self.scale.into();
        given.rotation = self.rotation.into();
        given.replaces_keys = self.replaces_keys != 0;
        given.z = (self.has_z != 0).then_some(self.z);
        given.tint = self.tint.into();
        given.blend = (self.has_blend != 0).then(|| BlendFunc::new(self.blend_source, self.blend_destination));
        Ok(given)
    }
}

unsafe fn latest(animation: *const cfy_animation) -> Outcome<Animation> {
    Ok(unsafe { borrow(animation) }?.latest().into_owned())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_override_init(changes: *mut cfy_override, size: usize) -> cfy_status {
    unsafe { init(changes, size) }
}

/// As cfy_animation_find_node, with the nodes that have been added to an instance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_find_node(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    name: *const c_char,
    node: *mut u32,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            manager.take_latest_version(InstanceId(instance))?;
            answer(node, "node", manager.find_node(InstanceId(instance), bytes_of(name, "name")?)?.into())
        })
    }
}

/// Sets all the changes to one node, or named part, of one instance. They last through plays, snapshots and reloads. Null
/// takes them away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_set_override(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    node: u32,
    changes: *const cfy_override,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            let given = read_options_or_defaults(changes, "changes")?.resolve()?;
            Ok(manager.set_override(InstanceId(instance), small(node, "node")?, given)?)
        })
    }
}

/// Shows, in place of each of an instance's images, the picture of that name in `skin`: see CFY_SHOW_FROM. Images that it
/// lacks stay as they are. Null takes the skin off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_set_skin(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    skin: *const cfy_animation,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            let skin = (!skin.is_null()).then(|| latest(skin)).transpose()?;
            Ok(manager.set_skin(InstanceId(instance), skin.as_ref())?)
        })
    }
}

/// Gives an instance one more node: in an armature a bone, else a sprite. No key moves it, and it shows nothing until it
/// gets an override. A reload that changes the number of the animation's own nodes changes its index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_add_node(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    node_name: *const c_char,
    parent: u32,
    node: *mut u32,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            let node = output(node, "node")?;
            let added =
                manager.add_node(InstanceId(instance), name(node_name, "node_name")?, small(parent, "parent")?)?;
            node.write(added.into());
            Ok(())
        })
    }
}

/// Takes an added node away. Its children go to its parent, and what is attached to it is detached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_remove_node(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    node: u32,
) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.remove_node(InstanceId(instance), small(node, "node")?)?)) }
}

/// Moves a node under another. Its values then count from there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_set_parent(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    node: u32,
    parent: u32,
) -> cfy_status {
    unsafe {
        command(manager, |manager| {
            Ok(manager.set_parent(InstanceId(instance), small(node, "node")?, small(parent, "parent")?)?)
        })
    }
}

/// Takes away an instance's overrides, skin, added nodes and new parents.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_clear_overrides(manager: *mut cfy_manager, instance: cfy_instance) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.clear_overrides(InstanceId(instance))?)) }
}

/// Hangs an instance on a node, or named part, of `host`. It is then drawn right after that node's picture, in its colour
/// and only while it shows, and its own placement counts from the node. It keeps its own time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_attach(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    host: cfy_instance,
    node: u32,
) -> cfy_status {
    unsafe {
        command(manager, |manager| Ok(manager.attach(InstanceId(instance), InstanceId(host), small(node, "node")?)?))
    }
}

/// Takes an attached instance off its node. It also loses its placement, which counted from there, and so is not drawn
/// until it is placed. The same happens when its host or that node goes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_detach(manager: *mut cfy_manager, instance: cfy_instance) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.detach(InstanceId(instance))?)) }
}

/// The instance and the node that an instance is attached to; else 0 and CFY_NONE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_host(
    manager: *const cfy_manager,
    instance: cfy_instance,
    host: *mut cfy_instance,
    node: *mut u32,
) -> cfy_status {
    unsafe {
        with(manager, |owner| {
            let found = owner.manager.host_of(InstanceId(instance))?;
            let node = output(node, "node")?;
            answer(host, "host", found.map_or(0, |(host, _)| host.0))?;
            node.write(found.map_or(CFY_NONE, |(_, node)| node.into()));
            Ok(())
        })
    }
}
