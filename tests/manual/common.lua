-- Helpers for the manual's tests. Each test runs as `lua5.4 FILE EXECUTABLE SOURCE_DIR TEMP_DIR`.
local common = { executablePath = arg[1], sourceDirectory = arg[2], temporaryDirectory = arg[3] }

function common.readFile(path)
  local file <close> = assert(io.open(path))
  return file:read("a")
end

function common.quoteArgument(argument) return "'" .. argument:gsub("'", "'\\''") .. "'" end

---Runs `command` in a shell. Returns whether it succeeded, and its combined stdout and stderr.
function common.runCommand(command)
  local pipe = assert(io.popen("exec 2>&1\n" .. command))
  local output = pipe:read("a")
  return pipe:close() == true, output
end

function common.writeFile(path, contents)
  assert(common.runCommand("mkdir -p " .. common.quoteArgument(path:match("^(.*)/"))))
  local file <close> = assert(io.open(path, "w"))
  assert(file:write(contents))
end

---Iterates over the path of each page, relative to `sourceDirectory`.
function common.iteratePages()
  local _, listing = common.runCommand(
    ("cd %s && ls README.md docs/*.md docs/*/*.md"):format(
      common.quoteArgument(common.sourceDirectory)
    )
  )
  return listing:gmatch("[^\n]+")
end

---Iterates over the language and the text of each fenced code block in `page`.
function common.iterateCodeBlocks(page)
  return common.readFile(common.sourceDirectory .. "/" .. page):gmatch("\n```(%a+)\n(.-\n)```")
end

return common
