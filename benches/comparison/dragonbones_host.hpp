// The least that DragonBonesCPP needs of a host: slots that work out their vertices when told to, and draw nothing.
#pragma once

#include <celfray.h>
#include <dragonBones/DragonBonesHeaders.h>

namespace host {

namespace db = dragonBones;

// Every slot's vertices. It is filled before the heap is measured, so that they do not count against the peer.
struct VertexStore {
    std::vector<cfy_vec2> all = std::vector<cfy_vec2>(8 << 20);
    size_t used = 0;
};

inline cfy_vec2 moved(const db::Matrix& by, float x, float y) {
    return cfy_vec2{by.a * x + by.c * y + by.tx, -(by.b * x + by.d * y + by.ty)};
}

class Slot : public db::Slot {
    BIND_CLASS_TYPE_A(Slot);

public:
    VertexStore* store = nullptr;
    cfy_vec2* vertices = nullptr;

    // 0 if it shows no picture.
    size_t count() const { return !_display || !_textureData ? 0 : mesh() ? field(mesh()->offset) : 4; }

    void _updateVisible() override {}
    void _updateBlendMode() override {}
    void _updateColor() override {}

protected:
    void _initDisplay(void*, bool) override {}
    void _disposeDisplay(void*, bool) override {}
    void _onUpdateDisplay() override {}
    void _addDisplay() override {}
    void _replaceDisplay(void*, bool) override {}
    void _removeDisplay() override {}
    void _updateZOrder() override {}
    void _identityTransform() override {}

    void _updateFrame() override {
        if (count() <= room_) return;
        room_ = count();
        vertices = &store->all.at(store->used + room_) - room_;
        store->used += room_;
    }

    void _updateTransform() override {
        if (count() == 0) return;
        if (mesh()) return placePlainMesh();
        const db::Rectangle& region = _textureData->region;
        const float scale = _textureData->parent->scale;
        const float right = scale * (_textureData->rotated ? region.height : region.width) - _pivotX;
        const float bottom = scale * (_textureData->rotated ? region.width : region.height) - _pivotY;
        for (int corner = 0; corner < 4; ++corner)
            vertices[corner] =
                moved(globalTransformMatrix, corner & 1 ? right : -_pivotX, corner & 2 ? bottom : -_pivotY);
    }

    void _updateMesh() override {
        if (mesh()->weight) return skin();
        // The runtime calls _updateTransform next.
        _transformDirty = true;
    }

private:
    const db::VerticesData* mesh() const { return _deformVertices ? _deformVertices->verticesData : nullptr; }
    size_t field(size_t index) const { return static_cast<uint16_t>(mesh()->data->intArray[index]); }

    void placePlainMesh() {
        const float* rest = mesh()->data->floatArray + field(mesh()->offset + 2);
        const float* added = _deformVertices->vertices.data();
        for (size_t at = 0, end = 2 * count(); at < end; at += 2)
            vertices[at / 2] = moved(globalTransformMatrix, rest[at] + added[at], rest[at + 1] + added[at + 1]);
    }

    void skin() {
        const std::vector<db::Bone*>& bones = _deformVertices->bones;
        const int16_t* pulls = mesh()->data->intArray + mesh()->weight->offset + 2 + bones.size();
        const float* numbers = mesh()->data->floatArray + field(mesh()->weight->offset + 1);
        const float* added = _deformVertices->vertices.data();
        for (cfy_vec2 *vertex = vertices, *end = vertices + count(); vertex != end; ++vertex) {
            cfy_vec2 sum = {0, 0};
            for (int left = *pulls++; left > 0; --left, numbers += 3, added += 2) {
                const cfy_vec2 pulled =
                    moved(bones[*pulls++]->globalTransformMatrix, numbers[1] + added[0], numbers[2] + added[1]);
                sum = cfy_vec2{sum.x + numbers[0] * pulled.x, sum.y + numbers[0] * pulled.y};
            }
            *vertex = sum;
        }
    }

    size_t room_ = 0;
};

class Texture : public db::TextureData {
    BIND_CLASS_TYPE_A(Texture);
};

class Atlas : public db::TextureAtlasData {
    BIND_CLASS_TYPE_A(Atlas);

public:
    db::TextureData* createTexture() const override { return db::BaseObject::borrowObject<Texture>(); }
};

// One stands for every armature's node, and hears no event.
class Proxy : public db::IArmatureProxy {
    using Listener = std::function<void(db::EventObject*)>;

    void dbInit(db::Armature*) override {}
    void dbClear() override {}
    void dbUpdate() override {}
    void dispose(bool) override {}
    db::Armature* getArmature() const override { return nullptr; }
    db::Animation* getAnimation() const override { return nullptr; }
    bool hasDBEventListener(const std::string&) const override { return false; }
    void dispatchDBEvent(const std::string&, db::EventObject*) override {}
    void addDBEventListener(const std::string&, const Listener&) override {}
    void removeDBEventListener(const std::string&, const Listener&) override {}
};

class Factory : public db::BaseFactory {
public:
    Factory() { _dragonBones = &runtime; }

private:
    mutable Proxy proxy_;
    mutable VertexStore store_;

public:
    db::DragonBones runtime{&proxy_};

protected:
    db::TextureAtlasData* _buildTextureAtlasData(db::TextureAtlasData* atlas, void*) const override {
        return atlas ? atlas : db::BaseObject::borrowObject<Atlas>();
    }

    db::Armature* _buildArmature(const db::BuildArmaturePackage& package) const override {
        db::Armature* armature = db::BaseObject::borrowObject<db::Armature>();
        armature->init(package.armature, &proxy_, &proxy_, _dragonBones);
        return armature;
    }

    db::Slot* _buildSlot(const db::BuildArmaturePackage&, const db::SlotData* data,
                         db::Armature* armature) const override {
        Slot* slot = db::BaseObject::borrowObject<Slot>();
        slot->store = &store_;
        slot->init(data, armature, &proxy_, &proxy_);
        return slot;
    }
};

}  // namespace host
