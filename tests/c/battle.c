/* Content, battles, views and replays. */
#include "check.h"

static const char DUEL[] =
    "{\"version\": 1,\n"
    " \"units\": {\"archer\": {\"stats\": {\"life\": 100, \"attack\": 30}, \"attack\": \"shoot\", \"interval\": 1},\n"
    "           \"dummy\": {\"stats\": {\"life\": 50}, \"attack\": \"wait\", \"interval\": 1}},\n"
    " \"skills\": {\"wait\": {\"effects\": []}, \"shoot\": {\"hits\": [0.5], \"effects\": [{\"type\": \"damage\", "
    "\"percent\": 100}]}},\n"
    " \"stages\": {\"yard\": {\"heroes\": [{\"unit\": \"archer\"}], \"waves\": [[{\"unit\": \"dummy\"}]]}}}";

static int32_t hit_on_tick_12(void* user, const char* art, const char* action, uint32_t* ticks, size_t capacity) {
    (void)user;
    (void)action;
    if (capacity > 0) ticks[0] = 12;
    return strcmp(art, "archer") == 0 ? 1 : -1;
}

static void content_is_checked(void) {
    const char* typo = "{\"version\": 1,\n\"unit\": {}}";
    const char* no_life = "[{\"id\": 1, \"name\": \"a\"}]";
    cfy_content* content = NULL;
    cfy_buffer *schema, *report, *fixed;
    FAILS(cfy_content_parse("a.json", typo, strlen(typo), &content), CFY_ERROR_MALFORMED, "a.json:2: ");
    FAILS(cfy_content_load("absent.json", &content), CFY_ERROR_IO, "absent.json");
    FAILS(cfy_content_parse_classic(no_life, strlen(no_life), "[]", 2, &content), CFY_ERROR_MALFORMED,
          "`life` is missing");
    CHECK(content == NULL);
    OK(cfy_content_schema(&schema));
    CHECK(strstr(cfy_buffer_data(schema), "\"$schema\"") != NULL);

    OK(cfy_content_parse("duel.json", DUEL, strlen(DUEL), &content));
    OK(cfy_content_check_hit_times(content, hit_on_tick_12, NULL, &report, &fixed));
    CHECK(strstr(cfy_buffer_data(report), "shoot"));
    CHECK(strstr(cfy_buffer_data(fixed), "\"hits\": [0.2]"));
    cfy_buffer_destroy(schema);
    cfy_buffer_destroy(report);
    cfy_buffer_destroy(fixed);
    cfy_content_destroy(content);
}

static void a_duel_reports_who_what_and_why(void) {
    cfy_content* content;
    cfy_battle* battle;
    cfy_array events, totals;
    cfy_battle_state state;
    int32_t refusal, hits = 0;
    double attack;
    OK(cfy_content_parse("duel.json", DUEL, strlen(DUEL), &content));
    OK(cfy_battle_create(content, NULL, &battle));
    cfy_content_destroy(content);
    OK(cfy_battle_get_stat(battle, 1, "attack", &attack));
    FAILS(cfy_battle_cast(battle, 2, &refusal), CFY_ERROR_REFUSED, "");
    CHECK(attack == 30);
    CHECK(refusal != CFY_REFUSAL_NONE);
    OK(cfy_battle_advance(battle, UINT32_MAX, &events));
    for (size_t i = 0; i < events.count; i++) {
        const cfy_battle_event* event = CFY_AT(cfy_battle_event, events, i);
        if (event->kind != CFY_BATTLE_DAMAGE) continue;
        hits++;
        CHECK(event->source == 1);
        CHECK(event->target == 2);
        CHECK(event->life == 50 - 30 * hits);
        CHECK(!strcmp(event->cause, "shoot"));
    }
    OK(cfy_battle_get_state(battle, &state, sizeof state));
    OK(cfy_battle_get_totals(battle, &totals));
    OK(cfy_battle_check_cast(battle, 1, &refusal));
    CHECK(hits == 2);
    CHECK(state.outcome == CFY_OUTCOME_WIN);
    CHECK(state.stars == 3);
    CHECK(refusal == CFY_REFUSAL_OVER);
    CHECK(totals.count == 2);
    CHECK(CFY_AT(cfy_totals, totals, 0)->kills == 1);
    cfy_battle_destroy(battle);
}

