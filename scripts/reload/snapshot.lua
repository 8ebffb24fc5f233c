-- Captures what a file's top level defined: the tables and functions that it created, and their
-- initial values.
local inspect = require("inspect")

local rawNext = inspect.next

local snapshot = {}

---@class segue.reload.TableRecord
---@field fields table
---@field metatable table?
---@field overwrittenValues table? set for a pre-existing table: the values that `fields` overwrote

---A local variable captured by at least one closure.
---@class segue.reload.Upvalue
---@field name string
---@field value any
---@field closure function one of the closures that capture the variable
---@field index integer the upvalue index in `closure`
---@field isDeclaredInFile boolean true if `closure` is defined in the snapshot's file

---@class segue.reload.Snapshot
---@field root table holds the file's return value and the values that it passed to the runtime
---@field tables table<table, segue.reload.TableRecord>
---@field functions table<function, segue.reload.Upvalue[]>
---@field upvalues segue.reload.Upvalue[]
---@field locals any[] the top-level table and function locals, as alternating names and values
---@field referenceCounts table<any, integer> the number of references to each table and function

---The objects that belong to a snapshot. A required file creates objects during the execution of
---the requiring file, and adds them to its own snapshot first.
local capturedObjects = setmetatable({}, { __mode = "k" })

---@param root table
---@param writes table<table, segue.reload.TableRecord> the writes to pre-existing tables
---@param locals any[]
---@param path string
---@return segue.reload.Snapshot
function snapshot.capture(root, writes, locals, path)
  local rootId = inspect.getObjectId(root)
  local tables, functions, upvalues, referenceCounts = {}, {}, {}, {}
  local queue, upvaluesById = { root }, {}

  ---@param value any
  local function visitValue(value)
    local valueType = type(value)
    if valueType ~= "table" and valueType ~= "function" then return end
    referenceCounts[value] = (referenceCounts[value] or 0) + 1
    if capturedObjects[value] or inspect.getObjectId(value) <= rootId then return end
    capturedObjects[value] = true
    queue[#queue + 1] = value
  end

  ---@param target table
  ---@param record segue.reload.TableRecord
  local function addTable(target, record)
    tables[target] = record
    for key, value in rawNext, record.fields do
      visitValue(key)
      visitValue(value)
    end
    visitValue(record.metatable)
  end

  ---@param closure function
  ---@param sourceFile string
  local function addFunction(closure, sourceFile)
    local closureUpvalues = {}
    for index = 1, math.maxinteger do
      local name, value, upvalueId = inspect.getUpvalue(closure, index)
      if not name then break end
      if not upvaluesById[upvalueId] then
        upvaluesById[upvalueId] = {
          name = name,
          value = value,
          closure = closure,
          index = index,
          isDeclaredInFile = sourceFile == path,
        }
        upvalues[#upvalues + 1] = upvaluesById[upvalueId]
        visitValue(value)
      end
      closureUpvalues[index] = upvaluesById[upvalueId]
    end
    functions[closure] = closureUpvalues
  end

  for target, record in rawNext, writes do
    addTable(target, record)
  end
  for i = 2, #locals, 2 do
    visitValue(locals[i])
    -- A local counts as a reference only if a closure captures it, which `addFunction` counts.
    referenceCounts[locals[i]] = referenceCounts[locals[i]] - 1
  end
  for _, value in ipairs(queue) do
    if type(value) == "table" then
      addTable(
        value,
        { fields = inspect.copy(value) or {}, metatable = inspect.getMetatable(value) }
      )
    else
      local sourceFile = inspect.getSourceFile(value)
      if sourceFile then addFunction(value, sourceFile) end
    end
  end
  return {
    root = root,
    tables = tables,
    functions = functions,
    upvalues = upvalues,
    locals = locals,
    referenceCounts = referenceCounts,
  }
end

return snapshot
