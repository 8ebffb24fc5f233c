-- Executes the code blocks of docs/tutorial.md in order, according to their language:
--   sh          Each command must succeed, or fail if it is marked `# fails`.
--   text        Each line must appear in the output of the previous command.
--   lua, diff   The block writes or patches the file named on its first line.
local common = dofile(arg[2] .. "/tests/manual/common.lua")

local workingDirectory, lastOutput, commandCount = common.temporaryDirectory, "", 0

local function runTutorialCommand(line)
  local command =
    line:gsub("^segue", (common.quoteArgument(common.executablePath):gsub("%%", "%%%%")))
  if line:find("^segue run") then
    -- Runs the game until the trace shows that the title screen is active, then terminates it.
    command = ("rm -f ../trace; SDL_VIDEODRIVER=offscreen %s --trace 2>../trace &"):format(command)
      .. "for _ in $(seq 600); do grep -qs 'title active' ../trace && break; sleep 0.05; done\n"
      .. "kill $! && wait $! && grep 'title active' ../trace"
  end
  local ok
  ok, lastOutput =
    common.runCommand(("cd %s || exit\n%s"):format(common.quoteArgument(workingDirectory), command))
  assert(ok == not line:find("# fails"), line .. "\n" .. lastOutput)
  commandCount = commandCount + 1
end

local BLOCK_HANDLERS = {}

function BLOCK_HANDLERS.sh(block)
  for line in block:gmatch("[^\n]+") do
    if line:find("^cd ") then
      workingDirectory = workingDirectory .. "/" .. line:sub(4)
    else
      runTutorialCommand(line)
    end
  end
end

function BLOCK_HANDLERS.text(block)
  for line in block:gmatch("[^\n]+") do
    assert(
      lastOutput:find(line, 1, true),
      ("expected '%s' in the output, got:\n%s"):format(line, lastOutput)
    )
  end
end

function BLOCK_HANDLERS.lua(block)
  common.writeFile(workingDirectory .. "/" .. block:match("^%-%- (%S+)"), block)
end

function BLOCK_HANDLERS.diff(block)
  local relativePath, oldText, newText = block:match("^%-%- (%S+)\n%-(.-\n)%+(.*)")
  local text = common.readFile(workingDirectory .. "/" .. relativePath)
  local startIndex, endIndex = assert(text:find(oldText, 1, true))
  common.writeFile(
    workingDirectory .. "/" .. relativePath,
    text:sub(1, startIndex - 1) .. newText .. text:sub(endIndex + 1)
  )
end

for language, block in common.iterateCodeBlocks("docs/tutorial.md") do
  BLOCK_HANDLERS[language](block)
end
assert(commandCount > 5)
runTutorialCommand("segue check --strict")
