// Keeps a set of the host's objects in step with a list of ids that is given afresh each frame.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

namespace celfray {
namespace detail {

template <class T>
class Mirror {
public:
    // The object for `id`, and whether it is new. It counts as seen until the next sweep.
    std::pair<T*, bool> touch(uint32_t id) {
        const bool isNew = entries_.count(id) == 0;
        Entry& entry = entries_[id];
        entry.seen = true;
        return std::make_pair(&entry.value, isNew);
    }

    T* find(uint32_t id) {
        const auto found = entries_.find(id);
        return found == entries_.end() ? nullptr : &found->second.value;
    }

    // Takes out each object that was not touched since the last sweep, and only then hands it to `remove`.
    template <class Remove>
    void sweep(Remove remove) {
        std::map<uint32_t, T> gone;
        for (auto entry = entries_.begin(); entry != entries_.end();) {
            if (entry->second.seen) {
                (entry++)->second.seen = false;
            } else {
                gone[entry->first] = std::move(entry->second.value);
                entry = entries_.erase(entry);
            }
        }
        for (auto& entry : gone) remove(entry.second);
    }

private:
    struct Entry {
        T value = T();
        bool seen = false;
    };
    std::map<uint32_t, Entry> entries_;
};

}  // namespace detail
}  // namespace celfray
