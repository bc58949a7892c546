// What a BattleLayer needs of a node, to show a unit or a shot with it.
#pragma once

#include "../../clip.hpp"
#include "../nodes/frame_animation.hpp"
#if CELFRAY_DRAWS_TRIANGLES
#include "../armature/armature.hpp"
#include "../nodes/skeleton.hpp"
#endif

namespace celfray {

class Posable {
public:
    virtual ~Posable() = default;

    // Its origin is the unit's feet. The layer never sets its position, scale, colour or opacity.
    virtual engine::Node* getNode() = 0;
    // Shows `seconds` into a clip. Times may come in any order.
    virtual void pose(const Clip& clip, double seconds) = 0;
    // For the layer's marker hook.
    virtual ClipMarkers getMarkers(const Clip&) { return ClipMarkers(); }
    // Whether the game has played something on the node since the last pose. Once the battle is over, that stands.
    virtual bool isPlayedByGame() { return false; }
};

namespace detail {

class OwnPosable : public Posable {
public:
    ClipMarkers getMarkers(const Clip& clip) override { return markersOf(animation_, clip); }

protected:
    explicit OwnPosable(const Animation& animation) : animation_(animation.share()) {}

    Animation animation_;
};

// For a FrameAnimation or a Skeleton.
template <class Player>
class PosablePlayer : public OwnPosable {
public:
    static std::shared_ptr<Posable> make(const Animation& animation) {
        Player* player = Player::create(animation);
        return player ? std::make_shared<PosablePlayer>(animation, player) : nullptr;
    }
    PosablePlayer(const Animation& animation, Player* player) : OwnPosable(animation), player_(player) {}

    engine::Node* getNode() override { return player_; }
    void pose(const Clip& clip, double seconds) override {
        player_->poseWith(clip.playFor(animation_), seconds);
        isPosed_ = true;
    }
    bool isPlayedByGame() override { return isPosed_ && player_->getState().phase != CFY_PHASE_STOPPED; }

private:
    engine::Retained<Player> player_;
    bool isPosed_ = false;
};

#if CELFRAY_DRAWS_TRIANGLES
class PosableTree : public OwnPosable {
public:
    PosableTree(const Animation& animation, Armature* tree) : OwnPosable(animation), tree_(tree) {}

    engine::Node* getNode() override { return tree_; }
    void pose(const Clip& clip, double seconds) override {
        tree_->getAnimation()->poseWith(clip.playFor(animation_), seconds);
    }
    bool isPlayedByGame() override { return tree_->getAnimation()->isPlaying(); }

private:
    engine::Retained<Armature> tree_;
};
#endif

// Null, after a report, if this engine cannot show it.
inline std::shared_ptr<Posable> makePosable(const Animation& animation) {
#if CELFRAY_DRAWS_TRIANGLES
    if (animation.info().kind == CFY_KIND_SKELETON) return PosablePlayer<Skeleton>::make(animation);
    if (animation.info().kind != CFY_KIND_CLIPS) {
        Armature* tree = Armature::create(animation);
        return tree ? std::make_shared<PosableTree>(animation, tree) : nullptr;
    }
#endif
    return PosablePlayer<FrameAnimation>::make(animation);
}

}  // namespace detail
}  // namespace celfray