static uint64_t hash_of(cfy_battle* battle) {
    uint64_t hash;
    OK(cfy_battle_get_hash(battle, &hash));
    cfy_battle_destroy(battle);
    return hash;
}

/* Casts whatever it can, as a player would, and returns the number of casts. */
static int play_by_hand(cfy_battle* battle) {
    int casts = 0;
    size_t props = 0, buffs = 0;
    for (cfy_battle_state state = {0}; state.outcome == CFY_OUTCOME_NONE;) {
        cfy_view view;
        OK(cfy_battle_advance(battle, 20, NULL));
        OK(cfy_battle_get_view(battle, 0.5, &view, sizeof view));
        props += view.props.count;
        buffs += view.buffs.count;
        for (size_t i = 0; i < view.units.count; i++) {
            const cfy_unit* unit = CFY_AT(cfy_unit, view.units, i);
            if (unit->can_cast) casts += cfy_battle_cast(battle, unit->id, NULL) == CFY_OK;
        }
        OK(cfy_battle_get_state(battle, &state, sizeof state));
    }
    CHECK(props > 0);
    CHECK(buffs > 0);
    return casts;
}

static void a_server_verifies_what_a_player_did(void) {
    cfy_content *content, *other;
    cfy_content_info info;
    cfy_battle_options dealt;
    cfy_battle *played, *snapshot, *verified, *watched;
    cfy_buffer* json;
    cfy_replay* replay;
    uint32_t ticks;
    OK(cfy_content_sample(&content));
    OK(cfy_content_get_info(content, &info, sizeof info));
    CHECK(info.units.count >= 12);
    CHECK(info.stages.count == 3);
    OK(cfy_battle_options_init(&dealt, sizeof dealt));
    dealt.seed = 99;
    dealt.stage = CFY_AT(cfy_stage_info, info.stages, 1)->name;
    dealt.lineup = "{\"heroes\": [{\"unit\": \"knight\", \"level\": 30}, {\"unit\": \"archer\", \"level\": 30}]}";
    OK(cfy_battle_create(content, &dealt, &played));
    OK(cfy_battle_clone(played, &snapshot));
    CHECK(play_by_hand(played) > 0);
    CHECK(play_by_hand(snapshot) > 0);

    OK(cfy_battle_record(played, &json));
    OK(cfy_replay_parse("replay.json", cfy_buffer_data(json), cfy_buffer_size(json), &replay));
    OK(cfy_replay_verify(replay, content, &dealt, &verified));
    OK(cfy_replay_get_ticks(replay, &ticks));
    OK(cfy_replay_start(replay, content, &watched));
    OK(cfy_replay_play_to(replay, watched, ticks, NULL));
    const uint64_t hash = hash_of(played);
    CHECK(hash_of(snapshot) == hash);
    CHECK(hash_of(verified) == hash);
    CHECK(hash_of(watched) == hash);

    dealt.seed = 100;
    FAILS(cfy_replay_verify(replay, content, &dealt, NULL), CFY_ERROR_DIVERGED, "seed");
    OK(cfy_content_parse("duel.json", DUEL, strlen(DUEL), &other));
    FAILS(cfy_replay_verify(replay, other, NULL, NULL), CFY_ERROR_OTHER_VERSION, "content");
    cfy_content_destroy(content);
    cfy_content_destroy(other);
    cfy_replay_destroy(replay);
    cfy_buffer_destroy(json);
}

void test_battle(void) {
    content_is_checked();
    a_duel_reports_who_what_and_why();
    a_server_verifies_what_a_player_did();
}
