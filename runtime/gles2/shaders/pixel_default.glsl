// The pixel stage of a shader that does not define effect.
vec4 effect(vec4 color, Image image, vec2 uv, vec2 screen_position) {
  return Texel(image, uv) * color;
}
