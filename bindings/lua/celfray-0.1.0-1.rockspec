rockspec_format = "3.0"
package = "celfray"
version = "0.1.0-1"
source = {
    -- `luarocks make` needs no address. scripts/package-bindings writes a copy that has your repository's.
    url = "git+file:///",
}
description = {
    summary = "A deterministic real-time card battle: content, battles, replays and their verification",
    detailed = "Building it needs Rust 1.89 or later, make and a C++11 compiler.",
    license = "MIT OR Apache-2.0",
}
supported_platforms = { "unix" }
dependencies = { "lua >= 5.1, < 5.5" }
build = {
    type = "make",
    makefile = "bindings/lua/Makefile",
    build_variables = { CFLAGS = "$(CFLAGS)", LUA_INCDIR = "$(LUA_INCDIR)", LIBFLAG = "$(LIBFLAG)" },
    install_variables = { LIBDIR = "$(LIBDIR)" },
    copy_directories = { "bindings/lua/types" },
}
