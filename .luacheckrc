std = "lua54"
max_line_length = 110 -- stylua aims for 100, but may exceed it
self = false
local writable = { read_only = false, other_fields = true }
read_globals = { segue = { other_fields = true, fields = { state = writable, host = writable } } }
files["**/tests/**"] = { read_globals = { "test" } }
files["scripts/types"] = { globals = { "segue", "test" }, unused_args = false, unused = false }
files["tools/bench/love"] = { std = "luajit+love" }
