// Battles. celfray.h documents each call.
#pragma once

#include <cmath>

#include "core.hpp"

namespace celfray {

using BattleOptions = detail::Defaulted<cfy_battle_options, cfy_battle_options_init>;

class Content : public detail::Owner<cfy_content, cfy_content_destroy> {
public:
    explicit Content(cfy_content* raw = nullptr) : Owner(raw) {}

    static Content sample() { return *detail::make<Content>(cfy_content_sample); }
    static Result<Content> load(Text path) { return detail::make<Content>(cfy_content_load, path); }
    static Result<Content> parse(Text file, const std::string& json) {
        return detail::make<Content>(cfy_content_parse, file, json.data(), json.size());
    }
    static Result<Content> loadClassic(Text folder) { return detail::make<Content>(cfy_content_load_classic, folder); }
    static Result<Content> parseClassic(const std::string& sprites, const std::string& magic) {
        return detail::make<Content>(cfy_content_parse_classic, sprites.data(), sprites.size(), magic.data(),
                                     magic.size());
    }
    static std::string schema() { return *detail::bytes(cfy_content_schema); }

    uint64_t hash() const { return info().hash; }
    // Likely mistakes, one to a line.
    std::string warnings() const { return *detail::bytes(cfy_content_get_warnings, get()); }
    Range<cfy_unit_info> units() const { return info().units; }
    Range<cfy_stage_info> stages() const { return info().stages; }
    Range<cfy_classic_clip> classicClips() const { return info().classic_clips; }

    // A line for each skill that disagrees with the art. `markers(art, action, ticks, capacity)` is as cfy_markers_fn.
    template <class Markers>
    Result<std::string> checkHitTimes(Markers markers, std::string* fixed = nullptr) const {
        const cfy_markers_fn call = [](void* user, const char* art, const char* action, uint32_t* ticks,
                                       size_t capacity) -> int32_t {
            return (*static_cast<Markers*>(user))(art, action, ticks, capacity);
        };
        cfy_buffer *report = nullptr, *text = nullptr;
        Status status = cfy_content_check_hit_times(get(), call, &markers, &report, fixed ? &text : nullptr);
        if (text) *fixed = detail::take(text);
        return Result<std::string>(std::move(status), detail::take(report));
    }

private:
    cfy_content_info info() const { return *detail::fill<cfy_content_info>(cfy_content_get_info, get()); }
};

// What a battle looks like. It lives until the battle's next view().
struct View {
    Range<cfy_unit> units;
    Range<cfy_prop> props;
    Range<cfy_buff> buffs;
};

class Battle : public detail::Owner<cfy_battle, cfy_battle_destroy> {
public:
    explicit Battle(cfy_battle* raw = nullptr) : Owner(raw) {}
    static Result<Battle> create(const Content& content, const cfy_battle_options& options = BattleOptions()) {
        return detail::make<Battle>(cfy_battle_create, content.get(), &options);
    }

    // A copy that plays on exactly as this one.
    Battle snapshot() const { return *detail::make<Battle>(cfy_battle_clone, get()); }
    Range<cfy_battle_event> advance(uint32_t ticks = 1) {
        return detail::list<cfy_battle_event>(cfy_battle_advance, get(), ticks);
    }
    Range<cfy_battle_event> runToEnd() { return advance(0xFFFFFFFFu); }
    // The value is a CFY_REFUSAL constant, also after a refusal.
    Result<int32_t> cast(cfy_unit_id hero) { return detail::ask<int32_t>(cfy_battle_cast, get(), hero); }
    // The CFY_REFUSAL constant that cast() would give now.
    int32_t refusal(cfy_unit_id hero) const {
        const Result<int32_t> why = detail::ask<int32_t>(cfy_battle_check_cast, get(), hero);
        return why ? *why : CFY_REFUSAL_OVER;
    }
    bool canCast(cfy_unit_id hero) const { return refusal(hero) == CFY_REFUSAL_NONE; }
    Status setAuto(bool on) { return cfy_battle_set_auto(get(), on); }

    Status setExplaining(bool on) { return cfy_battle_set_explaining(get(), on); }
    // For that one of the last advance's events.
    std::string explain(size_t event) const { return *detail::bytes(cfy_battle_explain, get(), event); }

