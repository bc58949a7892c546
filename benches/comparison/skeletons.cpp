// 500 skeletons from their clocks to their vertices, beside DragonBonesCPP.
#include <algorithm>
#include <celfray.hpp>
#include <cmath>
#include <fstream>
#include <sstream>

#include "dragonbones_host.hpp"
#include "measure.hpp"

namespace {

const int COUNT = 500;

std::string contents(const std::string& path) {
    std::ifstream file(path);
    require(file.good(), path + ": cannot read it");
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

// The same crowd on both sides. Each skeleton is at a time of its own in the action with the most frames.
class Crowds {
public:
    explicit Crowds(const std::string& path) : animation_(*library_.load(path)) {
        require(animation_.info().kind == CFY_KIND_SKELETON, path + ": this is not a skeleton");
        const std::string stem = path.substr(0, path.rfind("_ske.json"));
        factory_.parseDragonBonesData(contents(path).c_str(), "file");
        factory_.parseTextureAtlasData(contents(stem + "_tex.json").c_str(), nullptr, "file");
        for (uint32_t index = 0; index < animation_.info().action_count; ++index) {
            if (animation_.action(index)->frame_count > action_.frame_count) action_ = *animation_.action(index);
        }
    }

    // Each gives the heap that one more skeleton takes.
    double addOurs() {
        const double before = heap();
        for (int index = 0; index < COUNT; ++index) {
            ids_.push_back(*manager_.spawn(animation_));
            manager_.place(ids_.back(), celfray::Placement());
            startOurs(ids_.size() - 1);
        }
        manager_.advance(celfray::seconds(1.0 / 60));
        return (heap() - before) / COUNT;
    }

    double addPeers() {
        const double before = heap();
        for (int index = 0; index < COUNT; ++index) {
            armatures_.push_back(factory_.buildArmature(animation_.info().name, "file"));
            factory_.runtime.getClock()->add(armatures_.back());
            startPeer(armatures_.size() - 1);
        }
        stepPeers();
        return (heap() - before) / COUNT;
    }

    void stepOurs() {
        manager_.advance(celfray::seconds(1.0 / 60));
        const celfray::Result<cfy_draw_list> list = manager_.draw();
        require(list && list->vertex_count > 0, "nothing is drawn: " + list.message());
    }

    void stepPeers() { factory_.runtime.advanceTime(1.0f / 60); }

    // The peer's time is a float, so both start again.
    bool agree() {
        for (size_t index = 0; index < ids_.size(); ++index) {
            startOurs(index);
            startPeer(index);
        }
        for (int step = 0; step < 5; ++step) {
            stepOurs();
            stepPeers();
        }
        for (size_t index = 0; index < ids_.size(); index += 25) {
            if (!drawsEachVertexOf(*manager_.drawInstance(ids_[index]), *armatures_[index])) return false;
        }
        return true;
    }

private:
    double headStart(size_t index) const {
        return std::fmod(0.0137 * index + 0.001, double(action_.duration) / CFY_SECOND);
    }

    void startOurs(size_t index) {
        manager_.play(ids_[index], celfray::Play(action_.name).forever().fadeIn(0));
        manager_.seek(ids_[index], celfray::seconds(headStart(index)));
    }

    void startPeer(size_t index) {
        armatures_[index]->getAnimation()->gotoAndPlayByTime(action_.name, static_cast<float>(headStart(index)), 0);
    }

    static bool drawsEachVertexOf(const cfy_draw_list& list, const dragonBones::Armature& armature) {
        size_t checked = 0;
        for (const dragonBones::Slot* any : armature.getSlots()) {
            const auto* slot = static_cast<const host::Slot*>(any);
            for (size_t index = 0; index < slot->count(); ++index, ++checked) {
                const cfy_vec2 at = slot->vertices[index];
                const auto isThere = [at](const cfy_vertex& own) {
                    return std::hypot(own.x - at.x, own.y - at.y) < 0.2f;
                };
                if (std::none_of(list.vertices, list.vertices + list.vertex_count, isThere)) return false;
            }
        }
        return checked > 0;
    }

    celfray::Library library_;
    celfray::Animation animation_;
    cfy_action_info action_ = cfy_action_info();
    celfray::Manager manager_;
    std::vector<cfy_instance> ids_;
    host::Factory factory_;
    std::vector<dragonBones::Armature*> armatures_;
};

void compare(const std::string& row, const std::string& path) {
    if (path.empty() || !(wanted(row) || wanted(row + "-memory"))) return;
    // Never destroyed: the peer's objects would go to its pools, and the next row would get them for nothing.
    Crowds& crowds = *new Crowds(path);
    const double ourHeap = crowds.addOurs(), peerHeap = crowds.addPeers();
    const auto agree = [&] { return crowds.agree(); };
    if (wanted(row))
        measure(
            row, "us", 4, [&] { return nanoseconds(4, [&] { crowds.stepOurs(); }) / 1000; },
            [&] { return nanoseconds(4, [&] { crowds.stepPeers(); }) / 1000; }, agree);
    if (wanted(row + "-memory"))
        measure(
            row + "-memory", "B", 10, [&] { return ourHeap; }, [&] { return peerHeap; }, agree);
}

}  // namespace

void compareSkeletons() {
    compare("rigid", options.rigid);
    compare("skinned", options.skinned);
}
