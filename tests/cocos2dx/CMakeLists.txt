# The example game and the adapter's tests, on an engine that is already built.
celfray_program(example_game ../../examples/game.cpp)
target_link_libraries(example_game PRIVATE built_engine)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
celfray_sanitized(test_adapter ${sources})
target_link_libraries(test_adapter PRIVATE built_engine)
# The engine is not instrumented, and its own headers cast loosely.
target_compile_options(test_adapter PRIVATE -fno-sanitize=vptr,alignment)

add_test(NAME test_adapter COMMAND xvfb-run -a $<TARGET_FILE:test_adapter>)
# The engine and the graphics driver never free their singletons.
set_tests_properties(test_adapter PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0:alloc_dealloc_mismatch=0)
add_test(NAME example_game COMMAND xvfb-run -a $<TARGET_FILE:example_game> --auto)
set_tests_properties(example_game PROPERTIES PASS_REGULAR_EXPRESSION "Victory" TIMEOUT 120)
