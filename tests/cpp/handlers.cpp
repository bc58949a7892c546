// Dispatch and lifetimes: what handlers may do from inside a step.
#include <cstring>

#include <stdexcept>

#include "clips.hpp"

using celfray::Manager;

static cfy_instance playing(Manager& manager, const celfray::Animation& animation) {
    const cfy_instance id = *manager.spawn(animation);
    REQUIRE(manager.play(id));
    return id;
}

TEST_CASE("a5 a pause in a handler stops on its frame") {
    for (const uint32_t first : {2u, 0u}) {
        Manager manager;
        const cfy_instance id = playing(manager, clips(6, {first, 4}));
        int markers = 0;
        manager.on(id, [&](const cfy_event&) { ++markers, manager.setPaused(id, true); });
        manager.advance(1000 * MS);
        CHECK_EQ(manager.state(id)->frame, first);
        manager.setPaused(id, false);
        manager.advance(100 * MS);
        CHECK_EQ(manager.state(id)->frame, first + 1);
        CHECK_EQ(markers, 1);
    }
}

TEST_CASE("a12 a handler removes itself and another") {
    Manager manager;
    const celfray::Animation loop = clips(2, {1}, CFY_FOREVER);
    const cfy_instance a = playing(manager, loop), b = playing(manager, loop);
    const std::string captured(100, 'x');
    std::string calls;
    manager.on(b, [&](const cfy_event&) { calls += "b"; });
    manager.on(a, [&, captured](const cfy_event&) {
        manager.despawn(a);
        manager.despawn(b);
        playing(manager, loop);
        playing(manager, loop);
        calls += captured[50];
    });
    manager.advance(1000 * MS);
    CHECK_EQ(calls, "x");
    CHECK_EQ(manager.play(a).code(), CFY_ERROR_STALE_ID);
}

TEST_CASE("a13 a clip played on finished gets the time left over") {
    Manager manager;
    const cfy_instance id = playing(manager, clips(3, {}));
    manager.on(id, [&](const cfy_event& event) {
        if (event.kind == CFY_EVENT_FINISHED) manager.play(id, "idle");
    });
    manager.advance(450 * MS);
    REQUIRE(manager.changes().size() == 1);
    REQUIRE(manager.changes()[0].action == 1);
    REQUIRE(manager.changes()[0].frame == 1);
}

TEST_CASE("a handler destroys the manager") {
    std::unique_ptr<Manager> manager(new Manager);
    int calls = 0;
    manager->on(playing(*manager, clips(4, {1, 2})), [&](const cfy_event&) { manager.reset(), ++calls; });
    REQUIRE(manager->advance(1000 * MS));
    CHECK_EQ(calls, 1);
}

TEST_CASE("a handler that throws leaves a whole step") {
    Manager manager;
    const cfy_instance id = playing(manager, clips(4, {1}));
    manager.on(id, [&](const cfy_event&) { throw std::runtime_error(manager.advance(1).message()); });
    try {
        manager.advance(250 * MS);
        REQUIRE(false);
    } catch (const std::runtime_error& error) {
        REQUIRE(std::strstr(error.what(), "inside a step"));
    }
    REQUIRE(manager.advance(0));
    REQUIRE(manager.state(id)->frame == 2);
}

TEST_CASE("handlers are released with their instances") {
    Manager manager;
    const celfray::Animation once = clips(2, {});
    const auto token = std::make_shared<int>();
    const std::string empty = *manager.snapshot();
    const cfy_instance exploding = playing(manager, once), rewound = playing(manager, once);
    for (const cfy_instance id : {exploding, rewound}) manager.on(id, [token](const cfy_event&) {});
    manager.play(exploding, celfray::Play().then(CFY_ENDING_DESPAWN));
    manager.advance(1000 * MS);
    CHECK_EQ(token.use_count(), 2);
    REQUIRE(manager.restore(empty));
    CHECK_EQ(token.use_count(), 1);
}

TEST_CASE("empty owners fail cleanly") {
    Manager manager;
    const Manager moved = std::move(manager);
    const celfray::Result<celfray::Animation> missing = celfray::Library().load("absent.xml");
    REQUIRE(missing.code() == CFY_ERROR_IO);
    REQUIRE(!*missing);
    REQUIRE(missing->info().action_count == 0);
    REQUIRE(manager.spawn(*missing).code() == CFY_ERROR_NULL);
    REQUIRE(manager.events().empty());
    REQUIRE(!manager.advance(1));
    REQUIRE(moved.get());
    REQUIRE(celfray::Battle().isOver());
    REQUIRE(!celfray::Library().define(celfray::Builder("a").marker("b", 3, "c").frame("b", "")));
}
