#include <stdio.h>
#include <stdlib.h>

#include "check.h"

static int checks;

void check(bool holds, const char* what, const char* file, int line) {
    checks++;
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s\n  last error: %s\n", file, line, what, cfy_last_error());
    exit(EXIT_FAILURE);
}

int main(void) {
    test_abi();
    test_library();
    test_playback();
    test_trees();
    test_overrides();
    test_skeletons();
    test_hosting();
    test_battle();
    printf("%d checks passed\n", checks);
    return EXIT_SUCCESS;
}
