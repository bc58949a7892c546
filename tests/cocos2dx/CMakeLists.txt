# The examples and the adapter's tests, on an engine that is already built.
foreach(example game levels)
    celfray_program(example_${example} ../../examples/${example}.cpp)
    target_link_libraries(example_${example} PRIVATE built_engine)
    add_test(NAME example_${example} COMMAND xvfb-run -a $<TARGET_FILE:example_${example}> --auto)
    set_tests_properties(example_${example} PROPERTIES PASS_REGULAR_EXPRESSION "Victory" TIMEOUT 120)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
# Some games build their engine without Spine.
if(NOT engine_has_spine)
    list(FILTER sources EXCLUDE REGEX "/spine.cpp$")
endif()
celfray_sanitized(test_adapter ${sources})
target_link_libraries(test_adapter PRIVATE built_engine)
# The engine is not instrumented, and its own headers cast loosely.
target_compile_options(test_adapter PRIVATE -fno-sanitize=vptr,alignment)

add_test(NAME test_adapter COMMAND xvfb-run -a $<TARGET_FILE:test_adapter>)
# The engine and the graphics driver never free their singletons.
set_tests_properties(test_adapter PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0:alloc_dealloc_mismatch=0)
