-- Annotations declare functions, and have no bodies that could use the arguments.
files["bindings/lua/types"] = { unused_args = false, globals = { "celfray" } }
files["tests/cocos2dx/lua"] = { read_globals = { "cc", "ccs", "celfray", "stage", "tolua" }, globals = { "__G__TRACKBACK__" } }
