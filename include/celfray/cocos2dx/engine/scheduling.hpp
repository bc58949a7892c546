// A call in each frame, for something that is not a node.
#pragma once

#include "director.hpp"

namespace celfray {
namespace engine {

// The director's scheduler owns it. So `ended` is called however it ends: by stop, by the game's unscheduleAll, or by
// Director::end or restart, before those destroy FileUtils.
class Ticker : public Ref {
public:
    static Ticker* start(std::function<void()> tick, std::function<void()> ended) {
        const Retained<Ticker> ticker(new Ticker(std::move(tick), std::move(ended)));
        ticker->release();
#if CELFRAY_ENGINE == 2
        ticker->scheduler_->scheduleUpdateForTarget(ticker, 0, false);
#else
        ticker->scheduler_->schedule([ticker](float dt) { ticker->update(dt); }, ticker, 0, false, "celfray");
#endif
        return ticker;
    }

    void stop() {
        const Retained<Ticker> alive(this);
#if CELFRAY_ENGINE == 2
        scheduler_->unscheduleUpdateForTarget(this);
#else
        scheduler_->unschedule("celfray", this);
#endif
    }

    void update(float) {
        const Retained<Ticker> alive(this);
        tick_();
    }

    ~Ticker() override { ended_(); }

private:
    Ticker(std::function<void()> tick, std::function<void()> ended)
        : scheduler_(director()->getScheduler()), tick_(std::move(tick)), ended_(std::move(ended)) {}

    Scheduler* scheduler_;
    std::function<void()> tick_;
    std::function<void()> ended_;
};

}  // namespace engine
}  // namespace celfray
