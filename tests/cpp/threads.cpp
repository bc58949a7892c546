// Managers and battles of their own on each thread, over one loaded copy of the data.
#include <celfray.hpp>
#include <future>

#include <doctest/doctest.h>

TEST_CASE("threads share loaded data and keep their own errors") {
    const celfray::Animation hero = *celfray::Library().load(FIXTURES "/hero.csb");
    const celfray::Content content = celfray::Content::sample();
    const auto work = [&](int number) {
        celfray::Manager manager;
        celfray::BattleOptions options;
        options.seed = static_cast<uint64_t>(number);
        celfray::Battle battle = *celfray::Battle::create(content, options);
        const cfy_instance first = *manager.spawn(hero);
        manager.play(first, "missing" + std::to_string(number));
        for (int step = 0; step < 100; ++step) {
            manager.play(*manager.spawn(hero.share()));
            manager.advance(number * CFY_MILLISECOND);
            battle.advance(30);
        }
        return std::to_string(*manager.hash()) + " " + std::to_string(battle.hash()) + " " + cfy_last_error();
    };
    std::vector<std::future<std::string>> running;
    for (int number = 1; number <= 4; ++number) running.push_back(std::async(std::launch::async, work, number));
    for (int number = 1; number <= 4; ++number) {
        const std::string result = running[number - 1].get();
        CHECK_EQ(result, work(number));
        REQUIRE(result.find("`missing" + std::to_string(number)) != std::string::npos);
    }
}
