// FrameAnimation and Skeleton in Lua.
#pragma once

#include "engine_values.hpp"

namespace celfray {
namespace lua {

// The index of a word among `words`.
template <size_t Count>
int32_t choose(const Argument& from, const std::string& word, const char* const (&words)[Count]) {
    const auto found = std::find(words, words + Count, word);
    if (found != words + Count) return static_cast<int32_t>(found - words);
    std::string all;
    for (const char* known : words) all += (all.empty() ? "" : ", ") + std::string(known);
    from.fail("has `" + word + "`, which is not one of " + all);
    return CFY_DEFAULT;
}

// An action's name, or a table such as {action = "attack", loops = 2, ending = "despawn"}.
struct NamedPlay {
    std::string name;
    Play options;

    // It borrows from this.
    Play play() const {
        Play play = options;
        play.action = name.empty() ? nullptr : name.c_str();
        return play;
    }
};

template <>
struct Convert<NamedPlay> {
    static NamedPlay read(const Argument& from) {
        NamedPlay named;
        if (from.isAbsent()) return named;
        if (from.type() != LUA_TTABLE) return NamedPlay{Convert<std::string>::read(from), Play()};
        Play& play = named.options;
        std::string direction, ending;
        Optional<double> fade = {false, 0};
        Fields(from)
            .take("action", named.name)
            .take("loops", play.loops)
            .take("direction", direction)
            .take("ending", ending)
            .take("first_frame", play.first_frame)
            .take("last_frame", play.last_frame)
            .take("fade", fade)
            .refuseOthers();
        if (!direction.empty())
            play.direction = choose(from, direction, {"forward", "reverse", "ping_pong", "ping_pong_reverse"});
        if (!ending.empty()) play.ending = choose(from, ending, {"hold", "restore", "despawn", "next"});
        if (fade.isGiven) play.fadeIn(seconds(fade.value));
        return named;
    }
};

template <class Node>
void addPlayingMethods(Functions& methods) {
    methods.add("create", [](ClassTable, std::string file) { return reported([&] { return Node::create(file); }); })
        .add("play", [](Node* self, NamedPlay named) { return reported([&] { return self->play(named.play()); }); })
        .add(
            "playUnlessPlaying",
            [](Node* self, NamedPlay named) { return reported([&] { return self->playUnlessPlaying(named.play()); }); })
        .add("queue", [](Node* self, NamedPlay named) { return reported([&] { return self->queue(named.play()); }); })
        .add("pose", [](Node* self, std::string action,
                        double time) { return reported([&] { return self->pose(action, time); }); })
        .add("stop", &Node::stop)
        .add("seek", &Node::seek)
        .add("setPaused", &Node::setPaused)
        .add("setSpeed", &Node::setSpeed)
        .add("isPlaying", &Node::isPlaying)
        .add("getActionName", &Node::getActionName)
        .add("getFrame", [](Node* self) { return self->getState().frame; })
        .add("hasAction", [](Node* self, std::string name) { return self->hasAction(name); })
        .add("getBox", &Node::getBox)
        .add("onMarker", &Node::onMarker)
        .add("onFinished", &Node::onFinished);
}

inline void addNodes(lua_State* state) {
    addEngineClass<FrameAnimation>(state, "cc.Sprite", [](Functions& methods) {
        addPlayingMethods<FrameAnimation>(methods);
        methods.add("step", [](FrameAnimation* self, Optional<int> frames) { return self->step(frames.orElse(1)); })
            .add("seekFrame", &FrameAnimation::seekFrame)
            .add("setGroup", &FrameAnimation::setGroup);
    });
    addEngineClass<Skeleton>(state, "cc.Node", [](Functions& methods) {
        addPlayingMethods<Skeleton>(methods);
        methods
            .add("playLayer",
                 [](Skeleton* self, uint32_t layer, NamedPlay named) {
                     return reported([&] { return self->playLayer(layer, named.play()); });
                 })
            .add("stopLayer", [](Skeleton* self, uint32_t layer,
                                 Optional<float> fade) { return self->stopLayer(layer, fade.orElse(0)); })
            .add("setLayerWeight", &Skeleton::setLayerWeight)
            .add("setLayerMask", &Skeleton::setLayerMask)
            .add("chooseSkin",
                 [](Skeleton* self, std::string skin) { return reported([&] { return self->chooseSkin(skin); }); })
            .add("setIkTarget",
                 [](Skeleton* self, std::string ik, engine::Vec2 point) { return self->setIkTarget(ik, point); })
            .add("releaseIkTarget", [](Skeleton* self, std::string ik) { return self->releaseIkTarget(ik); })
            .add("getBoneTransform", [](Skeleton* self, std::string bone) { return self->getBoneTransform(bone); })
            .add("setBlendFunc", &Skeleton::setBlendFunc);
    });
}

}  // namespace lua
}  // namespace celfray
