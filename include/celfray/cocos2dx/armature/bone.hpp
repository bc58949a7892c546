// The node that stands for one bone of an armature.
#pragma once

#include <map>

#include "../assets/errors.hpp"
#include "../engine/files.hpp"

namespace celfray {

// Follows one bone's place, colour and opacity. Add children to it to hang them there. They are drawn in the bone's
// turn: over its own picture, and under the bones in front of it.
class Bone : public engine::Node {
public:
    // The frame name of what it shows; empty for nothing and for particles.
    const std::string& getDisplayName() const { return showsParticles_ ? none_ : display_; }
    // The particle file that it is playing; else empty.
    const std::string& getParticleFile() const { return showsParticles_ ? display_ : none_; }

private:
    friend class Armature;

    // As in the engine, particles start afresh each time that they come on show.
    void showImage(uint32_t index, const Animation& animation) {
        if (index == image_) return;
        image_ = index;
        const Result<cfy_image_info> image = animation.image(index);
        display_ = image ? image->name : "";
        showsParticles_ = image->is_particles != 0;
        if (!showsParticles_) return;
        if (!particles_.count(index)) particles_[index] = makeParticles(animation.info().path);
        if (particles()) particles()->resetSystem();
    }

    engine::cc::ParticleSystem* makeParticles(const std::string& armatureFile) {
        const std::string path = armatureFile.substr(0, armatureFile.rfind('/') + 1) + display_;
        const bool exists = !engine::resolve(path.c_str()).empty();
        engine::cc::ParticleSystem* system = exists ? engine::cc::ParticleSystemQuad::create(path) : nullptr;
        if (!system) {
            detail::report("warning: " + armatureFile + ": the engine cannot load the particles `" + path + "`");
            return nullptr;
        }
        // The armature updates and draws it, in its own space.
        system->cleanup();
        system->setParent(getParent());
        return system;
    }

    // Null unless it shows some.
    engine::cc::ParticleSystem* particles() const {
        return showsParticles_ ? static_cast<engine::cc::ParticleSystem*>(particles_.at(image_)) : nullptr;
    }

    void updateParticles(float dt) {
        if (!particles()) return;
        particles()->setPosition(getPosition());
        particles()->setScaleX(getScaleX());
        particles()->setScaleY(getScaleY());
        particles()->update(dt);
    }

    bool hasThingsToDraw() const { return particles() || !getChildren().empty(); }

    void drawThings(engine::cc::Renderer* renderer, const engine::cc::Mat4& armatureTransform, uint32_t flags) {
        // It has missed the armature's moves while it was hidden.
        flags |= FLAGS_DIRTY_MASK;
        if (particles()) {
            particles()->setCameraMask(particles()->getParent()->getCameraMask());
            particles()->setGlobalZOrder(particles()->getParent()->getGlobalZOrder());
            particles()->visit(renderer, armatureTransform, flags);
        }
        if (getParent()) visit(renderer, armatureTransform, flags);
    }

    uint32_t image_ = CFY_NONE;
    std::string display_, none_;
    bool showsParticles_ = false;
    // By image.
    std::map<uint32_t, engine::Retained<engine::cc::ParticleSystem>> particles_;
};

}  // namespace celfray
