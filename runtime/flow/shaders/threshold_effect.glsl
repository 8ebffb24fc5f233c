// The entry point shared by the mask transitions. It is appended to a file that defines:
// - getThreshold, which returns 0 to 1; pixels with lower thresholds switch earlier
// - SOFTNESS, the range of thresholds that is partially blended at any time
extern number progress;
extern bool incoming;

vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
  number threshold = getThreshold(uv, love_ScreenSize.xy);
  number blendFactor = clamp(progress + (progress - threshold) / SOFTNESS, 0.0, 1.0);
  return Texel(image, uv) * (incoming ? blendFactor : 1.0 - blendFactor);
}
