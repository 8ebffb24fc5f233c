// The threshold of the iris transition: the distance from the center.
#define SOFTNESS 0.01

number getThreshold(vec2 uv, vec2 size) {
  return 2.0 * length((uv - 0.5) * size) / length(size);
}
