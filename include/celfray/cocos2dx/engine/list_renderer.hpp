// Hands a draw list to each engine version's renderer.
#pragma once

#include <deque>
#include <list>
#include <map>

#include "../../detail/draw_ranges.hpp"
#include "blends.hpp"
#include "culling.hpp"
#include "shaders.hpp"
#include "textures.hpp"
#if CELFRAY_ENGINE == 3
#include "direct_command.hpp"
#endif

namespace celfray {
namespace engine {

static_assert(sizeof(cfy_vertex) == sizeof(cc::V3F_C4B_T2F), "the engine must be able to take the draw list as it is");

// Each command has its own copy of what it draws: a node may be drawn again, into a render texture say, before the
// renderer has got to the first time.
class ListRenderer {
public:
    // One call of a node's draw.
    struct Call {
        cc::Renderer* renderer;
        const cc::Mat4& transform;
        uint32_t flags;
        // Gives the global z and the shader.
        Node* owner;
        // Takes the place of the usual blend.
        cc::BlendFunc blend;
        const Textures& textures;
        const cfy_draw_list& list;
    };

    void drawAll(const Call& call) {
#if CELFRAY_ENGINE == 3
        // From about here, the copying costs more than a draw call. A game's shader expects the engine's vertices.
        if (call.list.vertex_count > 1024 && !customProgram(call.owner)) return drawDirectly(call);
#endif
        begin();
        draw(call, 0, static_cast<uint32_t>(call.list.index_count));
    }

    // Comes once before the calls of `draw` for one list.
    void begin() {
        const unsigned frame = director()->getTotalFrames();
        if (frame != frame_ || listsInFrame_ == MOST_LISTS_IN_FRAME) listsInFrame_ = slotsInUse_ = 0;
        frame_ = frame;
        ++listsInFrame_;
        programs_.clear();
    }

    // Draws the list's indices from `begin` up to `end`.
    void draw(const Call& call, uint32_t begin, uint32_t end) {
        for (const cfy_batch& batch : Range<cfy_batch>(call.list.batches)) {
            const bool overlaps =
                std::max(begin, batch.first_index) < std::min(end, batch.first_index + batch.index_count);
            if (!overlaps || !textureOf(call, batch)) continue;
            if (slotsInUse_ == slots_.size()) slots_.emplace_back();
            Slot& slot = slots_[slotsInUse_++];
            slot.triangles.cut(call.list, batch, begin, end);
            submit(call, batch, slot);
        }
    }

    // Lets go of the textures of commands that can no longer be in the renderer's queue.
    void releaseFinished() {
        while (!slots_.empty() && director()->getTotalFrames() - slots_.back().frame >= 2) slots_.pop_back();
        slotsInUse_ = std::min(slotsInUse_, slots_.size());
    }

    // Call it when the node's textures have changed.
    void forgetTextures() {
        programs_.clear();
#if CELFRAY_ENGINE > 3
        sprites_.clear();
#endif
    }

private:
    // Past this many lists in one frame, the earliest commands are used again.
    enum { MOST_LISTS_IN_FRAME = 8 };

    struct Slot {
        cc::TrianglesCommand command;
        detail::Triangles triangles;
        Retained<Texture2D> texture;
        Retained<Program> program;
        bool hasUsualProgram = false;
        unsigned frame = 0;
    };

    static Texture2D* textureOf(const Call& call, const cfy_batch& batch) {
        return batch.texture < call.textures.size() ? static_cast<Texture2D*>(call.textures[batch.texture]) : nullptr;
    }

    static cc::BlendFunc blendOf(const Call& call, const cfy_batch& batch) {
        const cc::BlendFunc own = blendFunc(batch.blend_source, batch.blend_destination);
        if (call.blend == cc::BlendFunc::ALPHA_PREMULTIPLIED) return own;
        return own == usualBlend(textureOf(call, batch)) ? call.blend : own;
    }

