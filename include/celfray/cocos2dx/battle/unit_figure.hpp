// A unit's figure, with what it shows and which of its markers have fired.
#pragma once

#include "../../battle.hpp"
#include "figure.hpp"

namespace celfray {
namespace detail {

class UnitFigure : public Figure {
public:
    using Figure::Figure;

    // In place of the battle's actions, from `tick` of the layer's own count.
    void play(const Clip& clip, double tick) {
        ownClip_ = clip;
        ownStart_ = tick;
        hasOwnClip_ = true;
        isLeftToGame_ = false;
    }
    void followBattle() {
        hasOwnClip_ = false;
        isLeftToGame_ = false;
    }

    // For an art that the game has chosen, which may name its actions in its own way.
    void takeClipOf(const cfy_picture& picture) {
        unit.picture.clip = picture.clip;
        unit.picture.first_frame = picture.first_frame;
        unit.picture.last_frame = picture.last_frame;
        unit.picture.loops = picture.loops;
    }

    void pose(double tick, bool isOver) {
        if (!posable()) return;
        isLeftToGame_ = isOver && (isLeftToGame_ || posable()->isPlayedByGame());
        if (!isLeftToGame_) posable()->pose(clip(), seconds(tick));
    }

    // Call it for every tick. After `isSeek`, the markers up to now never fire.
    template <class Visit>
    void passMarkers(double tick, bool isSeek, Visit visit) {
        if (!posable() || isLeftToGame_) return;
        const Clip shown = clip();
        const double now = seconds(tick);
        const bool isNew = !isMarking_ || markedArt_ != art || !(shown == markedClip_) || now < markedSeconds_;
        if (isNew && isMarking_ && !isSeek) cursor_.endAt(markedSeconds_ + 1.0 / CFY_TICKS_PER_SECOND, visit);
        if (isNew || isSeek) cursor_ = MarkerCursor(posable()->getMarkers(shown));
        // A new form takes an action over in its middle.
        const double before = isSeek ? now : now - 1.5 / CFY_TICKS_PER_SECOND;
        if (isNew || isSeek) cursor_.passTo(before, [](const TimedMarker&) {});
        cursor_.passTo(now, visit);
        isMarking_ = true;
        markedArt_ = art;
        markedClip_ = shown;
        markedSeconds_ = now;
    }

    // As it was last seen.
    cfy_unit unit = cfy_unit();
    // The battle's name for its art, and the one that it wears.
    std::string battleArt;
    std::string art;
    bool isAnnounced = false;
    bool isPresent = false;

private:
    Clip clip() const { return hasOwnClip_ ? ownClip_ : Clip(unit.picture, unit.action); }
    double seconds(double tick) const {
        return hasOwnClip_ ? std::fmax(0, tick - ownStart_) / CFY_TICKS_PER_SECOND : unit.seconds;
    }

    Clip ownClip_;
    double ownStart_ = 0;
    bool hasOwnClip_ = false;
    bool isLeftToGame_ = false;
    MarkerCursor cursor_;
    bool isMarking_ = false;
    std::string markedArt_;
    Clip markedClip_;
    double markedSeconds_ = 0;
};

}  // namespace detail
}  // namespace celfray
