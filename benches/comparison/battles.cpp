// Whole battles through the C header, beside a plain tick-by-tick loop of the classic rules.
#include <celfray.hpp>
#include <tuple>

#include "measure.hpp"

namespace {

struct Fighter {
    bool melee;
    int attack, interval;
    double x, y;
};

// About as long a fight as the original game's. It is not const, so that the compiler cannot play it ahead.
std::vector<Fighter> fighters = {{true, 16, 156, 355, 317}, {false, 17, 300, 190, 290}, {false, 11, 372, 80, 300},
                                 {true, 12, 180, 445, 300}, {false, 16, 384, 550, 313}, {false, 17, 444, 720, 355}};
const int LIFE = 100, POWER = 100, CAST_TICKS = 50, FIRST_TICK = 301;

// The tick, the source, the target and the life left.
using Hit = std::tuple<int, int, int, int>;

void playPlainly(std::vector<Hit>& hits) {
    int life[6], energy[6] = {}, timer[6] = {}, lockedUntil[6] = {}, target[6] = {3, 3, 3, 0, 0, 0};
    bool alive[6];
    std::vector<std::pair<int, int>> shots;
    for (int unit = 0; unit < 6; ++unit) life[unit] = LIFE, alive[unit] = true;
    hits.clear();
    for (int tick = FIRST_TICK;; ++tick) {
        const auto hurt = [&](int source, int victim) {
            hits.emplace_back(tick, source + 1, victim + 1, life[victim] -= fighters[source].attack);
        };
        const auto strike = [&](int unit) { hurt(unit, target[unit]), energy[unit] += 2 * fighters[unit].attack; };
        for (int hero = 0; hero < 3; ++hero) {
            if (!alive[hero] || energy[hero] < POWER) continue;
            energy[hero] = 0, lockedUntil[hero] = tick + CAST_TICKS;
            for (int enemy = 3; enemy < 6; ++enemy) {
                if (alive[enemy]) hurt(hero, enemy);
            }
        }
        for (auto shot = shots.begin(); shot != shots.end();)
            shot = shot->first == tick ? (strike(shot->second), shots.erase(shot)) : shot + 1;
        for (int unit = 0; unit < 6; ++unit) {
            if (!alive[unit]) continue;
            timer[unit] = tick < lockedUntil[unit] ? 0 : timer[unit] + 1;
            const Fighter &from = fighters[unit], &to = fighters[target[unit]];
            if (timer[unit] < from.interval) continue;
            timer[unit] = 0;
            if (from.melee) strike(unit);
            if (!from.melee)
                shots.emplace_back(tick + 1 + std::ceil(std::hypot(from.x - to.x, from.y - to.y) / 5), unit);
        }
        int first[2] = {-1, -1};
        for (int unit = 5; unit >= 0; --unit) {
            alive[unit] = alive[unit] && life[unit] >= 0;
            if (alive[unit]) first[unit / 3] = unit;
        }
        if (first[0] < 0 || first[1] < 0) return;
        for (int unit = 0; unit < 6; ++unit) {
            if (alive[unit]) target[unit] = first[unit < 3];
        }
    }
}

celfray::Content classic() {
    std::string units;
    for (size_t index = 0; index < fighters.size(); ++index) {
        char unit[400];
        std::snprintf(unit, sizeof unit,
                      R"({"id": %zu, "name": "u%zu", "type": %d, "life": %d, "attack": %d, "attackSpeed": %f,
                      "power": %d, "magicGroup": [{"magic1": 1, "magic2": 1}],
                      "stateNum": [{"idleNum": 1, "runNum": 4, "attackNum": %d, "deadNum": 4}]},)",
                      index + 1, index, fighters[index].melee ? 1 : 2, LIFE, fighters[index].attack,
                      fighters[index].interval / 60.0, POWER, CAST_TICKS / 5);
        units += unit;
    }
    auto content = celfray::Content::parseClassic("[" + units + "]", R"([{"id": 1, "name": "bolt", "count": 3}])");
    require(static_cast<bool>(content), content.message());
    return std::move(*content);
}

celfray::Battle start(const celfray::Content& content, const char* stage, uint64_t seed) {
    celfray::BattleOptions how;
    how.auto_cast = 1, how.stage = stage, how.seed = seed;
    return std::move(*celfray::Battle::create(content, how));
}

}  // namespace

void compareBattles() {
    std::vector<Hit> plainHits;
    const Round plain = [&] { return nanoseconds(50, [&] { playPlainly(plainHits); }) / 1000; };
    if (wanted("battle-classic")) {
        const celfray::Content content = classic();
        const Round ours = [&] { return nanoseconds(250, [&] { start(content, nullptr, 0).runToEnd(); }) / 1000; };
        measure("battle-classic", "us", 5, ours, plain, [&] {
            std::vector<Hit> hits;
            celfray::Battle battle = start(content, nullptr, 0);
            for (const cfy_battle_event& event : battle.runToEnd()) {
                if (event.kind == CFY_BATTLE_DAMAGE)
                    hits.emplace_back(event.tick, event.source, event.target, event.life);
            }
            return hits == plainHits;
        });
    }
    if (wanted("battle-stage")) {
        const celfray::Content content = celfray::Content::sample();
        size_t battles = 0, events = 0, ticks = 0;
        const auto fight = [&] {
            celfray::Battle battle = start(content, content.stages()[battles % content.stages().size()].name, battles);
            events += battle.runToEnd().size(), ticks += battle.state().tick, ++battles;
        };
        // The two sides do different work here, so the check is that ours was large enough.
        measure(
            "battle-stage", "us", 0.15, [&] { return nanoseconds(6, fight) / 1000; }, plain,
            [&] { return events >= 1000 * battles && ticks >= 60 * CFY_TICKS_PER_SECOND * battles; });
    }
}
