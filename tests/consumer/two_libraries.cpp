// A game that links Celfray and another Rust library.
#include <celfray.hpp>

extern "C" bool other_catches_a_panic();

int main() {
    celfray::Battle battle = *celfray::Battle::create(celfray::Content::sample());
    return !battle.runToEnd().empty() && other_catches_a_panic() ? 0 : 1;
}
