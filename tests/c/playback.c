/* Verbs, events, groups, placement, drawing and snapshots. */
#include "check.h"

static cfy_library* library;
static cfy_animation* hero;
static cfy_manager* manager;
static cfy_instance id;

static cfy_state state(void) {
    cfy_state now;
    OK(cfy_manager_get_state(manager, id, &now, sizeof now));
    return now;
}

static cfy_array advance(cfy_time dt) {
    cfy_array events;
    OK(cfy_manager_advance(manager, dt));
    OK(cfy_manager_get_events(manager, &events));
    return events;
}

static void a_queue_gets_the_time_left_over(void) {
    cfy_play idle;
    cfy_array changes;
    bool started;
    OK(cfy_play_init(&idle, sizeof idle));
    idle.start = CFY_START_QUEUED;
    OK(cfy_manager_play_with(manager, id, &idle, NULL));
    const cfy_array events = advance(450 * MS);
    const cfy_event *hit = CFY_AT(cfy_event, events, 0), *end = CFY_AT(cfy_event, events, 1);
    CHECK(events.count == 2);
    CHECK(hit->offset == 100 * MS);
    CHECK(end->kind == CFY_EVENT_FINISHED);
    CHECK(end->offset == 300 * MS);
    CHECK(!strcmp(hit->marker, "hit"));
    CHECK(!strcmp(hit->payload, "7"));
    CHECK(!strcmp(end->action_name, "attack"));
    OK(cfy_manager_get_changes(manager, &changes));
    CHECK(changes.count == 1);
    CHECK(CFY_AT(cfy_change, changes, 0)->action == 0);
    CHECK(CFY_AT(cfy_change, changes, 0)->frame == 1);
    idle.start = CFY_START_UNLESS_PLAYING;
    OK(cfy_manager_play_with(manager, id, &idle, &started));
    CHECK(!started);
    CHECK(state().time == 150 * MS);
}

static void a_listener_acts_at_its_events_time(void) {
    cfy_event event;
    OK(cfy_manager_set_listening(manager, id, true));
    OK(cfy_manager_begin_step(manager, CFY_SECOND));
    OK(cfy_manager_next_event(manager, &event, sizeof event));
    FAILS(cfy_manager_advance(manager, 0), CFY_ERROR_ARGUMENT, "inside a step");
    OK(cfy_manager_set_paused(manager, event.instance, true));
    OK(cfy_manager_next_event(manager, &event, sizeof event));
    CHECK(event.kind == CFY_EVENT_NONE);
    CHECK(state().frame == 1);
    CHECK(state().paused);
}

static void verbs_move_the_playhead(void) {
    OK(cfy_manager_seek(manager, id, 250 * MS));
    CHECK(state().frame == 2);
    OK(cfy_manager_step(manager, id, 1));
    CHECK(state().frame == 0);
    OK(cfy_manager_seek_frame(manager, id, 1));
    OK(cfy_manager_set_speed(manager, id, -0.5));
    advance(100 * MS);
    CHECK(state().time == 50 * MS);
    CHECK(state().speed == -0.5);
    OK(cfy_manager_stop(manager, id));
    const cfy_array events = advance(0);
    CHECK(events.count == 1);
    CHECK(CFY_AT(cfy_event, events, 0)->kind == CFY_EVENT_INTERRUPTED);
    OK(cfy_manager_pose(manager, id, "idle", 1130 * MS));
    CHECK(state().frame == 1);
    CHECK(state().phase == CFY_PHASE_STOPPED);
}

static void groups_pause_and_hurry(void) {
    double speed;
    bool paused;
    OK(cfy_manager_set_group(manager, id, 3));
    OK(cfy_manager_set_group_speed(manager, 3, 2));
    advance(60 * MS);
    OK(cfy_manager_set_group_paused(manager, 3, true));
    advance(CFY_SECOND);
    OK(cfy_manager_get_group(manager, 3, &speed, &paused));
    CHECK(state().time == 120 * MS);
    CHECK(speed == 2);
    CHECK(paused);
}

static void a_despawned_id_lasts_until_the_next_step(void) {
    cfy_play play;
    cfy_array instances;
    OK(cfy_play_init(&play, sizeof play));
    play.ending = CFY_ENDING_DESPAWN;
    OK(cfy_manager_play_with(manager, id, &play, NULL));
    advance(3600 * (cfy_time)CFY_SECOND);
    CHECK(state().phase == CFY_PHASE_DESPAWNING);
    advance(0);
    OK(cfy_manager_get_instances(manager, &instances));
    CHECK(instances.count == 0);
}

