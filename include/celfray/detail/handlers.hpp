// Event handlers by instance. A handler may replace or remove any handler, itself included.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "../../celfray.h"

namespace celfray {
namespace detail {

inline size_t indexOf(cfy_instance instance) { return static_cast<uint32_t>(instance); }

// A value for each live instance, found without hashing.
template <class T>
class InstanceMap {
public:
    // An empty T for an instance that has none, even if its index has been reused.
    T find(cfy_instance instance) const {
        const size_t index = indexOf(instance);
        return index < slots_.size() && slots_[index].first == instance ? slots_[index].second : T();
    }

    // Returns what was there, so that its destructor runs once the map is whole again.
    T exchange(cfy_instance instance, T value) {
        const size_t index = indexOf(instance);
        if (index >= slots_.size()) slots_.resize(index + 1);
        slots_[index].first = instance;
        std::swap(slots_[index].second, value);
        return value;
    }

    T erase(cfy_instance instance) { return find(instance) ? exchange(instance, T()) : T(); }

    std::vector<cfy_instance> instances() const {
        std::vector<cfy_instance> found;
        for (const auto& slot : slots_) {
            if (slot.second) found.push_back(slot.first);
        }
        return found;
    }

private:
    std::vector<std::pair<cfy_instance, T>> slots_;
};

// A callback that outlives its own replacement for as long as it runs.
template <class... Arguments>
class Callback {
public:
    using Function = std::function<void(Arguments...)>;

    Callback() = default;
    Callback(Function function) : function_(function ? std::make_shared<Function>(std::move(function)) : nullptr) {}

    explicit operator bool() const { return function_ != nullptr; }
    void operator()(Arguments... arguments) const {
        if (const std::shared_ptr<Function> running = function_) (*running)(arguments...);
    }

private:
    std::shared_ptr<Function> function_;
};

}  // namespace detail
}  // namespace celfray
