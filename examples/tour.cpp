// Loads an atlas, plays a clip and runs the classic fight, through celfray.hpp alone.
// Usage: tour FOLDER, such as demo-sdl/assets.
#include <celfray.hpp>
#include <cstdio>

namespace {

celfray::Status play(const std::string& folder) {
    celfray::Library library;
    const celfray::Status loaded = library.load(folder + "/plist/knight.plist");
    if (!loaded) return loaded;

    celfray::ActionOptions tenFps;
    tenFps.fps = 10;
    celfray::Builder builder("knight");
    builder.action("attack", tenFps).pattern("attack", "knight_attack_%03d.png", 1, 8).marker("attack", 3, "hit");
    builder.pattern("run", "knight_run_%03d.png", 1, 8);
    const celfray::Result<celfray::Animation> knight = library.define(builder);
    if (!knight) return knight;

    celfray::Manager manager;
    const cfy_instance id = *manager.spawn(*knight);
    cfy_time now = 0;
    manager.on(id, [&](const cfy_event& event) {
        const int ms = static_cast<int>((now + event.offset) / CFY_MILLISECOND);
        if (event.kind == CFY_EVENT_MARKER) std::printf("%s at %d ms\n", event.marker, ms);
        if (event.kind == CFY_EVENT_FINISHED) manager.play(id, "run");
    });
    manager.play(id, celfray::Play("attack").once());
    for (const cfy_time dt = celfray::seconds(1.0f / 60); now < CFY_SECOND; now += dt) {
        manager.advance(dt);
        for (const cfy_change& change : manager.changes())
            std::printf("show %s\n", knight->sprite(change.sprite)->name);
    }
    return celfray::Status();
}

celfray::Status fight(const std::string& folder) {
    const celfray::Result<celfray::Content> content = celfray::Content::loadClassic(folder + "/json");
    if (!content) return content;
    celfray::Battle battle = *celfray::Battle::create(*content);
    while (!battle.isOver()) {
        for (const cfy_battle_event& event : battle.advance()) {
            if (event.kind == CFY_BATTLE_ULTIMATE) std::printf("tick %u: unit %u casts\n", event.tick, event.source);
        }
        for (const cfy_unit& unit : battle.view().units) {
            if (unit.can_cast) battle.cast(unit.id);
        }
    }
    std::printf("The heroes %s.\n", battle.state().outcome == CFY_OUTCOME_WIN ? "win" : "lose");
    return celfray::Status();
}

}  // namespace

int main(int argc, char** argv) {
    const std::string folder = argc > 1 ? argv[1] : ".";
    celfray::Status status = play(folder);
    if (status) status = fight(folder);
    if (!status) std::fprintf(stderr, "%s\n", status.message().c_str());
    return status ? 0 : 1;
}
