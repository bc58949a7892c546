// Seeded random calls on the engine's armature and on ours, side by side.
//
// CELFRAY_ARMATURES may list more files, with colons between, and CELFRAY_SEEDS the number of sequences for each.
#include <sstream>

#include "armature_moves.hpp"

using namespace stage;

namespace {

const int CALLS = 40;

struct Tally {
    long lit = 0, apart = 0, checks = 0;
};

bool isNear(float one, float other, float scale) { return std::fabs(one - other) <= 0.004f * scale; }

std::string joined(const std::multiset<std::string>& words) {
    std::string all;
    for (const std::string& word : words) all += word + " ";
    return all;
}

class Pair {
public:
    Pair(const std::string& name, unsigned seed) : theirs_(name, seed), ours_(name, seed), dice_(seed) {}
    ~Pair() { clear(); }

    // The first difference, with the calls that led to it; else empty.
    std::string run(const std::string& label, Tally& tally) {
        std::string story;
        for (int call = 0; call < CALLS; ++call) {
            const std::string made = theirs_.act();
            const std::string difference = ours_.act() != made ? "another call" : stepAndCompare(label, tally);
            story += "\n  " + made;
            if (!difference.empty()) return label + ": " + difference + ", after" + story;
        }
        return "";
    }

private:
    std::string stepAndCompare(const std::string& label, Tally& tally) {
        for (unsigned steps = 1 + dice_() % 4; steps > 0; --steps)
            step(0.004f + static_cast<float>(dice_() % 9973) / 211000);
        std::string difference = compareCallbacks();
        if (difference.empty()) difference = compareState();
        // While it blends, the engine has a bone with a single key repeat whatever it last did.
        const auto hasOneKey = [](const cocostudio::MovementBoneData* track) { return track->frameList.size() == 1; };
        if (ClockInsides::isBlending(theirs_.armature->getAnimation()) && theirs_.hasTrack(hasOneKey))
            return difference.empty() ? finishBlend(label, tally) : difference;
        if (difference.empty()) difference = compareBones();
        if (difference.empty()) difference = comparePixels(label, tally);
        return difference;
    }

    std::string finishBlend(const std::string& label, Tally& tally) {
        if (theirs_.armature->getAnimation()->isComplete()) return "";
        theirs_.armature->getAnimation()->resume();
        ours_.armature->getAnimation()->resume();
        return stepAndCompare(label, tally);
    }

    // Two faults of the engine's clock are kept out of this. Where a blend or a movement ends, it drops the time that
    // is left over, or counts it twice, so only an instant crosses that. Where a pass ends, it shows a wrong pose for
    // one update, so more instants follow.
    void step(float dt) {
        const float instant = 1e-5f;
        tick(std::max(std::min(dt, ClockInsides::secondsLeft(theirs_.armature) - instant), 0.0f));
        for (int count = 0; count < 20 && ClockInsides::secondsLeft(theirs_.armature) < 10 * instant; ++count)
            tick(2 * instant);
        for (int count = 0; count < 3; ++count) tick(2 * instant);
        refreshSkins(theirs_.armature);
        tick(instant);
    }

    std::string compareCallbacks() {
        const std::string stock = joined(theirs_.heard), got = joined(ours_.heard);
        theirs_.heard.clear();
        ours_.heard.clear();
        return stock == got ? "" : "callbacks `" + got + "`, not `" + stock + "`";
    }

    template <class Animation>
    static std::string stateOf(Animation* animation) {
        return cc::StringUtils::format("%s playing %d, paused %d, complete %d, %d frames, speed %.3f",
                                       animation->getCurrentMovementID().c_str(), animation->isPlaying(),
                                       animation->isPause(), animation->isComplete(), animation->getRawDuration(),
                                       animation->getProcessScale());
    }

    std::string compareState() {
        const std::string stock = stateOf(theirs_.armature->getAnimation()),
                          got = stateOf(ours_.armature->getAnimation());
        if (stock != got) return "state `" + got + "`, not `" + stock + "`";
        const float percent = theirs_.armature->getAnimation()->getCurrentPercent();
        return isNear(percent, ours_.armature->getAnimation()->getCurrentPercent(), 1) ? "" : "getCurrentPercent";
    }

    template <class Bone>
    static std::string lookOf(Bone* bone) {
        return cc::StringUtils::format("z %d and blend %d", bone->getLocalZOrder(),
                                       static_cast<int>(bone->getBlendFunc().dst));
    }