    cfy_battle_state state() const { return *detail::fill<cfy_battle_state>(cfy_battle_get_state, get()); }
    // An empty battle counts as over, so that a loop on it ends.
    bool isOver() const { return !get() || state().outcome != CFY_OUTCOME_NONE; }
    View view(double ahead = 0) {
        const cfy_view lent = *detail::fill<cfy_view>(cfy_battle_get_view, get(), ahead);
        return View{lent.units, lent.props, lent.buffs};
    }
    Result<cfy_picture> findClip(Text art, Text action) const {
        return detail::ask<cfy_picture>(cfy_battle_find_clip, get(), art, action);
    }
    Result<double> stat(cfy_unit_id unit, Text name) const {
        return detail::ask<double>(cfy_battle_get_stat, get(), unit, name);
    }
    Range<cfy_totals> totals() { return detail::list<cfy_totals>(cfy_battle_get_totals, get()); }
    uint64_t hash() const { return *detail::ask<uint64_t>(cfy_battle_get_hash, get()); }
    // The replay so far, as JSON.
    std::string record() const { return *detail::bytes(cfy_battle_record, get()); }
    std::string recordWithContent() const { return *detail::bytes(cfy_battle_record_with_content, get()); }
};

class Verdict : public detail::Owner<cfy_verdict, cfy_verdict_destroy> {
public:
    explicit Verdict(cfy_verdict* raw = nullptr) : Owner(raw) {}

    // Its strings live as long as this does.
    cfy_verdict_info info() const { return *detail::fill<cfy_verdict_info>(cfy_verdict_get_info, get()); }
    bool holds() const { return info().holds != 0; }
    Result<Battle> battle() const { return detail::make<Battle>(cfy_verdict_get_battle, get()); }
};

class Replay : public detail::Owner<cfy_replay, cfy_replay_destroy> {
public:
    explicit Replay(cfy_replay* raw = nullptr) : Owner(raw) {}
    static Result<Replay> parse(Text file, const std::string& json) {
        return detail::make<Replay>(cfy_replay_parse, file, json.data(), json.size());
    }

    uint32_t ticks() const { return *detail::ask<uint32_t>(cfy_replay_get_ticks, get()); }
    // A server passes what it dealt, and the replay must then be that battle, played to its end.
    Result<Battle> verify(const Content& content, const cfy_battle_options* dealt = nullptr) const {
        return detail::make<Battle>(cfy_replay_verify, get(), content.get(), dealt);
    }
    // The same, with a verdict also for a replay that does not hold. An empty verdict never holds.
    Verdict judge(const Content& content, const cfy_battle_options* dealt = nullptr) const {
        return *detail::make<Verdict>(cfy_replay_judge, get(), content.get(), dealt);
    }
    // The copy that it carries. Never use it on a server.
    Result<Content> content() const { return detail::make<Content>(cfy_replay_get_content, get()); }
    Result<Battle> start(const Content& content) const {
        return detail::make<Battle>(cfy_replay_start, get(), content.get());
    }
    Result<Range<cfy_battle_event>> playTo(Battle& battle, uint32_t tick) const {
        return detail::ask<Range<cfy_battle_event>, cfy_array>(cfy_replay_play_to, get(), battle.get(), tick);
    }
};

// Turns frame times into whole ticks, and keeps the rest for drawing between them.
class TickClock {
public:
    // The ticks that `seconds` more make due. A float 1/60 is one tick every time; what is not a time is none.
    uint32_t add(double seconds) {
        const double ticks = seconds > 0 ? std::fmin(seconds * CFY_TICKS_PER_SECOND, 1e9) : 0;
        const double quarters = std::floor(ticks * 4 + 0.5);
        ahead_ += std::fabs(ticks * 4 - quarters) < 1e-5 ? quarters / 4 : ticks;
        const double due = std::floor(ahead_);
        ahead_ -= due;
        return static_cast<uint32_t>(due);
    }

    // The fraction of a tick since the last one.
    double ahead() const { return ahead_; }

private:
    double ahead_ = 0;
};

}  // namespace celfray
