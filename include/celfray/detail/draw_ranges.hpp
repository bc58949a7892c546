// Geometry for handing a draw list to a renderer. No engine type appears here.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "../core.hpp"

namespace celfray {
namespace detail {

// Triangles that own their data, so that they outlive the list that they were cut from.
struct Triangles {
    std::vector<cfy_vertex> vertices;
    std::vector<uint16_t> indices;

    // Takes those of a batch whose place among the list's indices is from `begin` up to `end`. There must be some.
    void cut(const cfy_draw_list& list, const cfy_batch& batch, uint32_t begin, uint32_t end) {
        indices.assign(list.indices + std::max(begin, batch.first_index),
                       list.indices + std::min(end, batch.first_index + batch.index_count));
        const cfy_vertex* first = list.vertices + batch.first_vertex;
        if (indices.size() == batch.index_count) return vertices.assign(first, first + batch.vertex_count);
        const uint16_t least = *std::min_element(indices.begin(), indices.end());
        vertices.assign(first + least, first + *std::max_element(indices.begin(), indices.end()) + 1);
        for (uint16_t& index : indices) index = static_cast<uint16_t>(index - least);
    }
};

// A copy of a draw list, which stays as it is while its manager draws something else.
class KeptList {
public:
    explicit KeptList(const cfy_draw_list& list)
        : vertices_(list.vertices, list.vertices + list.vertex_count),
          indices_(list.indices, list.indices + list.index_count),
          batches_(Range<cfy_batch>(list.batches).begin(), Range<cfy_batch>(list.batches).end()),
          nodes_(Range<cfy_drawn_node>(list.nodes).begin(), Range<cfy_drawn_node>(list.nodes).end()) {}

    cfy_draw_list get() const {
        return cfy_draw_list{arrayOf(batches_), vertices_.data(), vertices_.size(),
                             indices_.data(),   indices_.size(),  arrayOf(nodes_)};
    }

private:
    template <class T>
    static cfy_array arrayOf(const std::vector<T>& items) {
        return cfy_array{items.data(), items.size(), sizeof(T)};
    }

    std::vector<cfy_vertex> vertices_;
    std::vector<uint16_t> indices_;
    std::vector<cfy_batch> batches_;
    std::vector<cfy_drawn_node> nodes_;
};

// Finds the upright rectangle round all of the plane z = 0 that is on screen under a column-major
// model-view-projection matrix. False if there is none, as when the horizon shows.
inline bool findVisibleArea(const float* m, cfy_rect& area) {
    double low[2] = {HUGE_VAL, HUGE_VAL}, high[2] = {-HUGE_VAL, -HUGE_VAL};
    for (const double u : {-1.0, 1.0}) {
        for (const double v : {-1.0, 1.0}) {
            // The point whose clip coordinates are u * w and v * w, by Cramer's rule.
            const double a = m[0] - u * m[3], b = m[4] - u * m[7], e = u * m[15] - m[12];
            const double c = m[1] - v * m[3], d = m[5] - v * m[7], f = v * m[15] - m[13];
            const double point[2] = {(e * d - b * f) / (a * d - b * c), (a * f - e * c) / (a * d - b * c)};
            const bool isInFront = m[3] * point[0] + m[7] * point[1] + m[15] > 0;
            if (!isInFront || !(std::fabs(point[0]) + std::fabs(point[1]) < 1e30)) return false;
            for (const int axis : {0, 1}) {
                low[axis] = std::min(low[axis], point[axis]);
                high[axis] = std::max(high[axis], point[axis]);
            }
        }
    }
    area = cfy_rect{static_cast<float>(low[0]), static_cast<float>(low[1]), static_cast<float>(high[0] - low[0]),
                    static_cast<float>(high[1] - low[1])};
    return true;
}

}  // namespace detail
}  // namespace celfray