    void submit(const Call& call, const cfy_batch& batch, Slot& slot) {
        slot.frame = frame_;
        // Finding the usual program takes a search by name.
        const bool isUsual = CELFRAY_ENGINE == 3 && !customProgram(call.owner);
        if (!isUsual || !slot.hasUsualProgram || slot.texture != textureOf(call, batch)) {
            if (programs_.size() <= batch.texture) programs_.resize(batch.texture + 1);
            if (!programs_[batch.texture]) programs_[batch.texture] = programFor(call, batch);
            slot.texture = textureOf(call, batch);
            slot.program = programs_[batch.texture];
            slot.hasUsualProgram = isUsual;
        }

        cc::TrianglesCommand::Triangles triangles;
        triangles.verts = reinterpret_cast<cc::V3F_C4B_T2F*>(slot.triangles.vertices.data());
        triangles.indices = slot.triangles.indices.data();
        triangles.vertCount = static_cast<int>(slot.triangles.vertices.size());
        triangles.indexCount = static_cast<int>(slot.triangles.indices.size());
        initCommand(slot, call, blendOf(call, batch), triangles, 0);
        call.renderer->addCommand(&slot.command);
    }

#if CELFRAY_ENGINE == 3
    static Program* programFor(const Call& call, const cfy_batch& batch) {
        Program* custom = customProgram(call.owner);
        return custom ? custom : usualProgram(textureOf(call, batch));
    }

    // From 3.13 a command takes the texture itself, and binds its ETC1 alpha.
    template <class Filled, class Triangles>
    static auto initCommand(Filled& slot, const Call& call, cc::BlendFunc blend, const Triangles& triangles, int)
        -> decltype(void(slot.texture->getAlphaTextureName())) {
        slot.command.init(call.owner->getGlobalZOrder(), static_cast<Texture2D*>(slot.texture), slot.program, blend,
                          triangles, call.transform, call.flags);
    }
    template <class Filled, class Triangles>
    static void initCommand(Filled& slot, const Call& call, cc::BlendFunc blend, const Triangles& triangles, long) {
        initWithFlags(slot.command, call.flags, 0, call.owner->getGlobalZOrder(), slot.texture->getName(), slot.program,
                      blend, triangles, call.transform);
    }

    void drawDirectly(const Call& call) {
        auto command = std::find_if(direct_.begin(), direct_.end(), [](DirectCommand& one) { return !one.isQueued(); });
        if (command == direct_.end())
            command = direct_.size() < MOST_LISTS_IN_FRAME ? direct_.emplace(direct_.end()) : direct_.begin();
        command->submit(
            call.renderer, call.owner->getGlobalZOrder(), call.list, call.textures,
            [&](const cfy_batch& batch) { return blendOf(call, batch); }, call.transform, call.flags);
    }

    std::list<DirectCommand> direct_;
#else
    // A sprite knows how to set up the program for a texture, which differs between 4.0 and Axmol.
    Program* programFor(const Call& call, const cfy_batch& batch) {
        Retained<Sprite>& sprite = sprites_[std::make_pair(listsInFrame_, batch.texture)];
        if (!sprite) sprite = Sprite::createWithTexture(textureOf(call, batch));
        takeProgram(sprite, call.owner);
        Program* program = sprite->getProgramState();
        const cc::Mat4& projection = director()->getMatrix(cc::MATRIX_STACK_TYPE::MATRIX_STACK_PROJECTION);
        program->setUniform(program->getUniformLocation(cc::backend::Uniform::MVP_MATRIX), projection.m,
                            sizeof projection.m);
        return program;
    }

    static void initCommand(Slot& slot, const Call& call, cc::BlendFunc blend,
                            const cc::TrianglesCommand::Triangles& triangles, int) {
        slot.command.getPipelineDescriptor().programState = slot.program;
        slot.command.init(call.owner->getGlobalZOrder(), slot.texture, blend, triangles, call.transform, call.flags);
    }

    // By the list's place in its frame, whose projection the program holds, and by texture.
    std::map<std::pair<size_t, uint32_t>, Retained<Sprite>> sprites_;
#endif

    // The renderer keeps pointers to these, so they must not move.
    std::deque<Slot> slots_;
    size_t slotsInUse_ = 0;
    size_t listsInFrame_ = 0;
    unsigned frame_ = 0;
    // For the list that is being drawn, by texture.
    std::vector<Program*> programs_;
};

}  // namespace engine
}  // namespace celfray