static void placed_instances_collide_and_draw(void) {
    cfy_instance other;
    cfy_animation* same;
    cfy_placement placement;
    cfy_rect bounds;
    cfy_array list;
    bool touches;
    OK(cfy_manager_get_animation(manager, id, &same));
    OK(cfy_manager_spawn(manager, same, &other));
    cfy_animation_destroy(same);
    OK(cfy_placement_init(&placement, sizeof placement));
    placement.anchor = (cfy_vec2){0, 0};
    placement.flip_x = 1;
    placement.user = 42;
    OK(cfy_manager_place(manager, &id, &placement, 1));
    OK(cfy_manager_set_positions(manager, &other, &(cfy_vec2){10, 20}, 1));
    OK(cfy_manager_set_z_orders(manager, &other, &(int32_t){-1}, 1));
    advance(100 * MS);
    OK(cfy_manager_get_bounds(manager, id, &bounds));
    CHECK(bounds.x == 28);
    CHECK(bounds.y == 22);
    CHECK(bounds.width == 20);
    OK(cfy_manager_get_boxes(manager, id, &list));
    CHECK(list.count == 1);
    CHECK(CFY_AT(cfy_world_box, list, 0)->bounds.x == 2);
    OK(cfy_manager_overlaps(manager, id, "blade", other, NULL, &touches));
    CHECK(touches);
    OK(cfy_manager_overlaps(manager, id, NULL, other, NULL, &touches));
    OK(cfy_manager_get_placement(manager, id, &placement, sizeof placement));
    CHECK(!touches);
    CHECK(placement.user == 42);

    cfy_draw_options options;
    cfy_draw_list drawn;
    OK(cfy_draw_options_init(&options, sizeof options));
    FAILS(cfy_manager_draw(manager, NULL, &drawn, sizeof drawn), CFY_ERROR_ARGUMENT, "sheet.png");
    OK(cfy_manager_describe_texture(manager, 0, (cfy_vec2){80, 10}, true));
    OK(cfy_manager_get_textures(manager, &list));
    CHECK(list.count == 1);
    CHECK(CFY_AT(cfy_texture, list, 0)->described);
    OK(cfy_manager_set_content_scale(manager, 2));
    OK(cfy_manager_draw(manager, &options, &drawn, sizeof drawn));
    CHECK(drawn.batches.count == 1);
    CHECK(drawn.index_count == 12);
    CHECK(drawn.vertices[0].x == 2);
    CHECK(drawn.vertices[4].u == 0.25f);
}

static void a_snapshot_restores_in_another_manager(void) {
    cfy_buffer* snapshot;
    cfy_manager* other;
    uint64_t ours, theirs;
    advance(130 * MS);
    OK(cfy_manager_snapshot(manager, &snapshot));
    OK(cfy_manager_create(&other));
    FAILS(cfy_manager_restore(other, cfy_buffer_data(snapshot), 20, library), CFY_ERROR_MALFORMED, "damaged");
    OK(cfy_manager_restore(other, cfy_buffer_data(snapshot), cfy_buffer_size(snapshot), library));
    OK(cfy_manager_get_hash(manager, &ours));
    OK(cfy_manager_get_hash(other, &theirs));
    CHECK(ours == theirs);
    CHECK(cfy_manager_contains(other, id));
    cfy_buffer_destroy(snapshot);
    cfy_manager_destroy(other);
}

void test_playback(void) {
    void (*const tests[])(void) = {a_queue_gets_the_time_left_over,
                                   a_listener_acts_at_its_events_time,
                                   verbs_move_the_playhead,
                                   groups_pause_and_hurry,
                                   a_despawned_id_lasts_until_the_next_step,
                                   placed_instances_collide_and_draw,
                                   a_snapshot_restores_in_another_manager};
    library = fixture_library(false);
    OK(cfy_library_load(library, "hero.xml", &hero));
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        OK(cfy_manager_create(&manager));
        OK(cfy_manager_spawn(manager, hero, &id));
        OK(cfy_manager_play(manager, id, "attack"));
        tests[i]();
        cfy_manager_destroy(manager);
    }
    cfy_animation_destroy(hero);
    cfy_library_destroy(library);
}
