-- Formats a diagram as a self-contained HTML page.
local PAGE_TEMPLATE = require("tools.graph.html_template")
local diagrams = require("tools.graph.diagram")
local layouts = require("tools.graph.layout")
local screenshots = require("tools.graph.screenshots")

local THUMBNAIL_SIZE, PADDING, CAPTION_HEIGHT = 192, 6, 26
local PSEUDOSTATE_HEIGHT, CHARACTER_WIDTH, MARGIN = 30, 8, 24

-- Screenshots have 2 pixels per SVG unit up to this screen count. Above it they have 1, to limit
-- the page's load time.
local MAX_HIGH_DENSITY_SCREENS = 100

-- Prevents a small diagram from being scaled up to fill the window.
local MIN_VIEW_WIDTH = 1100

local BASE64_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
local BASE64_PAIRS = {} ---@type string[] the two Base64 digits of each 12-bit value
for bits = 0, 4095 do
  BASE64_PAIRS[bits] =
    string.char(BASE64_ALPHABET:byte((bits >> 6) + 1), BASE64_ALPHABET:byte((bits & 63) + 1))
end

---@param bytes string
---@return string
local function encodeBase64(bytes)
  local paddingLength, parts = -#bytes % 3, {}
  bytes = bytes .. ("\0"):rep(paddingLength)
  for i = 1, #bytes // 3 do
    local bits = string.unpack(">I3", bytes, 3 * i - 2)
    parts[2 * i - 1], parts[2 * i] = BASE64_PAIRS[bits >> 12], BASE64_PAIRS[bits & 4095]
  end
  return table.concat(parts):sub(1, -1 - paddingLength) .. ("="):rep(paddingLength)
end

---@param text string
---@return string
local function escapeHtml(text)
  return (text:gsub("[&<>\"']", function(character) return ("&#%d;"):format(character:byte()) end))
end

---@param screenshot segue.tools.Screenshot?
---@return number width, number height
local function getThumbnailSize(screenshot)
  if not screenshot then return THUMBNAIL_SIZE, THUMBNAIL_SIZE / 3 end
  local scale = THUMBNAIL_SIZE / math.max(screenshot.width, screenshot.height)
  return screenshot.width * scale, screenshot.height * scale
end

---@param node segue.tools.DiagramNode
---@param screenshot segue.tools.Screenshot?
---@return number width, number height
local function getNodeSize(node, screenshot)
  local labelWidth = CHARACTER_WIDTH * utf8.len(node.label)
  if not node.screen then return labelWidth + PSEUDOSTATE_HEIGHT, PSEUDOSTATE_HEIGHT end
  local width, height = getThumbnailSize(screenshot)
  return math.max(width, labelWidth + CHARACTER_WIDTH * #node.kind) + 2 * PADDING,
    height + PADDING + CAPTION_HEIGHT
end

---@param node segue.tools.DiagramNode
---@param screenshot segue.tools.Screenshot?
---@return string
local function formatNodeContent(node, screenshot)
  local width, height = getNodeSize(node, screenshot)
  local rectTemplate, label = '<rect width="%.1f" height="%.1f" rx="%d"/>', escapeHtml(node.label)
  local textTemplate = '<text class="%s" x="%.1f" y="%.1f">%s</text>'
  if not node.screen then
    return rectTemplate:format(width, height, PSEUDOSTATE_HEIGHT // 2)
      .. textTemplate:format("", width / 2, height / 2, label)
  end
  local entry, thumbnailWidth, thumbnailHeight = node.screen.entry, getThumbnailSize(screenshot)
  local imageTemplate =
    '<image x="%.1f" y="%d" width="%.1f" height="%.1f" href="data:image/png;base64,%s"/>'
  local tooltip = diagrams.sanitizeLabel(tostring(entry.script or entry.stock or node.label))
  return table.concat({
    "<title>" .. escapeHtml(tooltip) .. "</title>",
    rectTemplate:format(width, height, PADDING),
    screenshot and imageTemplate:format(
      (width - thumbnailWidth) / 2,
      PADDING,
      thumbnailWidth,
      thumbnailHeight,
      encodeBase64(screenshot.png)
    ) or textTemplate:format("placeholder", width / 2, thumbnailHeight / 2, "no screenshot"),
    textTemplate:format("name", PADDING + 2, height - CAPTION_HEIGHT / 2, label),
    textTemplate:format("kind", width - PADDING - 2, height - CAPTION_HEIGHT / 2, node.kind),
  })
end

---@param edge segue.tools.DiagramEdge
---@param curve segue.tools.Curve
---@return string
local function formatEdge(edge, curve)
  local pathData = {}
  for i, coordinate in ipairs(curve.points) do
    pathData[i] = (i == 3 and "C%.1f" or "%.1f"):format(coordinate)
  end
  local textTemplate = '<text x="%.1f" y="%.1f">%s</text>'
  return ('<g class="edge %s" data-source="%s" data-target="%s"><path d="M%s"/>%s</g>'):format(
    edge.style .. (curve.isFallback and " fallback" or ""),
    edge.source.id,
    edge.target.id,
    table.concat(pathData, " "),
    curve.labelX and textTemplate:format(curve.labelX, curve.labelY, escapeHtml(edge.label)) or ""
  )
end

---@param diagram segue.tools.Diagram
---@param flow segue.tools.Model
---@return string
return function(diagram, flow)
  local screenshotsByName = screenshots.captureAll(
    flow,
    #flow.screenNames > MAX_HIGH_DENSITY_SCREENS and THUMBNAIL_SIZE or 2 * THUMBNAIL_SIZE
  )
  local function getScreenshot(node) return node.screen and screenshotsByName[node.screen.name] end
  local layout = layouts.compute(
    diagram,
    function(node) return getNodeSize(node, getScreenshot(node)) end
  )
  local horizontalMargin = math.max(MARGIN, (MIN_VIEW_WIDTH - layout.width) / 2)
  local parts = {
    ('<svg viewBox="%.1f %d %.1f %.1f">'):format(
      -horizontalMargin,
      -MARGIN,
      layout.width + 2 * horizontalMargin,
      layout.height + 2 * MARGIN
    ),
    '<marker id="arrowhead" orient="auto" markerUnits="userSpaceOnUse">'
      .. '<path d="M0 -4.5L10 0L0 4.5z"/></marker>',
  }
  for i, edge in ipairs(diagram.edges) do
    parts[#parts + 1] = formatEdge(edge, layout.curves[i])
  end
  local nodeTemplate =
    '<g class="node %s" id="%s" data-name="%s" transform="translate(%.1f %.1f)">%s</g>'
  for _, node in ipairs(diagram.nodes) do
    local center, width, height =
      layout.nodeCenters[node.id], getNodeSize(node, getScreenshot(node))
    parts[#parts + 1] = nodeTemplate:format(
      node.kind,
      node.id,
      escapeHtml(node.label),
      center.x - width / 2,
      center.y - height / 2,
      formatNodeContent(node, getScreenshot(node))
    )
  end
  return (
    PAGE_TEMPLATE:gsub("{{(%a+)}}", {
      title = escapeHtml(diagram.title),
      summary = ("%d screen%s"):format(#flow.screenNames, #flow.screenNames == 1 and "" or "s"),
      svg = table.concat(parts, "\n") .. "\n</svg>",
    })
  )
end
