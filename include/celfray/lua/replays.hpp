// The methods of a replay in Lua, and verdicts.
#pragma once

#include "battle_tables.hpp"
#include "objects.hpp"
#include "terms.hpp"

namespace celfray {
namespace lua {

inline std::vector<std::string> linesOf(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

inline Result<ReplayObject> parseReplay(const std::string& name, const std::string& text) {
    Result<Replay> replay = Replay::parse(name, text);
    return Result<ReplayObject>(replay, ReplayObject{std::move(*replay), text});
}

template <>
struct Convert<cfy_verdict_info> : ConvertRecord<cfy_verdict_info> {
    static void fill(Record& table, const cfy_verdict_info& verdict) {
        table.set("ok", verdict.holds != 0)
            .set("reason", unlessEmpty(verdict.reason))
            .set("terms", "server")
            .set("stage", verdict.stage)
            .set("lineup", Json{verdict.lineup})
            .set("seed", std::to_string(verdict.seed))
            .set("rules", verdict.rules)
            .set("auto_cast", verdict.auto_cast != 0);
    }
};

// What a client sent can only make the verdict fail. The server's own mistakes are errors.
inline Pushed pushVerdict(const Content& content, const Argument& sent, const Argument& dealt) {
    Call& call = dealt.call;
    const Terms terms = Convert<Terms>::read(dealt);
    if (!terms.seed.isGiven) dealt.fail("must be the terms that the server dealt, with their `seed`");
    if (call.hasFailed()) return Pushed{0};

    Call reading(call.state, call.name);
    const Result<Replay> replay = Replay::parse("replay", replayText(Argument{reading, sent.index, sent.field}));
    if (!replay) reading.fail(replay.message());
    if (reading.hasFailed()) {
        lua_newtable(call.state);
        Record(call.state).set("ok", false).set("reason", reading.error);
        return Pushed{1};
    }
    const BattleOptions options = terms.options();
    const Result<Verdict> verdict = detail::make<Verdict>(cfy_replay_judge, replay->get(), content.get(), &options);
    if (!verdict) return Pushed{pushResult(call, Status(verdict))};

    push(call.state, verdict->info());
    Result<Battle> battle = verdict->battle();
    if (!battle) return Pushed{1};
    const cfy_battle_state end = battle->state();
    Record(call.state)
        .set("outcome", outcomeName(end.outcome))
        .set("winner", nameOf(end.outcome, {"none", "heroes", "enemies", "none", "none"}))
        .set("stars", end.stars)
        .set("tick", end.tick)
        .set("hash", hashText(battle->hash()))
        .set("totals", battle->totals());
    if (*verdict->info().warnings) Record(call.state).set("warnings", linesOf(verdict->info().warnings));
    return Pushed{1};
}

inline void addReplayClass(lua_State* state) {
    addClass<ReplayObject>(state, "Replay", [](Functions& methods) {
        methods.add("ticks", [](ReplayObject* self) { return self->replay.ticks(); })
            .add("carried_content", [](ReplayObject* self) { return self->replay.content(); })
            .add("start", [](ReplayObject* self, Content* content) { return self->replay.start(*content); })
            .add("resume", [](ReplayObject* self, Content* content) { return self->replay.verify(*content); })
            .add("play_to",
                 [](ReplayObject* self, Battle* battle, uint32_t tick) { return self->replay.playTo(*battle, tick); });
    });
}

}  // namespace lua
}  // namespace celfray
