// Does the piece of work that its argument names, for benches/instructions to count. It prints how many units that was.
#include <celfray.hpp>
#include <cstdio>

// Callgrind counts only inside this.
template <class Work>
__attribute__((noinline)) static size_t measuredWork(Work work) {
    return work();
}

static size_t play(const char* file, bool draws) {
    const size_t instances = 1000, steps = 60;
    celfray::Library library;
    celfray::Manager manager;
    const celfray::Animation animation = *library.load(file);
    for (size_t index = 0; index < instances; ++index) {
        const cfy_instance id = *manager.spawn(animation);
        manager.place(id, celfray::Placement());
        if (!manager.play(id, celfray::Play("walk").forever())) return 0;
        manager.seek(id, celfray::seconds(0.0003 * index));
    }
    return measuredWork([&] {
        for (size_t step = 0; step < steps; ++step) {
            manager.advance(CFY_SECOND / 60);
            if (draws) manager.draw();
        }
        return instances * steps;
    });
}

static size_t fight() {
    const celfray::Content content = celfray::Content::sample();
    celfray::BattleOptions options;
    options.auto_cast = 1;
    return measuredWork([&] {
        size_t events = 0;
        for (options.seed = 1; options.seed <= 20; ++options.seed) {
            celfray::Battle battle = *celfray::Battle::create(content, options);
            while (!battle.isOver()) events += battle.advance(300).size();
        }
        return events;
    });
}

int main(int, char** arguments) {
    const std::string work = arguments[1];
    const size_t units = work == "clip-step"        ? play("demo-sdl/assets/battle/knight.xml", false)
                         : work == "scene-pose"     ? play("anim-core/tests/fixtures/hero.csb", false)
                         : work == "skeleton-frame" ? play("demo-sdl/assets/skeleton/herald_ske.json", true)
                                                    : fight();
    std::printf("%zu\n", units);
    return units == 0;
}
