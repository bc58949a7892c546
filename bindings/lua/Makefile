# Builds the module for LuaRocks, which runs this in the repository's folder, with CFLAGS, LUA_INCDIR, LIBFLAG and LIBDIR.
CARGO_TARGET_DIR ?= target
CELFRAY_PROFILE ?= ship
ARCHIVE := $(CARGO_TARGET_DIR)/$(CELFRAY_PROFILE)/libcelfray.a
MODULE := $(CARGO_TARGET_DIR)/celfray.so
ifeq ($(shell uname),Darwin)
LINKING := -Wl,-dead_strip
else
LINKING := -Wl,--gc-sections,--exclude-libs,ALL -lpthread -ldl
endif

# Cargo knows when there is nothing to do, and one tree may be built for several Luas.
.PHONY: module install

module:
	cargo rustc --locked --profile $(CELFRAY_PROFILE) --target-dir "$(CARGO_TARGET_DIR)" --package celfray-ffi \
	    --crate-type staticlib --no-default-features --features battle
	$(CXX) -std=c++11 -fPIC -fvisibility=hidden $(CFLAGS) $(CXXFLAGS) $(LIBFLAG) -Iinclude -isystem "$(LUA_INCDIR)" \
	    bindings/lua/module.cpp "$(ARCHIVE)" $(LINKING) -o "$(MODULE)"

install:
	cp "$(MODULE)" "$(LIBDIR)"
