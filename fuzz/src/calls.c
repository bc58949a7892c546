// Turns bytes into calls with stale ids, wild numbers and unknown constants. None may panic or crash.
#include <celfray.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define ONE_OF(array) (array)[byte() % COUNT(array)]

static const uint8_t *next, *end;
static cfy_library* library;
static cfy_manager* manager;
static cfy_content* content;
static cfy_battle* battle;
static cfy_buffer* snapshot;
static cfy_instance ids[8];

static const char* const NAMES[] = {NULL,    "",     "idle", "attack", "burst", "wave",
                                    "punch", "spin", "arm",  "body",   "\xff"};
static const char* const FILES[] = {"clips", "hero.csb", "puppet.ExportJson", "spark.csb", "hero.csd", "none", NULL};

static uint8_t byte(void) { return next < end ? *next++ : 0; }

static int32_t number(void) {
    static const int32_t WILD[] = {-1, -2, 255, 256, 65535, 65536, INT32_MAX, INT32_MIN};
    const uint8_t kind = byte();
    return kind < 224 ? kind % 14 - 1 : WILD[kind % 8];
}

static float real(void) {
    static const float WILD[] = {0, 1, -1, 0.001f, 1000, -1000, 1.0f / 3, 2, 0.5f, 1e30f, 1e-30f, NAN, INFINITY};
    return ONE_OF(WILD);
}

static cfy_time span(void) {
    static const cfy_time WILD[] = {0,         1,        -1, CFY_SECOND / 60, 3600 * CFY_SECOND, INT64_C(1) << 55,
                                    INT64_MAX, INT64_MIN};
    const uint8_t kind = byte();
    return kind < 224 ? kind * 5 * CFY_MILLISECOND : WILD[kind % 8];
}

static cfy_play play(void) {
    cfy_play made;
    cfy_play_init(&made, sizeof made);
    const uint8_t set = byte();
    made.action = ONE_OF(NAMES);
    if (set & 1) made.start = number();
    if (set & 2) made.direction = number();
    if (set & 4) made.loops = number();
    if (set & 8) made.ending = number();
    if (set & 16) made.first_frame = number(), made.last_frame = number();
    if (set & 32) made.blend_in = span();
    if (set & 64) made.action_index = (uint32_t)number();
    return made;
}

// Another version of the same file each time, so that a reload has something to change.
static cfy_status load_clips(bool again) {
    char text[] =
        "<animation fps='10'><action name='idle'><frame name='t.png' rect='0 0 1 1'/>"
        "<frame name='t.png' rect='1 0 1 1' hold='1'><marker name='m'/></frame></action>"
        "<action name='attack' mode='once' next='idle'><frame name='t.png' rect='2 0 1 1'>"
        "<box name='body' x='0' y='0' width='4' height='4'/></frame></action>"
        "<action name='burst' mode='despawn'><frame name='t.png' rect='3 0 1 1'/></action></animation>";
    if (!again) return cfy_library_load_bytes(library, "clips", text, strlen(text), NULL);
    const size_t at = byte() * 2u % strlen(text);
    text[at] = (char)('0' + byte() % 64);
    return cfy_library_reload_bytes(library, "clips", text, strlen(text), NULL);
}

static cfy_status spawn(cfy_instance* id) {
    cfy_animation* animation = NULL;
    cfy_library_load(library, ONE_OF(FILES), &animation);
    const cfy_status status = cfy_manager_spawn(manager, animation, id);
    cfy_animation_destroy(animation);
    return status;
}

static cfy_status place(const cfy_instance* id) {
    cfy_placement placement;
    cfy_placement_init(&placement, sizeof placement);
    placement.z = number(), placement.blend = number(), placement.rotation = real(), placement.scale.x = real();
    return cfy_manager_place(manager, id, &placement, 1);
}

