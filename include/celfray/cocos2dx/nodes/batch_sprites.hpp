// Has a manager's instances drawn with the engine's frames, and holds those for as long as an instance shows them.
#pragma once

#include "../../manager.hpp"
#include "../assets/frames.hpp"
#include "../engine/list_renderer.hpp"

namespace celfray {
namespace detail {

class BatchSprites {
public:
    // Call it before a spawn. If the engine's frames have changed since the last, earlier instances keep theirs.
    // The result must last until `update`.
    std::shared_ptr<const Frames> prepare(Manager& manager, const Animation& animation) const {
        std::shared_ptr<const Frames> frames = Frames::current(animation);
        for (const auto& set : sets_) {
            if (set.second.frames->identity() == frames->identity() && set.second.frames != frames)
                manager.closeSpriteSet(set.first);
        }
        return frames;
    }

    // Follows the manager's sprite sets, however they came and went. Says whether the textures may have changed.
    bool update(Manager& manager) {
        const Range<cfy_sprite_set> listed = manager.spriteSets();
        if (isCurrent(listed)) return false;
        Sets before;
        before.swap(sets_);
        for (const cfy_sprite_set& set : listed) {
            const auto known = before.find(set.id);
            if (set.instance_count == 0) {
                manager.closeSpriteSet(set.id);
                continue;
            }
            const Animation animation = *manager.spriteSetAnimation(set.id);
            // The instances of a reloaded animation move to a new set at their next step.
            const bool isLeaving = animation.info().identity != set.identity;
            if (known != before.end() && (isLeaving || !known->second.frames->isOutdated())) {
                sets_.insert(*known);
            } else if (!isLeaving) {
                sets_[set.id].frames = Frames::current(animation);
                replaceSprites(manager, set.id);
            }
        }
        listTextures(manager);
        return true;
    }

    const engine::Textures& textures() const { return byNumber_; }

private:
    struct Set {
        std::shared_ptr<const Frames> frames;
        // As the frames gave them at first. One that was made from a file name may give another later.
        std::set<engine::Texture2D*> textures;
    };
    using Sets = std::map<uint64_t, Set>;

    bool isCurrent(const Range<cfy_sprite_set>& listed) const {
        size_t inUse = 0;
        for (const cfy_sprite_set& set : listed) {
            if (set.instance_count == 0) continue;
            const auto known = sets_.find(set.id);
            if (known == sets_.end() || known->second.frames->isOutdated()) return false;
            ++inUse;
        }
        return inUse == sets_.size();
    }

    // A manager knows textures by name, and the engine's need not have one. A name is reused once it is free.
    const char* nameOf(engine::Texture2D* texture) {
        const auto isIt = [&](const Named& named) { return named.texture == texture; };
        auto found = std::find_if(named_.begin(), named_.end(), isIt);
        if (found == named_.end())
            found = std::find_if(named_.begin(), named_.end(), [](const Named& named) { return !named.texture; });
        if (found == named_.end()) {
            named_.push_back(Named{"<engine texture " + std::to_string(named_.size()) + ">", nullptr});
            found = named_.end() - 1;
        }
        found->texture = texture;
        return found->name.c_str();
    }

    void replaceSprites(Manager& manager, uint64_t set) {
        const Frames& frames = *sets_[set].frames;
        std::vector<SpriteData> sprites(frames.size());
        std::vector<std::vector<cfy_vec2>> meshes(frames.size());
        std::vector<const cfy_sprite*> pointers;
        for (uint32_t index = 0; index < frames.size(); ++index) {
            engine::Texture2D* texture = engine::describeFrame(frames.at(index), sprites[index], meshes[index]);
            sprites[index].texture = nameOf(texture);
            sets_[set].textures.insert(texture);
            pointers.push_back(&sprites[index]);
        }
        check(manager.replaceSprites(set, pointers));
    }

    void listTextures(Manager& manager) {
        std::set<engine::Texture2D*> inUse;
        for (const auto& set : sets_) inUse.insert(set.second.textures.begin(), set.second.textures.end());
        std::map<std::string, engine::Texture2D*> byName;
        for (Named& named : named_) {
            if (!inUse.count(named.texture)) named.texture = nullptr;
            byName[named.name] = named.texture;
        }
        byNumber_.clear();
        for (const cfy_texture& listed : manager.textures()) {
            engine::Texture2D* texture = byName[listed.path];
            const auto number = static_cast<uint32_t>(byNumber_.size());
            if (texture) manager.describeTexture(number, engine::pixelSize(texture), texture->hasPremultipliedAlpha());
            byNumber_.push_back(texture);
        }
    }

    struct Named {
        std::string name;
        engine::Retained<engine::Texture2D> texture;
    };

    Sets sets_;
    // A deque, so that a name stays where it is.
    std::deque<Named> named_;
    engine::Textures byNumber_;
};

}  // namespace detail
}  // namespace celfray
