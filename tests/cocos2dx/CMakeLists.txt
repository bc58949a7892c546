# The examples and the adapter's tests, on an engine that is already built.
if(engine_is_v2)
    celfray_program(test_adapter v2/adapter.cpp)
    target_link_libraries(test_adapter PRIVATE built_engine)
    add_test(NAME test_adapter COMMAND xvfb-run -a $<TARGET_FILE:test_adapter>)
    return()
endif()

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

if(engine_has_lua)
    pkg_check_modules(luajit REQUIRED luajit)
    celfray_sanitized(test_lua stage.cpp lua/host.cpp)
    target_include_directories(test_lua SYSTEM PRIVATE ${luajit_INCLUDE_DIRS} "$ENV{COCOS2DX_ROOT}/external/lua/tolua")
    target_compile_definitions(test_lua PRIVATE SCRIPTS="${CMAKE_CURRENT_SOURCE_DIR}/lua/scripts.lua")
    target_compile_options(test_lua PRIVATE -fno-sanitize=vptr,alignment)
    target_link_libraries(test_lua PRIVATE built_engine ${luajit_LDFLAGS})
    add_test(NAME test_lua COMMAND xvfb-run -a $<TARGET_FILE:test_lua>)
    set_tests_properties(test_lua PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0:alloc_dealloc_mismatch=0)
endif()