    std::string compareBones() {
        for (const std::string& name : theirs_.bones) {
            cocostudio::Bone* stock = theirs_.armature->getBone(name);
            const cc::Mat4 expected = stock->getNodeToArmatureTransform();
            const cc::Mat4 got = ours_.armature->getBone(name)->getNodeToArmatureTransform();
            for (const int term : {0, 1, 4, 5, 12, 13}) {
                if (!isNear(got.m[term], expected.m[term], term < 12 ? 1 + std::fabs(expected.m[term]) : 100))
                    return cc::StringUtils::format("term %d of %s is %f, not %f, at %f", term, name.c_str(),
                                                   got.m[term], expected.m[term],
                                                   theirs_.armature->getAnimation()->getCurrentPercent());
            }
            if (std::abs(ours_.armature->getBone(name)->getTweenData()->a - stock->getTweenData()->a) > 2)
                return cc::StringUtils::format("the opacity of %s is %d, not %d", name.c_str(),
                                               ours_.armature->getBone(name)->getTweenData()->a,
                                               stock->getTweenData()->a);
            const std::string look = lookOf(ours_.armature->getBone(name));
            if (look != lookOf(stock)) return name + " has " + look + ", not " + lookOf(stock);
        }
        const cc::Rect expected = theirs_.armature->getBoundingBox(), got = ours_.armature->getBoundingBox();
        const bool isAlike =
            isNear(got.getMinX(), expected.getMinX(), 100) && isNear(got.getMinY(), expected.getMinY(), 100) &&
            isNear(got.getMaxX(), expected.getMaxX(), 100) && isNear(got.getMaxY(), expected.getMaxY(), 100);
        const auto edges = [](const cc::Rect& box) {
            return cc::StringUtils::format("%g %g %g %g", box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY());
        };
        return isAlike ? "" : "the bounding box is " + edges(got) + ", not " + edges(expected);
    }

    std::string comparePixels(const std::string& label, Tally& tally) {
        ours_.armature->setVisible(false);
        const std::vector<unsigned char> stock = pixels();
        theirs_.armature->setVisible(false);
        ours_.armature->setVisible(true);
        const std::vector<unsigned char> got = pixels();
        theirs_.armature->setVisible(true);
        const int lit = differences(stock, std::vector<unsigned char>(stock.size()));
        const int apart = differences(stock, got);
        tally.lit += lit;
        tally.apart += apart;
        ++tally.checks;
        if (apart <= 12 + lit / 100) return "";
        saveScreenshot(label + "-stock", stock);
        saveScreenshot(label, got);
        return std::to_string(apart) + " of " + std::to_string(lit) + " pixels";
    }

    Handler<EngineKit> theirs_;
    Handler<OurKit> ours_;
    std::minstd_rand dice_;
};

template <class Kit>
void load(const std::string& file) {
    const std::string stem = file.substr(0, file.rfind('.'));
    if (file != stem + ".xml") return Kit::DataManager::getInstance()->addArmatureFileInfo(file);
    Kit::DataManager::getInstance()->addArmatureFileInfo(stem + ".png", stem + ".plist", file);
}

void compareOn(const std::string& file) {
    load<EngineKit>(file);
    load<OurKit>(file);
    const unsigned seeds =
        std::getenv("CELFRAY_SEEDS") ? static_cast<unsigned>(std::atoi(std::getenv("CELFRAY_SEEDS"))) : 6;
    const std::string name = celfray::Assets::getInstance()->animation(file)->info().name;
    Tally tally;
    for (unsigned seed = 1; seed <= seeds; ++seed) {
        const std::string label = file.substr(file.rfind('/') + 1) + "-" + std::to_string(seed);
        const std::string difference = Pair(name, seed).run(label, tally);
        CHECK_MESSAGE(difference.empty(), difference);
    }
    MESSAGE(name, ": ", tally.apart, " of ", tally.lit, " lit pixels apart in ", tally.checks, " pictures");
    EngineKit::DataManager::getInstance()->removeArmatureFileInfo(file);
    OurKit::DataManager::getInstance()->removeArmatureFileInfo(file);
}

}  // namespace

TEST_CASE_FIXTURE(Fresh, "random calls on armatures give the engine's bones boxes callbacks and pixels") {
    write("bare.ExportJson", puppetWith());
    compareOn("bare.ExportJson");
    std::istringstream files(std::getenv("CELFRAY_ARMATURES") ? std::getenv("CELFRAY_ARMATURES") : "");
    for (std::string file; std::getline(files, file, ':');) compareOn(file);
}
