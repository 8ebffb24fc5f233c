// Declares uniforms of several types, for the fuzzer to set.
extern number amount;
extern vec2 offsets[2];
extern mat4 colorMatrix;
extern Image secondImage;
extern VolumeImage grade;

vec4 effect(vec4 color, Image image, vec2 uv, vec2 screenPosition) {
  vec4 pixel = Texel(image, uv + offsets[0]) + Texel(secondImage, uv + offsets[1]);
  return colorMatrix * Texel(grade, pixel.rgb) * color * amount;
}
