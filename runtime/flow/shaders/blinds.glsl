// The threshold of the blinds transition: a vertical gradient, repeated in 8 bands.
#define SOFTNESS 0.05

number getThreshold(vec2 uv, vec2 size) {
  return fract(uv.y * 8.0);
}
