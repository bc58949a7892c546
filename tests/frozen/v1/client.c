/* A program written against ABI 1, and built with that header. It must run unchanged on every later library. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "celfray.h"

#define CHECK(condition) \
    if (!(condition)) fprintf(stderr, "client.c:%d: %s (%s)\n", __LINE__, #condition, cfy_last_error()), exit(1)
#define OK(call) CHECK((call) == CFY_OK)

static const char CLIPS[] =
    "<animation fps='10'><action name='idle'><frame name='t.png' rect='0 0 8 8'/></action>"
    "<action name='attack'><frame name='t.png' rect='8 0 8 8'/>"
    "<frame name='t.png' rect='16 0 8 4'><marker name='hit' payload='7'/></frame></action></animation>";

static const char CONTENT[] =
    "{\"version\": 1, \"skills\": {\"jab\": {\"effects\": [{\"type\": \"damage\", \"amount\": 30}]}},"
    " \"units\": {\"boxer\": {\"interval\": 1, \"stats\": {\"life\": 100}, \"attack\": \"jab\"}},"
    " \"stages\": {\"ring\": {\"heroes\": [{\"unit\": \"boxer\"}], \"waves\": [[{\"unit\": \"boxer\", \"life\": 50}]]}}}";

static bool read_clips(void* user, const char* path, cfy_sink* sink) {
    return strcmp(path, "clips.xml") == 0 && cfy_sink_write(sink, user, sizeof CLIPS - 1) == CFY_OK;
}

static void animate(void) {
    cfy_library_options options;
    cfy_library* library;
    cfy_animation* clips;
    OK(cfy_library_options_init(&options, sizeof options));
    options.user = (void*)CLIPS, options.read = read_clips;
    OK(cfy_library_create(&options, &library));
    OK(cfy_library_load(library, "clips.xml", &clips));

    cfy_manager* manager;
    cfy_instance id;
    cfy_play play;
    cfy_placement placement;
    OK(cfy_manager_create(&manager));
    OK(cfy_manager_spawn(manager, clips, &id));
    OK(cfy_play_init(&play, sizeof play));
    play.action = "attack", play.loops = 2;
    OK(cfy_manager_play_with(manager, id, &play, NULL));
    OK(cfy_placement_init(&placement, sizeof placement));
    placement.position = (cfy_vec2){100, 50}, placement.scale.x = 2;
    OK(cfy_manager_place(manager, &id, &placement, 1));
    OK(cfy_manager_advance(manager, CFY_SECOND));

    cfy_array events, changes;
    cfy_state state;
    OK(cfy_manager_get_events(manager, &events));
    CHECK(events.count == 4 && CFY_AT(cfy_event, events, 3)->kind == CFY_EVENT_FINISHED);
    const cfy_event* hit = CFY_AT(cfy_event, events, 2);
    CHECK(hit->instance == id && hit->offset == 300 * CFY_MILLISECOND && strcmp(hit->payload, "7") == 0);
    OK(cfy_manager_get_changes(manager, &changes));
    CHECK(changes.count == 1 && CFY_AT(cfy_change, changes, 0)->frame == 1);
    OK(cfy_manager_get_state(manager, id, &state, sizeof state));
    CHECK(state.phase == CFY_PHASE_FINISHED && state.action == 1 && state.loops == 2);

    cfy_draw_list list;
    OK(cfy_manager_describe_texture(manager, 0, (cfy_vec2){32, 8}, true));
    OK(cfy_manager_draw(manager, NULL, &list, sizeof list));
    CHECK(CFY_AT(cfy_batch, list.batches, 0)->index_count == 6 && list.vertices[0].x == 92 && list.vertices[0].u == 0.5f);
    CHECK(cfy_manager_play(manager, id, "none") == CFY_ERROR_NOT_FOUND);
    cfy_manager_destroy(manager);
    cfy_animation_destroy(clips);
    cfy_library_destroy(library);
}

static void fight(void) {
    cfy_content* content;
    cfy_battle* battle;
    cfy_array events;
    cfy_view view;
    cfy_battle_state state;
    OK(cfy_content_parse("ring.json", CONTENT, sizeof CONTENT - 1, &content));
    OK(cfy_battle_create(content, NULL, &battle));
    OK(cfy_battle_advance(battle, UINT32_MAX, &events));
    CHECK(CFY_AT(cfy_battle_event, events, events.count - 1)->kind == CFY_BATTLE_END);
    OK(cfy_battle_get_state(battle, &state, sizeof state));
    OK(cfy_battle_get_view(battle, 0, &view, sizeof view));
    CHECK(state.outcome == CFY_OUTCOME_WIN && CFY_AT(cfy_unit, view.units, 1)->state == CFY_UNIT_DEAD);

    cfy_buffer* json;
    cfy_replay* replay;
    OK(cfy_battle_record(battle, &json));
    OK(cfy_replay_parse("replay", cfy_buffer_data(json), cfy_buffer_size(json), &replay));
    OK(cfy_replay_verify(replay, content, NULL, NULL));
    cfy_replay_destroy(replay);
    cfy_buffer_destroy(json);
    cfy_battle_destroy(battle);
    cfy_content_destroy(content);
}

int main(void) {
    CHECK(cfy_abi_version() >= CFY_ABI_VERSION);
    animate();
    fight();
    return 0;
}
