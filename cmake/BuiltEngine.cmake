# Defines the target built_engine for a cocos2d-x that is already built for Linux under COCOS2DX_ROOT.
# COCOS2DX_LIBRARY names its libcocos2d.a if that lies elsewhere, and COCOS2DX_LIBS anything more to link.
set(root "$ENV{COCOS2DX_ROOT}")
set(library "$ENV{COCOS2DX_LIBRARY}")
if(NOT library)
    file(GLOB_RECURSE library "${root}/libcocos2d.a")
endif()
if(NOT EXISTS "${root}/cocos/cocos2d.h" OR NOT library)
    message(FATAL_ERROR "COCOS2DX_ROOT (${root}) must hold cocos/cocos2d.h and, at any depth, a built libcocos2d.a")
endif()
list(GET library 0 library)
get_filename_component(folder "${library}" DIRECTORY)
file(GLOB siblings "${folder}/*.a")

# These switches change the layout of Node and Scene, so they must be as the engine was built.
execute_process(COMMAND "${CMAKE_NM}" --defined-only --extern-only "${library}" OUTPUT_VARIABLE symbols ERROR_QUIET)
set(definitions LINUX)
foreach(pair 12PhysicsWorld:CC_USE_PHYSICS 14Physics3DWorld:CC_USE_3D_PHYSICS 7NavMesh:CC_USE_NAVMESH
        19ScriptEngineManager:CC_ENABLE_SCRIPT_BINDING)
    string(REPLACE ":" ";" pair "${pair}")
    list(GET pair 0 class)
    list(GET pair 1 switch)
    string(FIND "${symbols}" "_ZN7cocos2d${class}" found)
    if(found EQUAL -1)
        list(APPEND definitions "${switch}=0")
    endif()
endforeach()

string(REGEX MATCH "_ZN5spine17SkeletonAnimation" engine_has_spine "${symbols}")
string(REGEX MATCH "_ZN7cocos2d9LuaEngine" engine_has_lua "${symbols}")

find_package(PkgConfig REQUIRED)
set(system "")
foreach(package gtk+-3.0 freetype2 fontconfig glew glfw3 gl x11 libpng libjpeg libtiff-4 libwebp zlib sqlite3 libcurl)
    pkg_check_modules(engine_${package} QUIET ${package})
    list(APPEND system ${engine_${package}_LDFLAGS})
endforeach()
separate_arguments(more UNIX_COMMAND "$ENV{COCOS2DX_LIBS}")

add_library(built_engine INTERFACE)
target_compile_definitions(built_engine INTERFACE ${definitions})
target_include_directories(built_engine SYSTEM INTERFACE "${root}" "${root}/cocos" "${root}/cocos/editor-support"
                           "${root}/external" /usr/include/GLFW)
target_link_libraries(built_engine INTERFACE -Wl,--start-group "${library}" ${siblings} ${more} -Wl,--end-group ${system})
