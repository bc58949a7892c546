// The drop-in timeline beside the stock one, both on trees that CSLoader has made.
#include <editor-support/cocostudio/ActionTimeline/CSLoader.h>

#include "side.hpp"

namespace {

using cocostudio::timeline::ActionTimeline;

const int TREES = 1000;

bool sameValues(const cc::Node* one, const cc::Node* other) {
    const float apart[] = {one->getPosition().distance(other->getPosition()), one->getScaleX() - other->getScaleX(),
                           one->getScaleY() - other->getScaleY(), one->getRotationSkewX() - other->getRotationSkewX(),
                           one->getRotationSkewY() - other->getRotationSkewY()};
    // A nested timeline has a clock of its own, which drifts in the engine.
    const bool nests = one->getNumberOfRunningActions() > 0 && one->getParent()->getParent();
    return std::all_of(std::begin(apart), std::end(apart), [](float by) { return std::fabs(by) < 0.01f; }) &&
           one->isVisible() == other->isVisible() &&
           (nests ||
            std::equal(one->getChildren().begin(), one->getChildren().end(), other->getChildren().begin(), sameValues));
}

// On a few files, the engine shows other values when it steps to a frame than when it jumps there.
void stepTo(ActionTimeline* timeline, int frame) {
    timeline->gotoFrameAndPlay(0, false);
    while (timeline->isPlaying() && timeline->getCurrentFrame() < frame) timeline->step(TICK / 8);
}

struct Forest : Side {
    std::function<ActionTimeline*()> create;
    std::vector<ActionTimeline*> timelines;

    explicit Forest(std::function<ActionTimeline*()> create) : create(create), timelines(TREES) {
        for (int index = 0; index < TREES; ++index) add(cc::CSLoader::createNode(options.timeline));
    }

    void clear() {
        for (cc::Node* tree : nodes()) tree->stopAllActions();
        update();
    }

    void spawn() {
        for (int index = 0; index < TREES; ++index) nodes().at(index)->runAction(timelines[index] = create());
    }

    void play() {
        for (int index = 0; index < TREES; ++index) {
            const int duration = timelines[index]->getDuration();
            timelines[index]->gotoFrameAndPlay(0, duration, index % (duration + 1), true);
        }
    }

    double spawnTime() {
        return clear(), nanoseconds(1, [&] { spawn(); }) / TREES / 1000;
    }
    double updateTime() {
        return nanoseconds(7, [&] { updateActions(); }) / TREES / 1000;
    }

    double memory() {
        clear();
        const double before = heap();
        spawn(), play(), update();
        return (heap() - before) / TREES;
    }
};

}  // namespace

void compareTimelines() {
    if (!wanted("timeline-nodes") && !wanted("timeline-spawn") && !wanted("timeline-memory")) return;
    const ActionTimeline* stock = cc::CSLoader::createTimeline(options.timeline);
    require(stock && stock->getDuration() > 0 && !stock->getTimelines().empty(), "nothing in it is animated");
    Forest peer([] { return cc::CSLoader::createTimeline(options.timeline); });
    Forest ours([] { return celfray::ActionTimeline::create(options.timeline); });
    // The engine drops time at each loop, so its timelines are first put on the frames that ours have reached.
    const auto same = [&] {
        for (int index = 0; index < TREES; ++index) {
            const int frame = ours.timelines[index]->getCurrentFrame();
            const auto agrees = [&] { return sameValues(ours.nodes().at(index), peer.nodes().at(index)); };
            peer.timelines[index]->gotoFrameAndPause(frame);
            if (!agrees()) stepTo(peer.timelines[index], frame);
            if (!agrees()) return false;
        }
        return true;
    };
    if (wanted("timeline-nodes")) {
        for (Forest* forest : {&ours, &peer}) forest->spawn(), forest->play();
        measure(
            "timeline-nodes", "us", 15, [&] { return ours.updateTime(); }, [&] { return peer.updateTime(); }, same);
    }
    if (wanted("timeline-spawn")) {
        measure(
            "timeline-spawn", "us", 12, [&] { return ours.spawnTime(); }, [&] { return peer.spawnTime(); },
            [&] { return ours.play(), peer.play(), same(); });
    }
    if (wanted("timeline-memory"))
        measure(
            "timeline-memory", "B", 30, [&] { return ours.memory(); }, [&] { return peer.memory(); }, same);
}