static cfy_status draw(void) {
    cfy_array textures = {NULL, 0, 0};
    cfy_draw_list list;
    cfy_draw_options options;
    cfy_draw_options_init(&options, sizeof options);
    options.culls = byte() & 1;
    options.lists_nodes = byte() & 1;
    options.cull = (cfy_rect){real(), real(), real(), real()};
    cfy_manager_get_textures(manager, &textures);
    for (uint32_t index = 0; index < textures.count; ++index)
        cfy_manager_describe_texture(manager, index, (cfy_vec2){8, 8}, true);
    return cfy_manager_draw(manager, &options, &list, sizeof list);
}

static cfy_status read_events(void) {
    cfy_array events;
    const cfy_status status = cfy_manager_get_events(manager, &events);
    if (status != CFY_OK) return status;
    // What is lent has to outlive other calls.
    cfy_manager_despawn(manager, ONE_OF(ids));
    cfy_library_unload(library, ONE_OF(FILES));
    for (size_t index = 0; index < events.count; ++index) {
        const cfy_event* event = CFY_AT(cfy_event, events, index);
        if (strlen(event->action_name) + strlen(event->marker) + strlen(event->payload) > 100) abort();
    }
    return status;
}

static cfy_status sample(cfy_instance id) {
    cfy_animation* animation = NULL;
    cfy_pose* pose = NULL;
    cfy_sample sampled;
    cfy_manager_get_animation(manager, id, &animation);
    cfy_pose_create(animation, &pose);
    cfy_animation_destroy(animation);
    const cfy_status status =
        byte() & 1 ? cfy_pose_sample(pose, (uint32_t)number(), real(), byte() & 1, &sampled, sizeof sampled)
                   : cfy_pose_move_timeline(pose, real(), real(), (uint32_t)number(), &sampled, sizeof sampled);
    cfy_pose_destroy(pose);
    return status;
}

static cfy_status replace_sprites(void) {
    cfy_sprite sprite;
    cfy_sprite_init(&sprite, sizeof sprite);
    sprite.texture = "other.png";
    sprite.rect = (cfy_rect){0, 0, real(), real()};
    const cfy_sprite* const sprites[] = {&sprite, &sprite, &sprite, &sprite, &sprite, &sprite, &sprite, NULL};
    return cfy_manager_replace_sprites(manager, (uint64_t)number(), sprites, byte() % (COUNT(sprites) + 1));
}

static cfy_status build(void) {
    cfy_builder* builder = NULL;
    cfy_action_options options;
    cfy_builder_create("clips", &builder);
    cfy_action_options_init(&options, sizeof options);
    for (int left = byte() % 6; left > 0; --left) {
        const char* action = ONE_OF(NAMES);
        cfy_builder_add_image(builder, action, "t.png", &(cfy_rect){0, 0, real(), 1});
        if (byte() & 1) cfy_builder_set_duration(builder, action, (uint32_t)number(), span());
        if (byte() & 1) cfy_builder_add_marker(builder, action, (uint32_t)number(), "m", NULL);
        options.fps = real(), options.loops = number(), options.ending = number(), options.next = ONE_OF(NAMES);
        cfy_builder_set_action(builder, action, &options);
    }
    const cfy_status status = cfy_library_define(library, builder, NULL);
    cfy_builder_destroy(builder);
    return status;
}

