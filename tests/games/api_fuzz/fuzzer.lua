-- Discovers the bindings by traversing the globals, the metatables in the registry and every call's
-- result. Prints "?NAME" before each call, and "!NAME" after a call that raised no error.
local types = require("types")
local values = require("values")

local fuzzer = {}

local generateRandomBelow, chooseRandom = values.generateRandomBelow, values.chooseRandom
local startTask = segue.timer.task
local MAX_OBJECTS = 40
local bindings, visited = {}, {}

-- These globals and fields would alter the test harness, or exist only for the harness.
local EXCLUDED_NAMES =
  { _G = true, debug = true, io = true, print = true, require = true, state = true }

local function addBinding(name, key, fn, owner)
  local binding = visited[fn] or { name = name, key = key, fn = fn, owners = {} }
  if not visited[fn] then bindings[#bindings + 1] = binding end
  visited[fn] = binding
  if owner then
    binding.owners[#binding.owners < 8 and #binding.owners + 1 or generateRandomBelow(8) + 1] =
      owner
  end
end

local function addLibrary(library, prefix)
  visited[library] = true
  for key, value in pairs(library) do
    if type(value) == "function" and not EXCLUDED_NAMES[key] then
      addBinding(prefix .. key, key, value)
    end
    if type(value) == "table" and not EXCLUDED_NAMES[key] and not visited[value] then
      addLibrary(value, prefix .. key .. ".")
    end
  end
end

-- Adds only the methods in __index tables: a script cannot call __gc, or call __index with a
-- different object.
local function addMethods(class, metatable, owner)
  while metatable do
    visited[metatable] = true
    local methods = rawget(metatable, "__index")
    if type(methods) ~= "table" then return end
    visited[methods] = true
    for key, value in next, methods do
      if type(value) == "function" then addBinding(class .. ":" .. key, key, value, owner) end
    end
    metatable = debug.getmetatable(methods)
  end
end

local function addToPool(pool, object)
  pool[#pool < MAX_OBJECTS and #pool + 1 or generateRandomBelow(#pool) + 1] = object
end

local function addToClassPools(object, class)
  values.objectsByClass[class] = values.objectsByClass[class] or {}
  addToPool(values.objectsByClass[class], object)
  for parent in (types.classes[class] and types.classes[class].parents or ""):gmatch("[%w_.]+") do
    if not parent:find("Fields$") then addToClassPools(object, parent) end
  end
end

local function getField(object, key) return object[key] end
local function setField(object, key, value) object[key] = value end

local registeredObjects = setmetatable({}, { __mode = "k" })
local methodNames = {} -- by class, for classes whose __index is a function

local function addComputedMethods(class, object)
  local names = {}
  for _, key in ipairs(methodNames[class] or types.memberNames) do
    local ok, value = pcall(getField, object, key)
    if ok and type(value) == "function" and types.signatures[key] then
      names[#names + 1] = key
      addBinding(class .. ":" .. key, key, value, object)
    end
  end
  methodNames[class] = methodNames[class] or names
end

function fuzzer.registerObject(object, class)
  local typeName, metatable = type(object), debug.getmetatable(object)
  if
    typeName ~= "table" and typeName ~= "userdata"
    or visited[object]
    or registeredObjects[object]
  then
    return
  end
  registeredObjects[object] = true
  addToPool(values.objects, object)
  if not metatable then return end
  class = types.classes[class] and class or typeName == "userdata" and "segue." .. metatable.__name
  if not class then return end
  addToClassPools(object, class)
  if class == "segue.Screen" then return end
  addMethods(class, metatable, object)
  if type(rawget(metatable, "__index")) == "function" then addComputedMethods(class, object) end
end

local function pickSignature(binding)
  local candidates = types.signatures[binding.key] or {}
  local suffix = binding.name:match("[%w_]+[.:][%w_]+$")
  for _ = 1, 3 * #candidates do
    local signature = chooseRandom(candidates)
    if suffix and signature.name:sub(-#suffix) == suffix then return signature end
  end
  return chooseRandom(candidates) or { parameters = {}, isMethod = binding.owners[1] }
end

local function generateArguments(binding, signature)
  local arguments = { n = 0 }
  local function appendArgument(value)
    arguments[arguments.n + 1], arguments.n = value, arguments.n + 1
  end
  if signature.isMethod then
    appendArgument(
      generateRandomBelow(400) < values.arbitraryPercent and values.generateArbitrary()
        or chooseRandom(binding.owners)
    )
  end
  for _, parameter in ipairs(signature.parameters) do
    if parameter.isOptional and generateRandomBelow(4) == 0 then break end
    for _ = 1, parameter.name == "..." and generateRandomBelow(9) or 1 do
      appendArgument(values.generateTyped(parameter.type, 0))
    end
  end
  local hasExtraArguments = not signature.name or generateRandomBelow(100) < values.arbitraryPercent
  for _ = 1, hasExtraArguments and generateRandomBelow(5) or 0 do
    appendArgument(values.generateArbitrary())
  end
  return arguments
end

local function callBinding(binding)
  local signature = pickSignature(binding)
  local arguments = generateArguments(binding, signature)
  -- Mutate the arguments of the last successful call, which are likely to pass the checks again.
  local reusesArguments = binding.validArguments and generateRandomBelow(2) == 0
  for i = 1, reusesArguments and binding.validArguments.n or 0 do
    if generateRandomBelow(3) > 0 then
      arguments[i], arguments.n = binding.validArguments[i], math.max(arguments.n, i)
    end
  end
  print("?" .. binding.name, fuzzer.isVerbose and fuzzer.formatValue(arguments, 0) or "")
  local ok, result = pcall(binding.fn, table.unpack(arguments, 1, arguments.n))
  if not ok then return end
  binding.validArguments = arguments
  print("!" .. binding.name)
  if binding.name:find("^segue") then fuzzer.registerObject(result, signature.returnType) end
end

-- Writes and reads a random field of a random object, and applies tostring, == and # to the object.
local function fuzzField()
  local name = next(values.objectsByClass)
  for _ = 1, generateRandomBelow(30) do
    name = next(values.objectsByClass, name) or next(values.objectsByClass)
  end
  local object, class = name and chooseRandom(values.objectsByClass[name]), types.classes[name]
  if not class or name == "segue.Screen" then return end
  class = generateRandomBelow(2) == 0 and types.classes[class.parents:match("[%w_.]+")] or class
  local field = chooseRandom(class.fields) or { name = values.generateArbitrary(), type = "any" }
  local value = values.generateTyped(field.type, 0)
  if fuzzer.isVerbose then print("=" .. name, field.name, fuzzer.formatValue(value, 0)) end
  pcall(setField, object, field.name, value)
  fuzzer.registerObject(select(2, pcall(getField, object, field.name)), field.type)
  pcall(function() return tostring(object), object == value, #object end)
end

function fuzzer.formatValue(value, depth)
  if type(value) ~= "table" then return tostring(value):sub(1, 40) end
  local parts = {}
  for key, item in next, depth < 3 and not registeredObjects[value] and value or {} do
    parts[#parts + 1] = fuzzer.formatValue(key, 3) .. "=" .. fuzzer.formatValue(item, depth + 1)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

local depth, budget, callIndex = 0, 0, 0

-- Alternates between the next binding in round-robin order and a random binding.
local function runRandomCall()
  callIndex = callIndex + 1
  local binding = callIndex % 2 == 0 and bindings[callIndex // 2 % #bindings + 1]
    or chooseRandom(bindings)
  local choice = generateRandomBelow(40)
  if choice < 4 then return fuzzField() end
  if choice == 4 then return pcall(coroutine.wrap(callBinding), binding) end
  if choice == 5 then return setmetatable({}, { __gc = function() fuzzer.runCalls(1) end }) end
  if choice < 8 then return pcall(startTask, callBinding, binding) end
  callBinding(binding)
end

function fuzzer.runCalls(count)
  if depth > 2 then return end
  depth = depth + 1
  -- A call may yield and never resume, so fuzzer.runIteration resets `depth`.
  for _ = 1, math.min(count, budget) do
    budget = budget - 1
    runRandomCall()
  end
  depth = math.max(depth - 1, 0)
end

function values.runNestedCalls() fuzzer.runCalls(2) end

-- `arbitraryPercent` is the percentage of generated values that ignore their declared type.
function fuzzer.runIteration(arbitraryPercent, callCount)
  values.arbitraryPercent, depth, budget = arbitraryPercent, 0, 8 * callCount
  fuzzer.runCalls(callCount)
end

function fuzzer.initialize(seed, isVerbose)
  values.seed, fuzzer.isVerbose = seed, isVerbose
  addLibrary(_G, "")
  for _, metatable in pairs(debug.getregistry()) do
    if type(metatable) == "table" and rawget(metatable, "__metatable") then
      addMethods("segue." .. tostring(rawget(metatable, "__name")), metatable)
    end
  end
  for assetKind, loadAsset in pairs(segue.assets) do
    for _, name in ipairs(values.NAMES) do
      fuzzer.registerObject(
        select(2, pcall(loadAsset, name)),
        "segue." .. assetKind:gsub("^.", string.upper)
      )
    end
  end
  callIndex = generateRandomBelow(2 * #bindings)
end

return fuzzer
