// Dispatch and lifetimes: what handlers may do from inside a step.
#include <stdexcept>

#include "clips.hpp"

using celfray::Manager;

static cfy_instance playing(Manager& manager, const celfray::Animation& animation) {
    const cfy_instance id = *manager.spawn(animation);
    CHECK(manager.play(id));
    return id;
}

TEST(a5APauseInAHandlerStopsOnItsFrame) {
    for (const uint32_t first : {2u, 0u}) {
        Manager manager;
        const cfy_instance id = playing(manager, clips(6, {first, 4}));
        int markers = 0;
        manager.on(id, [&](const cfy_event&) { ++markers, manager.setPaused(id, true); });
        manager.advance(1000 * MS);
        EQUAL(manager.state(id)->frame, first);
        manager.setPaused(id, false);
        manager.advance(100 * MS);
        EQUAL(manager.state(id)->frame, first + 1);
        EQUAL(markers, 1);
    }
}

TEST(a12AHandlerRemovesItselfAndAnother) {
    Manager manager;
    const celfray::Animation loop = clips(2, {1}, CFY_FOREVER);
    const cfy_instance a = playing(manager, loop), b = playing(manager, loop);
    const std::string captured(100, 'x');
    std::string calls;
    manager.on(b, [&](const cfy_event&) { calls += "b"; });
    manager.on(a, [&, captured](const cfy_event&) {
        manager.despawn(a), manager.despawn(b);
        playing(manager, loop), playing(manager, loop);
        calls += captured[50];
    });
    manager.advance(1000 * MS);
    EQUAL(calls, "x");
    EQUAL(manager.play(a).code(), CFY_ERROR_STALE_ID);
}

TEST(a13AClipPlayedOnFinishedGetsTheTimeLeftOver) {
    Manager manager;
    const cfy_instance id = playing(manager, clips(3, {}));
    manager.on(id, [&](const cfy_event& event) {
        if (event.kind == CFY_EVENT_FINISHED) manager.play(id, "idle");
    });
    manager.advance(450 * MS);
    CHECK(manager.changes().size() == 1 && manager.changes()[0].action == 1 && manager.changes()[0].frame == 1);
}

TEST(aHandlerDestroysTheManager) {
    std::unique_ptr<Manager> manager(new Manager);
    int calls = 0;
    manager->on(playing(*manager, clips(4, {1, 2})), [&](const cfy_event&) { manager.reset(), ++calls; });
    CHECK(manager->advance(1000 * MS));
    EQUAL(calls, 1);
}

TEST(aHandlerThatThrowsLeavesAWholeStep) {
    Manager manager;
    const cfy_instance id = playing(manager, clips(4, {1}));
    manager.on(id, [&](const cfy_event&) { throw std::runtime_error(manager.advance(1).message()); });
    try {
        manager.advance(250 * MS);
        CHECK(false);
    } catch (const std::runtime_error& error) {
        CHECK(std::strstr(error.what(), "inside a step"));
    }
    CHECK(manager.advance(0) && manager.state(id)->frame == 2);
}

TEST(handlersAreReleasedWithTheirInstances) {
    Manager manager;
    const celfray::Animation once = clips(2, {});
    const auto token = std::make_shared<int>();
    const std::string empty = *manager.snapshot();
    const cfy_instance exploding = playing(manager, once), rewound = playing(manager, once);
    for (const cfy_instance id : {exploding, rewound}) manager.on(id, [token](const cfy_event&) {});
    manager.play(exploding, celfray::Play().then(CFY_ENDING_DESPAWN));
    manager.advance(1000 * MS);
    EQUAL(token.use_count(), 2);
    CHECK(manager.restore(empty));
    EQUAL(token.use_count(), 1);
}

TEST(emptyOwnersFailCleanly) {
    Manager manager;
    const Manager moved = std::move(manager);
    const celfray::Result<celfray::Animation> missing = celfray::Library().load("absent.xml");
    CHECK(missing.code() == CFY_ERROR_IO && !*missing && missing->info().action_count == 0);
    CHECK(manager.spawn(*missing).code() == CFY_ERROR_NULL && manager.events().empty() && !manager.advance(1));
    CHECK(moved.get() && celfray::Battle().isOver());
    CHECK(!celfray::Library().define(celfray::Builder("a").marker("b", 3, "c").frame("b", "")));
}
