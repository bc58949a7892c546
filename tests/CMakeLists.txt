# The C and C++ examples and tests; with COCOS2DX_ROOT set, also those that run on the real engine.
set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
# Warnings in our own headers must show, which they do not for an imported target by default.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
set(CELFRAY_SANITIZERS address,undefined CACHE STRING "What the tests are built with, for -fsanitize")
if(MSVC)
    add_compile_options(/utf-8)
else()
    add_compile_options(-Wall -Wextra -Werror)
    set(strict_flags -Wpedantic -Wconversion -Wshadow)
    set(lean_flags -fno-exceptions -fno-rtti)
endif()
find_path(CELFRAY_DOCTEST_DIR doctest/doctest.h)
include_directories(SYSTEM ${CELFRAY_DOCTEST_DIR})
add_compile_definitions(DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

function(celfray_program name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE celfray::celfray)
    target_compile_definitions(${name} PRIVATE DEMO_ASSETS="${PROJECT_SOURCE_DIR}/demo-sdl/assets"
                               FIXTURES="${PROJECT_SOURCE_DIR}/anim-core/tests/fixtures")
endfunction()

function(celfray_sanitized name)
    celfray_program(${name} ${ARGN})
    if(CELFRAY_SANITIZERS)
        target_compile_options(${name} PRIVATE -g1 -fsanitize=${CELFRAY_SANITIZERS} -fno-sanitize-recover=all)
        target_link_options(${name} PRIVATE -fsanitize=${CELFRAY_SANITIZERS})
    endif()
endfunction()

foreach(language c cpp)
    celfray_sanitized(example_${language} ../examples/tour.${language})
    file(GLOB sources CONFIGURE_DEPENDS ${language}/*.${language})
    celfray_sanitized(test_${language} ${sources})
    target_compile_options(example_${language} PRIVATE ${strict_flags})
    add_test(NAME example_${language} COMMAND example_${language} "${PROJECT_SOURCE_DIR}/demo-sdl/assets")
    set_tests_properties(example_${language} PROPERTIES PASS_REGULAR_EXPRESSION "hit at 300 ms.*The heroes win")
    add_test(NAME test_${language} COMMAND test_${language})
endforeach()
target_compile_options(example_cpp PRIVATE ${lean_flags})

# For the test of paths that are not ASCII.
file(COPY ../demo-sdl/assets/swarm DESTINATION "${CMAKE_CURRENT_BINARY_DIR}/资源 é")
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/资源 é/内容.json" "{}")

# The sanitizers see only the C side of the boundary; Valgrind also sees what the library does with its memory.
find_program(CELFRAY_VALGRIND valgrind)
if(CELFRAY_VALGRIND AND NOT CMAKE_CROSSCOMPILING)
    foreach(language c cpp)
        file(GLOB sources CONFIGURE_DEPENDS ${language}/*.${language})
        celfray_program(plain_${language} ${sources})
        add_test(NAME valgrind_${language}
                 COMMAND "${CELFRAY_VALGRIND}" --quiet --error-exitcode=1 --leak-check=full --errors-for-leak-kinds=definite,indirect
                         $<TARGET_FILE:plain_${language}>)
    endforeach()
endif()

if(NOT "$ENV{COCOS2DX_ROOT}" STREQUAL "")
    include(../cmake/BuiltEngine.cmake)
    add_subdirectory(cocos2dx)
endif()
