// The threshold of the mask transition: the mean of the red, green and blue channels of `mask`.
#define SOFTNESS 0.05

extern Image mask;

number getThreshold(vec2 uv, vec2 size) {
  return dot(Texel(mask, uv).rgb, vec3(1.0 / 3.0));
}
