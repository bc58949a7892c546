/* Loads an atlas, plays a clip and runs the classic fight, through celfray.h alone.
 * Usage: tour FOLDER, such as demo-sdl/assets. */
#include <celfray.h>
#include <stdio.h>
#include <stdlib.h>

static void must(cfy_status status) {
    if (status == CFY_OK) return;
    fprintf(stderr, "%s\n", cfy_last_error());
    exit(EXIT_FAILURE);
}

static cfy_animation* make_knight(const char* folder) {
    cfy_library_options options;
    cfy_library* library;
    must(cfy_library_options_init(&options, sizeof options));
    options.root = folder;
    must(cfy_library_create(&options, &library));
    must(cfy_library_load(library, "plist/knight.plist", NULL));

    cfy_action_options attack;
    must(cfy_action_options_init(&attack, sizeof attack));
    attack.fps = 10;
    attack.loops = 1;

    cfy_builder* builder;
    cfy_animation* knight;
    must(cfy_builder_create("knight", &builder));
    must(cfy_builder_set_action(builder, "attack", &attack));
    must(cfy_builder_add_pattern(builder, "attack", "knight_attack_%03d.png", 1, 8, false));
    must(cfy_builder_add_marker(builder, "attack", 3, "hit", NULL));
    must(cfy_library_define(library, builder, &knight));
    cfy_builder_destroy(builder);
    cfy_library_destroy(library);
    return knight;
}

static void play(const cfy_animation* knight) {
    cfy_manager* manager;
    cfy_instance instance;
    must(cfy_manager_create(&manager));
    must(cfy_manager_spawn(manager, knight, &instance));
    must(cfy_manager_play(manager, instance, "attack"));

    const cfy_time dt = CFY_SECOND / 60;
    for (cfy_time now = 0; now < CFY_SECOND; now += dt) {
        cfy_array changes, events;
        must(cfy_manager_advance(manager, dt));
        must(cfy_manager_get_changes(manager, &changes));
        for (size_t i = 0; i < changes.count; i++) {
            cfy_sprite sprite;
            must(cfy_animation_get_sprite(knight, CFY_AT(cfy_change, changes, i)->sprite, &sprite, sizeof sprite));
            printf("show %s\n", sprite.name);
        }
        must(cfy_manager_get_events(manager, &events));
        for (size_t i = 0; i < events.count; i++) {
            const cfy_event* event = CFY_AT(cfy_event, events, i);
            const int ms = (int)((now + event->offset) / CFY_MILLISECOND);
            if (event->kind == CFY_EVENT_MARKER) printf("%s at %d ms\n", event->marker, ms);
        }
    }
    cfy_manager_destroy(manager);
}

static void fight(const char* folder) {
    char configs[4096];
    cfy_content* content;
    cfy_battle* battle;
    snprintf(configs, sizeof configs, "%s/json", folder);
    must(cfy_content_load_classic(configs, &content));
    must(cfy_battle_create(content, NULL, &battle));
    must(cfy_battle_set_auto(battle, true));

    cfy_array events;
    must(cfy_battle_advance(battle, UINT32_MAX, &events));
    for (size_t i = 0; i < events.count; i++) {
        const cfy_battle_event* event = CFY_AT(cfy_battle_event, events, i);
        if (event->kind == CFY_BATTLE_DEATH) printf("tick %u: unit %u dies\n", event->tick, event->target);
    }
    cfy_battle_state state;
    must(cfy_battle_get_state(battle, &state, sizeof state));
    printf("The heroes %s.\n", state.outcome == CFY_OUTCOME_WIN ? "win" : "lose");
    cfy_battle_destroy(battle);
    cfy_content_destroy(content);
}

int main(int argc, char** argv) {
    const char* folder = argc > 1 ? argv[1] : ".";
    cfy_animation* knight = make_knight(folder);
    play(knight);
    cfy_animation_destroy(knight);
    fight(folder);
    return EXIT_SUCCESS;
}
