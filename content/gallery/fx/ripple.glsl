// A shader transition: a horizontal ripple as the entering screen fades in.
extern number progress;
extern bool incoming;

vec4 effect(vec4 color, Image image, vec2 uv, vec2 screenPosition) {
  uv.x += sin(screenPosition.y / 12.0 + progress * 9.0) * progress * (1.0 - progress) * 0.1;
  return Texel(image, uv) * vec4(1.0, 1.0, 1.0, incoming ? progress : 1.0);
}