static cfy_status call(void) {
    cfy_instance* id = &ONE_OF(ids);
    union {
        cfy_play play;
        cfy_event event;
        cfy_state state;
        cfy_array array;
        cfy_affine transform;
        cfy_view view;
        cfy_rect rect;
        bool answer;
        double value;
    } it;
    switch (byte() % 43) {
        case 0:
            return spawn(id);
        case 1:
            return cfy_manager_despawn(manager, *id);
        case 2:
            return it.play = play(), cfy_manager_play_with(manager, *id, &it.play, NULL);
        case 3:
            return it.play = play(), cfy_manager_play_nested(manager, *id, (uint32_t)number(), &it.play);
        case 4:
            return cfy_manager_stop(manager, *id);
        case 5:
            return cfy_manager_set_paused(manager, *id, byte() & 1);
        case 6:
            return cfy_manager_set_speed(manager, *id, real());
        case 7:
            return cfy_manager_step(manager, *id, number());
        case 8:
            return cfy_manager_seek(manager, *id, span());
        case 9:
            return cfy_manager_seek_frame(manager, *id, (uint32_t)number());
        case 10:
            return cfy_manager_pose(manager, *id, ONE_OF(NAMES), span());
        case 11:
            return cfy_manager_advance(manager, span());
        case 12:
            return cfy_manager_begin_step(manager, span());
        case 13:
            return cfy_manager_next_event(manager, &it.event, sizeof it.event);
        case 14:
            return cfy_manager_set_listening(manager, *id, byte() & 1);
        case 15:
            return cfy_manager_set_group(manager, *id, (uint32_t)number());
        case 16:
            return cfy_manager_set_group_speed(manager, (uint32_t)number(), real());
        case 17:
            return cfy_manager_set_group_paused(manager, (uint32_t)number(), byte() & 1);
        case 18:
            return cfy_buffer_destroy(snapshot), snapshot = NULL, cfy_manager_snapshot(manager, &snapshot);
        case 19:
            return cfy_manager_restore(manager, cfy_buffer_data(snapshot), cfy_buffer_size(snapshot), library);
        case 20:
            return load_clips(byte() & 1);
        case 21:
            return place(id);
        case 22:
            return draw();
        case 23:
            return read_events();
        case 24:
            return cfy_manager_get_state(manager, *id, &it.state, byte() % (sizeof it.state + 1));
        case 25:
            return cfy_manager_get_boxes(manager, *id, &it.array);
        case 26:
            return cfy_manager_overlaps(manager, *id, ONE_OF(NAMES), ONE_OF(ids), NULL, &it.answer);
        case 27:
            return cfy_manager_get_node_transform(manager, *id, (uint32_t)number(), &it.transform);
        case 28:
            return cfy_manager_set_smooth(manager, *id, byte() & 1);
        case 29:
            return sample(*id);
        case 30:
            return build();
        case 31:
            return cfy_battle_advance(battle, (uint32_t)number() * 40, &it.array);
        case 32:
            return cfy_battle_cast(battle, (cfy_unit_id)number(), NULL);
        case 33:
            return cfy_battle_get_view(battle, real(), &it.view, sizeof it.view);
        case 34:
            return cfy_battle_get_stat(battle, (cfy_unit_id)number(), ONE_OF(NAMES), &it.value);
        case 35:
            return cfy_library_expire(library);
        case 36:
            return cfy_library_refresh(library, ONE_OF(FILES), NULL);
        case 37:
            return cfy_manager_get_sprite_sets(manager, &it.array);
        case 38:
            return cfy_manager_close_sprite_set(manager, (uint64_t)number());
        case 39:
            return replace_sprites();
        case 40:
            return cfy_manager_set_armature_quirks(manager, *id, (uint32_t)number());
        case 41:
            return cfy_manager_get_untrimmed_bounds(manager, *id, &it.rect);
        default:
            return cfy_manager_get_bounds(manager, *id, &it.rect);
    }
}

void make_calls(const uint8_t* input, size_t size, const char* fixtures) {
    cfy_library_options options;
    cfy_library_options_init(&options, sizeof options);
    options.root = fixtures;
    next = input, end = input + size, snapshot = NULL;
    memset(ids, 0, sizeof ids);
    if (!content && cfy_content_sample(&content)) abort();
    if (cfy_library_create(&options, &library) || load_clips(false) || cfy_manager_create(&manager) ||
        cfy_battle_create(content, NULL, &battle))
        abort();
    while (next < end) {
        const cfy_status status = call();
        if (status == CFY_ERROR_PANIC || (status != CFY_OK && !*cfy_last_error())) abort();
    }
    cfy_library_destroy(library);
    cfy_manager_destroy(manager);
    cfy_battle_destroy(battle);
    cfy_buffer_destroy(snapshot);
}
