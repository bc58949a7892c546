/* A program written against ABI 2, and built with that header. It must run unchanged on every later library. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "celfray.h"

#define CHECK(condition) \
    if (!(condition)) fprintf(stderr, "client.c:%d: %s (%s)\n", __LINE__, #condition, cfy_last_error()), exit(1)
#define OK(call) CHECK((call) == CFY_OK)

static const char SKELETON[] =
    "{\"version\": \"5.5\", \"frameRate\": 10, \"armature\": [{\"name\": \"cart\", \"bone\": [{\"name\": \"wheel\"}],"
    " \"animation\": [{\"name\": \"rest\", \"duration\": 10, \"playTimes\": 0}, {\"name\": \"out\", \"duration\": 10,"
    " \"playTimes\": 0, \"bone\": [{\"name\": \"wheel\", \"translateFrame\": [{\"duration\": 10, \"x\": 40}]}]}]}]}";

static const char CONTENT[] =
    "{\"version\": 2, \"skills\": {\"jab\": {\"effects\": [{\"type\": \"damage\", \"amount\": \"5000000000 * level\"}]}},"
    " \"units\": {\"boxer\": {\"interval\": 1, \"stats\": {\"life\": 1e11}, \"attack\": \"jab\"}},"
    " \"stages\": {\"ring\": {\"heroes\": [{\"unit\": \"boxer\"}], \"waves\": [[{\"unit\": \"boxer\", \"life\": 50}]]}}}";

static void keep_time(void) {
    const cfy_time lengths[] = {CFY_SECOND, CFY_SECOND, CFY_SECOND};
    const uint8_t stops[] = {0, 0, 1};
    cfy_timing* timing;
    cfy_passes passes;
    cfy_clock clock;
    OK(cfy_timing_create(lengths, stops, 3, &timing));
    OK(cfy_passes_init(&passes, sizeof passes));
    passes.last_frame = 2;
    OK(cfy_clock_start(&clock, timing, &passes));
    OK(cfy_clock_run(&clock, timing, 5 * CFY_SECOND));
    CHECK(clock.stop == CFY_STOP_FRAME && clock.frame == 2 && clock.entered == 2 * CFY_SECOND);
    OK(cfy_clock_run(&clock, timing, 5 * CFY_SECOND));
    CHECK(clock.stop == CFY_STOP_FINISHED);
    cfy_timing_destroy(timing);
}

static void mix_and_override(void) {
    cfy_library* library;
    cfy_animation* cart;
    cfy_manager* manager;
    cfy_instance id;
    cfy_play play;
    cfy_override changes;
    cfy_affine at;
    uint32_t wheel;
    OK(cfy_library_create(NULL, &library));
    OK(cfy_library_load_bytes(library, "cart_ske.json", SKELETON, sizeof SKELETON - 1, &cart));
    OK(cfy_manager_create(&manager));
    OK(cfy_manager_spawn(manager, cart, &id));
    OK(cfy_manager_play(manager, id, "rest"));
    OK(cfy_play_init(&play, sizeof play));
    play.action = "out";
    play.fade = CFY_SECOND;
    OK(cfy_manager_play_with(manager, id, &play, NULL));
    OK(cfy_manager_find_node(manager, id, "wheel", &wheel));
    OK(cfy_override_init(&changes, sizeof changes));
    changes.position.y = 3;
    OK(cfy_manager_set_override(manager, id, wheel, &changes));
    OK(cfy_manager_advance(manager, CFY_SECOND / 4));
    OK(cfy_manager_get_node_transform(manager, id, wheel, &at));
    CHECK(at.tx == 10 && at.ty == 3);
    cfy_manager_destroy(manager);
    cfy_animation_destroy(cart);
    cfy_library_destroy(library);
}

static void fight_and_judge(void) {
    cfy_content* content;
    cfy_battle_options dealt;
    cfy_battle* battle;
    cfy_array events;
    int64_t greatest = 0;
    OK(cfy_content_parse("ring.json", CONTENT, sizeof CONTENT - 1, &content));
    OK(cfy_battle_options_init(&dealt, sizeof dealt));
    dealt.seed = 7;
    OK(cfy_battle_create(content, &dealt, &battle));
    OK(cfy_battle_advance(battle, UINT32_MAX, &events));
    for (size_t index = 0; index < events.count; ++index) {
        const cfy_battle_event* event = CFY_AT(cfy_battle_event, events, index);
        if (event->amount64 > greatest) greatest = event->amount64;
    }
    CHECK(greatest == 5000000000);

    cfy_buffer* json;
    cfy_replay* replay;
    OK(cfy_battle_record_with_content(battle, &json));
    OK(cfy_replay_parse("replay", cfy_buffer_data(json), cfy_buffer_size(json), &replay));
    for (; dealt.seed <= 8; ++dealt.seed) {
        cfy_verdict* verdict;
        cfy_verdict_info info;
        OK(cfy_replay_judge(replay, content, &dealt, &verdict));
        OK(cfy_verdict_get_info(verdict, &info, sizeof info));
        CHECK((info.holds != 0) == (dealt.seed == 7) && strcmp(info.stage, "ring") == 0);
        cfy_verdict_destroy(verdict);
    }
    cfy_replay_destroy(replay);
    cfy_buffer_destroy(json);
    cfy_battle_destroy(battle);
    cfy_content_destroy(content);
}

int main(void) {
    CHECK(cfy_abi_version() >= CFY_ABI_VERSION);
    keep_time();
    mix_and_override();
    fight_and_judge();
    return 0;
}
