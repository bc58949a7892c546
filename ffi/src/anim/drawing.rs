//! Textures and the draw list.

use std::ffi::c_char;
use std::mem::offset_of;

use celfray_anim::{Affine, Batch, Color, DrawOptions, DrawnNode, InstanceId, Vertex};

use super::manager::{cfy_manager, command, group_numbered};
use super::values::{CFY_NONE, cfy_affine, cfy_color, cfy_instance, cfy_rect, spelling};
use crate::arguments::{Filled, Options, cfy_array, cfy_vec2, init, output, read_options_or_defaults};
use crate::guard::with_mut;
use crate::status::cfy_status;

/// A texture that a manager's instances use. Its index never changes.
#[repr(C)]
pub struct cfy_texture {
    /// It lives as long as the manager.
    pub path: *const c_char,
    /// In pixels; 0 by 0 until an atlas states it or you describe it.
    pub size: cfy_vec2,
    pub premultiplied: u32,
    /// Nonzero once you have described it.
    pub described: u32,
}

/// The layout of cocos2d-x's V3F_C4B_T2F, which SDL_RenderGeometryRaw also reads. It never grows.
#[repr(C)]
pub struct cfy_vertex {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    /// Premultiplied if its texture is.
    pub color: cfy_color,
    /// 0 to 1 across the texture, from its top left.
    pub u: f32,
    pub v: f32,
}

/// A run of triangles with one texture and one blend. It always fits one cocos2d-x render command.
#[repr(C)]
pub struct cfy_batch {
    pub texture: u32,
    /// Blend factors, as OpenGL numbers.
    pub blend_source: u16,
    pub blend_destination: u16,
    /// Its indices count from this vertex.
    pub first_vertex: u32,
    pub vertex_count: u32,
    pub first_index: u32,
    pub index_count: u32,
}

/// A visible node's place in the order of drawing, for drawing things of your own between nodes.
#[repr(C)]
pub struct cfy_drawn_node {
    pub instance: cfy_instance,
    pub node: u32,
    /// How many of the list's indices come up to the end of its own picture.
    pub indices_drawn: u32,
}

// The core's lists are lent as they are.
const _: () = assert!(
    size_of::<cfy_vertex>() == size_of::<Vertex>()
        && offset_of!(cfy_vertex, u) == offset_of!(Vertex, uv)
        && size_of::<cfy_drawn_node>() == size_of::<DrawnNode>()
        && size_of::<cfy_batch>() == size_of::<Batch>()
        && offset_of!(cfy_batch, first_vertex) == offset_of!(Batch, first_vertex)
);

#[repr(C)]
pub struct cfy_draw_options {
    pub size: u32,
    /// Draws this group alone. Default CFY_NONE: all.
    pub group: u32,
    /// Applied to every position: a camera, or the flip to a y-down window.
    pub view: cfy_affine,
    /// Multiplies every tint.
    pub tint: cfy_color,
    /// Nonzero to leave out each picture that lies wholly outside `cull`, under the view.
    pub culls: u32,
    pub cull: cfy_rect,
    /// Nonzero to fill the list's `nodes`.
    pub lists_nodes: u32,
}

unsafe impl Options for cfy_draw_options {
    fn defaults(size: u32) -> Self {
        let view = Affine::IDENTITY.into();
        let tint = Color::WHITE.into();
        Self { size, group: CFY_NONE, view, tint, culls: 0, cull: cfy_rect::default(), lists_nodes: 0 }
    }
}

#[repr(C)]
pub struct cfy_draw_list {
    /// Of cfy_batch, in drawing order.
    pub batches: cfy_array,
    pub vertices: *const cfy_vertex,
    pub vertex_count: usize,
    pub indices: *const u16,
    pub index_count: usize,
    /// Of cfy_drawn_node, in drawing order, if the options ask for them.
    pub nodes: cfy_array,
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_draw_options_init(options: *mut cfy_draw_options, size: usize) -> cfy_status {
    unsafe { init(options, size) }
}

/// Lends every cfy_texture that an instance has used so far, until this is next called. The list only grows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_get_textures(manager: *mut cfy_manager, textures: *mut cfy_array) -> cfy_status {
    unsafe {
        with_mut(manager, |owner| {
            let lent = owner.manager.textures().iter().map(|texture| cfy_texture {
                path: spelling(&texture.path),
                size: texture.size.unwrap_or_default().into(),
                premultiplied: texture.premultiplied.into(),
                described: texture.described.into(),
            });
            output(textures, "textures")?.write(cfy_array::refill(&mut owner.textures, lent));
            Ok(())
        })
    }
}

/// Says what you found when you loaded a texture. Drawing needs its size, which many atlases do not state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_describe_texture(
    manager: *mut cfy_manager,
    texture: u32,
    size: cfy_vec2,
    premultiplied: bool,
) -> cfy_status {
    unsafe { command(manager, |manager| Ok(manager.describe_texture(texture, size.into(), premultiplied)?)) }
}

/// Lends the triangles of the placed instances, by z and then by age, until this is next called.
/// `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_draw(
    manager: *mut cfy_manager,
    options: *const cfy_draw_options,
    list: *mut cfy_draw_list,
    size: usize,
) -> cfy_status {
    unsafe { draw(manager, None, options, list, size) }
}

/// As cfy_manager_draw, for one instance and what is attached to it, whatever its group. It need not be placed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfy_manager_draw_instance(
    manager: *mut cfy_manager,
    instance: cfy_instance,
    options: *const cfy_draw_options,
    list: *mut cfy_draw_list,
    size: usize,
) -> cfy_status {
    unsafe { draw(manager, Some(InstanceId(instance)), options, list, size) }
}

unsafe fn draw(
    manager: *mut cfy_manager,
    instance: Option<InstanceId>,
    options: *const cfy_draw_options,
    list: *mut cfy_draw_list,
    size: usize,
) -> cfy_status {
    unsafe {
        with_mut(manager, |cfy_manager { manager, draw_list, .. }| {
            let given = read_options_or_defaults(options, "options")?;
            let list = Filled::new(list, size, "list")?;
            let mut options = DrawOptions::default();
            options.instance = instance;
            options.view = given.view.into();
            options.tint = given.tint.into();
            options.group = (given.group != CFY_NONE).then(|| group_numbered(given.group)).transpose()?;
            options.cull = (given.culls != 0).then(|| given.cull.into());
            options.lists_nodes = given.lists_nodes != 0;
            draw_list.build(manager, &options)?;
            list.write(cfy_draw_list {
                batches: cfy_array::of(draw_list.batches()),
                vertices: draw_list.vertices().as_ptr().cast(),
                vertex_count: draw_list.vertices().len(),
                indices: draw_list.indices().as_ptr(),
                index_count: draw_list.indices().len(),
                nodes: cfy_array::of(draw_list.nodes()),
            })
        })
    }
}
