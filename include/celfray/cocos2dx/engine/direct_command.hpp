// Draws a whole list with buffers of its own, on 3.x. The engine's batching would copy and transform every vertex
// once more.
#pragma once

#include "commands.hpp"
#include "shaders.hpp"
#include "textures.hpp"

namespace celfray {
namespace engine {

class DirectCommand {
public:
    struct Batch {
        cfy_batch range;
        Texture2D* texture;
        cc::BlendFunc blend;
    };

    DirectCommand() : dispatcher_(director()->getEventDispatcher()) {
        command_.func = [this] { render(); };
        // Android throws buffers away with the context.
        onNewContext_ = dispatcher_->addCustomEventListener(
            EVENT_RENDERER_RECREATED, [this](cc::EventCustom*) { buffers_[0] = buffers_[1] = 0; });
    }
    DirectCommand(const DirectCommand&) = delete;

    ~DirectCommand() {
        dispatcher_->removeEventListener(onNewContext_);
        if (buffers_[0]) glDeleteBuffers(2, buffers_);
    }

    // Whether it waits in the renderer's queue.
    bool isQueued() const { return !batches_.empty(); }

    // `blendOf` takes a cfy_batch. The list is uploaded at once, and need not last.
    template <class BlendOf>
    void submit(cc::Renderer* renderer, float globalZ, const cfy_draw_list& list, const Textures& textures,
                BlendOf blendOf, const cc::Mat4& transform, uint32_t flags) {
        batches_.clear();
        for (const cfy_batch& batch : Range<cfy_batch>(list.batches)) {
            const bool hasTexture = batch.texture < textures.size() && textures[batch.texture];
            if (hasTexture) batches_.push_back(Batch{batch, textures[batch.texture], blendOf(batch)});
        }
        textures_ = textures;
        upload(list);
        transform_ = transform;
        initCustom(command_, globalZ, transform, flags, 0);
        renderer->addCommand(&command_);
    }

private:
    // Where the vertex pointers stand for `batch`, if they stood at `base` before. They move only when they must.
    static uint32_t baseFor(const cfy_batch& batch, uint32_t base) {
        return batch.first_vertex + batch.vertex_count - base > 65536 ? batch.first_vertex : base;
    }

    void upload(const cfy_draw_list& list) {
        indices_.assign(list.indices, list.indices + list.index_count);
        uint32_t base = 0;
        for (const Batch& batch : batches_) {
            base = baseFor(batch.range, base);
            const auto shift = static_cast<uint16_t>(batch.range.first_vertex - base);
            uint16_t* indices = &indices_[batch.range.first_index];
            for (uint32_t at = 0; shift > 0 && at < batch.range.index_count; ++at) indices[at] += shift;
        }
        if (!buffers_[0]) glGenBuffers(2, buffers_);
        bindBuffers(buffers_[0], buffers_[1]);
        glBufferData(GL_ARRAY_BUFFER, list.vertex_count * sizeof(cfy_vertex), list.vertices, GL_STREAM_DRAW);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, indices_.size() * sizeof(uint16_t), indices_.data(), GL_STREAM_DRAW);
        bindBuffers(0, 0);
    }

    static void bindBuffers(GLuint vertices, GLuint indices) {
        cc::GL::bindVAO(0);
        glBindBuffer(GL_ARRAY_BUFFER, vertices);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    }

    static void pointAt(uint32_t base) {
        const auto point = [base](GLuint attribute, GLint size, GLenum type, size_t offset) {
            glVertexAttribPointer(attribute, size, type, type != GL_FLOAT, sizeof(cfy_vertex),
                                  reinterpret_cast<const void*>(base * sizeof(cfy_vertex) + offset));
        };
        point(cc::GLProgram::VERTEX_ATTRIB_POSITION, 3, GL_FLOAT, offsetof(cfy_vertex, x));
        point(cc::GLProgram::VERTEX_ATTRIB_COLOR, 4, GL_UNSIGNED_BYTE, offsetof(cfy_vertex, color));
        point(cc::GLProgram::VERTEX_ATTRIB_TEX_COORD, 2, GL_FLOAT, offsetof(cfy_vertex, u));
    }

    void useProgramFor(Texture2D* texture) const {
        cc::GLProgram* program =
            builtInProgram(cc::GLProgram::SHADER_NAME_POSITION_TEXTURE_COLOR, texture, 0)->getGLProgram();
        program->use();
        program->setUniformsForBuiltins(transform_);
    }

    void render() {
        if (batches_.empty()) return;
        cc::GL::enableVertexAttribs(cc::GL::VERTEX_ATTRIB_FLAG_POS_COLOR_TEX);
        bindBuffers(buffers_[0], buffers_[1]);
        uint32_t base = 0;
        pointAt(base);
        Texture2D* bound = nullptr;
        GLuint boundAlpha = 0;
        for (const Batch& batch : batches_) {
            if (baseFor(batch.range, base) != base) {
                base = batch.range.first_vertex;
                pointAt(base);
            }
            const GLuint alpha = alphaTextureName(batch.texture, 0);
            if (!bound || (alpha == 0) != (boundAlpha == 0)) useProgramFor(batch.texture);
            bound = batch.texture;
            boundAlpha = alpha;
            cc::GL::bindTexture2D(bound->getName());
            if (alpha) cc::GL::bindTexture2DN(1, alpha);
            cc::GL::blendFunc(batch.blend.src, batch.blend.dst);
            glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(batch.range.index_count), GL_UNSIGNED_SHORT,
                           reinterpret_cast<const void*>(batch.range.first_index * sizeof(uint16_t)));
        }
        bindBuffers(0, 0);
        director()->getRenderer()->addDrawnBatches(static_cast<ssize_t>(batches_.size()));
        director()->getRenderer()->addDrawnVertices(static_cast<ssize_t>(indices_.size()));
        batches_.clear();
        textures_.clear();
    }

    cc::CustomCommand command_;
    Retained<cc::EventDispatcher> dispatcher_;
    Retained<cc::EventListener> onNewContext_;
    GLuint buffers_[2] = {0, 0};
    std::vector<uint16_t> indices_;
    std::vector<Batch> batches_;
    // Held while it is queued.
    Textures textures_;
    cc::Mat4 transform_;
};

}  // namespace engine
}  // namespace celfray
