-- Property tests: seeded random widget trees under random input.
local harness = require("lib.harness")
local ui = segue.ui

-- Independent of math.random, so that the same `seed` reproduces the same tree.
local function createRandomGenerator(seed)
  return function(upperBound)
    seed = seed * 6364136223846793005 + 1442695040888963407
    return (seed >> 33) % upperBound + 1
  end
end

local function createRandomTree(random, leafKinds, depth, records)
  local fields, kind = { id = tostring(#records + 1) }, leafKinds[random(#leafKinds)]
  local index = #records + 1
  records[index] = false
  if depth > 0 and (index == 1 or random(3) > 1) then
    kind = ({ "row", "column", "grid", "panel", "scroll" })[random(5)]
    fields.gap, fields.columns = random(8) - 1, kind == "grid" and random(3) or nil
    for i = 1, random(4) do
      fields[i] = createRandomTree(random, leafKinds, depth - 1, records)
    end
  elseif kind == "list" then
    fields.count = random(50) - 1
  else
    fields.text = ("ab "):rep(random(4))
    fields.options = kind == "choice" and { 1, 2, 3 } or nil
  end
  fields.grow = random(4) == 1 and 1 or nil
  records[index] = { children = table.move(fields, 1, #fields, 1, {}), widget = ui[kind](fields) }
  return records[index].widget
end

local function openRandomTree(t, seed, leafKinds, depth)
  local records = {}
  segue.screens.popTo("title")
  return harness.showWidget(
    t,
    createRandomTree(createRandomGenerator(seed), leafKinds, depth, records)
  ),
    records
end

local ALL_LEAF_KINDS = { "label", "button", "toggle", "slider", "choice", "field", "list" }

test("children are within their parent's bounds, and never overlap", function(t)
  for seed = 1, 60 do
    local _, records = openRandomTree(t, seed, ALL_LEAF_KINDS, 3)
    for _, parent in ipairs(records) do
      local left, top, parentWidth, parentHeight = parent.widget:getBounds()
      for i, child in ipairs(parent.children) do
        local x, y, width, height = child:getBounds()
        local label = ("seed %d, widget %s"):format(seed, child.id)
        assert(width >= 0 and height >= 0, label)
        assert(width == 0 or x >= left and x + width <= left + parentWidth, label)
        assert(
          parent.widget.kind == "scroll" or y >= top and y + height <= top + parentHeight,
          label
        )
        for j = 1, i - 1 do
          local siblingX, siblingY, siblingWidth, siblingHeight = parent.children[j]:getBounds()
          assert(siblingX + siblingWidth <= x or siblingY + siblingHeight <= y, label)
        end
      end
    end
  end
end)

test("directional navigation reaches every button", function(t)
  ui.setTheme({ size = 6 })
  for seed = 1, 40 do
    local screen, records = openRandomTree(t, seed, { "button" }, 2)
    local queue, visitedWidgets = { ui.focused(screen) }, { [ui.focused(screen)] = true }
    for _, sourceWidget in ipairs(queue) do
      for _, direction in ipairs({ "up", "down", "left", "right" }) do
        sourceWidget:focus()
        t:press(direction)
        local targetWidget = ui.focused(screen)
        if not visitedWidgets[targetWidget] then
          queue[#queue + 1], visitedWidgets[targetWidget] = targetWidget, true
        end
      end
    end
    for _, record in ipairs(records) do
      assert(record.widget.kind ~= "button" or visitedWidgets[record.widget], "seed " .. seed)
    end
  end
end)

local BUTTONS =
  { "up", "down", "left", "right", "accept", "back", "key:tab", "key:backspace", "key:end" }

local function runRandomInput(t, seed, shouldDraw)
  segue.locale.set("en")
  t:insets(0, 0, 0, 0)
  t:move(0, 0)
  local screen, records = openRandomTree(t, seed, ALL_LEAF_KINDS, 2)
  local random = createRandomGenerator(-seed)
  for _ = 1, 40 do
    local operation, x, y = random(9), random(480), random(360)
    if operation <= 2 then t:press(BUTTONS[random(#BUTTONS)]) end
    if operation == 3 then t:press(BUTTONS[random(6)], 1) end
    if operation == 4 then t:tap(x, y) end
    if operation == 5 then
      harness.dragFinger(t, x, y, random(99) - 50, random(199) - 100, random(3) - 1)
    end
    if operation == 6 then t:wheel(0, random(5) - 3) end
    if operation == 7 then t:type("é") end
    if operation == 8 then
      local widget = records[random(#records)].widget
      widget.visible = not widget.visible
      if shouldDraw then t:texts() end
      widget.visible = random(4) > 1
    end
    if operation == 9 then
      segue.locale.set(random(2) == 1 and "he" or "en")
      t:insets(random(99), random(99), 0, 0)
    end
    if shouldDraw then t:texts() end
    t:step()
  end
  return ui.describe(screen)
end

test("random input produces the same state whether or not frames are drawn", function(t)
  for seed = 1, 20 do
    t:equal(runRandomInput(t, seed, true), runRandomInput(t, seed, false), "seed " .. seed)
  end
end)

local KINDS =
  "row column panel scroll grid stack label image progress button toggle slider choice field binding list"
local FIELDS =
  [[visible enabled opacity width height grow anchor margin safe x y theme padding background
  radius gap align justify columns text values style font size color image quad value focusable shortcut
  neighbors params min max step options placeholder maxLength secret keyboard action items count rowHeight]]

for kind in KINDS:gmatch("%S+") do
  test(("each %s field value is either rejected or causes no error"):format(kind), function(t)
    local edgeValues =
      { 0, -1, 0.5, 3, 16384, 1e15, -1e15, 0 / 0, math.huge, true, false, "", "\xff\n\r", "skin" }
    table.move(
      { {}, { "" }, { 1, 1, 1 }, { {} }, segue.assets.font(9) },
      1,
      5,
      #edgeValues + 1,
      edgeValues
    )
    local widget, acceptedCount = ui.stack({}), 0
    local screen = harness.openScreen(t, function() return widget end)
    for field in FIELDS:gmatch("%S+") do
      for _, value in ipairs(edgeValues) do
        local ok, result = pcall(ui[kind], { [field] = value })
        assert(ok or not result:find("[segue]", 1, true), result)
        if ok then
          widget, acceptedCount = result, acceptedCount + 1
          ui.rebuild(screen)
          harness.pressSequence(t, "right key:end")
          harness.dragFinger(t, 240, 180, 30, -30, 1)
          t:tap(240, 180)
          t:press("accept", 1)
          t:texts()
          t:equal(t:errors(), {}, ("%s = %s"):format(field, value))
          ui.describe(screen)
          widget = ui.stack({})
          ui.rebuild(screen)
        end
      end
    end
    assert(acceptedCount > 20)
  end)
end
