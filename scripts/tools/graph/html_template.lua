-- The template of the HTML graph page, with the placeholders {{title}}, {{summary}} and {{svg}}.
return [[
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{{title}}: flow</title>
<style>
:root { color-scheme: light dark; --background-color: #f5f5f8; --surface-color: #fff;
  --text-color: #1d1f2b; --muted-color: #686d82; --border-color: #c6c9d6; --selection-color: #c2570c }
@media (prefers-color-scheme: dark) {
  :root { --background-color: #14151c; --surface-color: #232532; --text-color: #ececf4;
    --muted-color: #9a9fb5; --border-color: #42465b; --selection-color: #ffb040 }
}
body { margin: 0; height: 100vh; display: flex; flex-direction: column;
  background: var(--background-color); color: var(--text-color); font: 14px system-ui, sans-serif }
header { display: flex; flex-wrap: wrap; gap: 6px 20px; align-items: baseline; padding: 12px 20px;
  background: var(--surface-color); border-bottom: 1px solid var(--border-color) }
h1 { margin: 0; font-size: 18px }
header span { color: var(--muted-color) }
input { margin-left: auto; padding: 4px 8px; font: inherit }
svg { flex: 1; min-height: 0; width: 100%; cursor: grab; touch-action: none; user-select: none }
text { fill: var(--text-color); text-anchor: middle; dominant-baseline: central }
.node rect { fill: var(--surface-color); stroke: var(--border-color); stroke-width: 1.5 }
.node.overlay rect { stroke-dasharray: 5 3; stroke: var(--muted-color) }
.node.pseudostate rect { fill: var(--border-color) }
.name { font-weight: 600; text-anchor: start }
.kind, .placeholder { fill: var(--muted-color); font-size: 11px }
.kind { text-anchor: end }
.edge path { fill: none; stroke: var(--muted-color); stroke-width: 1.5; marker-end: url(#arrowhead) }
.edge.script path { stroke-dasharray: 7 4 }
.edge.overlay path { stroke-dasharray: 2 4 }
.edge text { font-size: 12px; paint-order: stroke; stroke: var(--background-color); stroke-width: 4 }
#arrowhead { fill: var(--muted-color); overflow: visible }
.fallback:not(.selected) { stroke-opacity: 0.12 }
.fallback:not(.selected) text, .fallback.dimmed { display: none }
.dimmed { opacity: 0.15 }
.selected rect, .edge.selected path { stroke: var(--selection-color); stroke-width: 2.5 }
</style>
<header>
<h1>{{title}}</h1>
<span>{{summary}}</span>
<span>Solid: route. Dashed: script call. Dotted: overlay.</span>
<span>Drag to pan, scroll to zoom, click to select.</span>
<input type="search" placeholder="Find a screen" aria-label="Find a screen">
</header>
{{svg}}
<script>
const svg = document.querySelector("svg"), viewBox = svg.viewBox.baseVal;
const nodes = [...svg.querySelectorAll(".node")], edges = [...svg.querySelectorAll(".edge")];
const initialViewBox = { x: viewBox.x, y: viewBox.y, width: viewBox.width, height: viewBox.height };
function selectNode(selectedNode) {
  const neighborIds = new Set([selectedNode?.id]);
  for (const edge of edges) {
    const { source, target } = edge.dataset;
    const isIncident = source === selectedNode?.id || target === selectedNode?.id;
    if (isIncident) neighborIds.add(source).add(target);
    edge.classList.toggle("selected", isIncident);
    edge.classList.toggle("dimmed", !!selectedNode && !isIncident);
  }
  for (const node of nodes) {
    node.classList.toggle("selected", node === selectedNode);
    node.classList.toggle("dimmed", !!selectedNode && !neighborIds.has(node.id));
  }
}
function zoomToNode(node) {
  if (!node) return Object.assign(viewBox, initialViewBox);
  const { e: nodeX, f: nodeY } = node.transform.baseVal[0].matrix;
  const width = svg.clientWidth, height = svg.clientHeight;
  Object.assign(viewBox, { x: nodeX + node.getBBox().width / 2 - width / 2,
    y: nodeY + 80 - height / 2, width, height });
}
let hasDragged = false;
svg.onpointerdown = () => { hasDragged = false };
svg.onpointermove = event => {
  if (!event.buttons) return;
  const scale = svg.getScreenCTM().a;
  hasDragged ||= Math.abs(event.movementX) + Math.abs(event.movementY) > 1;
  viewBox.x -= event.movementX / scale;
  viewBox.y -= event.movementY / scale;
};
svg.onclick = event => hasDragged || selectNode(event.target.closest(".node"));
svg.addEventListener("wheel", event => {
  event.preventDefault();
  const pivot = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  const zoomFactor = event.deltaY > 0 ? 1.15 : 1 / 1.15;
  Object.assign(viewBox, { x: pivot.x + (viewBox.x - pivot.x) * zoomFactor,
    y: pivot.y + (viewBox.y - pivot.y) * zoomFactor,
    width: viewBox.width * zoomFactor, height: viewBox.height * zoomFactor });
}, { passive: false });
document.querySelector("input").oninput = event => {
  const query = event.target.value.toLowerCase(), getName = node => node.dataset.name.toLowerCase();
  const matchingNode = query && (nodes.find(node => getName(node) === query) ??
    nodes.find(node => getName(node).includes(query))) || null;
  selectNode(matchingNode);
  zoomToNode(matchingNode);
};
if (svg.getScreenCTM().a < 0.2) zoomToNode(nodes[0]);
</script>
</html>]]
