/* The few checks that the C tests need. */
#ifndef CHECK_H
#define CHECK_H

#include <celfray.h>
#include <string.h>

#define MS CFY_MILLISECOND

void check(bool holds, const char* what, const char* file, int line);

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == CFY_OK)
/* The call fails with that status, and its message holds that text. */
#define FAILS(call, status, text) CHECK((call) == (status) && strstr(cfy_last_error(), (text)) != NULL)
#define SAME(text, expected) CHECK(strcmp((text), (expected)) == 0)

/* A library over the in-memory files of files.c. */
cfy_library* fixture_library(bool use_thread);
/* One of the core's test files. */
cfy_animation* load_fixture(const char* path);

void test_abi(void);
void test_library(void);
void test_playback(void);
void test_trees(void);
void test_overrides(void);
void test_skeletons(void);
void test_hosting(void);
void test_battle(void);

#endif
